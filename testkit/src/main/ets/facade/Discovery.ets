import { ApiOperation, ApiOps } from '@tansr/harmony';
import { HostedSession, OperationHandler, ServiceCall } from '../extension/Extension';
import { World } from '../settings/World';
import { bytesOf, sha256Hex } from '../wire/Bytes';
import { JsonFields, fields, sortedJson } from '../wire/Json';
import { Reply } from '../wire/Reply';
import { FAMILIES, Family, MANIFEST_HASH, familyIdOf, familyOfDomain } from './Families';
import { Refusal } from './Refusal';
import { aliasesOf } from './Router';

const DOMAINS = Array.from(new Set<string>(ApiOps.all().map((operation: ApiOperation) => operation.domain))).slice(1);
const CLOSURE_OPERATIONS = ApiOps.all().slice(4);
const NONE: string[] = [];
const WORKS_WHEN_ENDED = ['session.create', 'session.close'];

interface Closure {
  id: string;
  operations: JsonFields;
  body: JsonFields;
}

function byDomain(value: (domain: string) => Object | null): JsonFields {
  const all: JsonFields = {};
  for (const domain of DOMAINS) {
    all[domain] = value(domain);
  }
  return all;
}

function etagPathOf(operation: ApiOperation): string[] | null {
  const parts = operation.name.split('.');
  if (parts[0] === 'cache' && parts[1] === 'binding') {
    return parts[2] === 'get' ? ['revision'] : ['binding', 'revision'];
  }
  if (parts[1] === 'configuration' || operation.name === 'terminal.memory.read') {
    return [parts[1], 'revision'];
  }
  const revised = parts[1] === 'binding' || parts[1] === 'status' || operation.name === 'archive.ack.commit';
  return parts[0] === 'archive' && revised ? ['revision'] : null;
}

// The schema asks for the vendor's repository paths and old routes. This service has neither, and fills in its own.
function manifestFamily(family: Family): JsonFields {
  return {
    'id': family.id,
    'domains': family.domains,
    'status': family.status,
    'rfc': `local/${family.id}`,
    'source': `local/${family.id}`,
    'sha256': family.sha256,
    'golden': fields({}),
    'generated': NONE,
    'legacyEntries': NONE,
    'apiEntries': NONE,
    'clients': NONE,
    'requestIdPath': family.requestIdPath,
  };
}

function manifestOperation(operation: ApiOperation): JsonFields {
  const discovery = operation.domain === 'discovery';
  const revisionKind = operation.name === 'terminal.configuration.commit' ? 'integer' : 'sequence';
  return {
    'name': operation.name,
    'domain': operation.domain,
    'family': discovery ? null : familyIdOf(operation),
    'method': operation.method,
    'apiPath': operation.apiPath,
    'aliases': aliasesOf(operation),
    'legacyPath': discovery ? null : operation.apiPath.replace('/api', '/v2'),
    'legacyOffloadPath': null,
    'kind': operation.kind,
    'sse': operation.kind === 'stream',
    'request': null,
    'response': null,
    'query': Array.from(operation.query.keys()),
    'notes': null,
    'etagPath': etagPathOf(operation),
    'expectedRevision': operation.takesRevision ? fields({ 'path': ['expectedRevision'], 'kind': revisionKind }) : null,
  };
}

function uncached(body: JsonFields): Reply {
  return Reply.json(200, body).withHeader('cache-control', 'no-store');
}

/** The manifest, the deployment's capabilities and a session's closure. */
export class Discovery {
  private readonly world: World;
  private readonly handlers: Map<string, OperationHandler>;
  private readonly find: (endUserId: string, sessionId: string) => HostedSession | undefined;

  constructor(
    world: World,
    handlers: Map<string, OperationHandler>,
    find: (endUserId: string, sessionId: string) => HostedSession | undefined,
  ) {
    this.world = world;
    this.handlers = handlers;
    this.find = find;
    handlers.set('discovery.manifest', () => uncached(this.manifest()));
    handlers.set('discovery.capabilities', () => uncached(this.capabilities()));
    handlers.set('discovery.session.capabilities', (call: ServiceCall) => {
      const closure = this.closureOf(call);
      return uncached(closure.body).withHeader('tansr-closure-id', closure.id);
    });
  }

