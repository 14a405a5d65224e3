import { CancelToken } from '../../base/CancelToken';
import { TaskQueue } from '../../base/TaskQueue';
import { ExecutionBinding, ExecutionBindingRequest, ExecutionTarget } from '../client/ExecutionShapes.generated';
import { ExecutorConnection, SessionExecutionCapabilities } from '../client/ExecutionShapes.generated';
import { SessionInitializeRequest } from '../client/ExecutionShapes.generated';
import { PROTOCOL } from '../client/Sdk2ExecutionClient';
import { sameJson } from '../client/Shape';
import { demandReply } from '../client/Wire';
import { ExecutorParts } from './ExecutorParts';

/** The sessions that one connection has bound. */
export class SessionBindings {
  private readonly parts: ExecutorParts;
  private readonly bound: Map<string, ExecutionBinding> = new Map<string, ExecutionBinding>();
  private readonly queue: TaskQueue = new TaskQueue();

  constructor(parts: ExecutorParts) {
    this.parts = parts;
  }

  get empty(): boolean {
    return this.bound.size === 0;
  }

  of(sessionId: string): ExecutionBinding | undefined {
    const binding = this.bound.get(sessionId);
    return binding === undefined ? undefined : (JSON.parse(JSON.stringify(binding)) as ExecutionBinding);
  }

  /** True if this is exactly the session's binding. */
  holdsNow(sessionId: string, binding: ExecutionBinding): boolean {
    return sameJson(this.bound.get(sessionId), binding);
  }

  /** The same once the binds under way are over, since an operation can overtake the reply to one. */
  async holds(sessionId: string, binding: ExecutionBinding): Promise<boolean> {
    return this.holdsNow(sessionId, binding) || this.queue.run(async () => this.holdsNow(sessionId, binding));
  }

  bind(sessionId: string, connection: ExecutorConnection, cancel: CancelToken): Promise<SessionExecutionCapabilities> {
    return this.queue.run(() => this.negotiate(sessionId, connection, cancel));
  }

  private async negotiate(
    sessionId: string,
    connection: ExecutorConnection,
    cancel: CancelToken,
  ): Promise<SessionExecutionCapabilities> {
    const calls = this.parts.controller.execution;
    const registration = this.parts.registration;
    const workspace = registration.workspaces[0];
    const target: ExecutionTarget = {
      executorId: connection.executorId,
      connectionId: connection.connectionId,
      connectionRevision: connection.connectionRevision,
      workspaceId: workspace.workspaceId,
      workspaceRevision: workspace.revision,
      interpreter: registration.interpreter,
    };
    const initialize: SessionInitializeRequest = {
      protocol: PROTOCOL,
      sessionId,
      platform: registration.platform,
      requestedTools: this.parts.options.requestedTools,
    };
    let capabilities = await (this.bound.has(sessionId)
      ? calls.capabilities(sessionId, cancel)
      : calls.initialize(initialize, cancel));
    if (!sameJson(capabilities.binding?.target, target)) {
      const request: ExecutionBindingRequest = {
        protocol: PROTOCOL,
        sessionId,
        executorId: target.executorId,
        connectionId: target.connectionId,
        workspaceId: target.workspaceId,
        expectedCapabilityRevision: capabilities.capabilityRevision,
      };
      capabilities = await calls.bind(request, cancel);
      demandReply(
        sameJson(capabilities.binding?.target, target),
        'binds other revisions or another interpreter than ours',
      );
    }
    this.bound.set(sessionId, JSON.parse(JSON.stringify(capabilities.binding)) as ExecutionBinding);
    return capabilities;
  }
}
