// AgentChat: a whole chat
export { AgentChat } from './src/main/ets/chat/AgentChat';
export type { AgentChatOptions } from './src/main/ets/chat/ChatOptions';
export { ChatList } from './src/main/ets/chat/ChatList';
export { RdbChatStore } from './src/main/ets/chat/store/RdbChatStore';
export type { RdbChatStoreOptions } from './src/main/ets/chat/store/RdbChatStore';
export type {
  ChatChange,
  ChatItem,
  ChatNotice,
  ChatRow,
  ChatState,
  Delivery,
  SearchHit,
  SendResult,
  TurnEnd,
} from './src/main/ets/chat/ChatTypes';
export { MemoryChatStore, PreferencesChatStore } from './src/main/ets/chat/store/ChatStore';
export type { ChatStore } from './src/main/ets/chat/store/ChatStore';

// Sessions, the client and tools
export { AgentSession } from './src/main/ets/session/AgentSession';
export type { AgentSessionOptions, NetworkWatch } from './src/main/ets/session/SessionOptions';
export type { SessionState } from './src/main/ets/session/SessionState';
export type {
  AnswerInFlight,
  ApprovalCall,
  CloseReason,
  PermissionPayload,
  PermissionRequest,
  PlatformWarning,
  Question,
  QuestionOption,
  QuestionRequest,
  SessionBridges,
  WaitingTool,
} from './src/main/ets/session/bridges/SessionBridges';
export { defineTool, defineWaitingTool } from './src/main/ets/session/bridges/Tool';
export type { Tool, ToolCall, ToolHandler } from './src/main/ets/session/bridges/Tool';
export { errorReply, imageReply, jsonReply, textReply } from './src/main/ets/session/bridges/ToolReplies';
export { InputSubmission } from './src/main/ets/session/client/InputSubmission';
export type { InputContent } from './src/main/ets/session/client/InputSubmission';
export type {
  ContentBlock,
  HistoryBlock,
  HistoryMessage,
  HistoryPage,
  ImageBlock,
  SessionHistory,
  TextBlock,
  ToolCallBlock,
  ToolResultBlock,
} from './src/main/ets/session/client/MessageTypes';
export type {
  MediaConstraints,
  MediaModel,
  SessionContext,
  SessionList,
  SessionMedia,
  SessionMeta,
  SpeechInputLimit,
} from './src/main/ets/session/client/MetaTypes';
export type {
  ApprovalCredential,
  CompactOptions,
  CreateSessionOptions,
  ObserveOptions,
  PageRange,
  PermissionDecision,
  PermissionVerdict,
  QuestionAnswer,
  RestoreOptions,
  SpeakOptions,
  ToolDeclaration,
  ToolParameter,
  TranscribeOptions,
} from './src/main/ets/session/client/RequestTypes';
export type {
  Checkpoint,
  CompactResult,
  CreatedSession,
  CwdChange,
  FamilyOffer,
  InputCapabilities,
  InputReceipt,
  InputResult,
  InputTarget,
  RestoreResult,
  SpeechAudio,
  SpeechResult,
  Transcript,
} from './src/main/ets/session/client/ResultTypes';
export { TansrAgentClient } from './src/main/ets/session/client/TansrAgentClient';

// The view
export { isRenderableArtifact, mediaArtifact } from './src/main/ets/view/Artifacts';
export type { MediaArtifact, SpeechArtifact, TranscriptArtifact, VisualArtifact } from './src/main/ets/view/Artifacts';
export { historyArtifactData } from './src/main/ets/view/HistoryArtifacts';
export { SessionView } from './src/main/ets/view/SessionView';
export { hideSignedUrls } from './src/main/ets/view/SignedUrls';
export type {
  ActiveTool,
  ActiveToolStatus,
  ImagePart,
  SessionViewOptions,
  TextMode,
  TextPart,
  ThinkingMode,
  ThinkingPart,
  Todo,
  ToolCallPart,
  ToolStatus,
  TurnError,
  ViewMessage,
  ViewNotice,
  ViewPart,
  ViewState,
  ViewStatus,
  ViewTail,
  ViewUsage,
} from './src/main/ets/view/ViewTypes';
export { httpResult, searchResults } from './src/main/ets/view/WebResults';
export type { HttpResult, SearchResult } from './src/main/ets/view/WebResults';

