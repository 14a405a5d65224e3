// What a chat asks of a store, whichever kind the app gave it. Every operation takes its turn in one queue.
import { isId, isNumber, isText, listOf, oneOf, optional, shape } from '../../api/Fields';
import { TansrError } from '../../base/TansrError';
import { ImagePart } from '../../view/ViewTypes';
import { SavedPosition } from '../history/Position';
import { SavedMessage } from '../outbox/Outgoing';
import { STAGES } from '../outbox/stages';
import { SavedRow } from '../transcript/Entry';
import { SavedEnd } from './EarlyEnds';

/**
 * Names a conversation in a store: `s:` and a session's id, `o:` and the same for a chat that only observes, or `n:`
 * and a chat's name for one that has no session yet.
 */
export type ChatId = string;

/** A checkpoint of this device's, taken just after the row `afterKey`; that is empty at the start of a chat. */
export interface SavedCheckpoint {
  id: string;
  afterKey: string;
  /** The row above that one. A lost turn's rows move down when it is sent again, and the checkpoint must not follow. */
  aboveKey?: string;
  total: number;
}

export interface SavedEdits {
  /** Begins the label of each checkpoint that this device takes. */
  label: string;
  checkpoints: SavedCheckpoint[];
  /** What the service saved before this device's restores, oldest first. */
  undo: string[];
}

/** Everything about a conversation but its rows. */
export interface ChatRecord {
  messages: SavedMessage[];
  draft?: string;
  /** The turn that was running. */
  turnId?: string;
  /** These two are present only where the rows are kept too. */
  position?: SavedPosition;
  summary?: ChatSummary;
  edits?: SavedEdits;
  /** Present only where they are not. */
  ends?: SavedEnd[];
}

/** What a list shows of a conversation. */
export interface ChatSummary {
  title: string;
  /** This device wrote the first message, and may have edited it since the service made its title. */
  isOwnTitle?: boolean;
  preview: string;
  /** Epoch milliseconds; 0 if nothing has happened in it on this device. */
  atMs: number;
  /** The newest event that the device has seen, and whether a turn was running then. */
  seen: number;
  running: boolean;
}

/** One write. It is made whole or not at all. */
export interface Batch {
  id: ChatId;
  record: ChatRecord;
  rows: SavedRow[];
  removedKeys: string[];
  /** Those of the rows' pictures that are in memory. */
  pictures: ImagePart[];
}

/** What the user has done to a chat in a list, and what the service last said of it. */
export interface ChatNote {
  sessionId: string;
  name?: string;
  removed?: boolean;
  unread?: boolean;
  /** It has a message that waits for the link, or one that waits for the user. */
  unsent?: 'queued' | 'stuck';
  /** A turn was running. Only where there is no summary to say so. */
  running?: boolean;
  title?: string;
  atMs?: number;
  /** A time of its summary that the service has shown to be wrong. */
  wrongMs?: number;
  lastSeq?: number;
}

/** One user's chats on one service. */
export interface ChatStorage {
  /** Otherwise it keeps only the records, and of the notes only `name`, `removed`, `unsent` and `running`. */
  readonly keepsRows: boolean;
  /** Keeps the store open until the returned function is called. */
  hold(): () => void;
  /** The session that `open()` goes to. */
  readCurrent(name: string): Promise<string | undefined>;
  writeCurrent(name: string, sessionId: string | undefined): Promise<void>;
  readRecord(id: ChatId): Promise<ChatRecord | undefined>;
  /** The last `count` rows below an order, oldest first. */
  readRows(id: ChatId, belowOrder: number, count: number): Promise<SavedRow[]>;
  /** `take` is called when the write's turn comes. */
  save(take: () => Batch | undefined): Promise<void>;
  /** Gives a conversation its session's id, and with `name` makes that the current one. `onDone` runs in its turn. */
  adopt(from: ChatId, to: ChatId, name: string | undefined, onDone: () => void): Promise<void>;
  savePictures(id: ChatId, pictures: ImagePart[]): Promise<void>;
  /** Base64; `undefined` if it is not there. */
  readPicture(id: ChatId, pictureId: string): Promise<string | undefined>;
  /** By session id. */
  readSummaries(): Promise<Map<string, ChatSummary>>;
  readNotes(): Promise<ChatNote[]>;
  writeNotes(notes: ChatNote[]): Promise<void>;
  remove(id: ChatId): Promise<void>;
  erase(): Promise<void>;
}

export function sessionOf(id: ChatId): string | undefined {
  return id.startsWith('n:') ? undefined : id.slice(2);
}

export const isRecord = shape({
  'messages': listOf(
    shape({
      'key': isId,
      'parts': listOf(shape({ 'type': oneOf(['text', 'image']), 'text': optional(isText) })),
      'stage': oneOf(Object.keys(STAGES)),
      'attempt': optional(shape({ 'afterSeq': isNumber, 'floor': isNumber, 'input': optional(isText) })),
    }),
  ),
  'draft': optional(isText),
  'ends': optional(listOf(shape({ 'digest': isText, 'end': shape({ 'outcome': isText }) }))),
});

export function storeDamaged(remedy: string): TansrError {
  return new TansrError('store_damaged', `The saved chat cannot be read, and was left as it is. ${remedy}`);
}

export function storeFailed(cause: Error): TansrError {
  const error = new TansrError('store_failed', 'The chat store failed (see `cause`). Free some space and try again.');
  error.cause = cause;
  return error;
}
