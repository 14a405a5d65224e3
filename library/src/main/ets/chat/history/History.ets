// The transcript's way back in time: stored rows first, then the service's history, and the pictures of both.
import { CancelToken } from '../../base/CancelToken';
import { Retry } from '../../base/Retry';
import { TansrError } from '../../base/TansrError';
import { TaskQueue } from '../../base/TaskQueue';
import { HistoryPage } from '../../session/client/MessageTypes';
import { HistoryPager } from '../../session/history/HistoryPager';
import { Settings } from '../../session/SessionOptions';
import { ImagePart, ViewPart } from '../../view/ViewTypes';
import { withFreshTicket } from '../link/failures';
import { claimsOf } from '../outbox/claimsOf';
import { Outbox } from '../outbox/Outbox';
import { ChatId, ChatStorage } from '../store/ChatStorage';
import { Entry, pictureId, picturesOf, SavedRow, withoutPictureData } from '../transcript/Entry';
import { hasPlace, isUser } from '../transcript/kinds';
import { Transcript } from '../transcript/Transcript';
import { UNNAMED } from '../Turn';
import { CatchUp, CatchUpParts } from './CatchUp';
import { entriesOf, historyChanged, Pages, PageSource } from './Pages';
import { Position } from './Position';

/** As many as can be read, decrypted and parsed between two frames of the screen. */
export const STORED_AT_ONCE = 200;
const ALL = Number.MAX_SAFE_INTEGER;

export interface HistoryHost {
  id: () => ChatId;
  pager: () => HistoryPager;
  settings: () => Settings;
  /** `Infinity` where a reader wants every row, and every picture in memory. */
  pageSize: () => number;
  showsThinking: () => boolean;
  /** Resolves once the store has been given what the transcript has let go of. */
  flush: () => Promise<void>;
  unwritten: () => Map<string, Entry | null>;
  markEnds: (entries: Entry[]) => void;
  /** The stream is connected, so a rewrite would be heard of. */
  isLive: () => boolean;
  isAlone: () => boolean;
}

function isHistoryChanged(error: Error): boolean {
  return error instanceof TansrError && error.code === 'history_changed';
}

export class History {
  readonly position: Position = new Position();
  /** The store has rows above the transcript's first. */
  hasStored: boolean = false;
  private readonly transcript: Transcript;
  private readonly outbox: Outbox;
  private readonly storage: ChatStorage;
  private readonly host: HistoryHost;
  private readonly source: PageSource;
  private readonly parts: CatchUpParts;
  /** Reads of the service take turns, since each starts from where the last one ended. */
  private readonly reads: TaskQueue = new TaskQueue();
  private readonly storedReads: TaskQueue = new TaskQueue();

  constructor(transcript: Transcript, outbox: Outbox, storage: ChatStorage, host: HistoryHost) {
    this.transcript = transcript;
    this.outbox = outbox;
    this.storage = storage;
    this.host = host;
    this.source = {
      pager: host.pager,
      newKey: (): string => transcript.newKey(),
      showsThinking: host.showsThinking,
      putAway: (entries: Entry[]): Promise<void> => {
        host.markEnds(entries);
        return this.putAway(entries);
      },
    };
    this.parts = {
      transcript,
      position: this.position,
      source: this.source,
      pageSize: host.pageSize,
      claims: () => claimsOf(outbox.messages),
      isAlone: host.isAlone,
      storedBefore: async (order: number): Promise<Entry[]> => {
        await (this.hasStored ? host.flush() : undefined);
        return this.hasStored ? this.readStored(order, STORED_AT_ONCE) : [];
      },
    };
  }

  get hasOlder(): boolean {
    return this.hasStored || (this.position.mark?.first ?? 0) > 0;
  }

  private get keepsPicturesOut(): boolean {
    return this.storage.keepsRows && this.host.pageSize() !== Infinity;
  }

  /** The newest stored rows, back to one that has its place in the history, and to one of the open turn. */
  async readNewestStored(turnId: string | undefined): Promise<Entry[]> {
    const count = Math.min(this.host.pageSize(), STORED_AT_ONCE);
    let entries: Entry[] = [];
    let more = this.storage.keepsRows;
    // Its end will go on its last row.
    const lacksTurn = (): boolean =>
      (turnId ?? UNNAMED) !== UNNAMED &&
      entries.length < STORED_AT_ONCE &&
      !entries.some((entry: Entry) => entry.turnId === turnId);
    while (more && (entries.length < count || !entries.some(hasPlace) || lacksTurn())) {
      const older = await this.readStored(entries[0]?.order ?? ALL, count + 1);
      more = older.length > count;
      entries = older.slice(more ? 1 : 0).concat(entries);
    }
    this.hasStored = more;
    return entries;
  }

  /** Adds up to `count` stored rows above the first. */
  showStored(count: number): Promise<void> {
    return this.storedReads.run(async (): Promise<void> => {
      const firstOrder = this.transcript.firstOrder;
      const pages: Entry[][] = [];
      let more = this.hasStored;
      await (more ? this.host.flush() : undefined);
      for (let left = count; more && left > 0; left -= STORED_AT_ONCE) {
        const wanted = Math.min(left, STORED_AT_ONCE);
        const page = await this.readStored(pages[pages.length - 1]?.[0].order ?? firstOrder, wanted + 1);
        more = page.length > wanted;
        pages.push(page.slice(more ? 1 : 0));
      }
      if (pages.length > 0 && firstOrder === this.transcript.firstOrder) {
        this.hasStored = more;
        this.transcript.prepend(([] as Entry[]).concat(...pages.reverse()));
      }
    });
  }