// Speech and media
export { checkRecording, contextSummary, mediaAvailability } from './src/main/ets/media/Catalogue';
export type { ContextSummary, MediaAvailability, MediaFamily, RecordingCheck } from './src/main/ets/media/Catalogue';
export { downloadMedia } from './src/main/ets/media/downloadMedia';
export type { DownloadOptions, DownloadedMedia, MediaKind } from './src/main/ets/media/downloadMedia';
export { SpeechPlan } from './src/main/ets/media/speech/SpeechPlan';
export type {
  SpeechPlanOptions,
  SpeechPreparation,
  SpeechReady,
  SpeechRefusal,
  SpeechSegment,
} from './src/main/ets/media/speech/SpeechPlan';
export { sessionSpeech } from './src/main/ets/media/speech/SpeechSource';
export type { SessionSpeechOptions, SpeechSource } from './src/main/ets/media/speech/SpeechSource';

// The /api surface and its errors
export { ApiCallOptions } from './src/main/ets/api/ApiCallOptions';
export { ApiCaller } from './src/main/ets/api/ApiCaller';
export type { ApiClientOptions } from './src/main/ets/api/ApiCaller';
export { AgentError, ApiContractError, ApiError, ApiFacadeError } from './src/main/ets/api/ApiErrors';
export { ApiOperation } from './src/main/ets/api/ApiOperation';
export { ApiOps } from './src/main/ets/api/ApiOps.generated';
export { SessionOps } from './src/main/ets/api/SessionOps.generated';
export { apiPath } from './src/main/ets/api/ApiPath';
export type { ApiQuery } from './src/main/ets/api/ApiPath';
export { ApiReply } from './src/main/ets/api/ApiReply';
export type { ApiCall, SessionFamily } from './src/main/ets/api/ApiRequest';
export {
  API_CONTRACT,
  API_MANIFEST_REVISION,
  API_PREFIX,
  UnifiedCode,
  UnifiedRetryAction,
} from './src/main/ets/api/Contract.generated';
export type { ApiManifest, CapabilityClosure, DeploymentCapabilities } from './src/main/ets/api/Discovery';
export type { Diagnostic } from './src/main/ets/api/Diagnostics';
export { readEventEnvelope } from './src/main/ets/api/EventEnvelope';
export type { EventEnvelope } from './src/main/ets/api/EventEnvelope';
export type { StreamSink } from './src/main/ets/api/Exchange';

// Credentials
export type { AuthProvider } from './src/main/ets/auth/AuthProvider';
export { RefreshingAuthProvider } from './src/main/ets/auth/RefreshingAuthProvider';
export type { Credential, CredentialIssuer, RefreshingAuthOptions } from './src/main/ets/auth/RefreshingAuthProvider';
export { StaticAuthProvider } from './src/main/ets/auth/StaticAuthProvider';

// Transport
export type { HttpRequest, HttpTransport, ResponseSink } from './src/main/ets/http/HttpTransport';
export type { NativeHttpOptions } from './src/main/ets/http/NativeHttpOptions';
export { NativeHttpTransport } from './src/main/ets/http/NativeHttpTransport';
export { SseReader } from './src/main/ets/http/SseReader';
export type { SseListener } from './src/main/ets/http/SseReader';

// JSON
export { canonicalJson, parseCanonical } from './src/main/ets/json/Canonical';
export { CanonicalError } from './src/main/ets/json/CanonicalRules';
export { JsonNode } from './src/main/ets/json/JsonNode';
export type { JsonKind } from './src/main/ets/json/JsonNode';
export type { JsonObject, JsonValue } from './src/main/ets/json/StrictJson';

// Time, lifecycle and stores
export { systemClock } from './src/main/ets/platform/Clock';
export type { Clock } from './src/main/ets/base/Clock';
export { watchForeground } from './src/main/ets/platform/Lifecycle';
export type { AppContext } from './src/main/ets/platform/Lifecycle';
export type { StoreContext, StoreMode } from './src/main/ets/platform/Rdb';

