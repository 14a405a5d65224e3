// Reads as little of the history as brings the transcript up to date.
//
//   Nothing is known          the newest page
//   Only added to, for sure   what follows the mark, less the rows that the device saw being made
//   Otherwise                 that and the last rows that the device has, to see that they still stand there;
//                             if they do not, back to where the two agree after a restore, or else everything
import { CancelToken } from '../../base/CancelToken';
import { HistoryPage } from '../../session/client/MessageTypes';
import { ViewPart } from '../../view/ViewTypes';
import { Claim } from '../matching/Claim';
import { allStand, Evidence, isPhrase, isTelling, samePlace } from '../matching/Pairs';
import { reconcile, Reconciled } from '../matching/reconcile';
import { Removal } from '../matching/Removal';
import { Entry, GONE, PENDING, picturesOf } from '../transcript/Entry';
import { hasPlace, isAnswer, isPlaced, isPrompt, isSummary } from '../transcript/kinds';
import { beginsIn, isPartOf } from '../transcript/parts';
import { Transcript } from '../transcript/Transcript';
import { OVERLAP_ROWS, overlapStart } from './overlap';
import { Pages, PageSource } from './Pages';
import { HistoryMark, Position } from './Position';

export interface CatchUpParts {
  transcript: Transcript;
  position: Position;
  source: PageSource;
  /** How many rows an opening shows at least; `Infinity` if it goes on to show them all. */
  pageSize: () => number;
  claims: () => Map<string, Claim>;
  /** No other device is known to have written since the mark. */
  isAlone: () => boolean;
  /** Stored entries just before this order, oldest first; none at the start of the chat. */
  storedBefore: (order: number) => Promise<Entry[]>;
}

function copyAt(entry: Entry, place: number, key: string): Entry {
  const copy = new Entry(key, entry.role, entry.parts);
  copy.place = place;
  copy.exact = true;
  return copy;
}

/** One reading of the history. Make it, await `read`, and then `apply` it if it is still current. */
export class CatchUp {
  readonly head: HistoryPage;
  /** The newest anchor of its pages. Some services move it with every event. */
  newestSeq: number = -1;
  /** It has taken the history for the last one with more at its end, and compared nothing. */
  isExtended: boolean = false;
  /** What the compactions since the mark removed, where the service's buffer had to be asked for them. */
  removals: Removal[] = [];
  /** The turn that the history is known to end with. */
  lastTurn?: string;
  private readonly parts: CatchUpParts;
  private readonly transcript: Transcript;
  private readonly position: Position;
  private readonly mark?: HistoryMark;
  private readonly firstOrder: number;
  private readonly pages: Pages;
  /** Stored entries above those that are shown. */
  private older: Entry[] = [];
  /** The pages begin after this entry, which has its place; without it, at the start. */
  private after?: Entry;

  /** With `sameAnchor`, a page whose anchor is not the head's fails the reading. */
  constructor(parts: CatchUpParts, head: HistoryPage, sameAnchor: boolean) {
    this.parts = parts;
    this.transcript = parts.transcript;
    this.position = parts.position;
    this.head = head;
    this.mark = parts.position.mark;
    this.firstOrder = parts.transcript.firstOrder;
    this.pages = new Pages(parts.source, head.total, (page: HistoryPage): boolean => {
      this.newestSeq = Math.max(this.newestSeq, page.lastSeq);
      return page.total === head.total && !(sameAnchor && page.lastSeq !== head.lastSeq);
    });
    parts.claims().forEach((claim: Claim) => this.pages.cuts.push(claim.floor));
  }

  /** False once the transcript has taken another history, or the stream has reported a restore. */
  get isCurrent(): boolean {
    return this.mark === this.position.mark && this.firstOrder === this.transcript.firstOrder;
  }

  /** Its pages left out all their messages, which may be a summary of anything. */
  get isBlank(): boolean {
    return this.pages.short && this.pages.entries.length === 0;
  }

  /** It is more than the last history with new turns at its end, or may hide a new summary. */
  get mayBeRewritten(): boolean {
    const mark = this.mark;
    if (this.isExtended || this.after !== undefined) {
      return false;
    }
    if (mark === undefined) {
      // What is not among the newest pages may be further up.
      return this.showsFold && this.pages.offset === 0;
    }
    const hasGrownUnmoved = this.head.lastSeq === mark.lastSeq && this.head.total > mark.total + 1;
    const placed = this.all().filter(isPlaced);
    const said = this.pages.entries.filter((entry) => isPlaced(entry) && entry.place + entry.slack >= mark.first);
    return hasGrownUnmoved || this.head.total < mark.total || this.showsFold || !allStand(placed, said);
  }

