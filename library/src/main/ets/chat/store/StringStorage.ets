// A user's chats in a store of strings: the current session's id, unsent text and drafts, and no conversation.
// Every later release must go on reading versions 1 and 2. A session's id is still written as version 1.
import { Check, isId, isNumber, isText, listOf, oneOf, optional, shape } from '../../api/Fields';
import { TansrError, toError } from '../../base/TansrError';
import { TaskQueue } from '../../base/TaskQueue';
import { JsonValue, parseStrict } from '../../json/StrictJson';
import { userParts } from '../../view/SessionView';
import { ImagePart } from '../../view/ViewTypes';
import { SavedMessage } from '../outbox/Outgoing';
import { SavedRow } from '../transcript/Entry';
import { Batch, ChatId, ChatNote, ChatRecord, ChatStorage, ChatSummary, isRecord } from './ChatStorage';
import { sessionOf, storeDamaged, storeFailed } from './ChatStorage';
import { ChatStore, keysOf, listsKeys, removeLeftovers } from './ChatStore';

const VERSION = 2;
const KINDS: Record<string, string> = { 's': 'outbox', 'o': 'observed', 'n': 'unstarted' };

interface FirstMessage {
  key: string;
  text: string;
  delivery: 'accepted' | 'failed' | 'unknown';
  earlier: number;
  afterSeq: number;
  images?: number;
  input?: string;
  errorCode?: string;
  errorMessage?: string;
}

interface FirstOutbox {
  messages: FirstMessage[];
}

/** Where a conversation without a session is going. That takes several writes, so whoever finds it finishes it. */
interface Move {
  to: ChatId;
  name?: string;
}

interface Stored {
  version: number;
  sessionId?: string;
  outbox?: FirstOutbox;
  record?: ChatRecord;
  move?: Move;
  notes?: ChatNote[];
  keys?: string[];
}

const isFirstMessage = shape({
  'key': isId,
  'text': isText,
  'delivery': oneOf(['accepted', 'failed', 'unknown']),
  'earlier': isNumber,
  'afterSeq': isNumber,
  'images': optional(isNumber),
  'input': optional(isText),
  'errorCode': optional(isText),
  'errorMessage': optional(isText),
});
const hasSession = shape({ 'sessionId': isId });
const hasFirstOutbox = shape({ 'outbox': shape({ 'messages': listOf(isFirstMessage) }) });
const hasRecord = shape({ 'record': isRecord });
const hasNotes = shape({ 'notes': listOf(shape({ 'sessionId': isId, 'name': optional(isText) })) });
const hasKeys = shape({ 'keys': listOf(isText) });

function upgraded(message: FirstMessage): SavedMessage {
  return {
    key: message.key,
    parts: userParts(message.text, []),
    stage: message.delivery,
    attempt:
      message.delivery === 'failed'
        ? undefined
        : { afterSeq: message.afterSeq, floor: 0, inOrder: false, input: message.input, skip: message.earlier },
    errorCode: message.errorCode,
    errorMessage: message.errorMessage,
    picturesLost: (message.images ?? 0) > 0 || undefined,
  };
}

function decode(text: string, isValid: Check): Stored {
  const newest = isValid === hasSession ? 1 : VERSION;
  let value: JsonValue = null;
  try {
    value = parseStrict(text);
  } catch (thrown) {
    // Reported below, as any other damage.
  }
  const stored = value as Stored | null;
  if (typeof stored?.version === 'number' && stored.version > newest) {
    throw new TansrError('format_too_new', 'A newer SDK saved this chat. Update the app, or call newSession().');
  }
  if (stored === null || ![1, VERSION].includes(stored.version) || !isValid(value)) {
    throw storeDamaged('Call newSession() to start another.');
  }
  return stored;
}

/** A key that belongs to a user. */
export interface OwnKey {
  kind: string;
  id: string;
  /** Set if it holds a conversation's record. */
  chat?: ChatId;
}

export class StringStorage implements ChatStorage {
  readonly keepsRows: boolean = false;
  private readonly store: ChatStore;
  private readonly service: string;
  private readonly endUserId: string;
  private readonly queue: TaskQueue;
  /** What each record was last known to be, to spare the store a write that changes nothing. */
  private readonly known: Map<string, string | undefined> = new Map<string, string | undefined>();
  /** Moves that this run or an earlier one may have left half done. Finishing one later would undo newer saves. */
  private moving?: Set<ChatId>;

