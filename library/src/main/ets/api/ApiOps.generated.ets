// Generated from scripts/contract by `npm run generate`. Do not edit.
import { ApiOperation } from './ApiOperation';

const ALL: ApiOperation[] = [];

function op(name: string, domain: string, route: string, query: string = '', traits: string = ''): ApiOperation {
  const operation = new ApiOperation(name, domain, route, query, traits);
  ALL.push(operation);
  return operation;
}

/** The 81 operations of the service, each under its manifest name in camel case. */
export class ApiOps {
  static readonly discoveryManifest: ApiOperation = op('discovery.manifest', 'discovery', 'GET /manifest');
  static readonly discoveryCapabilities: ApiOperation = op('discovery.capabilities', 'discovery', 'GET /capabilities');
  static readonly discoverySessionCapabilities: ApiOperation = op('discovery.session.capabilities', 'discovery', 'GET /sessions/:id/capabilities');
  static readonly sessionCapabilities: ApiOperation = op('session.capabilities', 'session', 'GET /capabilities/sessions', 'protocol=sdk2-ext-v1');
  static readonly sessionCreate: ApiOperation = op('session.create', 'session', 'POST /sessions');
  static readonly sessionList: ApiOperation = op('session.list', 'session', 'GET /sessions', 'limit offset');
  static readonly sessionGet: ApiOperation = op('session.get', 'session', 'GET /sessions/:id', 'include');
  static readonly sessionClose: ApiOperation = op('session.close', 'session', 'DELETE /sessions/:id');
  static readonly sessionMessageSend: ApiOperation = op('session.message.send', 'session', 'POST /sessions/:id/messages');
  static readonly sessionEventsObserve: ApiOperation = op('session.events.observe', 'session', 'GET /sessions/:id/events', 'exclude', 'stream');
  static readonly sessionInterrupt: ApiOperation = op('session.interrupt', 'session', 'POST /sessions/:id/interrupt');
  static readonly sessionHistoryRead: ApiOperation = op('session.history.read', 'session', 'GET /sessions/:id/history', 'offset limit');
  static readonly sessionToolResult: ApiOperation = op('session.tool.result', 'session', 'POST /sessions/:id/tool-results/:targetId');
  static readonly sessionPermissionDecide: ApiOperation = op('session.permission.decide', 'session', 'POST /sessions/:id/permission/:ticketId');
  static readonly sessionQuestionAnswer: ApiOperation = op('session.question.answer', 'session', 'POST /sessions/:id/questions/:ticketId');
  static readonly sessionCompact: ApiOperation = op('session.compact', 'session', 'POST /sessions/:id/compact');
  static readonly sessionCheckpointList: ApiOperation = op('session.checkpoint.list', 'session', 'GET /sessions/:id/checkpoints');
  static readonly sessionCheckpointCreate: ApiOperation = op('session.checkpoint.create', 'session', 'POST /sessions/:id/checkpoints');
  static readonly sessionCheckpointImport: ApiOperation = op('session.checkpoint.import', 'session', 'POST /sessions/:id/checkpoints/import', 'label', 'bytes');
  static readonly sessionCheckpointRestore: ApiOperation = op('session.checkpoint.restore', 'session', 'POST /sessions/:id/checkpoints/:targetId/restore');
  static readonly sessionCheckpointExport: ApiOperation = op('session.checkpoint.export', 'session', 'GET /sessions/:id/checkpoints/:targetId/export');
  static readonly sessionCheckpointDelete: ApiOperation = op('session.checkpoint.delete', 'session', 'DELETE /sessions/:id/checkpoints/:targetId');
  static readonly sessionCwdSet: ApiOperation = op('session.cwd.set', 'session', 'POST /sessions/:id/cwd');
  static readonly sessionAudioTranscribe: ApiOperation = op('session.audio.transcribe', 'session', 'POST /sessions/:id/audio/transcriptions');
  static readonly sessionAudioSpeak: ApiOperation = op('session.audio.speak', 'session', 'POST /sessions/:id/audio/speech');
  static readonly sessionInputCapabilities: ApiOperation = op('session.input.capabilities', 'session', 'GET /sessions/:id/input-capabilities');
  static readonly sessionInputSubmit: ApiOperation = op('session.input.submit', 'session', 'POST /sessions/:id/inputs');
  static readonly sessionInputStatus: ApiOperation = op('session.input.status', 'session', 'GET /sessions/:id/inputs/:targetId', 'historyEpoch turnId');
  static readonly approvalCredentialSubmit: ApiOperation = op('approval.credential.submit', 'session', 'POST /approvals/:id/credential');
  static readonly executionInitialize: ApiOperation = op('execution.initialize', 'execution', 'POST /sessions/:id/initialize');
  static readonly executionCapabilities: ApiOperation = op('execution.capabilities', 'execution', 'GET /sessions/:id/execution-capabilities', 'protocol=sdk2-ext-v1');
  static readonly executionBoundary: ApiOperation = op('execution.boundary', 'execution', 'GET /sessions/:id/execution-boundary', 'protocol=sdk2-ext-v1');
  static readonly executionBindingCreate: ApiOperation = op('execution.binding.create', 'execution', 'POST /sessions/:id/execution-bindings');
  static readonly executionStatus: ApiOperation = op('execution.status', 'execution', 'GET /sessions/:id/executions/:targetId', 'protocol=sdk2-ext-v1');
  static readonly executorRegister: ApiOperation = op('executor.register', 'execution', 'POST /executors/connections');
  static readonly executorHeartbeat: ApiOperation = op('executor.heartbeat', 'execution', 'POST /executors/:id/heartbeats');
  static readonly executorOperationsPoll: ApiOperation = op('executor.operations.poll', 'execution', 'GET /executors/:id/operations', 'protocol=sdk2-ext-v1 connectionId');
  static readonly executorReceiptSubmit: ApiOperation = op('executor.receipt.submit', 'execution', 'POST /executors/:id/receipts');
  static readonly archiveCapabilities: ApiOperation = op('archive.capabilities', 'archive', 'GET /capabilities/archive');
  static readonly archiveBindingTarget: ApiOperation = op('archive.binding.target', 'archive', 'GET /sessions/:id/binding-target', 'protocol=sdk2-ext-v1');
  static readonly archiveBindingCreate: ApiOperation = op('archive.binding.create', 'archive', 'POST /archive/bindings', '', 'revision');
  static readonly archiveBindingGet: ApiOperation = op('archive.binding.get', 'archive', 'GET /archive/bindings/:id', 'protocol=sdk2-ext-v1');
  static readonly archiveBindingClose: ApiOperation = op('archive.binding.close', 'archive', 'POST /archive/bindings/:id/close', '', 'revision');
  static readonly archiveStatus: ApiOperation = op('archive.status', 'archive', 'GET /archive/bindings/:id/archive/status', 'protocol=sdk2-ext-v1');
  static readonly archiveEventsObserve: ApiOperation = op('archive.events.observe', 'archive', 'GET /archive/bindings/:id/events', 'protocol=sdk2-ext-v1', 'stream');
  static readonly archiveRecordsRead: ApiOperation = op('archive.records.read', 'archive', 'GET /archive/bindings/:id/archive/records', 'protocol=sdk2-ext-v1 historyEpoch deletionGeneration projectionRevision limit maxBytes afterSequence');
  static readonly archiveArtifactRead: ApiOperation = op('archive.artifact.read', 'archive', 'GET /archive/bindings/:id/archive/artifacts/:targetId', 'protocol=sdk2-ext-v1 historyEpoch deletionGeneration projectionRevision offset maxBytes');
  static readonly archiveAckCommit: ApiOperation = op('archive.ack.commit', 'archive', 'POST /archive/bindings/:id/archive/acks', '', 'revision');
  static readonly archiveAckRebase: ApiOperation = op('archive.ack.rebase', 'archive', 'POST /archive/bindings/:id/archive/ack-rebases');
  static readonly archiveOperationQuery: ApiOperation = op('archive.operation.query', 'archive', 'GET /archive/operations', 'protocol=sdk2-ext-v1 operation operationEpoch requestId bindingId sessionId');
  static readonly materialResponseSubmit: ApiOperation = op('material.response.submit', 'archive', 'POST /archive/bindings/:id/material-responses');
  static readonly materialStatus: ApiOperation = op('material.status', 'archive', 'GET /archive/bindings/:id/materials/:targetId', 'protocol=sdk2-ext-v1');
  static readonly materialUploadStatus: ApiOperation = op('material.upload.status', 'archive', 'GET /archive/bindings/:id/materials/:targetId/uploads/:uploadId', 'protocol=sdk2-ext-v1');
  static readonly materialUploadChunk: ApiOperation = op('material.upload.chunk', 'archive', 'POST /archive/bindings/:id/materials/:targetId/uploads/:uploadId/chunks');
  static readonly archiveSync: ApiOperation = op('archive.sync', 'archive-sync', 'POST /archive/sync/:id');
  static readonly cacheCapabilities: ApiOperation = op('cache.capabilities', 'cache', 'GET /capabilities/cache');
  static readonly cacheBindingOpen: ApiOperation = op('cache.binding.open', 'cache', 'POST /cache/bindings');
  static readonly cacheBindingGet: ApiOperation = op('cache.binding.get', 'cache', 'GET /cache/bindings/:id', 'protocol=sdk2-cache-v1');
  static readonly cacheBindingRenew: ApiOperation = op('cache.binding.renew', 'cache', 'POST /cache/bindings/:id/renew', '', 'revision');
  static readonly cacheBindingRebind: ApiOperation = op('cache.binding.rebind', 'cache', 'POST /cache/bindings/:id/rebind', '', 'revision');
  static readonly cacheBindingRotate: ApiOperation = op('cache.binding.rotate', 'cache', 'POST /cache/bindings/:id/rotate', '', 'revision');
  static readonly cacheBindingClose: ApiOperation = op('cache.binding.close', 'cache', 'POST /cache/bindings/:id/close', '', 'revision');
  static readonly cacheOperationQuery: ApiOperation = op('cache.operation.query', 'cache', 'GET /cache/operations', 'protocol=sdk2-cache-v1 operation operationEpoch requestId bindingId');
  static readonly cacheDiagnostics: ApiOperation = op('cache.diagnostics', 'cache', 'GET /cache/bindings/:id/diagnostics', 'protocol=sdk2-cache-v1 after limit');
  static readonly cacheCoreDiagnostics: ApiOperation = op('cache.core.diagnostics', 'cache', 'GET /cache/core/v1/bindings/:id/diagnostics', 'protocol=sdk2-cache-core-v1 limit after');
  static readonly terminalCapabilities: ApiOperation = op('terminal.capabilities', 'terminal', 'GET /capabilities/terminal', 'contract=terminal-services-v1');
  static readonly terminalBindingCreate: ApiOperation = op('terminal.binding.create', 'terminal', 'POST /terminal/bindings');
  static readonly terminalExecutorEventsObserve: ApiOperation = op('terminal.executor.events.observe', 'terminal', 'GET /terminal/executors/:id/events', 'contract=terminal-services-v1 sessionContract connectionId', 'stream');
  static readonly terminalOutputBatch: ApiOperation = op('terminal.output.batch', 'terminal', 'POST /terminal/executors/:id/output-batches');
  static readonly terminalExecutionState: ApiOperation = op('terminal.execution.state', 'terminal', 'GET /terminal/executors/:id/operations/:targetId', 'contract=terminal-services-v1 sessionContract sessionId requestDigest connectionId');
  static readonly terminalOutputObserve: ApiOperation = op('terminal.output.observe', 'terminal', 'GET /terminal/sessions/:id/tool-output', 'contract=terminal-services-v1 sessionContract operationId requestDigest afterSeq', 'stream');
  static readonly terminalOutputStatus: ApiOperation = op('terminal.output.status', 'terminal', 'GET /terminal/sessions/:id/tool-output-status', 'contract=terminal-services-v1 sessionContract operationId requestDigest');
  static readonly terminalConfigurationRead: ApiOperation = op('terminal.configuration.read', 'terminal', 'GET /terminal/sessions/:id/configuration', 'contract=terminal-services-v1 sessionContract');
  static readonly terminalConfigurationCommit: ApiOperation = op('terminal.configuration.commit', 'terminal', 'POST /terminal/sessions/:id/configuration', '', 'revision');
  static readonly terminalMemoryRead: ApiOperation = op('terminal.memory.read', 'terminal', 'GET /terminal/sessions/:id/memory', 'contract=terminal-services-v1 sessionContract');
  static readonly terminalMemoryCommand: ApiOperation = op('terminal.memory.command', 'terminal', 'POST /terminal/sessions/:id/memory/commands', '', 'revision');
  static readonly terminalMemoryReceipt: ApiOperation = op('terminal.memory.receipt', 'terminal', 'GET /terminal/sessions/:id/memory/commands/:targetId', 'contract=terminal-services-v1 sessionContract requestId');
  static readonly terminalObservationResources: ApiOperation = op('terminal.observation.resources', 'terminal-observation', 'GET /terminal/observation/sessions/:id/resources', 'contract=terminal-observation-v1 sessionContract');
  static readonly terminalObservationCorrelations: ApiOperation = op('terminal.observation.correlations', 'terminal-observation', 'GET /terminal/observation/sessions/:id/output-correlations', 'contract=terminal-observation-v1 sessionContract toolCallId');
  static readonly terminalProfileCatalog: ApiOperation = op('terminal.profile.catalog', 'terminal-profile', 'GET /terminal/profile/sessions/:id/catalog', 'contract=terminal-profile-v1 sessionContract');
  static readonly terminalProfileUsage: ApiOperation = op('terminal.profile.usage', 'terminal-profile', 'GET /terminal/profile/sessions/:id/usage', 'contract=terminal-profile-v1 sessionContract');

  /** Every operation. */
  static all(): ApiOperation[] {
    return ALL.slice();
  }

  /** The operation with a manifest name such as `session.create`. */
  static named(name: string): ApiOperation | undefined {
    return ALL.find((operation: ApiOperation) => operation.name === name);
  }
}
