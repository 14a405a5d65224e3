// The operations of the /api surface. library/src/main/ets/api/ApiOps.generated.ets is made from this table.

export const CONTRACT = 'unified-v1';
export const MANIFEST_REVISION = 7;
export const PREFIX = '/api';

export interface Operation {
  name: string;
  method: 'GET' | 'POST' | 'DELETE';
  /** Below the prefix. */
  path: string;
  domain: string;
  /** Allowed keys; `key=value` is one that the client fills in. */
  query: string[];
  /** stream: answers with events. bytes: takes an octet stream. revision: takes If-Match. */
  traits: Trait[];
}

type Trait = 'stream' | 'bytes' | 'revision';
type Row = [name: string, route: string, query?: string, ...traits: Trait[]];

function domain(name: string, rows: Row[]): Operation[] {
  return rows.map(([operation, route, query = '', ...traits]) => {
    const [method, path] = route.split(' ');
    return {
      name: operation,
      method: method as Operation['method'],
      path,
      domain: name,
      query: query.split(' ').filter((key) => key !== ''),
      traits,
    };
  });
}

const SESSION = '/sessions/:id';
const ARCHIVE = '/archive/bindings/:id';
const UPLOAD = `${ARCHIVE}/materials/:targetId/uploads/:uploadId`;
const CACHE = '/cache/bindings/:id';
const EXT = 'protocol=sdk2-ext-v1';
const GENERATIONS = `${EXT} historyEpoch deletionGeneration projectionRevision`;
const CACHED = 'protocol=sdk2-cache-v1';
const TERMINAL = 'contract=terminal-services-v1 sessionContract';
const OUTPUT = `${TERMINAL} operationId requestDigest`;
const OBSERVATION = 'contract=terminal-observation-v1 sessionContract';
const PROFILE = 'contract=terminal-profile-v1 sessionContract';

