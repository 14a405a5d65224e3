import { ExtensionHost, ServiceCall } from '../../extension/Extension';
import { Body } from '../../wire/Body';
import { JsonFields } from '../../wire/Json';
import { demand, ServiceError } from '../../wire/ServiceError';
import { ExecutionSettings, HostedConnection, PROTOCOL } from './ExecutionState';

const ID = new RegExp('^[A-Za-z0-9][A-Za-z0-9._~-]{0,127}$');
const KINDS = ['fs.inspect', 'fs.read', 'fs.write', 'fs.mkdir', 'fs.list', 'process.exec', 'tool.invoke'];

export function demandDistinct(names: string[], what: string): void {
  demand(new Set<string>(names).size === names.length, `${what} must not repeat.`);
}

/** A request body with exactly these keys, whose `pathKey` repeats the id in the path. */
export function bodyOf(call: ServiceCall, keys: string[], pathKey?: string): Body {
  const body = new Body(call.json).only(keys.concat(['protocol']));
  if (body.raw['protocol'] !== PROTOCOL) {
    throw new ServiceError('protocol_version_mismatch', `protocol must be ${PROTOCOL}.`);
  }
  demand(pathKey === undefined || body.raw[pathKey] === call.params[0], `${pathKey} differs from the path.`);
  return body;
}

export function platformOf(body: Body): JsonFields {
  const texts = ['arch', 'language', 'runtimeVersion', 'adapterVersion'];
  const platform = body.object('platform').only(texts.concat(['platform']));
  platform.word('platform', ['windows', 'linux', 'macos', 'android', 'ios', 'harmony']);
  texts.forEach((key: string) => platform.text(key));
  return platform.raw;
}

export function staleConnection(): ServiceError {
  return new ServiceError('stale_generation', 'The connection has expired or was replaced.', { action: 'rebind' });
}

export function connectionWire(connection: HostedConnection, settings: ExecutionSettings): JsonFields {
  return {
    'protocol': PROTOCOL,
    'executorId': connection.executorId,
    'connectionId': connection.connectionId,
    'connectionRevision': connection.connectionRevision,
    'expiresAt': new Date(connection.expiresAt).toISOString(),
    'heartbeatAfterMs': settings.heartbeatAfterMs,
  };
}

/** The executors' leases. */
export class Connections {
  readonly all: Map<string, HostedConnection> = new Map<string, HostedConnection>();
  private readonly host: ExtensionHost;
  private readonly settings: ExecutionSettings;

  constructor(host: ExtensionHost, settings: ExecutionSettings) {
    this.host = host;
    this.settings = settings;
  }

  isAlive(connection: HostedConnection | undefined): boolean {
    return connection !== undefined && connection.expiresAt > this.host.clock.epochMs();
  }

  live(endUserId: string, executorId: string, connectionId: string): HostedConnection {
    const connection = this.all.get(connectionId);
    if (connection !== undefined && (connection.endUserId !== endUserId || connection.executorId !== executorId)) {
      throw new ServiceError('forbidden', "The connection is another user's or another executor's.");
    }
    if (!this.isAlive(connection)) {
      throw staleConnection();
    }
    return connection as HostedConnection;
  }

  register(call: ServiceCall): HostedConnection {
    const body = bodyOf(call, ['executorId', 'platform', 'workspaces', 'operations', 'tools', 'interpreter']);
    const executorId = body.text('executorId');
    const kinds = body.texts('operations');
    const tools = body.has('tools') ? body.objects('tools', 0, 64).map((tool: Body) => tool.text('name')) : [];
    const workspaces = body.objects('workspaces', 0, 32).map((workspace: Body) => workspace.text('workspaceId'));
    platformOf(body);
    demand(
      workspaces.concat([executorId]).every((id: string) => ID.test(id)),
      'An id is malformed.',
    );
    demand(
      kinds.every((kind: string) => KINDS.includes(kind)),
      'operations holds an unknown kind.',
    );
    demand(kinds.includes('tool.invoke') === tools.length > 0, 'tool.invoke and tools go together.');
    [kinds, tools, workspaces].forEach((names: string[]) => demandDistinct(names, 'Operations, tools and workspaces'));
    if (this.settings.executors?.includes(executorId) === false) {
      throw new ServiceError('forbidden', 'The host has not authorised this executor.');
    }
    const own = Array.from(this.all.values()).filter((known: HostedConnection) => known.endUserId === call.endUserId);
    const earlier = own.filter((known: HostedConnection) => known.executorId === executorId);
    const alive = earlier.find((known: HostedConnection) => this.isAlive(known));
    if (this.settings.secondRegistration === 'resumes' && alive !== undefined) {
      return alive;
    }
    if (this.settings.secondRegistration === 'replaces') {
      this.end(earlier);
    }
    if (own.filter((known: HostedConnection) => this.isAlive(known)).length >= this.settings.connectionsPerUser) {
      throw new ServiceError('capacity_exceeded', 'This user has too many connections.', { action: 'same-request' });
    }
    const connection: HostedConnection = {
      endUserId: call.endUserId,
      executorId: executorId,
      connectionId: this.host.newId('conn'),
      connectionRevision: `${earlier.length + 1}`,
      registration: body.raw,
      expiresAt: this.host.clock.epochMs() + this.settings.leaseMs,
    };
    this.all.set(connection.connectionId, connection);
    return connection;
  }

  heartbeat(call: ServiceCall): HostedConnection {
    const body = bodyOf(call, ['executorId', 'connectionId'], 'executorId');
    const connection = this.live(call.endUserId, call.params[0], body.text('connectionId'));
    connection.expiresAt = this.host.clock.epochMs() + this.settings.leaseMs;
    return connection;
  }

  end(connections: HostedConnection[]): void {
    for (const connection of connections) {
      connection.expiresAt = 0;
    }
  }
}
