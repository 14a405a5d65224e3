import { ApiError } from '../../api/ApiErrors';
import { ApiOps } from '../../api/ApiOps.generated';
import { ApiQuery } from '../../api/ApiPath';
import { CancelToken } from '../../base/CancelToken';
import { NativeSdk2Transport, Sdk2Call, Sdk2EventListener } from '../client/NativeSdk2Transport';
import { demandShape, requestBody } from '../client/Wire';
import { OutputAssembler, OutputListener, OutputSummary } from './OutputAssembler';
import { Reconnecting } from './Reconnecting';
import { checkOperation, checkOutputStatus } from './TerminalRules';
import { OperationReference, OperationReferenceShape, OutputBatchRequest } from './TerminalShapes.generated';
import { OutputBatchRequestShape, OutputEvent, OutputEventShape, OutputStatus } from './TerminalShapes.generated';
import { OutputStatusShape, SessionReference } from './TerminalShapes.generated';

/** The calls about one operation's output. */
export class OutputCalls {
  readonly transport: NativeSdk2Transport;
  readonly session: SessionReference;
  readonly operation: OperationReference;

  constructor(transport: NativeSdk2Transport, session: SessionReference, operation: OperationReference) {
    demandShape(OperationReferenceShape, operation, 'operation');
    this.transport = transport;
    this.session = session;
    this.operation = operation;
  }

  status(cancel?: CancelToken): Promise<OutputStatus> {
    const call: Sdk2Call = { params: [this.session.sessionId], query: this.query(), anyRevision: true };
    return this.transport.request(ApiOps.terminalOutputStatus, call, OutputStatusShape, this.verify, cancel);
  }

  async send(batch: OutputBatchRequest, maxBytes: number, cancel: CancelToken): Promise<OutputStatus> {
    const body = requestBody(OutputBatchRequestShape, batch, maxBytes);
    const call: Sdk2Call = { params: [batch.executorId], body, repeatable: true };
    return this.transport.request(ApiOps.terminalOutputBatch, call, OutputStatusShape, this.verify, cancel);
  }

  /** Follows the output to its end, across dropped connections. */
  async follow(listener: OutputListener, cancel: CancelToken): Promise<OutputSummary> {
    const scope = this.transport.currentScope();
    const output = new OutputAssembler(listener);
    const reconnecting = new Reconnecting(this.transport.clock);
    while (!output.done) {
      const before = output.afterSeq;
      let failure: Error | undefined;
      try {
        this.transport.checkScope(scope, true);
        await this.connect(output, reconnecting, cancel);
      } catch (thrown) {
        failure = thrown as Error;
      }
      if (failure instanceof ApiError && failure.domainCode === 'output_gap') {
        const status = await this.status(cancel);
        output.addStatus(status);
        failure = output.skipEvicted(status) || output.done ? undefined : failure;
      }
      if (failure === undefined && (output.done || (output.closed && output.afterSeq === before))) {
        break;
      }
      if (output.afterSeq !== before) {
        reconnecting.progressed();
      }
      await reconnecting.wait(failure, cancel);
    }
    return output.finish();
  }

  private async connect(output: OutputAssembler, reconnecting: Reconnecting, cancel: CancelToken): Promise<void> {
    const connection = new CancelToken();
    const release = cancel.onCancel(() => connection.cancel());
    const listener: Sdk2EventListener<OutputEvent> = {
      onRetry: reconnecting.onRetry,
      onEvent: (event: OutputEvent) => {
        if (event.type === 'output.block') {
          checkOperation(event.operation, this.operation);
          output.addBlock(event.block);
        } else {
          this.verify(event.status);
          output.addStatus(event.status);
          output.skipEvicted(event.status);
        }
        if (output.done) {
          connection.cancel();
        }
      },
    };
    const call: Sdk2Call = { params: [this.session.sessionId], query: this.query(output.afterSeq), anyRevision: true };
    try {
      await this.transport.observe(ApiOps.terminalOutputObserve, call, OutputEventShape, listener, connection);
    } catch (thrown) {
      if (!connection.cancelled || cancel.cancelled) {
        throw thrown as Error;
      }
    } finally {
      release();
    }
  }

  private query(afterSeq?: string): ApiQuery {
    const query: ApiQuery = {
      'sessionContract': this.session.sessionContract,
      'operationId': this.operation.operationId,
      'requestDigest': this.operation.requestDigest,
    };
    if (afterSeq !== undefined) {
      query['afterSeq'] = afterSeq;
    }
    return query;
  }

  private readonly verify: (status: OutputStatus) => void = (status: OutputStatus) =>
    checkOutputStatus(status, this.operation);
}
