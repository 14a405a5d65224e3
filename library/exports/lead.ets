export { CancelToken } from '../src/main/ets/base/CancelToken';
export { TansrError } from '../src/main/ets/base/TansrError';
export type { WriteOutcome } from '../src/main/ets/base/TansrError';
export type { ErrorHook } from '../src/main/ets/base/Hooks';
export { systemClock } from '../src/main/ets/platform/Clock';
export type { Clock } from '../src/main/ets/platform/Clock';
export { JsonNode } from '../src/main/ets/json/JsonNode';
export type { JsonKind } from '../src/main/ets/json/JsonNode';
export type { JsonObject, JsonValue } from '../src/main/ets/json/StrictJson';
export type { HttpRequest, HttpTransport, ResponseSink } from '../src/main/ets/http/HttpTransport';
export type { AuthProvider } from '../src/main/ets/auth/AuthProvider';
export { StaticAuthProvider } from '../src/main/ets/auth/StaticAuthProvider';
export { RefreshingAuthProvider } from '../src/main/ets/auth/RefreshingAuthProvider';
export type { Credential, CredentialIssuer, RefreshingAuthOptions } from '../src/main/ets/auth/RefreshingAuthProvider';
export {
  API_CONTRACT,
  API_MANIFEST_REVISION,
  API_PREFIX,
  UnifiedCode,
  UnifiedRetryAction,
} from '../src/main/ets/api/Contract.generated';
export { ApiOps } from '../src/main/ets/api/ApiOps.generated';
export { ApiOperation } from '../src/main/ets/api/ApiOperation';
export type { OperationKind } from '../src/main/ets/api/ApiOperation';
export { apiPath } from '../src/main/ets/api/ApiPath';
export type { ApiQuery } from '../src/main/ets/api/ApiPath';
export { ApiCallOptions } from '../src/main/ets/api/ApiCallOptions';
export { AgentError, ApiContractError, ApiError, ApiFacadeError } from '../src/main/ets/api/ApiErrors';
export { ApiCaller } from '../src/main/ets/api/ApiCaller';
export type { ApiClientOptions } from '../src/main/ets/api/ApiCaller';
export { ApiReply } from '../src/main/ets/api/ApiReply';
export type { ApiCall, SessionFamily } from '../src/main/ets/api/ApiRequest';
export type { StreamSink } from '../src/main/ets/api/Exchange';
export { readEventEnvelope } from '../src/main/ets/api/EventEnvelope';
export type { EventCursors, EventEnvelope } from '../src/main/ets/api/EventEnvelope';
export type {
  ApiManifest,
  CapabilityClosure,
  ClosureDomain,
  DeploymentCapabilities,
  DomainCapability,
  FamilyChoice,
  ManifestFamily,
  ManifestOperation,
  ManifestRuntime,
  OperationState,
} from '../src/main/ets/api/Discovery';
export { DiscoveryClient } from '../src/main/ets/session/client/DiscoveryClient';
export { TansrAgentClient } from '../src/main/ets/session/client/TansrAgentClient';
export { InputSubmission } from '../src/main/ets/session/client/InputSubmission';
export type { InputContent } from '../src/main/ets/session/client/InputSubmission';
export type {
  ContentBlock,
  HistoryBlock,
  HistoryMessage,
  HistoryMessageMeta,
  HistoryPage,
  ImageBlock,
  OpaqueBlock,
  SessionHistory,
  TextBlock,
  ThinkingBlock,
  ToolCallBlock,
  ToolResultBlock,
} from '../src/main/ets/session/client/MessageTypes';
export type {
  ApplicationPromptInfo,
  ContextBudget,
  ContextModel,
  ContextThresholds,
  ImageInputLimits,
  MediaCapabilities,
  MediaConstraints,
  MediaModel,
  MediaModels,
  ModelFallback,
  ModelObservation,
  ModelRef,
  ModelTransition,
  SessionContext,
  SessionList,
  SessionMedia,
  SessionMeta,
  SpeechInputLimit,
  SpeechVoice,
  TokenUsage,
  VideoDurations,
} from '../src/main/ets/session/client/MetaTypes';
export type {
  ApprovalCredential,
  CheckpointLabel,
  CompactOptions,
  CreateSessionOptions,
  EndUserRef,
  ForkSource,
  ObserveOptions,
  PageRange,
  PermissionDecision,
  PermissionVerdict,
  QuestionAnswer,
  RestoreOptions,
  ResumeTarget,
  SessionBudget,
  SpeakOptions,
  ThinkingOptions,
  ToolDeclaration,
  ToolEffect,
  ToolParameter,
  TranscribeOptions,
} from '../src/main/ets/session/client/RequestTypes';
export type {
  Checkpoint,
  CompactResult,
  CreatedSession,
  CwdChange,
  FamilyOffer,
  InputAccepted,
  InputCapabilities,
  InputReceipt,
  InputRefused,
  InputResult,
  InputTarget,
  RestoreResult,
  SpeechAudio,
  SpeechResult,
  Transcript,
  TranscriptSegment,
} from '../src/main/ets/session/client/ResultTypes';
