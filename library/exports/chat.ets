export { isRenderableArtifact, mediaArtifact } from '../src/main/ets/view/Artifacts';
export type { MediaArtifact, SpeechArtifact, TranscriptArtifact, VisualArtifact } from '../src/main/ets/view/Artifacts';
export { historyArtifactData } from '../src/main/ets/view/HistoryArtifacts';
export { SessionView } from '../src/main/ets/view/SessionView';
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
} from '../src/main/ets/view/ViewTypes';
export { AgentChat } from '../src/main/ets/chat/AgentChat';
export type {
  AgentChatOptions,
  ChatChange,
  ChatRow,
  ChatState,
  Delivery,
  SendResult,
} from '../src/main/ets/chat/ChatTypes';
export { MemoryChatStore, PreferencesChatStore } from '../src/main/ets/chat/store/ChatStore';
export type { ChatStore } from '../src/main/ets/chat/store/ChatStore';
export { watchForeground } from '../src/main/ets/platform/Lifecycle';
export type { AppContext } from '../src/main/ets/platform/Lifecycle';
export { hideSignedUrls } from '../src/main/ets/view/SignedUrls';
export { httpResult, searchResults } from '../src/main/ets/view/WebResults';
export type { HttpResult, SearchResult } from '../src/main/ets/view/WebResults';
export { checkRecording, contextSummary, mediaAvailability } from '../src/main/ets/media/Catalogue';
export type {
  ContextSummary,
  MediaAvailability,
  MediaFamily,
  MediaState,
  RecordingCheck,
  RecordingReady,
  RecordingRejected,
} from '../src/main/ets/media/Catalogue';
export { SpeechPlan } from '../src/main/ets/media/speech/SpeechPlan';
export type {
  SpeechPlanOptions,
  SpeechPreparation,
  SpeechReady,
  SpeechRefusal,
  SpeechRejected,
  SpeechSegment,
  SpeechSegmentState,
} from '../src/main/ets/media/speech/SpeechPlan';
export { sessionSpeech } from '../src/main/ets/media/speech/SpeechSource';
export type { SessionSpeechOptions, SpeechSource } from '../src/main/ets/media/speech/SpeechSource';
