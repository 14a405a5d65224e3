// The items of a list, from three sources: what the service lists, what the store has, and the chats that are open.
import { parseDateTime } from '../../base/DateTime';
import { randomId } from '../../platform/Random';
import { SessionMeta } from '../../session/client/MetaTypes';
import { ChatItem } from '../ChatTypes';
import { ChatNote, ChatSummary } from '../store/ChatStorage';
import { isUnstarted } from './unstarted';

// A turn has at least this many events; closing and resuming a session have fewer.
const TURN_EVENTS = 5;
// A time that is this much later than the service's last activity comes from a wrong date.
const DATE_AHEAD_MS = 3600000;

/** What is known of a chat only while the app runs. */
export interface Presence {
  busy: boolean;
  needsAnswer: boolean;
  active: boolean;
}

class Known {
  note: ChatNote;
  summary?: ChatSummary;
  presence: Presence = { busy: false, needsAnswer: false, active: false };
  item?: ChatItem;
  /** What the app knows it by. A later new chat is stored under the same number, and must not be taken for this one. */
  readonly publicId: string;

  constructor(sessionId: string) {
    this.publicId = isUnstarted(sessionId) ? `${sessionId}/${randomId()}` : sessionId;
    this.note = { sessionId: sessionId };
  }

  /** The same object until something in it has changed. */
  currentItem(): ChatItem {
    const note = this.note;
    const ownMs = this.summary?.atMs ?? 0;
    const item: ChatItem = {
      sessionId: this.publicId,
      title: note.name ?? (this.summary?.isOwnTitle === true ? undefined : note.title) ?? this.summary?.title ?? '',
      preview: this.summary?.preview ?? '',
      lastActivityAt: Math.max(note.atMs ?? 0, ownMs === note.wrongMs ? 0 : ownMs),
      busy: this.presence.busy,
      unread: note.unread === true,
      needsAnswer: this.presence.needsAnswer,
      unsent: note.unsent !== undefined,
      active: this.presence.active,
    };
    const old = this.item === undefined ? [] : (Object.values(this.item) as Object[]);
    this.item = Object.values(item).every((value: Object, at: number) => value === old[at]) ? this.item : item;
    return this.item as ChatItem;
  }
}

export class Items {
  private readonly known: Map<string, Known> = new Map<string, Known>();
  /** By the provisional ids that the app has been given: what each chat is known by now. */
  private readonly aliases: Map<string, string> = new Map<string, string>();

  /** For an id from the app. */
  resolve(id: string): string {
    return this.aliases.get(id) ?? id;
  }

  /** Newest first. */
  list(): ChatItem[] {
    const items: ChatItem[] = [];
    this.known.forEach((known: Known) => (known.note.removed === true ? 0 : items.push(known.currentItem())));
    return items.sort((a: ChatItem, b: ChatItem) => b.lastActivityAt - a.lastActivityAt);
  }

  /** Those of which the device has rows. */
  stored(): ChatItem[] {
    return this.list().filter((item: ChatItem) => this.known.get(this.resolve(item.sessionId))?.summary !== undefined);
  }

  notes(): ChatNote[] {
    return Array.from(this.known.values()).map((known: Known) => known.note);
  }

  has(sessionId: string): boolean {
    return this.known.has(sessionId) && this.known.get(sessionId)?.note.removed !== true;
  }

  /** It may be written to. */
  note(sessionId: string): ChatNote {
    return this.of(sessionId).note;
  }

  clear(): void {
    this.known.clear();
    this.aliases.clear();
  }

  takeStored(notes: ChatNote[], summaries: Map<string, ChatSummary>): void {
    notes.forEach((note: ChatNote) => (this.of(note.sessionId).note = note));
    summaries.forEach((summary: ChatSummary, sessionId: string) => {
      const known = this.of(sessionId);
      known.summary = known.summary ?? summary;
    });
  }

  /** Returns whether the note has changed. */
  takeOpen(sessionId: string, summary: ChatSummary, unsent: 'queued' | 'stuck' | undefined): boolean {
    const known = this.of(sessionId);
    const before = known.note.unsent;
    known.summary = summary;
    known.note.unsent = unsent;
    if (isUnstarted(sessionId)) {
      known.note.title = summary.title;
      known.note.atMs = summary.atMs;
    }
    return before !== unsent;
  }