  /** Holds a write to the closure that it names. */
  checkClosure(call: ServiceCall, claimedId: string): void {
    const closure = this.closureOf(call);
    const state = closure.operations[call.operation.name];
    if (claimedId === closure.id && state === 'enabled') {
      return;
    }
    const stale: JsonFields = { 'domainCode': 'closure_stale', 'closureId': closure.id };
    const outside: JsonFields = {
      'reason': 'outside_closure',
      'operation': call.operation.name,
      'state': state,
      'closureId': closure.id,
    };
    const refusal =
      claimedId === closure.id
        ? new Refusal('capability_unavailable', 'The closure lacks this.', outside, state === 'disabled' ? 403 : 404)
        : new Refusal('precondition_failed', 'The closure has changed.', stale);
    refusal.headers.set('tansr-closure-id', closure.id);
    throw refusal;
  }

  private installed(domain: string): boolean {
    return ApiOps.all().some((known: ApiOperation) => known.domain === domain && this.handlers.has(known.name));
  }

  private preferred(): string {
    return this.world.features.offload ? this.world.switches.preferredFamily : 'sdk1';
  }

  private manifest(): JsonFields {
    const installed = byDomain((domain: string) => (domain === 'session' ? this.preferred() : this.installed(domain)));
    return {
      'format': 'tansr-api-manifest-v1',
      'contract': 'unified-v1',
      'revision': this.world.switches.manifestRevision,
      'schemaHash': MANIFEST_HASH,
      'families': FAMILIES.map(manifestFamily),
      'operations': ApiOps.all().map(manifestOperation),
      'capabilities': NONE,
      'platformApi': NONE,
      'runtime': fields({ 'installed': installed }),
    };
  }

  private capabilities(): JsonFields {
    const available = this.world.features.offload ? ['sdk1', 'sdk2-offload-v1'] : ['sdk1'];
    return {
      'contract': 'unified-v1',
      'manifestRevision': this.world.switches.manifestRevision,
      'schemaHash': `sha256:${MANIFEST_HASH}`,
      'domains': byDomain((domain: string) =>
        fields({
          'installed': this.installed(domain),
          'family':
            domain === 'session' ? fields({ 'preferred': this.preferred(), 'available': available }) : undefined,
          'contract': familyOfDomain(domain).id,
          'status': familyOfDomain(domain).status,
          'schemaHash': `sha256:${familyOfDomain(domain).sha256}`,
        }),
      ),
    };
  }

  private stateOf(operation: ApiOperation, session: HostedSession): string {
    const name = operation.name;
    const features = this.world.features;
    const unwired = name.startsWith('session.checkpoint') && !features.checkpoints;
    if (!this.handlers.has(name) || unwired || name === 'approval.credential.submit') {
      return 'unavailable';
    }
    const off =
      (name === 'session.cwd.set' && !features.cwd) ||
      (name === 'session.audio.transcribe' && !features.speechToText) ||
      (name === 'session.audio.speak' && !features.textToSpeech);
    const over = session.state !== 'active' && operation.kind === 'write' && !WORKS_WHEN_ENDED.includes(name);
    return off || over ? 'disabled' : 'enabled';
  }

  private closureOf(call: ServiceCall): Closure {
    if (!this.world.features.closure) {
      throw new Refusal('capability_unavailable', 'No closure source is installed.', { 'reason': 'not_installed' });
    }
    const session = this.find(call.endUserId, call.params[0]);
    if (session === undefined || (session.state === 'dormant' && !this.world.switches.dormantIsUsable)) {
      throw new Refusal('not_found', 'There is no such session.');
    }
    const operations: JsonFields = {};
    for (const operation of CLOSURE_OPERATIONS) {
      operations[operation.name] = this.stateOf(operation, session);
    }
    const body: JsonFields = {
      'authorizationRevision': this.world.scopeOf(call.endUserId).authorizationRevision,
      'domains': byDomain((domain: string) =>
        fields({ 'installed': this.installed(domain), 'revision': domain === 'session' ? session.family : null }),
      ),
      'operations': operations,
    };
    const id = sha256Hex(bytesOf(`tansr.unified.closure.v1\u0000${sortedJson(body)}`));
    body['contract'] = 'unified-v1';
    body['closureId'] = id;
    return { id: id, operations: operations, body: body };
  }
}
