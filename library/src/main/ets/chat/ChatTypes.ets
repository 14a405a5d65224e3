import { TansrError } from '../base/TansrError';
import { AnswerInFlight, PermissionRequest, QuestionRequest, WaitingTool } from '../session/bridges/SessionBridges';
import { SessionState } from '../session/SessionState';
import { ActiveTool, Todo, TurnError, ViewNotice, ViewPart } from '../view/ViewTypes';
import { ViewStatus, ViewUsage } from '../view/ViewTypes';

/**
 * What became of a message. `accepted`: the service has it. `failed`: it had no effect, and can be sent again.
 * `unknown`: it may have arrived. `queued`: it has not left the device, and goes by itself when it can.
 */
export type Delivery = 'queued' | 'sending' | 'accepted' | 'failed' | 'unknown';

/** `stopped`: by an interrupt. `cut_off`: by a limit, a budget, a shutdown or the app's absence. */
export type TurnOutcome = 'completed' | 'stopped' | 'cut_off' | 'failed' | 'unknown';

/** How a turn, which is a message and the agent's whole answer to it, ended. */
export interface TurnEnd {
  outcome: TurnOutcome;
  /** The service's word, such as `budget_exceeded`; where it gave none, `turn_lost`, `session_lost` or `not_seen`. */
  reason: string;
}

/** A message as a list shows it. A row never changes; a new row with the same `key` replaces it. */
export interface ChatRow {
  /** Unique, and the same before and after a rebuild from the history. */
  key: string;
  role: 'user' | 'assistant';
  parts: ViewPart[];
  /** Only on a message that this chat sent. */
  delivery?: Delivery;
  /** Why it is `failed` or `unknown`. */
  error?: TansrError;
  /** `retry` could not settle this `unknown` message. Offer `sendAgain`, and say that it may arrive twice. */
  mayDuplicate?: boolean;
  /** `summary`: the service has folded the rows above into this one. `placeholder`: a message too large to read. */
  kind?: 'summary' | 'placeholder';
  /** The same on all the rows of a turn that this device followed. */
  turnId?: string;
  /** When this device sent or first saw it, in epoch milliseconds. A history has no times. */
  createdAt?: number;
  /** `edit` and `branch` take this message of the user's. */
  editable?: boolean;
  /** On the last row of a turn, which is the user's own if nothing was answered. */
  ended?: TurnEnd;
}

/** Why the chat is not connected, and when it tries again by itself. */
export interface ChatRetry {
  error: TansrError;
  /** Epoch milliseconds. A network that returns brings it forward. */
  atMs: number;
}

/** Everything beside the rows. It never changes once read, and what did not change keeps its identity. */
export interface ChatState {
  sessionId?: string;
  connection: SessionState;
  /** Why `connection` is `failed`. */
  failure?: TansrError;
  retry?: ChatRetry;
  /** `loadOlder` has more. */
  hasOlder: boolean;
  /** The last turn can be asked for again with `regenerate`. */
  canRegenerate: boolean;
  /** What `setDraft` was last given for this session. */
  draft: string;
  status: ViewStatus;
  /** A message is on its way or is being answered: show Stop. */
  busy: boolean;
  activeTools: ActiveTool[];
  todos: Todo[];
  usage: ViewUsage;
  lastError?: TurnError;
  notices: ViewNotice[];
  /** Tool calls that await `approve` or `deny`. One leaves the list when it is answered or expires. */
  approvals: PermissionRequest[];
  /** Questions that await `answer`. */
  questions: QuestionRequest[];
  /** Tool calls that await `submitToolResult`. */
  waitingTools: WaitingTool[];
  /** The answers to these three that the user has given and the service has not confirmed yet. */
  answering: AnswerInFlight[];
}

/**
 * What has changed since the last `onChange`. Apply `removed`, then `added`, then `changed`, each in the order given.
 */
export interface ChatChange {
  /** The same array as `AgentChat.rows`. */
  rows: ChatRow[];
  state: ChatState;
  /** Indices in the rows as they were, descending. */
  removed: number[];
  /** Indices in `rows`, ascending. */
  added: number[];
  /** Indices in `rows`, ascending. */
  changed: number[];
}

/** How an attempt to send ended. */
export interface SendResult {
  /** The message's row; empty if it got none, as a blank message does not. */
  key: string;
  delivery: Delivery;
  error?: TansrError;
}

/** Something that the user would want a notification of, since the chat is not on screen. */
export interface ChatNotice {
  sessionId: string;
  kind: 'turn_ended' | 'needs_answer';
  /** The chat's title and its last words. A lock screen may show them. */
  title: string;
  preview: string;
  ended?: TurnEnd;
}

/** One chat of a `ChatList`. An item never changes; a new one with the same `sessionId` replaces it. */
export interface ChatItem {
  /** For `open`, `rename` and `remove`. A new chat whose first message has not arrived has a provisional one. */
  sessionId: string;
  /** The user's own title, or else the start of the first message. It can be empty. */
  title: string;
  /** The start of the last row; empty until the chat has been opened on this device. */
  preview: string;
  /** Epoch milliseconds. */
  lastActivityAt: number;
  busy: boolean;
  /** A turn has ended since the user last had the chat on screen. */
  unread: boolean;
  /** An approval, a question or a tool waits for the user. */
  needsAnswer: boolean;
  /** It has a message that is `queued`, `failed` or `unknown`. */
  unsent: boolean;
  /** It holds one of the places that the service allows a user, eight by default. `close` frees it. */
  active: boolean;
}

/** A row that `ChatList.search` found. `AgentChat.reveal` loads it. */
export interface SearchHit {
  sessionId: string;
  key: string;
  /** The words around the match. */
  snippet: string;
}