  /** For a store that keeps no summaries. Returns whether the note has changed. */
  noteRunning(sessionId: string): boolean {
    const known = this.of(sessionId);
    const before = known.note.running;
    known.note.running = known.summary?.running === true || undefined;
    return before !== known.note.running;
  }

  /** A new chat has got its session. Returns whether it was listed before. */
  handOver(from: string, sessionId: string): boolean {
    const known = this.known.get(from);
    this.of(sessionId).note.name = known?.note.name;
    this.aliases.set(known?.publicId ?? sessionId, sessionId);
    return this.known.delete(from);
  }

  /** Returns whether it was listed. */
  forget(sessionId: string): boolean {
    this.aliases.delete(this.known.get(sessionId)?.publicId ?? '');
    return this.known.delete(sessionId);
  }

  withQueues(): string[] {
    return this.idsOf((known: Known) => known.note.unsent === 'queued' || isUnstarted(known.note.sessionId));
  }

  /** Those whose turn this device was following when it last looked. */
  withOpenTurns(): string[] {
    return this.idsOf((known: Known) => (known.summary ?? known.note).running === true);
  }

  takePresence(sessionId: string, presence: Presence): void {
    this.of(sessionId).presence = presence;
  }

  presenceOf(sessionId: string): Presence {
    return this.of(sessionId).presence;
  }

  /** `isFollowed`: the device is subscribed to it, and so knows better. */
  takeListed(meta: SessionMeta, isFollowed: boolean, isShown: boolean): void {
    const known = this.of(meta.sessionId);
    const note = known.note;
    const isRunning = meta.live && meta.status === 'running';
    const seen = Math.max(known.summary?.seen ?? -1, note.lastSeq ?? -1);
    const wasKnown = known.summary !== undefined || note.lastSeq !== undefined;
    const hasNews =
      wasKnown && (meta.lastSeq >= seen + TURN_EVENTS || (known.summary?.running === true && meta.lastSeq > seen));
    if (note.removed === true) {
      return;
    }
    if (!isFollowed) {
      known.presence = {
        busy: isRunning,
        needsAnswer: isRunning && known.presence.needsAnswer,
        active: meta.live && meta.status !== 'ended',
      };
      note.unread = note.unread === true || (hasNews && !isRunning && !isShown) || undefined;
    }
    // The service also counts the closing of an idle session as activity, which must not lift a chat to the top.
    const atMs = parseDateTime(meta.lastActivityAt);
    const ownMs = known.summary?.atMs ?? 0;
    const isAhead = ownMs > atMs + DATE_AHEAD_MS && note.unsent === undefined;
    note.wrongMs = isAhead ? ownMs : note.wrongMs;
    note.atMs = (hasNews || isAhead || (note.atMs ?? ownMs) === 0) && !Number.isNaN(atMs) ? atMs : note.atMs;
    note.title = meta.title === undefined || meta.title === '' ? note.title : meta.title;
    note.lastSeq = isRunning ? (note.lastSeq ?? -1) : meta.lastSeq;
  }

  /** Forgets the chats that the service no longer lists, unless the device has their words. */
  keepOnly(listed: Set<string>): void {
    this.known.forEach((known: Known, sessionId: string) => {
      const isOwn = known.summary !== undefined || known.note.removed === true || known.note.name !== undefined;
      if (!listed.has(sessionId) && !isOwn && known.note.unsent === undefined) {
        this.known.delete(sessionId);
      } else if (!listed.has(sessionId) && !known.presence.busy) {
        known.presence = { busy: false, needsAnswer: false, active: false };
      }
    });
  }

  markRemoved(sessionId: string): void {
    const known = new Known(sessionId);
    known.note.removed = true;
    this.known.set(sessionId, known);
  }

  private idsOf(test: (known: Known) => boolean): string[] {
    const found = Array.from(this.known.values()).filter((known: Known) => known.note.removed !== true && test(known));
    return found.map((known: Known) => known.note.sessionId);
  }

  private of(sessionId: string): Known {
    const known = this.known.get(sessionId) ?? new Known(sessionId);
    this.known.set(sessionId, known);
    if (known.publicId !== sessionId) {
      this.aliases.set(known.publicId, sessionId);
    }
    return known;
  }
}