  get showsFold(): boolean {
    return this.pages.short || this.hasNewSummary();
  }

  async read(cancel: CancelToken): Promise<void> {
    await this.readPages(cancel);
    await this.pages.verify(cancel);
  }

  /** `ahead`: the turns that the history cannot hold yet. `unfinished`: it may hold the start of a running one. */
  apply(ahead: string[], unfinished: boolean, restarted: boolean): Reconciled {
    const transcript = this.transcript;
    const position = this.position;
    const shown = new Set<Entry>(this.older.length > 0 ? transcript.entries : []);
    if (this.older.length > 0) {
      transcript.prepend(this.older);
    }
    const claims = this.parts.claims();
    this.lowerLatecomers(claims);
    const start = this.after === undefined ? 0 : transcript.entries.lastIndexOf(this.after) + 1;
    const showsFold = this.showsFold;
    const isFound = this.removals.length > 0;
    const removals = isFound ? this.removals : position.removalsIn(this.head.lastSeq);
    const evidence: Evidence = {
      unfinished,
      wasUnfinished: this.mark?.unfinished === true,
      restarted,
      extended: this.isExtended,
      hasUnread: (this.mark?.first ?? Infinity) > 0,
      total: this.head.total,
      totalBefore: this.mark?.total ?? 0,
      restored: position.isRestored,
      cut: position.cut,
      compacted: (isFound || position.isCompactedBy(this.head.lastSeq)) && (showsFold || !(unfinished || restarted)),
      removals: unfinished || restarted || !showsFold ? [] : removals,
      mayBeShown: !isFound && this.head.total === (this.mark?.total ?? 0),
      short: this.pages.short,
      ahead,
      lastTurn: this.lastTurn,
      from: this.pages.offset,
    };
    const streamed = new Map<Entry, ViewPart[]>();
    (unfinished ? transcript.unplaced() : []).forEach((entry: Entry) => streamed.set(entry, entry.parts));
    const result = reconcile(transcript.entries.slice(start), this.pages.entries, claims, evidence);
    transcript.replaceFrom(start, result.entries, result.changed);
    const last = transcript.last(hasPlace);
    if (unfinished && last?.role === 'assistant' && last.kind === undefined && last.ended === undefined) {
      const before = streamed.get(last) ?? last.parts;
      last.parts = before.length >= last.parts.length && isPartOf(last.parts, before) ? before : last.parts;
      last.place = PENDING;
      transcript.touch(last);
    }
    if (this.older.length > 0) {
      const firstShown = transcript.entries.findIndex((entry: Entry) => shown.has(entry));
      const lastPlaced = transcript.lastIndex(hasPlace);
      const lastPage = transcript.entries.length - this.parts.pageSize();
      transcript.forgetOldest(Math.min(firstShown < 0 ? Infinity : firstShown, lastPlaced, lastPage));
    }
    const first = Math.min(this.mark?.first ?? Infinity, this.pages.offset);
    position.moveTo(
      { total: this.head.total, lastSeq: this.head.lastSeq, first, unfinished: unfinished || undefined },
      result.mayBeFolded || restarted,
    );
    return result;
  }

  /** True if what it has read has the start of an answer that the stream showed. */
  holds(answer: Entry): boolean {
    return answer.place >= 0 || this.pages.entries.some((message: Entry) => beginsIn(answer.parts, message.parts));
  }

  /** The users' messages that it has read from this index on; `undefined` if a compaction may hide some. */
  promptsFrom(floor: number): Entry[] | undefined {
    const prompts = this.pages.entries.filter((entry: Entry) => isPrompt(entry) && entry.place + entry.slack >= floor);
    return this.head.total < floor ? undefined : prompts;
  }

