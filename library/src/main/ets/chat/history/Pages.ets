// The end of one history, read backwards page by page, as entries.
import { CancelToken } from '../../base/CancelToken';
import { TansrError } from '../../base/TansrError';
import { HistoryPage } from '../../session/client/MessageTypes';
import { HistoryPager, TOO_LARGE } from '../../session/history/HistoryPager';
import { partsOf } from '../../view/HistoryParts';
import { ViewPart } from '../../view/ViewTypes';
import { Entry } from '../transcript/Entry';
import { beginsIn } from '../transcript/parts';

export interface PageSource {
  pager: () => HistoryPager;
  newKey: () => string;
  showsThinking: () => boolean;
  /** Takes the pictures of a page out of memory, if there is somewhere to put them. */
  putAway: (entries: Entry[]) => Promise<void>;
}

export function historyChanged(): TansrError {
  return new TansrError('history_changed', 'The chat has changed meanwhile. Look at its newest messages first.');
}

export function entriesOf(page: HistoryPage, thinking: boolean, newKey: () => string): Entry[] {
  const entries: Entry[] = [];
  const slack = Math.max(0, page.nextOffset - page.offset - page.messages.length);
  partsOf(page.messages, thinking, true).forEach((parts: ViewPart[], at: number) => {
    const kind = page.messages[at]?.meta?.kind;
    if (parts.length > 0 || kind === TOO_LARGE) {
      const isSummary = kind === 'compaction_summary';
      const entry = new Entry(newKey(), isSummary ? 'assistant' : page.messages[at].role, parts);
      entry.kind = isSummary ? 'summary' : kind === TOO_LARGE ? 'placeholder' : undefined;
      entry.compactionId = isSummary ? page.messages[at].meta?.compactionId : undefined;
      entry.place = page.offset + at;
      entry.slack = slack;
      entries.push(entry);
    }
  });
  return entries;
}

export class Pages {
  entries: Entry[] = [];
  /** The lowest index that has been read. */
  offset: number;
  /** A page left messages out. */
  short: boolean = false;
  /** No page spans one of these indices. Where pages leave messages out, only that tells which lie below it. */
  readonly cuts: number[] = [];
  /** The oldest entry of the first page that had any, and that page's anchor. */
  private probe?: Entry;
  private probeSeq: number = -1;
  private lastSeq: number = -1;
  private readonly source: PageSource;
  private readonly belongs: (page: HistoryPage) => boolean;

  /** Reads below `end`. A page that does not belong to the same history fails with `history_changed`. */
  constructor(source: PageSource, end: number, belongs: (page: HistoryPage) => boolean) {
    this.source = source;
    this.offset = end;
    this.belongs = belongs;
  }

  async downTo(floor: number, cancel: CancelToken): Promise<void> {
    while (this.offset > Math.max(floor, 0)) {
      await this.oneMore(floor, cancel);
    }
  }

  /** Reads until there are `count` entries, or none is left; with `Infinity`, whatever one page has. */
  async atLeast(count: number, cancel: CancelToken): Promise<void> {
    while (this.offset > 0 && this.entries.length < (count === Infinity ? 1 : count)) {
      await this.oneMore(this.short ? 0 : this.offset - count + this.entries.length, cancel);
    }
  }

  async oneMore(floor: number, cancel: CancelToken): Promise<void> {
    const source = this.source;
    const cuts = this.cuts.filter((cut: number) => cut < this.offset);
    const page = await source.pager().before(this.offset, Math.max(floor, 0, ...cuts), cancel);
    if (!this.belongs(page)) {
      throw historyChanged();
    }
    const entries = entriesOf(page, source.showsThinking(), source.newKey);
    await source.putAway(entries);
    cancel.throwIfCancelled();
    this.short = this.short || page.messages.length < page.nextOffset - page.offset;
    this.entries = entries.concat(this.entries);
    this.offset = page.offset;
    this.lastSeq = page.lastSeq;
    this.probeSeq = this.probe === undefined ? page.lastSeq : this.probeSeq;
    this.probe = this.probe ?? entries[0];
  }

  /**
   * Some services move the anchor with every event, and a compaction can leave the length as it was. So where the
   * anchors differ, this fails with `history_changed` unless what was read first is still there.
   */
  async verify(cancel: CancelToken): Promise<void> {
    const probe = this.probe;
    if (probe !== undefined && this.lastSeq !== this.probeSeq) {
      const again = new Pages(this.source, probe.place + probe.slack + 1, this.belongs);
      await again.downTo(probe.place, cancel);
      if (!again.entries.some((entry: Entry) => entry.print === probe.print || beginsIn(probe.parts, entry.parts))) {
        throw historyChanged();
      }
    }
  }
}
