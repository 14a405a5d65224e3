import { Sdk2Scope } from '@tansr/harmony';
import { ToolOutcome } from '../../agent/Script';
import { DeviceToolCall, ExtensionHost, HostedSession, OperationHandler } from '../../extension/Extension';
import { ServiceCall, ServiceExtension } from '../../extension/Extension';
import { JsonFields, overlay, sortedJson } from '../../wire/Json';
import { Reply } from '../../wire/Reply';
import { demand } from '../../wire/ServiceError';
import { Connections, connectionWire } from './Connections';
import { Devices } from './Devices';
import { BUILT_IN_TOOLS, builtInRequest, outcomeOf, toolRequest } from './DeviceTools';
import { ExecutionSettings, HostedConnection, HostedOperation, statusWire } from './ExecutionState';
import { Dispatch, Operations } from './Operations';

interface Attached {
  host: ExtensionHost;
  connections: Connections;
  devices: Devices;
  operations: Operations;
}

/**
 * Device execution for a `LocalService`: pass it in `extensions`. Once a session is initialised, the agent's calls of
 * its declared tools, and of `Read`, `List`, `Write` and `Shell`, go to the bound executor.
 */
export class LocalExecution implements ServiceExtension {
  readonly handlers: Map<string, OperationHandler> = new Map<string, OperationHandler>();
  /** Can be changed at any time. */
  readonly settings: ExecutionSettings;
  private readonly watchers: Set<(operation: HostedOperation) => void> = new Set<
    (operation: HostedOperation) => void
  >();
  private attached: Attached | undefined = undefined;

  constructor(settings?: Partial<ExecutionSettings>) {
    this.settings = overlay(new ExecutionSettings(), settings);
  }

  /** Every connection that was registered, oldest first. */
  get connections(): HostedConnection[] {
    return Array.from(this.parts.connections.all.values());
  }

  /** Every operation that was dispatched, oldest first. */
  get operations(): HostedOperation[] {
    return Array.from(this.parts.operations.all.values());
  }

  private get parts(): Attached {
    if (this.attached === undefined) {
      throw new Error('Pass this LocalExecution in the extensions of a LocalService first.');
    }
    return this.attached;
  }

  /** The user's scope, as an app would learn it from its login. */
  scope(endUserId: string = 'u-alice'): Sdk2Scope {
    const scope = this.parts.host.scopeOf(endUserId);
    return {
      applicationScopeId: scope.applicationScopeId,
      endUserId,
      authorizationRevision: scope.authorizationRevision,
    };
  }

  /** A connection whose lease holds. Otherwise throws the service's refusal. */
  liveConnection(endUserId: string, executorId: string, connectionId: string): HostedConnection {
    return this.parts.connections.live(endUserId, executorId, connectionId);
  }

  /** One of the user's operations. Otherwise throws the service's refusal. */
  operationOf(endUserId: string, operationId: string): HostedOperation {
    return this.parts.operations.own(endUserId, operationId);
  }

  /** A session's binding as it is on the wire, or null. */
  bindingOf(sessionId: string): JsonFields | null {
    return this.parts.devices.bySession.get(sessionId)?.binding ?? null;
  }

  /** Calls `watcher` when an operation is dispatched, given up or answered. The returned function removes it. */
  watch(watcher: (operation: HostedOperation) => void): () => void {
    this.watchers.add(watcher);
    return (): void => {
      this.watchers.delete(watcher);
    };
  }

  /** Sends an operation to the session's device, with no turn and whatever the device registered. */
  dispatch(dispatch: Dispatch): HostedOperation {
    const device = this.parts.devices.bySession.get(dispatch.sessionId);
    if (device?.connection === undefined || device.binding === null) {
      throw new Error(`No executor is bound to the session ${dispatch.sessionId}.`);
    }
    return this.parts.operations.add(dispatch, device.connection, device.binding);
  }

