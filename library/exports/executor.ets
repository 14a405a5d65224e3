export { canonicalJson, parseCanonical } from '../src/main/ets/json/Canonical';
export { CanonicalError } from '../src/main/ets/json/CanonicalRules';
export { Sdk2Client } from '../src/main/ets/sdk2/Sdk2Client';
export type { Sdk2NamedCall } from '../src/main/ets/sdk2/Sdk2Client';
export type { Protocol, Sdk2Scope } from '../src/main/ets/sdk2/client/CommonShapes.generated';
export type {
  ClientPlatform,
  EffectiveTool,
  ExecutionBatch,
  ExecutionBinding,
  ExecutionBindingRequest,
  ExecutionBoundary,
  ExecutionBoundaryApplication,
  ExecutionBoundaryExecutor,
  ExecutionInterpreter,
  ExecutionOperation,
  ExecutionReceiptRequest,
  ExecutionStatus,
  ExecutionTarget,
  ExecutorConnection,
  ExecutorRegistrationRequest,
  ExecutorWorkspace,
  FsInspectRequest,
  FsInspectRequestArgs,
  FsInspectResult,
  FsInspectResultArgs,
  FsListRequest,
  FsListRequestArgs,
  FsListResult,
  FsListResultArgs,
  FsListResultArgsEntriesItem,
  FsMkdirRequest,
  FsMkdirRequestArgs,
  FsMkdirResult,
  FsMkdirResultArgs,
  FsReadRequest,
  FsReadRequestArgs,
  FsReadResult,
  FsReadResultArgs,
  FsWriteRequest,
  FsWriteRequestArgs,
  FsWriteResult,
  FsWriteResultArgs,
  ProcessExecRequest,
  ProcessExecRequestArgs,
  ProcessExecResult,
  ProcessExecResultArgs,
  RegisteredTool,
  ResourceKind,
  ResourceRequest,
  ResourceResult,
  SessionExecutionCapabilities,
  SessionInitializeRequest,
  ToolInvokeRequest,
  ToolInvokeRequestArgs,
  ToolInvokeResult,
  ToolInvokeResultArgs,
} from '../src/main/ets/sdk2/client/ExecutionShapes.generated';
export { NativeSdk2Transport } from '../src/main/ets/sdk2/client/NativeSdk2Transport';
export type { Sdk2EventListener } from '../src/main/ets/sdk2/client/NativeSdk2Transport';
export type { Sdk2ScopeSource } from '../src/main/ets/sdk2/client/Scope';
export { Sdk2ExecutionClient } from '../src/main/ets/sdk2/client/Sdk2ExecutionClient';
export { Sdk2Refusal } from '../src/main/ets/sdk2/executor/Backend';
export type { Sdk2Backend } from '../src/main/ets/sdk2/executor/Backend';
export type { JournalClaim, JournalOwner, Sdk2ExecutionJournal } from '../src/main/ets/sdk2/executor/ExecutionJournal';
export type { Sdk2ExecutorOptions } from '../src/main/ets/sdk2/executor/ExecutorParts';
export { openSdk2Executor } from '../src/main/ets/sdk2/executor/OpenExecutor';
export type { OpenExecutorOptions } from '../src/main/ets/sdk2/executor/OpenExecutor';
export { openSdk2RdbExecutionJournal } from '../src/main/ets/sdk2/executor/RdbExecutionJournal';
export type { JournalStorage, Sdk2JournalOptions } from '../src/main/ets/sdk2/executor/RdbExecutionJournal';
export type { OperationReport } from '../src/main/ets/sdk2/executor/Receipts';
export { Sdk2ClientToolAdapter } from '../src/main/ets/sdk2/executor/Sdk2ClientToolAdapter';
export { Sdk2Executor } from '../src/main/ets/sdk2/executor/Sdk2Executor';
export type { BoundSession, ExecutorState } from '../src/main/ets/sdk2/executor/Sdk2Executor';
