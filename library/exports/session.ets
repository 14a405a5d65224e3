export { AgentSession } from '../src/main/ets/session/AgentSession';
export type { AgentSessionOptions, NetworkWatch } from '../src/main/ets/session/SessionOptions';
export type { SessionState } from '../src/main/ets/session/SessionState';
export type {
  CloseReason,
  PermissionAttribution,
  PermissionPayload,
  PermissionRequest,
  PlatformWarning,
  Question,
  QuestionOption,
  QuestionPayload,
  QuestionRequest,
  SessionBridges,
} from '../src/main/ets/session/bridges/SessionBridges';
export { defineTool } from '../src/main/ets/session/bridges/Tool';
export type { Tool, ToolHandler } from '../src/main/ets/session/bridges/Tool';
export { errorReply, imageReply, jsonReply, textReply } from '../src/main/ets/session/bridges/ToolReplies';