  /** All that use one store share `queue`. */
  constructor(store: ChatStore, queue: TaskQueue, service: string, endUserId: string) {
    this.store = store;
    this.queue = queue;
    this.service = service;
    this.endUserId = endUserId;
  }

  hold(): () => void {
    return (): void => {};
  }

  readCurrent(name: string): Promise<string | undefined> {
    return this.queue.run(async (): Promise<string | undefined> => {
      const current = await this.read(this.key('session', name), hasSession);
      const moved = await this.finishMove(`n:${name}`);
      return moved?.name === undefined ? current?.sessionId : sessionOf(moved.to);
    });
  }

  writeCurrent(name: string, sessionId: string | undefined): Promise<void> {
    return this.queue.run(() => this.point(name, sessionId));
  }

  readRecord(id: ChatId): Promise<ChatRecord | undefined> {
    return this.queue.run(async (): Promise<ChatRecord | undefined> => {
      if (sessionOf(id) === undefined) {
        return (await this.finishMove(id)) === undefined ? (await this.readUnstarted(id))?.record : undefined;
      }
      await this.finishMoves();
      const isValid: Check = (value: JsonValue | undefined) => hasRecord(value) || hasFirstOutbox(value);
      const stored = await this.read(this.keyOf(id), isValid);
      return stored?.outbox === undefined ? stored?.record : { messages: stored.outbox.messages.map(upgraded) };
    });
  }

  readRows(): Promise<SavedRow[]> {
    return Promise.resolve([]);
  }

  save(take: () => Batch | undefined): Promise<void> {
    return this.queue.run(async (): Promise<void> => {
      await this.finishMoves();
      const batch = take();
      if (batch !== undefined) {
        const record = batch.record;
        const isEmpty =
          record.messages.length === 0 && (record.draft ?? record.turnId ?? record.edits ?? record.ends) === undefined;
        await this.writeRecord(this.keyOf(batch.id), isEmpty ? undefined : { version: VERSION, record: record });
      }
    });
  }

  adopt(from: ChatId, to: ChatId, name: string | undefined, onDone: () => void): Promise<void> {
    return this.queue.run(async (): Promise<void> => {
      await this.finishMoves();
      const record = (await this.readUnstarted(from))?.record;
      if (record !== undefined) {
        await this.writeRecord(this.keyOf(from), { version: VERSION, record: record, move: { to: to, name: name } });
        // From here on it is in its new place, whichever write fails.
        this.moving?.add(from);
        await this.finishMove(from).finally(onDone);
        return;
      }
      if (name !== undefined) {
        await this.point(name, sessionOf(to));
      }
      onDone();
    });
  }

  savePictures(_id: ChatId, _pictures: ImagePart[]): Promise<void> {
    return Promise.resolve();
  }

  readPicture(): Promise<string | undefined> {
    return Promise.resolve(undefined);
  }

  readSummaries(): Promise<Map<string, ChatSummary>> {
    return Promise.resolve(new Map<string, ChatSummary>());
  }

  readNotes(): Promise<ChatNote[]> {
    return this.queue.run(async () => (await this.read(this.key('list', ''), hasNotes))?.notes ?? []);
  }

  writeNotes(notes: ChatNote[]): Promise<void> {
    const own = notes
      .filter((note: ChatNote) => (note.name ?? note.removed ?? note.unsent ?? note.running) !== undefined)
      .map(
        (note: ChatNote): ChatNote => ({
          sessionId: note.sessionId,
          name: note.name,
          removed: note.removed,
          unsent: note.unsent,
          running: note.running,
        }),
      );
    const stored: Stored = { version: VERSION, notes: own };
    return this.queue.run(() => this.writeRecord(this.key('list', ''), own.length === 0 ? undefined : stored));
  }

  remove(id: ChatId): Promise<void> {
    return this.queue.run(() => this.writeRecord(this.keyOf(id), undefined));
  }

  erase(): Promise<void> {
    return this.queue.run(async (): Promise<void> => {
      const found = (await this.ownKeys()).map((own: OwnKey) => this.key(own.kind, own.id));
      this.known.clear();
      for (const key of found.concat([this.key('index', '')])) {
        await this.write(key, undefined);
      }
      await this.guarded(() => removeLeftovers(this.store));
    });
  }