  /** Dispatches a call of a tool that the session declared. */
  invoke(session: HostedSession, toolName: string, args: JsonFields = {}): HostedOperation {
    const declaration = session.clientTools.find((tool: JsonFields) => tool['name'] === toolName);
    if (declaration === undefined) {
      throw new Error(`The session declared no tool ${toolName}.`);
    }
    return this.dispatch({ sessionId: session.sessionId, toolName: toolName, request: toolRequest(declaration, args) });
  }

  /** Stops waiting for an operation, as an interrupt does. */
  giveUp(operation: HostedOperation): void {
    this.parts.operations.giveUp(operation);
  }

  /** Ends every lease. */
  endConnections(): void {
    this.parts.connections.end(this.connections);
  }

  /** Called by the service. */
  attach(host: ExtensionHost): void {
    const connections = new Connections(host, this.settings);
    const devices = new Devices(host, this.settings, connections);
    const operations = new Operations(host, this.settings, connections, (operation: HostedOperation) =>
      this.watchers.forEach((watcher: (operation: HostedOperation) => void) => watcher(operation)),
    );
    this.attached = { host: host, connections: connections, devices: devices, operations: operations };
    this.route('executor.register', (call) => connectionWire(connections.register(call), this.settings), 201);
    this.route('executor.heartbeat', (call) => connectionWire(connections.heartbeat(call), this.settings));
    this.route('executor.operations.poll', (call) => operations.poll(call));
    this.route('executor.receipt.submit', (call) => statusWire(operations.submit(call)));
    this.route('execution.initialize', (call) => devices.initialize(call));
    this.route('execution.binding.create', (call) => devices.bind(call));
    this.route('execution.capabilities', (call) => devices.capabilities(devices.sessionOf(call)));
    this.route('execution.boundary', (call) => devices.boundary(devices.sessionOf(call)));
    this.route('execution.status', (call) => {
      const operation = operations.own(call.endUserId, call.params[1]);
      demand(operation.sessionId === devices.sessionOf(call).sessionId, 'The operation is of another session.');
      return statusWire(operation);
    });
  }

  /** Called by the service. */
  offersTool(session: HostedSession, name: string): boolean {
    return BUILT_IN_TOOLS.has(name) && this.isAvailable(session, name);
  }

  /** Called by the service. */
  dispatchTool(call: DeviceToolCall): Promise<ToolOutcome> | undefined {
    const device = this.parts.devices.bySession.get(call.session.sessionId);
    return device === undefined ? undefined : this.runOnDevice(call, device.connection);
  }

  /** Called by the service. */
  onRestart(): void {
    this.endConnections();
    this.operations.forEach((operation: HostedOperation) => this.giveUp(operation));
  }

  private isAvailable(session: HostedSession, name: string): boolean {
    const tools = this.parts.devices.effectiveTools(session);
    return tools.some((tool: JsonFields) => tool['name'] === name && tool['available'] === true);
  }

  private async runOnDevice(call: DeviceToolCall, connection: HostedConnection | undefined): Promise<ToolOutcome> {
    if (connection === undefined || !this.isAvailable(call.session, call.name)) {
      return { text: `No bound device offers ${call.name}.`, failure: 'execution_error' };
    }
    const declaration = call.declaration;
    const operation = this.dispatch({
      sessionId: call.session.sessionId,
      toolName: call.name,
      request:
        declaration === undefined
          ? builtInRequest(call.name, call.args, connection.registration)
          : toolRequest(declaration, call.args),
      toolCallId: call.run.toolCallId,
      lifeMs: declaration?.['timeoutMs'] as number | undefined,
    });
    const release = call.run.cancel.onCancel(() => this.giveUp(operation));
    await operation.finished;
    release();
    return outcomeOf(operation);
  }

  private route(name: string, answer: (call: ServiceCall) => JsonFields, status: number = 200): void {
    this.handlers.set(name, (call: ServiceCall): Reply => new Reply(status, sortedJson(answer(call))));
  }
}