export const OPERATIONS: Operation[] = [
  ...domain('discovery', [
    ['discovery.manifest', 'GET /manifest'],
    ['discovery.capabilities', 'GET /capabilities'],
    ['discovery.session.capabilities', `GET ${SESSION}/capabilities`],
  ]),
  ...domain('session', [
    ['session.capabilities', 'GET /capabilities/sessions', EXT],
    ['session.create', 'POST /sessions'],
    ['session.list', 'GET /sessions', 'limit offset'],
    ['session.get', `GET ${SESSION}`, 'include'],
    ['session.close', `DELETE ${SESSION}`],
    ['session.message.send', `POST ${SESSION}/messages`],
    ['session.events.observe', `GET ${SESSION}/events`, 'exclude', 'stream'],
    ['session.interrupt', `POST ${SESSION}/interrupt`],
    ['session.history.read', `GET ${SESSION}/history`, 'offset limit'],
    ['session.tool.result', `POST ${SESSION}/tool-results/:targetId`],
    ['session.permission.decide', `POST ${SESSION}/permission/:ticketId`],
    ['session.question.answer', `POST ${SESSION}/questions/:ticketId`],
    ['session.compact', `POST ${SESSION}/compact`],
    ['session.checkpoint.list', `GET ${SESSION}/checkpoints`],
    ['session.checkpoint.create', `POST ${SESSION}/checkpoints`],
    ['session.checkpoint.import', `POST ${SESSION}/checkpoints/import`, 'label', 'bytes'],
    ['session.checkpoint.restore', `POST ${SESSION}/checkpoints/:targetId/restore`],
    ['session.checkpoint.export', `GET ${SESSION}/checkpoints/:targetId/export`],
    ['session.checkpoint.delete', `DELETE ${SESSION}/checkpoints/:targetId`],
    ['session.cwd.set', `POST ${SESSION}/cwd`],
    ['session.audio.transcribe', `POST ${SESSION}/audio/transcriptions`],
    ['session.audio.speak', `POST ${SESSION}/audio/speech`],
    ['session.input.capabilities', `GET ${SESSION}/input-capabilities`],
    ['session.input.submit', `POST ${SESSION}/inputs`],
    ['session.input.status', `GET ${SESSION}/inputs/:targetId`, 'historyEpoch turnId'],
    ['approval.credential.submit', 'POST /approvals/:id/credential'],
  ]),
  ...domain('execution', [
    ['execution.initialize', `POST ${SESSION}/initialize`],
    ['execution.capabilities', `GET ${SESSION}/execution-capabilities`, EXT],
    ['execution.boundary', `GET ${SESSION}/execution-boundary`, EXT],
    ['execution.binding.create', `POST ${SESSION}/execution-bindings`],
    ['execution.status', `GET ${SESSION}/executions/:targetId`, EXT],
    ['executor.register', 'POST /executors/connections'],
    ['executor.heartbeat', 'POST /executors/:id/heartbeats'],
    ['executor.operations.poll', 'GET /executors/:id/operations', `${EXT} connectionId`],
    ['executor.receipt.submit', 'POST /executors/:id/receipts'],
  ]),
  ...domain('archive', [
    ['archive.capabilities', 'GET /capabilities/archive'],
    ['archive.binding.target', `GET ${SESSION}/binding-target`, EXT],
    ['archive.binding.create', 'POST /archive/bindings', '', 'revision'],
    ['archive.binding.get', `GET ${ARCHIVE}`, EXT],
    ['archive.binding.close', `POST ${ARCHIVE}/close`, '', 'revision'],
    ['archive.status', `GET ${ARCHIVE}/archive/status`, EXT],
    ['archive.events.observe', `GET ${ARCHIVE}/events`, EXT, 'stream'],
    ['archive.records.read', `GET ${ARCHIVE}/archive/records`, `${GENERATIONS} limit maxBytes afterSequence`],
    ['archive.artifact.read', `GET ${ARCHIVE}/archive/artifacts/:targetId`, `${GENERATIONS} offset maxBytes`],
    ['archive.ack.commit', `POST ${ARCHIVE}/archive/acks`, '', 'revision'],
    ['archive.ack.rebase', `POST ${ARCHIVE}/archive/ack-rebases`],
    [
      'archive.operation.query',
      'GET /archive/operations',
      `${EXT} operation operationEpoch requestId bindingId sessionId`,
    ],
    ['material.response.submit', `POST ${ARCHIVE}/material-responses`],
    ['material.status', `GET ${ARCHIVE}/materials/:targetId`, EXT],
    ['material.upload.status', `GET ${UPLOAD}`, EXT],
    ['material.upload.chunk', `POST ${UPLOAD}/chunks`],
  ]),
  ...domain('archive-sync', [['archive.sync', 'POST /archive/sync/:id']]),
  ...domain('cache', [
    ['cache.capabilities', 'GET /capabilities/cache'],
    ['cache.binding.open', 'POST /cache/bindings'],
    ['cache.binding.get', `GET ${CACHE}`, CACHED],
    ['cache.binding.renew', `POST ${CACHE}/renew`, '', 'revision'],
    ['cache.binding.rebind', `POST ${CACHE}/rebind`, '', 'revision'],
    ['cache.binding.rotate', `POST ${CACHE}/rotate`, '', 'revision'],
    ['cache.binding.close', `POST ${CACHE}/close`, '', 'revision'],
    ['cache.operation.query', 'GET /cache/operations', `${CACHED} operation operationEpoch requestId bindingId`],
    ['cache.diagnostics', `GET ${CACHE}/diagnostics`, `${CACHED} after limit`],
    ['cache.core.diagnostics', 'GET /cache/core/v1/bindings/:id/diagnostics', 'protocol=sdk2-cache-core-v1 limit after'],
  ]),
  ...domain('terminal', [
    ['terminal.capabilities', 'GET /capabilities/terminal', 'contract=terminal-services-v1'],
    ['terminal.binding.create', 'POST /terminal/bindings'],
    ['terminal.executor.events.observe', 'GET /terminal/executors/:id/events', `${TERMINAL} connectionId`, 'stream'],
    ['terminal.output.batch', 'POST /terminal/executors/:id/output-batches'],
    [
      'terminal.execution.state',
      'GET /terminal/executors/:id/operations/:targetId',
      `${TERMINAL} sessionId requestDigest connectionId`,
    ],
    ['terminal.output.observe', `GET /terminal${SESSION}/tool-output`, `${OUTPUT} afterSeq`, 'stream'],
    ['terminal.output.status', `GET /terminal${SESSION}/tool-output-status`, OUTPUT],
    ['terminal.configuration.read', `GET /terminal${SESSION}/configuration`, TERMINAL],
    ['terminal.configuration.commit', `POST /terminal${SESSION}/configuration`, '', 'revision'],
    ['terminal.memory.read', `GET /terminal${SESSION}/memory`, TERMINAL],
    ['terminal.memory.command', `POST /terminal${SESSION}/memory/commands`, '', 'revision'],
    ['terminal.memory.receipt', `GET /terminal${SESSION}/memory/commands/:targetId`, `${TERMINAL} requestId`],
  ]),
  ...domain('terminal-observation', [
    ['terminal.observation.resources', `GET /terminal/observation${SESSION}/resources`, OBSERVATION],
    [
      'terminal.observation.correlations',
      `GET /terminal/observation${SESSION}/output-correlations`,
      `${OBSERVATION} toolCallId`,
    ],
  ]),
  ...domain('terminal-profile', [
    ['terminal.profile.catalog', `GET /terminal/profile${SESSION}/catalog`, PROFILE],
    ['terminal.profile.usage', `GET /terminal/profile${SESSION}/usage`, PROFILE],
  ]),
];