  /** Of a store that cannot list its keys, those in the index. */
  async ownKeys(): Promise<OwnKey[]> {
    const own: OwnKey[] = [];
    const scope = `",${JSON.stringify([this.service, this.endUserId]).slice(1, -1)},"`;
    const listed = (await this.readUnlessDamaged(this.key('index', ''), hasKeys))?.keys ?? [];
    for (const key of listed.concat(await this.guarded(() => keysOf(this.store)))) {
      if (key.startsWith('["') && key.includes(scope)) {
        const fields = JSON.parse(key) as string[];
        const letter = Object.keys(KINDS).find((each: string) => KINDS[each] === fields[0]);
        own.push({ kind: fields[0], id: fields[3], chat: letter === undefined ? undefined : `${letter}:${fields[3]}` });
      }
    }
    return own;
  }

  removeKey(key: OwnKey): Promise<void> {
    return this.queue.run(() => this.writeRecord(this.key(key.kind, key.id), undefined));
  }

  // As JSON, so that no id can pose as another scope's key.
  private key(kind: string, id: string): string {
    return JSON.stringify([kind, this.service, this.endUserId, id]);
  }

  private keyOf(id: ChatId): string {
    return this.key(KINDS[id[0]], id.slice(2));
  }

  private point(name: string, sessionId: string | undefined): Promise<void> {
    const text = sessionId === undefined ? undefined : JSON.stringify({ version: 1, sessionId: sessionId } as Stored);
    return this.write(this.key('session', name), text);
  }

  private readUnstarted(id: ChatId): Promise<Stored | undefined> {
    return this.readUnlessDamaged(this.keyOf(id), hasRecord);
  }

  /** A new session and an erase are the ways out of damage, so damage must not stand in their way. */
  private readUnlessDamaged(key: string, isValid: Check): Promise<Stored | undefined> {
    return this.read(key, isValid).catch((error: TansrError): undefined => {
      if (error.code === 'store_failed') {
        throw error;
      }
      return undefined;
    });
  }

  private async finishMoves(): Promise<void> {
    const ids = this.moving ?? (await this.ownKeys()).map((own: OwnKey) => own.chat ?? '');
    this.moving = new Set<ChatId>(Array.from(ids).filter((id: ChatId) => id.startsWith('n:')));
    for (const from of Array.from(this.moving)) {
      await this.finishMove(from);
    }
  }

  private async finishMove(from: ChatId): Promise<Move | undefined> {
    const stored = await this.readUnstarted(from);
    const move = stored?.move;
    if (move !== undefined) {
      await this.writeRecord(this.keyOf(move.to), { version: VERSION, record: stored?.record });
      if (move.name !== undefined) {
        await this.point(move.name, sessionOf(move.to));
      }
      await this.writeRecord(this.keyOf(from), undefined);
    }
    this.moving?.delete(from);
    return move;
  }

  /** A store that cannot list its keys gets an index of those that hold the user's words, for `erase`. */
  private async writeRecord(key: string, stored: Stored | undefined): Promise<void> {
    const text = stored === undefined ? undefined : JSON.stringify(stored);
    if (this.known.has(key) && this.known.get(key) === text) {
      return;
    }
    const wasThere = this.known.get(key) !== undefined;
    this.known.delete(key);
    if (text !== undefined && !wasThere) {
      await this.index(key, true);
    }
    await this.write(key, text);
    this.known.set(key, text);
    if (text === undefined) {
      await this.index(key, false);
    }
  }

  private async index(key: string, present: boolean): Promise<void> {
    if (listsKeys(this.store)) {
      return;
    }
    const keys = (await this.read(this.key('index', ''), hasKeys))?.keys ?? [];
    if (keys.includes(key) !== present) {
      const stored: Stored = {
        version: VERSION,
        keys: present ? keys.concat([key]) : keys.filter((each) => each !== key),
      };
      await this.write(this.key('index', ''), stored.keys?.length === 0 ? undefined : JSON.stringify(stored));
    }
  }

  private async read(key: string, isValid: Check): Promise<Stored | undefined> {
    const text = (await this.guarded(() => this.store.read(key))) ?? undefined;
    if (text === undefined) {
      this.known.set(key, undefined);
    } else if (this.known.get(key) !== text) {
      this.known.delete(key);
    }
    return text === undefined ? undefined : decode(text, isValid);
  }

  private write(key: string, text: string | undefined): Promise<void> {
    return this.guarded(() => this.store.write(key, text));
  }

  private async guarded<T>(operation: () => Promise<T>): Promise<T> {
    try {
      return await operation();
    } catch (thrown) {
      const error = toError(thrown as Error);
      throw error instanceof TansrError && error.code === 'store_damaged' ? error : storeFailed(error);
    }
  }
}