  /** A message that earlier histories have passed over may be in this one. It then goes among the rows to compare. */
  private lowerLatecomers(claims: Map<string, Claim>): void {
    const transcript = this.transcript;
    const after = this.after;
    const isBelow = (entry: Entry): boolean => entry.order > (after?.order ?? -Infinity);
    claims.forEach((claim: Claim, key: string) => {
      const entry = transcript.find(key);
      if (entry === undefined || entry.place >= 0) {
        return;
      }
      const isSame = (other: Entry): boolean => other.print === claim.print && other.delivery !== 'failed';
      const rivals = transcript.entries
        .slice(transcript.lastIndex((other: Entry) => !isBelow(other)) + 1)
        .filter(
          (other: Entry) =>
            other !== entry && other.place !== GONE && isSame(other) && (other.place >= 0 || claims.has(other.key)),
        );
      if (this.pages.entries.filter(isSame).length > rivals.length) {
        entry.place = PENDING;
        transcript.lower(key, isBelow);
      }
    });
  }

  private async readPages(cancel: CancelToken): Promise<void> {
    const position = this.position;
    if (this.mark === undefined) {
      await this.readNewest(cancel);
      return;
    }
    const isContinued = this.mark.unfinished !== true && position.isContinuedBy(this.head.total, this.head.lastSeq);
    this.isExtended = isContinued && (await this.readAdded(this.mark.total, cancel));
    if (this.isExtended) {
      return;
    }
    this.after = undefined;
    if (position.isCompactedBy(this.head.lastSeq) || !(await this.readToAgreement(this.mark.total, cancel))) {
      await this.pages.downTo(0, cancel);
      await this.loadOlderWhile(() => !this.hasLoadedWhatIsFolded(), cancel);
    }
  }

  private async readNewest(cancel: CancelToken): Promise<void> {
    await this.pages.atLeast(this.parts.pageSize(), cancel);
    for (const claim of Array.from(this.parts.claims().values())) {
      await this.pages.downTo(claim.floor > this.head.total ? 0 : claim.floor, cancel);
      // A compaction may have moved it.
      const isThere = this.pages.entries.some((entry: Entry) => entry.print === claim.print);
      await this.pages.downTo(claim.certain && !isThere && claim.floor !== this.head.total ? 0 : Infinity, cancel);
    }
  }

  /** False if what was added is not what the stream showed, so that a rewrite may have gone unheard. */
  private async readAdded(from: number, cancel: CancelToken): Promise<boolean> {
    const transcript = this.transcript;
    const pending = transcript
      .unplaced()
      .filter((entry: Entry) => entry.place === PENDING && entry.delivery !== 'failed');
    // Where two turns' rows are mixed, the history has another order.
    const isMixed = (entry: Entry, at: number): boolean => isAnswer(entry) && entry.turnId !== pending[at - 1]?.turnId;
    const inexact = pending.findIndex((entry, at) => !entry.exact || entry.isUnsent || isMixed(entry, at));
    const exact = pending.slice(0, !this.parts.isAlone() ? 0 : inexact < 0 ? undefined : inexact);
    // Unless the length agrees, another device may have had a word in between. Only pictures are worth that risk.
    const opensWithPictures = exact.length > 0 && from < this.head.total && picturesOf(exact[0].parts).length > 0;
    const known =
      (inexact < 0 || pending[inexact].turnId !== exact[exact.length - 1]?.turnId) &&
      from + exact.length === this.head.total
        ? exact
        : exact.slice(0, opensWithPictures ? 1 : 0);
    const pages = this.pages;
    this.after = transcript.last(isPlaced);
    await pages.downTo(from + known.length, cancel);
    // It stands later than was thought, so something else came before it.
    const isMisplaced = known.length > 0 && pages.entries.some((entry: Entry) => entry.print === known[0].print);
    await pages.downTo(isMisplaced ? from : pages.offset, cancel);
    const unread = known.slice(0, Math.max(pages.offset - from, 0));
    const answer = pending.find((entry: Entry) => entry.role === 'assistant');
    // Without a rewrite, a new turn begins with a user's message, and no page widens below the mark.
    const mayGoOn = answer !== undefined && pending[0] === answer && !isAnswer(this.after);
    const lacksPrompt = unread.length === 0 && isAnswer(pages.entries[0]) && !mayGoOn;
    const differs =
      answer === undefined ? pages.entries.some(isAnswer) : !unread.includes(answer) && !this.holds(answer);
    const isOdd = lacksPrompt || differs;
    if (pages.entries.length > 0 && (isOdd || pages.offset < from)) {
      await pages.downTo(from, cancel);
      return false;
    }
    pages.entries = unread.map((entry, at) => copyAt(entry, from + at, transcript.newKey())).concat(pages.entries);
    return true;
  }

