import { ExtensionHost, HostedSession, ServiceCall } from '../../extension/Extension';
import { fields, JsonFields, sortedJson } from '../../wire/Json';
import { demand, ServiceError } from '../../wire/ServiceError';
import { bodyOf, Connections, demandDistinct, platformOf } from './Connections';
import { BUILT_IN_TOOLS, declarationDigest } from './DeviceTools';
import { domainDigest, ExecutionSettings, PROTOCOL, SessionDevice } from './ExecutionState';

function listAt(holder: JsonFields | undefined, key: string): JsonFields[] {
  return (holder?.[key] ?? []) as JsonFields[];
}

/** Which device each session is bound to, and which tools follow from that. */
export class Devices {
  readonly bySession: Map<string, SessionDevice> = new Map<string, SessionDevice>();
  private readonly host: ExtensionHost;
  private readonly settings: ExecutionSettings;
  private readonly connections: Connections;

  constructor(host: ExtensionHost, settings: ExecutionSettings, connections: Connections) {
    this.host = host;
    this.settings = settings;
    this.connections = connections;
  }

  sessionOf(call: ServiceCall): HostedSession {
    const session = this.host.sessionOf(call.endUserId, call.params[0]);
    demand(session.family === call.family, 'The session is of another family.');
    return session;
  }

  /** Policy, narrowing and the bound device's registration, intersected. */
  effectiveTools(session: HostedSession): JsonFields[] {
    const device = this.bySession.get(session.sessionId);
    const registration = device?.connection?.registration;
    const kinds = (registration?.['operations'] ?? []) as string[];
    const offline = this.connections.isAlive(device?.connection) ? null : 'no_device';
    const reasons = new Map<string, string | null>();
    for (const declaration of session.clientTools) {
      const name = declaration['name'] as string;
      const offered = listAt(registration, 'tools').find((tool: JsonFields) => tool['name'] === name);
      if (offered === undefined || offered['definitionDigest'] === declarationDigest(declaration)) {
        reasons.set(name, offline ?? (offered === undefined ? 'not_registered' : null));
      }
    }
    BUILT_IN_TOOLS.forEach((kind: string, name: string) =>
      kinds.includes(kind) ? reasons.set(name, offline) : reasons,
    );
    return Array.from(reasons.keys())
      .filter((name: string) => device?.requestedTools?.includes(name) !== false)
      .map((name: string): JsonFields => {
        const reason = this.settings.forbiddenTools.includes(name) ? 'policy' : reasons.get(name);
        return {
          'name': name,
          'executionKind': 'bound-device',
          'available': reason === null,
          'unavailableReason': reason,
        };
      });
  }

  capabilities(session: HostedSession): JsonFields {
    const device = this.bySession.get(session.sessionId);
    const view: JsonFields = {
      'protocol': PROTOCOL,
      'sessionId': session.sessionId,
      'platform': device?.platform ?? null,
      'effectiveTools': this.effectiveTools(session),
      'binding': device?.binding ?? null,
    };
    const rights = this.host.scopeOf(session.endUserId).authorizationRevision;
    view['capabilityRevision'] = domainDigest(`capabilities.${rights}`, sortedJson(view));
    return view;
  }

  boundary(session: HostedSession): JsonFields {
    const device = this.bySession.get(session.sessionId);
    const connection = this.connections.isAlive(device?.connection) ? device?.connection : undefined;
    const view = this.capabilities(session);
    const names = session.clientTools
      .map((tool: JsonFields) => tool['name'] as string)
      .concat(Array.from(BUILT_IN_TOOLS.keys()));
    const executor = fields({
      'executorId': connection?.executorId,
      'connectionId': connection?.connectionId,
      'connectionRevision': connection?.connectionRevision,
      'platform': connection?.registration['platform'],
      'operations': connection?.registration['operations'],
      'workspaces': connection?.registration['workspaces'],
    });
    const application = fields({
      'authorizationRevision': this.host.scopeOf(session.endUserId).authorizationRevision,
      'policyTools': Array.from(new Set<string>(names)).filter(
        (name: string) => !this.settings.forbiddenTools.includes(name),
      ),
      'platformCapabilities': [],
      'executionProfile': device === undefined ? 'legacy' : 'bound-device-v1',
    });
    return {
      'protocol': PROTOCOL,
      'sessionId': session.sessionId,
      'revision': view['capabilityRevision'],
      'clientPlatform': view['platform'],
      'application': application,
      'requestedTools': device?.requestedTools ?? null,
      'executor': connection === undefined ? null : executor,
      'effectiveTools': view['effectiveTools'],
      'binding': view['binding'],
    };
  }

  initialize(call: ServiceCall): JsonFields {
    const body = bodyOf(call, ['sessionId', 'platform', 'requestedTools'], 'sessionId');
    const session = this.sessionOf(call);
    const requestedTools = body.has('requestedTools') ? body.texts('requestedTools', 128) : null;
    demandDistinct(requestedTools ?? [], 'requestedTools');
    const before = this.bySession.get(session.sessionId);
    this.bySession.set(session.sessionId, {
      platform: platformOf(body),
      requestedTools: requestedTools,
      binding: before?.binding ?? null,
      connection: before?.connection,
      bindings: before?.bindings ?? 0,
    });
    return this.capabilities(session);
  }

  bind(call: ServiceCall): JsonFields {
    const keys = ['sessionId', 'executorId', 'connectionId', 'workspaceId', 'expectedCapabilityRevision'];
    const body = bodyOf(call, keys, 'sessionId');
    const session = this.sessionOf(call);
    const connection = this.connections.live(call.endUserId, body.text('executorId'), body.text('connectionId'));
    const workspaceId = body.text('workspaceId');
    const workspace = listAt(connection.registration, 'workspaces').find(
      (own: JsonFields) => own['workspaceId'] === workspaceId,
    );
    const device = this.bySession.get(session.sessionId);
    demand(workspace !== undefined, 'The executor registered no such workspace.');
    if (device === undefined || (session.turnId !== undefined && !this.settings.bindDuringTurn)) {
      throw new ServiceError('binding_conflict', 'A session is bound once it is initialised, and while it is idle.');
    }
    if (body.text('expectedCapabilityRevision') !== this.capabilities(session)['capabilityRevision']) {
      throw new ServiceError('stale_generation', 'The capabilities have changed.', { action: 'rebind' });
    }
    const target = fields({
      'executorId': connection.executorId,
      'connectionId': connection.connectionId,
      'connectionRevision': connection.connectionRevision,
      'workspaceId': workspaceId,
      'workspaceRevision': workspace?.['revision'],
      'interpreter': connection.registration['interpreter'],
    });
    device.connection = connection;
    device.binding = { 'bindingId': this.host.newId('bind'), 'revision': `${++device.bindings}`, 'target': target };
    return this.capabilities(session);
  }
}
