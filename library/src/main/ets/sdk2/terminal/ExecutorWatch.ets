import { ApiOps } from '../../api/ApiOps.generated';
import { CancelToken } from '../../base/CancelToken';
import { ExecutorConnection } from '../client/ExecutionShapes.generated';
import { NativeSdk2Transport, Sdk2Call, Sdk2EventListener } from '../client/NativeSdk2Transport';
import { Retrying } from '../client/Retrying';
import { compareSequences } from '../client/Shape';
import { demandReply } from '../client/Wire';
import { ExecutorEvent, ExecutorEventShape, OperationReference } from './TerminalShapes.generated';

/** A hint to an executor; it proves nothing. `reconcile-required` also stands for a missed hint or a new connection. */
export interface ExecutorHint {
  type: 'operations-available' | 'operation-cancelled' | 'reconcile-required';
  operation?: OperationReference;
}

/** Passes on an executor's notifications, across dropped connections, until the cancel. */
export async function watchExecutor(
  transport: NativeSdk2Transport,
  connection: ExecutorConnection,
  onHint: (hint: ExecutorHint) => void,
  cancel: CancelToken,
): Promise<void> {
  const scope = transport.currentScope();
  const retrying = new Retrying(transport.clock);
  const call: Sdk2Call = {
    params: [connection.executorId],
    query: { 'sessionContract': transport.client.api.family, 'connectionId': connection.connectionId },
  };
  const listener: Sdk2EventListener<ExecutorEvent> = {
    onOpen: () => onHint({ type: 'reconcile-required' }),
    onRetry: retrying.onRetry,
    onEvent: (event: ExecutorEvent, name: string, id: string | undefined) => {
      const cursor = call.lastEventId;
      const ours = event.executorId === connection.executorId && event.connectionId === connection.connectionId;
      demandReply(ours, 'is for another executor');
      demandReply(name === event.type && id === event.eventId, 'disagrees with its frame');
      if (cursor !== undefined && event.type !== 'reconcile-required' && compareSequences(event.eventId, cursor) <= 0) {
        return;
      }
      const skipped = cursor !== undefined && BigInt(event.eventId) - BigInt(cursor) > BigInt(1);
      call.lastEventId = event.eventId;
      retrying.progressed();
      onHint({ type: skipped ? 'reconcile-required' : event.type, operation: event.operation ?? undefined });
    },
  };
  while (!cancel.cancelled) {
    let failure: Error | undefined;
    try {
      transport.checkScope(scope);
      await transport.observe(ApiOps.terminalExecutorEventsObserve, call, ExecutorEventShape, listener, cancel);
    } catch (thrown) {
      failure = thrown as Error;
    }
    try {
      await retrying.wait(failure, cancel);
    } catch (thrown) {
      // A cancel is how watching is meant to end.
      if (!cancel.cancelled) {
        throw thrown as Error;
      }
    }
  }
}
