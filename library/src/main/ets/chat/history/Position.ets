// How far the device's copy of a history goes, and what the stream has said about it since.
import { HistoryPage } from '../../session/client/MessageTypes';
import { Cut, Removal } from '../matching/Removal';

/** The history that the transcript was last reconciled with. */
export interface HistoryMark {
  total: number;
  lastSeq: number;
  /** The lowest index that the device has read. */
  first: number;
  /** It was read in mid-turn from a service that shows a running turn, so its last message may have grown. */
  unfinished?: boolean;
}

export interface SavedPosition {
  mark?: HistoryMark;
  seen: number;
  seenBefore?: number;
  unbroken: boolean;
  compactedAt?: number;
  compactedLast?: number;
  removals?: Removal[];
  restoredAt?: number;
}

export class Position implements SavedPosition {
  /** Replaced whenever a read that is under way has become out of date. */
  mark?: HistoryMark;
  /** The newest event that the stream has brought. */
  seen: number = -1;
  /** The furthest that it had come before it started again from a history. */
  seenBefore?: number;
  /** Every event from the mark's to that one has been seen. */
  unbroken: boolean = false;
  /** Events that rewrote the history, until one is read that has them. A compaction shows only after its turn. */
  compactedAt?: number;
  compactedLast?: number;
  restoredAt?: number;
  /** What that restore has left of the mark's history, if that is known. */
  cut?: Cut;
  /** What those compactions removed, for as long as its indices are known to be the mark's. */
  removals?: Removal[];

  restore(saved: SavedPosition): void {
    this.mark = saved.mark;
    this.seen = saved.seen;
    this.seenBefore = saved.seenBefore;
    this.unbroken = saved.unbroken;
    this.compactedAt = saved.compactedAt;
    this.compactedLast = saved.compactedLast;
    this.removals = saved.removals;
    this.restoredAt = saved.restoredAt;
  }

  /** A copy, since a store writes it later, beside rows that were taken now. */
  saved(): SavedPosition {
    return {
      mark: this.mark,
      seen: this.seen,
      seenBefore: this.seenBefore,
      unbroken: this.unbroken,
      compactedAt: this.compactedAt,
      compactedLast: this.compactedLast,
      removals: this.removals,
      restoredAt: this.restoredAt,
    };
  }

  /** The length of the marked history. */
  get total(): number {
    return this.mark?.total ?? 0;
  }

  /** A restore is in the history at once, whatever its anchor says. */
  get isRestored(): boolean {
    return this.restoredAt !== undefined;
  }

  get furthest(): number {
    return Math.max(this.seenBefore ?? -1, this.seen);
  }

  /** What the compactions from the mark to `seen` removed; `undefined` if that is not known. */
  get heardRemovals(): Removal[] | undefined {
    const isKnown = this.unbroken && !this.isRestored && this.mark?.unfinished !== true;
    return !isKnown ? undefined : this.compactedAt === undefined ? [] : this.removals;
  }

  /** An old store gives the anchor 0 for a session that is no longer active, whatever it holds. */
  isForgotten(head: HistoryPage): boolean {
    const mark = this.mark;
    return head.lastSeq === 0 && mark !== undefined && (mark.lastSeq > 0 || head.total > mark.total + 1);
  }

  /** The stream has brought this anchor. */
  hasHeard(head: HistoryPage): boolean {
    return head.lastSeq <= this.seen && !this.isForgotten(head);
  }

  /** It is shorter than the marked one, and the stream has not said why. */
  hasShrunkTo(head: HistoryPage): boolean {
    return head.total < this.total && !this.isRestored && this.compactedAt === undefined;
  }

  /** The compactions since the mark, if a history with this anchor is certain to show just those. */
  removalsIn(lastSeq: number): Removal[] {
    const isExact = this.unbroken && lastSeq <= this.seen && (this.compactedLast ?? -1) <= lastSeq;
    return isExact ? (this.removals ?? []) : [];
  }

  isCompactedBy(lastSeq: number): boolean {
    return (this.compactedAt ?? Infinity) <= lastSeq;
  }

  /** Within a turn it shows with that turn's commit. Between turns it shows at once, whatever the anchor says. */
  noteCompaction(seq: number, isInTurn: boolean, removal: Removal | undefined): void {
    // A replay brings it again.
    if (this.compactedAt !== undefined && seq <= (this.compactedLast ?? -1)) {
      return;
    }
    this.removals = removal === undefined ? undefined : this.heardRemovals?.concat([removal]);
    this.compactedAt = isInTurn ? (this.compactedAt ?? seq) : -1;
    this.compactedLast = isInTurn ? seq : undefined;
    if (!isInTurn) {
      this.renewMark();
    }
  }

  noteRestore(seq: number, cut?: Cut): void {
    this.cut = cut;
    this.restoredAt = seq;
    this.removals = undefined;
    this.renewMark();
  }

  /** The stream starts again after this anchor. */
  restartAt(lastSeq: number): void {
    this.seenBefore = Math.max(this.furthest, lastSeq);
    this.seen = lastSeq;
    this.removals = undefined;
    this.unbroken = true;
  }

  /** The service may number its events anew, so numbers that were noted mean nothing. */
  noteNewLog(): void {
    this.unbroken = false;
    this.seen = -1;
    this.seenBefore = undefined;
    this.compactedAt = this.compactedAt === undefined ? undefined : -1;
    this.compactedLast = undefined;
  }

  /** True if a history of this length and anchor must be the marked one, perhaps with more at its end. */
  isContinuedBy(total: number, lastSeq: number): boolean {
    const mark = this.mark;
    if (mark === undefined || this.isRestored || this.isCompactedBy(lastSeq)) {
      return false;
    }
    if (lastSeq === mark.lastSeq) {
      // A restore need not move the anchor. A running turn may show its first message.
      return (lastSeq > 0 && total === mark.total) || (this.unbroken && total >= mark.total && total <= mark.total + 1);
    }
    return this.unbroken && total >= mark.total && lastSeq > mark.lastSeq && lastSeq <= this.seen;
  }

  /** `settled`: the history shows the compaction that was reported, or never will. */
  moveTo(mark: HistoryMark, settled: boolean): void {
    if ((settled || this.compactedAt === -1) && this.isCompactedBy(mark.lastSeq)) {
      this.removals = undefined;
      // A later turn may have compacted again.
      this.compactedAt = (this.compactedLast ?? -1) > mark.lastSeq ? mark.lastSeq + 1 : undefined;
    }
    this.restoredAt = undefined;
    this.cut = undefined;
    this.mark = mark;
  }

  /** Outdates the reads that are under way. With `first`, the device has now read down to that index. */
  renewMark(first?: number): void {
    const mark = this.mark;
    if (mark !== undefined) {
      this.mark = { total: mark.total, lastSeq: mark.lastSeq, first: first ?? mark.first, unfinished: mark.unfinished };
    }
  }
}
