import { ApiError } from '../../api/ApiErrors';
import { CancelToken } from '../../base/CancelToken';
import { report } from '../../base/Hooks';
import { Sdk2EventListener } from '../client/NativeSdk2Transport';
import { Pause } from '../client/Pause';
import { Retrying } from '../client/Retrying';
import { Sdk2ExecutionClient } from '../client/Sdk2ExecutionClient';
import { OutputAssembler, OutputListener, OutputSummary } from './OutputAssembler';
import { OutputCalls } from './OutputCalls';
import { checkOperation, checkOutputStatus } from './TerminalRules';
import { OutputEvent } from './TerminalShapes.generated';

const QUIET_MS = 5000;

/** Follows one operation's output to its end, across dropped connections. */
export class OutputFollower {
  private readonly calls: OutputCalls;
  private readonly output: OutputAssembler;
  private readonly retrying: Retrying;
  /** The operation is over, and all that the service has of its output has been shown, but there is no seal. */
  private abandoned: boolean = false;

  constructor(calls: OutputCalls, listener: OutputListener) {
    this.calls = calls;
    this.output = new OutputAssembler(listener);
    this.retrying = new Retrying(calls.transport.clock);
  }

  async follow(cancel: CancelToken): Promise<OutputSummary> {
    const scope = this.calls.transport.currentScope();
    const output = this.output;
    while (true) {
      const before = output.afterSeq;
      let failure: Error | undefined;
      try {
        this.calls.transport.checkScope(scope, true);
        await this.connect(cancel).catch((error: Error) => this.skipEvicted(error, cancel));
      } catch (thrown) {
        failure = thrown as Error;
      }
      if (this.abandoned && output.afterSeq === undefined) {
        // Most tools write nothing, so there is no gap to show.
        return { whole: false, truncated: false };
      }
      if (failure === undefined && (output.done || this.abandoned || (output.closed && output.afterSeq === before))) {
        return output.finish();
      }
      if (output.afterSeq !== before) {
        this.retrying.progressed();
      }
      await this.retrying.wait(failure, cancel);
    }
  }

  /** Throws `refusal` unless it is about output that the service no longer has. */
  private async skipEvicted(refusal: Error, cancel: CancelToken): Promise<void> {
    if (refusal instanceof ApiError && refusal.domainCode === 'output_gap') {
      const status = await this.calls.status(cancel);
      this.output.addStatus(status);
      if (this.output.skipEvicted(status) || this.output.done) {
        return;
      }
    }
    throw refusal;
  }

  private async connect(cancel: CancelToken): Promise<void> {
    const output = this.output;
    const connection = new CancelToken();
    connection.onCancel(cancel.onCancel(() => connection.cancel()));
    const listener: Sdk2EventListener<OutputEvent> = {
      onRetry: this.retrying.onRetry,
      onEvent: (event: OutputEvent) => {
        if (event.type === 'output.block') {
          checkOperation(event.operation, this.calls.operation);
          output.addBlock(event.block);
        } else {
          checkOutputStatus(event.status, this.calls.operation);
          output.addStatus(event.status);
          output.skipEvicted(event.status);
        }
        if (output.done) {
          connection.cancel();
        }
      },
    };
    this.watchOperation(connection).catch(report);
    try {
      await this.calls.observe(output.afterSeq, listener, connection);
    } catch (thrown) {
      if (!connection.cancelled || cancel.cancelled) {
        throw thrown as Error;
      }
    } finally {
      connection.cancel();
    }
  }

  /** A tool that writes nothing, is cancelled or dies leaves no seal, and the stream may then stay open for ever. */
  private async watchOperation(connection: CancelToken): Promise<void> {
    const calls = this.calls;
    const execution = new Sdk2ExecutionClient(calls.transport);
    const pause = new Pause(calls.transport.clock, connection);
    let before = this.output.afterSeq;
    while (await pause.wait(QUIET_MS)) {
      try {
        if (
          this.output.afterSeq === before &&
          (await execution.status(calls.session.sessionId, calls.operation.operationId, connection)).status !==
            'pending'
        ) {
          const status = await calls.status(connection);
          if (status.seal === null && (status.acceptedThrough ?? undefined) === this.output.afterSeq) {
            this.abandoned = true;
            connection.cancel();
          }
        }
      } catch (thrown) {
        // What is wrong with the link or the login, the stream reports.
      }
      before = this.output.afterSeq;
    }
  }
}