  /** False if no row is found to stand where it did. */
  private async readToAgreement(oldTotal: number, cancel: CancelToken): Promise<boolean> {
    const pages = this.pages;
    const restored = this.position.isRestored;
    // A restore can undo a compaction and leave the last rows where they were.
    const wasFolded = this.transcript.entries.some((entry: Entry) => isSummary(entry) || entry.place === GONE);
    if (restored ? wasFolded : this.head.total < oldTotal) {
      return false;
    }
    await pages.downTo(Math.min(overlapStart(this.transcript.entries, oldTotal), this.head.total - 1), cancel);
    while (pages.offset > 0) {
      await this.loadOlderWhile(() => !this.all().some((entry: Entry) => this.isAbovePages(entry)), cancel);
      if (this.findAgreement(restored)) {
        return true;
      }
      if (pages.entries.length > (restored ? OVERLAP_ROWS : 0)) {
        return false;
      }
      await pages.oneMore(0, cancel);
    }
    return false;
  }

  /** A compaction touches only rows since the one before it, and any that are pinned. Other rewrites may touch all. */
  private hasLoadedWhatIsFolded(): boolean {
    const fresh = this.pages.entries;
    if (this.position.isRestored || !fresh.some(isSummary)) {
      return false;
    }
    const oldest = fresh.find(isPlaced);
    const placed = this.all().filter(hasPlace);
    // The two that began the last history are its summary and, if any was pinned, the oldest of those.
    const hasStart = [0, 1].every(
      (index) => index >= (this.mark?.total ?? 0) || placed.some((entry) => entry.place === index),
    );
    // Their words do not tell pinned messages apart.
    const firstSpared = this.position.removals?.[0]?.spared?.[0];
    return (
      (firstSpared === undefined || placed.some((entry: Entry) => isPlaced(entry) && entry.place <= firstSpared)) &&
      placed.some(isSummary) &&
      (hasStart || (oldest !== undefined && !isPhrase(oldest))) &&
      (oldest === undefined ||
        placed.some(
          (entry: Entry) => entry.print === oldest.print && (oldest !== fresh[0] || samePlace(entry, oldest)),
        ))
    );
  }

  private isAbovePages(entry: Entry): boolean {
    return isPlaced(entry) && entry.place + entry.slack < this.pages.offset;
  }

  /** Looks for the entry at which the pages begin. Unless there was a restore, all that follow it must agree too. */
  private findAgreement(restored: boolean): boolean {
    const all = this.all();
    let above = all.length - 1;
    while (above >= 0 && !this.isAbovePages(all[above])) {
      above--;
    }
    // What no row stands for was left out, and may have been a summary that the restore has undone.
    if (this.hasNewSummary() || (restored && above < 0 && this.mark?.first === 0)) {
      return false;
    }
    const own = all.slice(above + 1).filter(isPlaced);
    const fresh = this.pages.entries.filter(isPlaced);
    const agrees = (entry: Entry, nth: number): boolean =>
      nth < fresh.length && entry.print === fresh[nth].print && samePlace(entry, fresh[nth]);
    // A few words, or a pinned message, can stand at the same index by chance, so the row after them has to agree too.
    const endFor = (at: number): number =>
      !restored
        ? Math.max(own.length, at + (isPhrase(own[at]) ? 2 : 1))
        : at + (isAnswer(own[at]) && isTelling(own[at]) ? 1 : 2);
    const start = own.findIndex((_entry, at) => endFor(at) <= own.length && own.slice(at, endFor(at)).every(agrees));
    this.after = start < 0 ? undefined : (own[start - 1] ?? all[above]);
    return start >= 0;
  }

  private hasNewSummary(): boolean {
    const isKnown = (summary: Entry): boolean =>
      this.all().some((entry: Entry) => isSummary(entry) && entry.print === summary.print);
    return this.pages.entries.some((entry: Entry) => isSummary(entry) && !isKnown(entry));
  }

  private all(): Entry[] {
    return this.older.length === 0 ? this.transcript.entries : this.older.concat(this.transcript.entries);
  }

  private async loadOlderWhile(wanted: () => boolean, cancel: CancelToken): Promise<void> {
    while (wanted()) {
      const entries = await this.parts.storedBefore(this.older[0]?.order ?? this.firstOrder);
      cancel.throwIfCancelled();
      if (entries.length === 0) {
        return;
      }
      this.older = entries.concat(this.older);
    }
  }
}