// Errors and cancellation
export { CancelToken } from './src/main/ets/base/CancelToken';
export type { ErrorCode } from './src/main/ets/base/ErrorCode';
export type { ErrorHook } from './src/main/ets/base/Hooks';
export { TansrError } from './src/main/ets/base/TansrError';
export type { WriteOutcome } from './src/main/ets/base/TansrError';

// SDK 2.0
export { Sdk2Client } from './src/main/ets/sdk2/Sdk2Client';
export type { Sdk2NamedCall } from './src/main/ets/sdk2/Sdk2Client';
export type {
  AckRebaseReceipt,
  AckRebaseRequest,
  ArchiveAckRequest,
  ArchiveCapabilities,
  ArchiveCoverage,
  ArchiveEvent,
  ArchiveLimits,
  ArchivePage,
  ArchiveRecord,
  ArchiveStatus,
  ArchiveTarget,
  ArtifactRef,
  BindingCloseRequest,
  BindingCreateRequest,
  BindingState,
  BindingTargetView,
  BindingView,
  EpochView,
  MaterialReceipt,
  MaterialRequest,
  MaterialResponseRequest,
  MaterialUploadStatus,
  MutationReceipt,
  RequestIdentity,
} from './src/main/ets/sdk2/archive/ArchiveShapes.generated';
export type {
  ArchiveBatch,
  ArchiveCacheOptions,
  ArchiveCopy,
  ArchiveRecordQuery,
  ArchiveStoreOptions,
  ArchiveSyncReceipt,
} from './src/main/ets/sdk2/archive/ArchiveTypes';
export type {
  ArchiveCheckpoint,
  ArchiveHead,
  ArchiveIdentity,
  ArchiveOperation,
  ArchiveRecords,
  ArchiveReplicaIdentity,
  ArchiveRetention,
  ArchiveStoreLimits,
  ArchiveSyncPage,
  ArchiveTombstone,
  SourceCoverage,
} from './src/main/ets/sdk2/archive/SyncShapes.generated';
export { Sdk2ArchiveClient } from './src/main/ets/sdk2/archive/client/Sdk2ArchiveClient';
export type { ArchiveWrite } from './src/main/ets/sdk2/archive/client/Sdk2ArchiveClient';
export { Sdk2MaterialClient } from './src/main/ets/sdk2/archive/client/Sdk2MaterialClient';
export type {
  ArchiveProgress,
  ArchiveState,
  KeepArchivedOptions,
} from './src/main/ets/sdk2/archive/keeper/KeeperTypes';
export type { ArchivedRows } from './src/main/ets/sdk2/archive/store/ArchivedRows';
export { eraseArchives } from './src/main/ets/sdk2/archive/store/Erasure';
export { archiveStoreName } from './src/main/ets/sdk2/archive/store/StoreFiles';
export { ChatArchive } from './src/main/ets/sdk2/chat/ChatArchive';
export type { ChatArchiveOptions } from './src/main/ets/sdk2/chat/ChatArchive';
export { ChatExecutor } from './src/main/ets/sdk2/chat/ChatExecutor';
export type { ChatExecutorOptions } from './src/main/ets/sdk2/chat/ChatExecutor';
export type { ChatCompanion, CompanionHost } from './src/main/ets/session/Companion';
export { Sdk2ArchiveKeeper, keepSessionArchived } from './src/main/ets/sdk2/archive/keeper/Sdk2ArchiveKeeper';
export { archiveIdentity } from './src/main/ets/sdk2/archive/rules/Views';
export {
  openSdk2EncryptedRdbArchiveReceiver,
  openSdk2RdbArchiveCache,
  openSdk2RdbArchiveReceiver,
} from './src/main/ets/sdk2/archive/store/OpenStore';
export { Sdk2ArchiveReader } from './src/main/ets/sdk2/archive/store/Sdk2ArchiveReader';
export { Sdk2RdbArchiveCache } from './src/main/ets/sdk2/archive/store/Sdk2RdbArchiveCache';
export { Sdk2RdbArchiveReceiver } from './src/main/ets/sdk2/archive/store/Sdk2RdbArchiveReceiver';
export { Sdk2ArchiveSyncClient } from './src/main/ets/sdk2/archive/sync/Sdk2ArchiveSyncClient';
export type { ArchiveSyncOptions } from './src/main/ets/sdk2/archive/sync/Sdk2ArchiveSyncClient';
export { Sdk2ReplicatedArchiveReceiver } from './src/main/ets/sdk2/archive/sync/Sdk2ReplicatedArchiveReceiver';
export type { Sdk2Scope } from './src/main/ets/sdk2/client/CommonShapes.generated';
export type {
  ClientPlatform,
  ExecutionInterpreter,
  ExecutionBatch,
  ExecutionBinding,
  ExecutionBindingRequest,
  ExecutionBoundary,
  ExecutionOperation,
  ExecutionReceiptRequest,
  ExecutionStatus,
  ExecutorConnection,
  ExecutorRegistrationRequest,
  FsInspectResult,
  FsListResult,
  FsMkdirResult,
  FsReadResult,
  FsWriteResult,
  ProcessExecResult,
  RegisteredTool,
  ResourceKind,
  ResourceResult,
  SessionExecutionCapabilities,
  SessionInitializeRequest,
  ToolInvokeResult,
} from './src/main/ets/sdk2/client/ExecutionShapes.generated';
export { NativeSdk2Transport } from './src/main/ets/sdk2/client/NativeSdk2Transport';
export type { Sdk2EventListener } from './src/main/ets/sdk2/client/NativeSdk2Transport';
export type { Sdk2ScopeSource } from './src/main/ets/sdk2/client/Scope';
export { Sdk2ExecutionClient } from './src/main/ets/sdk2/client/Sdk2ExecutionClient';
export { Sdk2Refusal } from './src/main/ets/sdk2/executor/Backend';
export type { Sdk2Backend } from './src/main/ets/sdk2/executor/Backend';
export type { JournalClaim, JournalOwner, Sdk2ExecutionJournal } from './src/main/ets/sdk2/executor/ExecutionJournal';
export type { Sdk2ExecutorOptions } from './src/main/ets/sdk2/executor/ExecutorParts';
export { eraseJournal, openSdk2Executor } from './src/main/ets/sdk2/executor/OpenExecutor';
export type { OpenExecutorOptions } from './src/main/ets/sdk2/executor/OpenExecutor';
export { openSdk2RdbExecutionJournal } from './src/main/ets/sdk2/executor/RdbExecutionJournal';
export type { Sdk2JournalOptions } from './src/main/ets/sdk2/executor/RdbExecutionJournal';
export type { OperationReport } from './src/main/ets/sdk2/executor/Receipts';
export { Sdk2ClientToolAdapter } from './src/main/ets/sdk2/executor/Sdk2ClientToolAdapter';
export { Sdk2Executor } from './src/main/ets/sdk2/executor/Sdk2Executor';
export type { BoundSession, ExecutorState } from './src/main/ets/sdk2/executor/Sdk2Executor';
export type { ExecutorHint } from './src/main/ets/sdk2/terminal/ExecutorWatch';
export type { OutputListener, OutputPiece, OutputSummary } from './src/main/ets/sdk2/terminal/OutputAssembler';
export type {
  ModelCatalog,
  OutputCorrelations,
  SessionResources,
  UsageReport,
} from './src/main/ets/sdk2/terminal/ReportShapes.generated';
export { TerminalClient } from './src/main/ets/sdk2/terminal/TerminalClient';
export type { TerminalBindOptions } from './src/main/ets/sdk2/terminal/TerminalClient';
export type {
  ConfigurationChanges,
  ConfigurationCommitResponse,
  ConfigurationRequest,
  MemoryCommand,
  MemoryCommandRequest,
  MemoryReceipt,
  MemoryState,
  OperationReference,
  OutputEncoding,
  OutputStatus,
  SessionConfiguration,
  TerminalBinding,
  TerminalCapabilities,
} from './src/main/ets/sdk2/terminal/TerminalShapes.generated';
export type { ToolOutputWriter } from './src/main/ets/sdk2/terminal/ToolOutputWriter';
