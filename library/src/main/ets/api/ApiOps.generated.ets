// Generated from scripts/contract by `npm run generate`. Do not edit.
import { ApiOperation } from './ApiOperation';
import { ALL, op, SessionOps } from './SessionOps.generated';

/** The 81 operations of the service, each under its manifest name in camel case. */
export class ApiOps extends SessionOps {
  static readonly executionInitialize: ApiOperation = op('execution.initialize', 'POST /sessions/:id/initialize');
  static readonly executionCapabilities: ApiOperation = op('execution.capabilities', 'GET /sessions/:id/execution-capabilities', 'protocol=sdk2-ext-v1');
  static readonly executionBoundary: ApiOperation = op('execution.boundary', 'GET /sessions/:id/execution-boundary', 'protocol=sdk2-ext-v1');
  static readonly executionBindingCreate: ApiOperation = op('execution.binding.create', 'POST /sessions/:id/execution-bindings');
  static readonly executionStatus: ApiOperation = op('execution.status', 'GET /sessions/:id/executions/:targetId', 'protocol=sdk2-ext-v1');
  static readonly executorRegister: ApiOperation = op('executor.register', 'POST /executors/connections', '', '', 'execution');
  static readonly executorHeartbeat: ApiOperation = op('executor.heartbeat', 'POST /executors/:id/heartbeats', '', '', 'execution');
  static readonly executorOperationsPoll: ApiOperation = op('executor.operations.poll', 'GET /executors/:id/operations', 'protocol=sdk2-ext-v1 connectionId', '', 'execution');
  static readonly executorReceiptSubmit: ApiOperation = op('executor.receipt.submit', 'POST /executors/:id/receipts', '', '', 'execution');
  static readonly archiveCapabilities: ApiOperation = op('archive.capabilities', 'GET /capabilities/archive');
  static readonly archiveBindingTarget: ApiOperation = op('archive.binding.target', 'GET /sessions/:id/binding-target', 'protocol=sdk2-ext-v1');
  static readonly archiveBindingCreate: ApiOperation = op('archive.binding.create', 'POST /archive/bindings', '', 'revision');
  static readonly archiveBindingGet: ApiOperation = op('archive.binding.get', 'GET /archive/bindings/:id', 'protocol=sdk2-ext-v1');
  static readonly archiveBindingClose: ApiOperation = op('archive.binding.close', 'POST /archive/bindings/:id/close', '', 'revision');
  static readonly archiveStatus: ApiOperation = op('archive.status', 'GET /archive/bindings/:id/archive/status', 'protocol=sdk2-ext-v1');
  static readonly archiveEventsObserve: ApiOperation = op('archive.events.observe', 'GET /archive/bindings/:id/events', 'protocol=sdk2-ext-v1', 'stream');
  static readonly archiveRecordsRead: ApiOperation = op('archive.records.read', 'GET /archive/bindings/:id/archive/records', 'protocol=sdk2-ext-v1 historyEpoch deletionGeneration projectionRevision limit maxBytes afterSequence');
  static readonly archiveArtifactRead: ApiOperation = op('archive.artifact.read', 'GET /archive/bindings/:id/archive/artifacts/:targetId', 'protocol=sdk2-ext-v1 historyEpoch deletionGeneration projectionRevision offset maxBytes');
  static readonly archiveAckCommit: ApiOperation = op('archive.ack.commit', 'POST /archive/bindings/:id/archive/acks', '', 'revision');
  static readonly archiveAckRebase: ApiOperation = op('archive.ack.rebase', 'POST /archive/bindings/:id/archive/ack-rebases');
  static readonly archiveOperationQuery: ApiOperation = op('archive.operation.query', 'GET /archive/operations', 'protocol=sdk2-ext-v1 operation operationEpoch requestId bindingId sessionId');
  static readonly materialResponseSubmit: ApiOperation = op('material.response.submit', 'POST /archive/bindings/:id/material-responses', '', '', 'archive');
  static readonly materialStatus: ApiOperation = op('material.status', 'GET /archive/bindings/:id/materials/:targetId', 'protocol=sdk2-ext-v1', '', 'archive');
  static readonly materialUploadStatus: ApiOperation = op('material.upload.status', 'GET /archive/bindings/:id/materials/:targetId/uploads/:uploadId', 'protocol=sdk2-ext-v1', '', 'archive');
  static readonly materialUploadChunk: ApiOperation = op('material.upload.chunk', 'POST /archive/bindings/:id/materials/:targetId/uploads/:uploadId/chunks', '', '', 'archive');
  static readonly archiveSync: ApiOperation = op('archive.sync', 'POST /archive/sync/:id', '', '', 'archive-sync');
  static readonly cacheCapabilities: ApiOperation = op('cache.capabilities', 'GET /capabilities/cache');
  static readonly cacheBindingOpen: ApiOperation = op('cache.binding.open', 'POST /cache/bindings');
  static readonly cacheBindingGet: ApiOperation = op('cache.binding.get', 'GET /cache/bindings/:id', 'protocol=sdk2-cache-v1');
  static readonly cacheBindingRenew: ApiOperation = op('cache.binding.renew', 'POST /cache/bindings/:id/renew', '', 'revision');
  static readonly cacheBindingRebind: ApiOperation = op('cache.binding.rebind', 'POST /cache/bindings/:id/rebind', '', 'revision');
  static readonly cacheBindingRotate: ApiOperation = op('cache.binding.rotate', 'POST /cache/bindings/:id/rotate', '', 'revision');
  static readonly cacheBindingClose: ApiOperation = op('cache.binding.close', 'POST /cache/bindings/:id/close', '', 'revision');
  static readonly cacheOperationQuery: ApiOperation = op('cache.operation.query', 'GET /cache/operations', 'protocol=sdk2-cache-v1 operation operationEpoch requestId bindingId');
  static readonly cacheDiagnostics: ApiOperation = op('cache.diagnostics', 'GET /cache/bindings/:id/diagnostics', 'protocol=sdk2-cache-v1 after limit');
  static readonly cacheCoreDiagnostics: ApiOperation = op('cache.core.diagnostics', 'GET /cache/core/v1/bindings/:id/diagnostics', 'protocol=sdk2-cache-core-v1 limit after');
  static readonly terminalCapabilities: ApiOperation = op('terminal.capabilities', 'GET /capabilities/terminal', 'contract=terminal-services-v1');
  static readonly terminalBindingCreate: ApiOperation = op('terminal.binding.create', 'POST /terminal/bindings');
  static readonly terminalExecutorEventsObserve: ApiOperation = op('terminal.executor.events.observe', 'GET /terminal/executors/:id/events', 'contract=terminal-services-v1 sessionContract connectionId', 'stream');
  static readonly terminalOutputBatch: ApiOperation = op('terminal.output.batch', 'POST /terminal/executors/:id/output-batches');
  static readonly terminalExecutionState: ApiOperation = op('terminal.execution.state', 'GET /terminal/executors/:id/operations/:targetId', 'contract=terminal-services-v1 sessionContract sessionId requestDigest connectionId');
  static readonly terminalOutputObserve: ApiOperation = op('terminal.output.observe', 'GET /terminal/sessions/:id/tool-output', 'contract=terminal-services-v1 sessionContract operationId requestDigest afterSeq', 'stream');
  static readonly terminalOutputStatus: ApiOperation = op('terminal.output.status', 'GET /terminal/sessions/:id/tool-output-status', 'contract=terminal-services-v1 sessionContract operationId requestDigest');
  static readonly terminalConfigurationRead: ApiOperation = op('terminal.configuration.read', 'GET /terminal/sessions/:id/configuration', 'contract=terminal-services-v1 sessionContract');
  static readonly terminalConfigurationCommit: ApiOperation = op('terminal.configuration.commit', 'POST /terminal/sessions/:id/configuration', '', 'revision');
  static readonly terminalMemoryRead: ApiOperation = op('terminal.memory.read', 'GET /terminal/sessions/:id/memory', 'contract=terminal-services-v1 sessionContract');
  static readonly terminalMemoryCommand: ApiOperation = op('terminal.memory.command', 'POST /terminal/sessions/:id/memory/commands', '', 'revision');
  static readonly terminalMemoryReceipt: ApiOperation = op('terminal.memory.receipt', 'GET /terminal/sessions/:id/memory/commands/:targetId', 'contract=terminal-services-v1 sessionContract requestId');
  static readonly terminalObservationResources: ApiOperation = op('terminal.observation.resources', 'GET /terminal/observation/sessions/:id/resources', 'contract=terminal-observation-v1 sessionContract', '', 'terminal-observation');
  static readonly terminalObservationCorrelations: ApiOperation = op('terminal.observation.correlations', 'GET /terminal/observation/sessions/:id/output-correlations', 'contract=terminal-observation-v1 sessionContract toolCallId', '', 'terminal-observation');
  static readonly terminalProfileCatalog: ApiOperation = op('terminal.profile.catalog', 'GET /terminal/profile/sessions/:id/catalog', 'contract=terminal-profile-v1 sessionContract', '', 'terminal-profile');
  static readonly terminalProfileUsage: ApiOperation = op('terminal.profile.usage', 'GET /terminal/profile/sessions/:id/usage', 'contract=terminal-profile-v1 sessionContract', '', 'terminal-profile');

  /** Every operation. */
  static all(): ApiOperation[] {
    return ALL.slice();
  }

  /** The operation with a manifest name such as `session.create`. */
  static named(name: string): ApiOperation | undefined {
    return ALL.find((operation: ApiOperation) => operation.name === name);
  }
}
