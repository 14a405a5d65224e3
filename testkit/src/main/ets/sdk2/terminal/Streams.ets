import { ExtensionHost, HostedSession, ServiceCall } from '../../extension/Extension';
import { fields, JsonFields, sortedJson } from '../../wire/Json';
import { EventStream, Reply } from '../../wire/Reply';
import { demand, ServiceError } from '../../wire/ServiceError';
import { HostedOperation, statusWire } from '../execution/ExecutionState';
import { LocalExecution } from '../execution/LocalExecution';
import { operationReference, OutputLog } from './OutputLog';
import { CONTRACT, ok, postedSession, queriedSession, referenceOf, terminalBody } from './TerminalWire';
import { TerminalSettings, terminalStream } from './TerminalWire';

class Notified {
  lastEventId: number = 0;
  readonly streams: Set<EventStream> = new Set<EventStream>();
}

/** What `execution-stream-v1` adds: tool output, executor notifications and an executor's own view of an operation. */
export class Streams {
  /** By session: the execution binding for which the feature was agreed, as JSON. */
  readonly agreed: Map<string, string> = new Map<string, string>();
  private readonly logs: Map<string, OutputLog> = new Map<string, OutputLog>();
  private readonly byConnection: Map<string, Notified> = new Map<string, Notified>();
  private readonly host: ExtensionHost;
  private readonly settings: TerminalSettings;
  private readonly execution: LocalExecution;

  constructor(host: ExtensionHost, settings: TerminalSettings, execution: LocalExecution) {
    this.host = host;
    this.settings = settings;
    this.execution = execution;
    execution.watch((operation: HostedOperation) => this.notify(operation));
  }

  state(call: ServiceCall): Reply {
    const session = queriedSession(this.host, call, call.query.get('sessionId') ?? '');
    const operation = this.operationOf(session, call.params[1], call.query.get('requestDigest'));
    this.checkTarget(operation, call.params[0], call.query.get('connectionId'));
    return ok({ 'contract': CONTRACT, 'session': referenceOf(session), 'execution': statusWire(operation) });
  }

  /** Missed notifications are not replayed. */
  notifications(call: ServiceCall): Reply {
    const connection = this.execution.liveConnection(
      call.endUserId,
      call.params[0],
      call.query.get('connectionId') ?? '',
    );
    return terminalStream(this.host, this.notifiedOf(connection.connectionId).streams, () => {});
  }

  batch(call: ServiceCall): Reply {
    const body = terminalBody(call, ['operation', 'executorId', 'connectionId', 'blocks', 'seal']);
    const named = body.object('operation').only(['operationId', 'requestDigest']);
    const session = postedSession(this.host, call, body);
    const operation = this.operationOf(session, named.text('operationId'), named.text('requestDigest'));
    if (call.body.length > this.settings.maxControlBytes) {
      throw new ServiceError('payload_too_large', 'The request is over maxControlBytes.');
    }
    demand(body.text('executorId') === call.params[0], 'executorId differs from the path.');
    this.checkTarget(operation, call.params[0], body.text('connectionId'));
    this.execution.liveConnection(call.endUserId, call.params[0], body.text('connectionId'));
    const log = this.logOf(operation);
    log.append(body);
    return ok(log.status());
  }

  status(call: ServiceCall): Reply {
    return ok(this.queriedLog(call).status());
  }

  follow(call: ServiceCall): Reply {
    demand(!call.headers.has('last-event-id'), 'Tool output resumes with afterSeq.');
    const log = this.queriedLog(call);
    const from = log.startAfter(call.query.get('afterSeq'));
    return terminalStream(this.host, log.followers, (stream: EventStream) => log.replay(stream, from));
  }

  correlations(session: HostedSession, toolCallId: string | undefined): JsonFields[] {
    const authority = this.agreed.has(session.sessionId) ? 'tool-output' : 'session-events';
    return this.execution.operations
      .filter((operation: HostedOperation) => operation.sessionId === session.sessionId && operation.toolCallId !== '')
      .filter((operation: HostedOperation) => operation.toolCallId === (toolCallId ?? operation.toolCallId))
      .map((operation: HostedOperation) =>
        fields({
          'contract': CONTRACT,
          'session': referenceOf(session),
          'toolCallId': operation.toolCallId,
          'operation': operationReference(operation),
          'outputAuthority': authority,
        }),
      );
  }

  private queriedLog(call: ServiceCall): OutputLog {
    const session = queriedSession(this.host, call);
    return this.logOf(this.operationOf(session, call.query.get('operationId') ?? '', call.query.get('requestDigest')));
  }

  private operationOf(session: HostedSession, operationId: string, digest: string | undefined): HostedOperation {
    const operation = this.execution.operationOf(session.endUserId, operationId);
    if (operation.sessionId !== session.sessionId || operation.digest !== digest) {
      throw new ServiceError('binding_conflict', 'The operation is of another session, or has another digest.');
    }
    if (this.agreed.get(session.sessionId) !== sortedJson(operation.wire['binding'])) {
      throw new ServiceError('capability_unconfirmed', 'The session has no terminal binding for this operation.');
    }
    return operation;
  }

  private checkTarget(operation: HostedOperation, executorId: string, connectionId: string | undefined): void {
    if (operation.connection.executorId !== executorId || operation.connection.connectionId !== connectionId) {
      throw new ServiceError('forbidden', "The operation is another connection's.");
    }
  }

  private logOf(operation: HostedOperation): OutputLog {
    const log = this.logs.get(operation.operationId) ?? new OutputLog(operation, this.settings);
    this.logs.set(operation.operationId, log);
    return log;
  }

  private notifiedOf(connectionId: string): Notified {
    const notified = this.byConnection.get(connectionId) ?? new Notified();
    this.byConnection.set(connectionId, notified);
    return notified;
  }

  private notify(operation: HostedOperation): void {
    if (operation.receipt !== null) {
      return;
    }
    const notified = this.notifiedOf(operation.connection.connectionId);
    const type = operation.status === 'pending' ? 'operations-available' : 'operation-cancelled';
    const id = `${++notified.lastEventId}`;
    const event: JsonFields = {
      'contract': CONTRACT,
      'eventId': id,
      'type': type,
      'executorId': operation.connection.executorId,
      'connectionId': operation.connection.connectionId,
      'operation': operation.status === 'pending' ? null : operationReference(operation),
    };
    const terminalStatus = operation.status === 'pending' ? undefined : 'aborted';
    notified.streams.forEach((stream: EventStream) =>
      stream.send({ id, event: type, data: sortedJson(event), marks: { terminalStatus } }),
    );
  }
}
