import type { Agent } from 'node:http';
import { businessError, strict } from '../strict';
import { insideHandler } from './callbacks';
import { Rcp, rcpError } from './errors';
import { habits } from './habits';
import { builtin } from './node';
import { Configuration, configurationOf, Request, Response } from './request';
import { Transfer } from './transfer';

const MAX_SESSIONS = 1024;
const CONNECTIONS_PER_HOST = 6;

export const openSessions = new Set<Session>();

class Session {
  private readonly agents = new Map<string, Agent>();
  private readonly running = new Map<Request, Transfer>();

  constructor(private readonly requestConfiguration: Configuration | undefined) {}

  fetch(request: Request): Promise<Response> {
    if (!openSessions.has(this) && habits.fetchWhenClosed === 'throws') {
      throw rcpError(Rcp.sessionClosed);
    }
    const configuration = configurationOf(request, this.requestConfiguration);
    const refusal = this.refusal(request, configuration);
    if (refusal !== undefined) {
      return Promise.reject(refusal);
    }
    const onOver = (): void => {
      this.running.delete(request);
      this.freeIfUnused();
    };
    const transfer = new Transfer(request, configuration, (url) => this.agentFor(url), onOver);
    this.running.set(request, transfer);
    return transfer.start();
  }

  cancel(requests?: Request | Request[]): void {
    [requests ?? [...this.running.keys()]].flat().forEach((request) => this.running.get(request)?.fail(Rcp.cancelled));
  }

  close(): void {
    if (insideHandler() && habits.closeInHandler === 'crashes') {
      // Out of reach of any `catch`, as a native crash is.
      setImmediate(() => {
        throw new Error('An rcp session was closed inside a handler.');
      });
    }
    openSessions.delete(this);
    if (habits.closeWhileRunning === 'cancels') {
      this.cancel();
    }
    this.freeIfUnused();
  }

  private refusal(request: Request, configuration: Configuration): Error | undefined {
    if (!openSessions.has(this)) {
      return rcpError(Rcp.sessionClosed);
    }
    if (!habits.internetPermitted) {
      return businessError(201, 'Permission denied.');
    }
    if ((configuration.transfer?.timeout?.transferMs ?? 0) > habits.maxTransferMs) {
      return rcpError(Rcp.badParameter);
    }
    if (habits.recorder !== undefined) {
      habits.recorder(request);
      return rcpError(Rcp.cannotConnect, request.url.href);
    }
    const toHost = [...this.running.keys()].filter((other) => other.url.host === request.url.host);
    const full = toHost.length >= CONNECTIONS_PER_HOST && habits.seventhRequest === 'fails';
    return full ? rcpError(Rcp.connectionLimit) : undefined;
  }

  // Node does not let an agent's idle sockets keep the process alive.
  private agentFor(url: URL): Agent {
    const scheme = url.protocol === 'https:' ? 'https' : 'http';
    const agent =
      this.agents.get(scheme) ?? new (builtin(scheme).Agent)({ keepAlive: true, maxSockets: CONNECTIONS_PER_HOST });
    this.agents.set(scheme, agent);
    return agent;
  }

  private freeIfUnused(): void {
    if (!openSessions.has(this) && this.running.size === 0) {
      this.agents.forEach((agent) => agent.destroy());
    }
  }
}

strict('rcp.Session', Session.prototype);

export function createSession(configuration: { requestConfiguration?: Configuration } = {}): Session {
  if (Object.keys(configuration).some((key) => key !== 'requestConfiguration')) {
    throw new Error('The rcp stand-in implements only the requestConfiguration of a session.');
  }
  if (openSessions.size >= MAX_SESSIONS) {
    throw rcpError(Rcp.sessionLimit);
  }
  const session = new Session(configuration.requestConfiguration);
  openSessions.add(session);
  return session;
}
