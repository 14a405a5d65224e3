export { canonicalJson, parseCanonical } from '../src/main/ets/json/Canonical';
export { CanonicalError } from '../src/main/ets/json/CanonicalRules';
export { Sdk2Client } from '../src/main/ets/sdk2/Sdk2Client';
export type { Sdk2NamedCall } from '../src/main/ets/sdk2/Sdk2Client';
export type { Sdk2Scope } from '../src/main/ets/sdk2/client/CommonShapes.generated';
export type {
  ClientPlatform,
  EffectiveTool,
  ExecutionBatch,
  ExecutionBinding,
  ExecutionBindingRequest,
  ExecutionBoundary,
  ExecutionInterpreter,
  ExecutionOperation,
  ExecutionReceiptRequest,
  ExecutionStatus,
  ExecutionTarget,
  ExecutorConnection,
  ExecutorRegistrationRequest,
  ExecutorWorkspace,
  RegisteredTool,
  ResourceKind,
  ResourceRequest,
  ResourceResult,
  SessionExecutionCapabilities,
  SessionInitializeRequest,
} from '../src/main/ets/sdk2/client/ExecutionShapes.generated';
export { NativeSdk2Transport } from '../src/main/ets/sdk2/client/NativeSdk2Transport';
export type { Sdk2EventListener } from '../src/main/ets/sdk2/client/NativeSdk2Transport';
export type { Sdk2ScopeSource } from '../src/main/ets/sdk2/client/Scope';
export { Sdk2ExecutionClient } from '../src/main/ets/sdk2/client/Sdk2ExecutionClient';
