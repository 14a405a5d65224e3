import { JsonNode } from '../../json/JsonNode';
import { PermissionVerdict, QuestionAnswer, ToolDeclaration } from '../client/RequestTypes';
import { Tool, ToolHandler } from './Tool';

/** Why the service asks. It may hold further keys. */
export interface PermissionAttribution {
  /** Why the call was judged risky. Show it. */
  reason?: string;
}

/** A permission request as the service sent it. */
export interface PermissionPayload {
  requestId: string;
  /** The tool. */
  name: string;
  summary?: string;
  attribution?: PermissionAttribution;
  /** The session echoes it in the reply. */
  digest: string;
}

/** The service asks whether a tool may run. */
export interface PermissionRequest {
  id: string;
  payload: PermissionPayload;
  /** The time left to answer, whatever the device's date is set to. */
  remainingMs: () => number;
}

/** One choice of a question. */
export interface QuestionOption {
  id: string;
  label: string;
}

/** One question. Free text is always allowed. */
export interface Question {
  id: string;
  prompt: string;
  options: QuestionOption[];
  allowMultiple?: boolean;
}

/** A question request as the service sent it. */
export interface QuestionPayload {
  requestId: string;
  questions: Question[];
}

/** The agent asks the user. An answer never approves a tool. */
export interface QuestionRequest {
  id: string;
  payload: QuestionPayload;
  /** The time left to answer; `Infinity` if there is no limit. */
  remainingMs: () => number;
}

/** A notice from the platform. It is never a failure. */
export interface PlatformWarning {
  code: string;
  message: string;
}

/**
 * Why a dialog should go. `answered`: this session gave an answer. `closed`: another device did, or the turn ended.
 * `stopped`: the session stopped, and the next `start()` offers the request again if it is still open.
 */
export type CloseReason = 'answered' | 'closed' | 'expired' | 'stopped';

/** The device's side of tool calls, permission requests and questions. */
export interface SessionBridges {
  /** Called for each permission request. While it is unset, every request is denied. */
  onPermission?: (request: PermissionRequest) => void;
  /** Called for each question request. */
  onQuestion?: (request: QuestionRequest) => void;
  /** Called once when a request that was offered is over. */
  onRequestClosed?: (id: string, reason: CloseReason) => void;
  /** Called when `pendingPermissions` or `pendingQuestions` has changed. */
  onPendingChange?: () => void;
  /** Called once for each warning. */
  onWarning?: (warning: PlatformWarning) => void;
  /** The permission requests that await the user, oldest first. */
  readonly pendingPermissions: PermissionRequest[];
  /** The question requests that await the user, oldest first. */
  readonly pendingQuestions: QuestionRequest[];

  /** Registers a tool, or replaces the one of that name. Throws `validation_failed` for a bad declaration. */
  registerTool(declaration: JsonNode | ToolDeclaration, handler: ToolHandler): void;

  /** Registers a tool that `defineTool` made. */
  addTool(tool: Tool): void;

  /**
   * Resolves to true once the service has confirmed this answer, and to false if the request is over or the session
   * stops first. Rejects if the answer is invalid or refused; the request then stays pending. It need not be awaited.
   */
  answerPermission(id: string, verdict: PermissionVerdict): Promise<boolean>;

  /** Answers the questions of a request. The result is as for `answerPermission`. */
  answerQuestion(id: string, answers: QuestionAnswer[]): Promise<boolean>;
}