  /** Adds stored rows until one of this key is among them. */
  async reveal(key: string): Promise<boolean> {
    let unsearched = this.transcript.entries.length;
    while (!this.transcript.entries.slice(0, unsearched).some((entry: Entry) => entry.key === key)) {
      const before = this.transcript.entries.length;
      if (!this.hasStored) {
        return false;
      }
      await this.showStored(Math.max(before, STORED_AT_ONCE));
      unsearched = this.transcript.entries.length - before;
    }
    return true;
  }

  /** Adds a page from the service above the first row. Fails with `history_changed` until the chat has caught up. */
  showUnread(cancel: CancelToken): Promise<void> {
    return this.reads.run(async (): Promise<void> => {
      const position = this.position;
      const mark = position.mark;
      if (mark === undefined || mark.first === 0 || this.hasStored) {
        return;
      }
      // In mid-turn a service's anchor may be an event that is still on its way.
      const belongs = (page: HistoryPage): boolean =>
        position.isContinuedBy(page.total, this.host.isLive() ? Math.min(page.lastSeq, position.seen) : page.lastSeq);
      const pages = new Pages(this.source, mark.first, belongs);
      await withFreshTicket(() => pages.atLeast(this.host.pageSize(), cancel));
      if (position.mark !== mark) {
        throw historyChanged();
      }
      position.renewMark(pages.offset);
      this.transcript.prepend(pages.entries);
    });
  }

  /** Reads what is new, starting again for as long as the history moves meanwhile. Apply the result at once. */
  catchUp(cancel: CancelToken): Promise<CatchUp> {
    const policy = this.host.settings().retryPolicy();
    policy.isWorthRetrying = isHistoryChanged;
    const read = async (sameAnchor: boolean): Promise<CatchUp> => {
      const catchUp = new CatchUp(this.parts, await this.host.pager().head(cancel), sameAnchor);
      await catchUp.read(cancel);
      return catchUp;
    };
    // A compaction can leave the length as it was. An anchor that has moved twice is one that moves with every event.
    const attempt = (): Promise<CatchUp> =>
      read(true).catch((error: Error) => (isHistoryChanged(error) ? read(false) : Promise.reject<CatchUp>(error)));
    return this.reads.run(() => new Retry(policy).run(cancel, attempt, (catchUp: CatchUp) => !catchUp.isCurrent));
  }

  /** Takes pictures out of memory once the store has them, unless a reader wants them there. */
  release(entries: Entry[]): void {
    void this.putAway(entries, (entry: Entry) => this.transcript.touch(entry));
  }

  /** From the store, or else from the history. */
  async loadPicture(part: ImagePart, cancel: CancelToken): Promise<ImagePart> {
    if (part.data !== '') {
      return part;
    }
    const id = part.id ?? '';
    const data = await this.storage.readPicture(this.host.id(), id);
    if (data !== undefined) {
      return { type: 'image', mime: part.mime, data: data };
    }
    const inEntry = (entry: Entry): ImagePart | undefined =>
      picturesOf(entry.parts).find((each) => pictureId(each) === id);
    const holder = this.transcript.entries.find((entry: Entry) => entry.place >= 0 && inEntry(entry) !== undefined);
    let end = holder === undefined ? 0 : holder.place + holder.slack + 1;
    while (holder !== undefined && end > holder.place) {
      const page = await withFreshTicket(() => this.host.pager().before(end, holder.place, cancel));
      const found = entriesOf(page, false, () => '')
        .map(inEntry)
        .find((each) => each !== undefined);
      if (found !== undefined) {
        await this.storage.savePictures(this.host.id(), [found]).catch((): void => {});
        return found;
      }
      end = page.offset;
    }
    throw new TansrError('image_unavailable', 'Neither the device nor the service has this picture any more.');
  }

  private async readStored(belowOrder: number, count: number): Promise<Entry[]> {
    // A store that could not be written is out of date in these rows.
    const unwritten = this.host.unwritten();
    const rows = await this.storage.readRows(this.host.id(), belowOrder, count + unwritten.size);
    const all = rows.filter((row: SavedRow) => !unwritten.has(row.key)).map((row: SavedRow) => Entry.restore(row));
    unwritten.forEach((entry: Entry | null) => (entry !== null && entry.order < belowOrder ? all.push(entry) : 0));
    const entries = all.sort((a: Entry, b: Entry) => a.order - b.order).slice(-count);
    const thinks = this.host.showsThinking();
    for (const entry of entries) {
      entry.parts = thinks ? entry.parts : entry.parts.filter((part: ViewPart) => part.type !== 'thinking');
      for (let at = 0; at < entry.parts.length && isUser(entry) && !this.keepsPicturesOut; at++) {
        const part = entry.parts[at];
        const data = part.type === 'image' ? await this.storage.readPicture(this.host.id(), part.id ?? '') : undefined;
        if (part.type === 'image' && data !== undefined) {
          entry.parts[at] = { type: 'image', mime: part.mime, data: data } as ImagePart;
        }
      }
    }
    this.outbox.mark(entries);
    return entries;
  }

  private async putAway(entries: Entry[], onAway?: (entry: Entry) => void): Promise<void> {
    const putOne = (entry: Entry): Promise<void> => {
      const stored = (): void => {
        entry.parts = withoutPictureData(entry.parts);
        onAway?.(entry);
      };
      // If the store fails they stay in memory, and are written with their row.
      const pictures = picturesOf(entry.parts).filter((part: ImagePart) => part.data !== '');
      return this.storage.savePictures(this.host.id(), pictures).then(stored, (): void => {});
    };
    const hasData = (entry: Entry): boolean => picturesOf(entry.parts).some((part: ImagePart) => part.data !== '');
    await Promise.all(this.keepsPicturesOut ? entries.filter(hasData).map(putOne) : []);
  }
}
