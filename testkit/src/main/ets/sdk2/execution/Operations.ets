import { ExtensionHost, ServiceCall } from '../../extension/Extension';
import { Body } from '../../wire/Body';
import { isRecord, JsonFields, parseJson, sortedJson } from '../../wire/Json';
import { demand, ServiceError } from '../../wire/ServiceError';
import { bodyOf, Connections, staleConnection } from './Connections';
import { domainDigest, ExecutionSettings, HostedConnection, HostedOperation, PROTOCOL } from './ExecutionState';

/** An operation to dispatch. */
export interface Dispatch {
  sessionId: string;
  toolName: string;
  /** `{operation, args}`, as on the wire. */
  request: JsonFields;
  toolCallId?: string;
  lifeMs?: number;
}

const BATCH = 16;

function checkResult(receipt: Body, request: JsonFields): void {
  const result = receipt.object('result');
  result.word('operation', [request['operation'] as string]);
  if (request['operation'] === 'tool.invoke') {
    const reply = new Body(parseJson(result.object('args').text('resultJson', 1, 32768)), 'resultJson');
    if (reply.word('status', ['ok', 'error']) === 'ok') {
      reply.objects('content', 1, 64);
    } else {
      reply.text('message', 1, 4096);
    }
  }
}

/** Operations, from their dispatch to their receipt. */
export class Operations {
  readonly all: Map<string, HostedOperation> = new Map<string, HostedOperation>();
  /** Each pending operation, with what ends its wait. */
  private readonly pending: Map<HostedOperation, () => void> = new Map<HostedOperation, () => void>();
  private readonly host: ExtensionHost;
  private readonly settings: ExecutionSettings;
  private readonly connections: Connections;
  private readonly onChange: (operation: HostedOperation) => void;

  constructor(
    host: ExtensionHost,
    settings: ExecutionSettings,
    connections: Connections,
    onChange: (operation: HostedOperation) => void,
  ) {
    this.host = host;
    this.settings = settings;
    this.connections = connections;
    this.onChange = onChange;
  }

  add(dispatch: Dispatch, connection: HostedConnection, binding: JsonFields): HostedOperation {
    const lifeMs = dispatch.lifeMs ?? this.settings.operationMs;
    const operationId = this.host.newId('op');
    const wire: JsonFields = {
      'protocol': PROTOCOL,
      'operationId': operationId,
      'sessionId': dispatch.sessionId,
      'scope': this.host.scopeOf(connection.endUserId),
      'binding': binding,
      'toolName': dispatch.toolName,
      'request': dispatch.request,
      'expiresAt': new Date(this.host.clock.epochMs() + lifeMs).toISOString(),
    };
    const digest = domainDigest('tansr.sdk2.execution.v1', sortedJson(wire));
    wire['digest'] = digest;
    let finish = (): void => {};
    const operation: HostedOperation = {
      operationId: operationId,
      sessionId: dispatch.sessionId,
      digest: digest,
      toolCallId: dispatch.toolCallId ?? '',
      connection: connection,
      wire: wire,
      finished: new Promise<void>((resolve: () => void) => {
        finish = resolve;
      }),
      status: 'pending',
      receipt: null,
      handedOut: 0,
    };
    const stopTimer = this.host.clock.after(lifeMs, () => this.giveUp(operation));
    this.all.set(operationId, operation);
    this.pending.set(operation, () => {
      stopTimer();
      finish();
    });
    this.onChange(operation);
    return operation;
  }

  /** Stops waiting for an operation. Whether it ran is then unknown. */
  giveUp(operation: HostedOperation): void {
    if (operation.status === 'pending') {
      operation.status = 'unknown';
      this.finish(operation);
    }
  }

  poll(call: ServiceCall): JsonFields {
    const connection = this.connections.live(call.endUserId, call.params[0], call.query.get('connectionId') ?? '');
    const batch = Array.from(this.pending.keys())
      .filter((operation: HostedOperation) => operation.connection === connection)
      .filter((operation: HostedOperation) => operation.handedOut === 0 || this.settings.repeatPending)
      .slice(0, BATCH);
    batch.forEach((operation: HostedOperation) => operation.handedOut++);
    return {
      'protocol': PROTOCOL,
      'executorId': connection.executorId,
      'connectionId': connection.connectionId,
      'operations': batch.map((operation: HostedOperation) => operation.wire),
    };
  }

  own(endUserId: string, operationId: string): HostedOperation {
    const operation = this.all.get(operationId);
    if (operation?.connection.endUserId !== endUserId) {
      throw new ServiceError('forbidden', 'This user has no such operation.');
    }
    return operation as HostedOperation;
  }

  submit(call: ServiceCall): HostedOperation {
    const keys = ['executorId', 'connectionId', 'operationId', 'digest', 'status', 'result', 'errorCode'];
    const body = bodyOf(call, keys, 'executorId');
    const operation = this.own(call.endUserId, body.text('operationId'));
    const connection = operation.connection;
    const status = body.word('status', ['completed', 'failed', 'unknown']);
    body.word('executorId', [connection.executorId]);
    body.word('connectionId', [connection.connectionId]);
    body.word('digest', [operation.digest]);
    if (status === 'completed') {
      checkResult(body, operation.wire['request'] as JsonFields);
      demand(body.raw['errorCode'] === null, 'A completed receipt has no errorCode.');
    } else {
      body.text('errorCode');
      demand(body.has('result') && !isRecord(body.raw['result']), 'Only a completed receipt has a result.');
    }
    if (operation.receipt !== null) {
      if (sortedJson(operation.receipt) !== call.text) {
        throw new ServiceError('binding_conflict', 'The operation has another receipt.');
      }
      return operation;
    }
    if (!this.settings.takeLateReceipts && (operation.status !== 'pending' || !this.connections.isAlive(connection))) {
      throw staleConnection();
    }
    operation.receipt = body.raw;
    operation.status = status as 'completed' | 'failed' | 'unknown';
    this.finish(operation);
    return operation;
  }

  private finish(operation: HostedOperation): void {
    this.pending.get(operation)?.();
    this.pending.delete(operation);
    this.onChange(operation);
  }
}
