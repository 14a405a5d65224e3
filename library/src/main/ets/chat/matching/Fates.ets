// What becomes of each row that no message of a history continues. What the user has seen stays, unless the history
// shows that it was taken back: by a restore, or by a retraction that a gap hid.
import { ViewPart } from '../../view/ViewTypes';
import { Entry, GONE, PENDING } from '../transcript/Entry';
import {
  hasKnownEnd,
  isAnswer,
  isCall,
  isOwnPending,
  isPendingAnswer,
  isPlaced,
  isPlacedAnswer,
  isPlaceholder,
  isSummary,
  isUser,
} from '../transcript/kinds';
import { isPartOf } from '../transcript/parts';
import { mayBeTooLarge, Pairs } from './Pairs';

/**
 * `waits`: a later history may hold it. `sinks`: so may this own message, which the stream had put above rows that came
 * before it. `kept`: only the device has it now. `lost`: the same, and because the service has lost its turn. `stays`:
 * this history says nothing of it.
 */
export type Fate = 'paired' | 'waits' | 'sinks' | 'kept' | 'lost' | 'stays' | 'removed';

/** It stood, or its turn would have, further down than a restore has left anything. */
function isPastRestore(pairs: Pairs, entry: Entry): boolean {
  const length = pairs.evidence.cut?.length ?? Infinity;
  if (entry.place !== PENDING) {
    // A repair may have moved the rows since the checkpoint, which a compaction would hide.
    const isBefore = (row: Entry): boolean => row.turnId === entry.turnId && row.place >= 0 && row.place < length;
    const mayHaveMoved = pairs.folded && entry.turnId !== undefined && pairs.old.some(isBefore);
    return isPlaced(entry) && entry.place >= length && !mayHaveMoved;
  }
  const isHeld = pairs.old.some((row: Entry, at: number) => row.turnId === entry.turnId && pairs.isPaired(at));
  const isEarlier = pairs.evidence.cut?.earlierTurns.includes(entry.turnId ?? '') === true;
  const mayBeLater = pairs.claimOf(entry)?.mayBeUnread === true;
  return isEarlier && !isHeld && !mayBeLater && pairs.evidence.totalBefore >= length;
}

/** Where its pictures stood, the history has a message that is too large to read. */
function mayBePlaceholder(pairs: Pairs, at: number): boolean {
  const index = (pairs.indexBeside(at, -1) ?? -1) + 1;
  return (
    mayBeTooLarge(pairs.old[at]) && isPlaceholder(pairs.fresh[index]) && pairs.isFree(index) && pairs.follows(at, index)
  );
}

function isSplit(pairs: Pairs, entry: Entry): boolean {
  const isStored = (part: ViewPart): boolean =>
    isCall(part) && pairs.fresh.some((message, index) => !pairs.isKnown(index) && isPartOf([part], message.parts));
  return entry.place === PENDING && !pairs.isAhead(entry) && entry.parts.some(isStored);
}

function isMissing(pairs: Pairs, at: number): boolean {
  const entry = pairs.old[at];
  return isPlaced(entry) && !pairs.isPaired(at);
}

/** A later row has moved up past it, which only a compaction does. */
function isPassed(pairs: Pairs, at: number): boolean {
  const next = pairs.neighbour(at, 1);
  return next >= 0 && pairs.old[next].place >= 0 && !pairs.staysPut(next);
}

export class Fates {
  /** What the history lacks may have been summarised, and so is not lost. */
  readonly mayBeFolded: boolean;
  private readonly pairs: Pairs;
  /** The prints of the history's summaries, and the last row that is one of them. */
  private readonly summaries: Set<string>;
  private summarised: number = -1;
  /** The last row that the history confirms, and the first that it had and now lacks. */
  private last: number = -1;
  /** The last streamed row of which the history has a call, but not the start. */
  private lastSplit: number = -1;
  private firstMissing: number = Infinity;
  /** The last row of a turn that is known to have been over. */
  private lastOver: number = -1;
  private lastTurn?: string;
  private readonly hides: boolean;
  /** A restore has undone a compaction. */
  private isUnfolded: boolean;
  /** What became of the rows after the last that is confirmed. */
  private readonly tail: 'lost' | 'restored away' | 'unknown';
  /** Turns that the service has lost, as far as their message knows. No restore has taken them away. */
  private readonly inDoubt: Set<string | undefined> = new Set<string | undefined>();
  private readonly ended: Map<string | undefined, string> = new Map<string | undefined, string>();

  constructor(pairs: Pairs, summaries: Set<string>, folded: boolean) {
    const old = pairs.old;
    const evidence = pairs.evidence;
    this.pairs = pairs;
    this.summaries = summaries;
    this.isUnfolded = pairs.hasLostSummary;
    old.forEach((entry: Entry, at: number) => {
      this.last = pairs.isPaired(at) ? at : this.last;
      this.lastTurn = entry.turnId ?? this.lastTurn;
      this.summarised = summaries.has(entry.print) ? at : this.summarised;
      this.firstMissing = isMissing(pairs, at) ? Math.min(at, this.firstMissing) : this.firstMissing;
      this.isUnfolded = this.isUnfolded || (entry.place === GONE && pairs.isPaired(at));
      if (entry.mayDuplicate && entry.turnId !== undefined && old[at - 1]?.turnId !== entry.turnId) {
        this.inDoubt.add(entry.turnId);
      }
      this.lastSplit = !pairs.isPaired(at) && isSplit(pairs, entry) ? at : this.lastSplit;
      if (entry.ended !== undefined && entry.turnId !== undefined) {
        this.ended.set(entry.turnId, entry.ended.outcome);
      }
      const isStored = isPlacedAnswer(entry) && !evidence.wasUnfinished;
      this.lastOver = isStored || hasKnownEnd(entry) ? at : this.lastOver;
    });
    const last = this.last;
    // A restore keeps whole turns from the start. Otherwise what a short page left out may be a summary.
    const isPrefix = isAnswer(old[last]) && this.firstMissing > last;
    const isRestore = isPrefix && (pairs.restored || pairs.isBeyondChance);
    const beginsInTurn = last < 0 && evidence.from === 0 && isAnswer(pairs.fresh[0]);
    this.mayBeFolded = folded || (evidence.short && !isRestore && (this.firstMissing < Infinity || beginsInTurn));
    this.hides = this.mayBeFolded || pairs.fresh.some(isPlaceholder);
    const missing = old.filter((_entry: Entry, at: number) => at > last && isMissing(pairs, at));
    // A compaction keeps no answers but the newest, so what is missing after one that it moved was restored away.
    const hasMoved = isPlacedAnswer(old[last]) && !pairs.staysPut(last);
    const lacksStart = evidence.short && last < 0 && !isUser(pairs.fresh[0]);
    const isSure = !folded || evidence.cut?.isLast === true || pairs.isBeyondChance;
    const isCut = evidence.restored && (!(this.mayBeFolded || lacksStart) || (isAnswer(old[last]) && isSure));
    // Rows are not given up because of a few words that may have been said again.
    const mayRepeat = (folded || (evidence.short && !pairs.restored)) && !pairs.isBeyondChance;
    const seemsCut = missing.length > 0 && (!this.hides || hasMoved) && !mayRepeat;
    const isLastTurn = !evidence.restored && old.indexOf(missing[0]) > this.lastOver;
    const isLost = (hasMoved && isLastTurn) || (!folded && this.hasLost(missing));
    this.tail = isLost ? 'lost' : isCut || seemsCut ? 'restored away' : 'unknown';
  }

  of(at: number): Fate {
    const pairs = this.pairs;
    const evidence = pairs.evidence;
    const entry = pairs.old[at];
    if (pairs.isPaired(at)) {
      return 'paired';
    }
    // A summary stands below the rows that it replaces, and so can be among these without its index being read.
    if (isSummary(entry) && entry.place >= 0 && entry.place < evidence.from) {
      return 'stays';
    }
    if (
      this.summaries.has(entry.print) ||
      (entry.place === GONE && (this.staysFolded(at) || this.inDoubt.has(entry.turnId)))
    ) {
      return 'kept';
    }
    if (entry.place !== PENDING && mayBePlaceholder(pairs, at)) {
      return 'kept';
    }
    if (at < this.last && isOwnPending(entry) && this.mayComeNext(at)) {
      return 'sinks';
    }
    if (entry.isUnsent || pairs.isAhead(entry)) {
      return 'waits';
    }
    if (isPastRestore(pairs, entry)) {
      return 'removed';
    }
    // A turn that no history has held may have begun after the restore.
    const mayBeCut = evidence.restored && entry.place !== PENDING;
    const mayBeCrashed = at > Math.max(this.last, this.lastOver) && evidence.restarted && !mayBeCut;
    if (entry.place >= 0 && mayBeCrashed) {
      return 'lost';
    }
    const isOver = entry.place !== PENDING || this.ended.has(entry.turnId);
    const isOutrun = entry.place === PENDING && this.isOutrun(at);
    if (at > this.last && this.tail === 'restored away' && !mayBeCrashed && !isOutrun) {
      // The stream may be far behind, and an own message have been taken after the restore.
      return isOver && !isOwnPending(entry) ? 'removed' : 'waits';
    }
    if (entry.place >= 0) {
      // Only an answer is ever withdrawn.
      const isRestored = pairs.restored && (evidence.restored || !pairs.mayBeUndone);
      const stays = this.hides || isPassed(pairs, at) || (isUser(entry) && at < this.last && !isRestored);
      return at > this.last && this.tail === 'lost' ? 'lost' : stays ? 'kept' : 'removed';
    }
    if (this.isRetracted(at)) {
      return 'removed';
    }
    const isFolded = isOver && !this.mayBeUnstored(entry) && (this.mayBeFolded || isOutrun);
    const isPassedOver = at < this.last || at <= this.lastSplit || this.isSuperseded(entry);
    return entry.place === GONE || isPassedOver || isFolded ? 'kept' : 'waits';
  }

  /** Its turn began with an own message and never ended, and another device's whole turn stands where that would. */
  private isSuperseded(entry: Entry): boolean {
    const pairs = this.pairs;
    if (this.ended.get(entry.turnId) !== 'unknown' || pairs.rewritten || pairs.evidence.unfinished) {
      return false;
    }
    const first = pairs.old.findIndex((row: Entry) => row.turnId === entry.turnId);
    const claim = pairs.claimOf(pairs.old[first]);
    const isAnothers = (message: Entry, index: number): boolean =>
      isUser(message) && pairs.isFree(index) && message.place === claim?.floor;
    return first > this.last && claim?.inOrder === true && !claim.mayBeUnread && pairs.fresh.some(isAnothers);
  }

  /** A service can call a turn running until it has stored it, which is after its last event. */
  private mayBeUnstored(entry: Entry): boolean {
    return this.pairs.evidence.unfinished && entry.turnId === this.lastTurn;
  }

  /** The history goes on with a later answer of its turn, so a summary that it left out stands for this one. */
  private isOutrun(at: number): boolean {
    const pairs = this.pairs;
    const entry = pairs.old[at];
    const next: Entry | undefined = pairs.fresh[pairs.messageOf[this.last] + 1];
    return pairs.evidence.short && isAnswer(entry) && pairs.old[this.last]?.turnId === entry.turnId && isAnswer(next);
  }

  /** A crash loses one turn at most. An edit on another device would have put a new one in its place. */
  private hasLost(missing: Entry[]): boolean {
    const pairs = this.pairs;
    const evidence = pairs.evidence;
    if (evidence.restored || this.firstMissing < this.last) {
      return false;
    }
    const running = pairs.old.slice(this.last + 1).filter((entry: Entry) => entry.place === PENDING && !entry.isUnsent);
    const isReplaced = pairs.isFree(pairs.fresh.length - 1);
    if (!evidence.restarted && !evidence.wasUnfinished) {
      // The reply to a resume can be lost, and with it the news of a restart.
      const isOpener = missing.length === 1 && isUser(missing[0]) && !isReplaced;
      const isRunning = running.length > 0 && (isOpener || missing.every((row) => row.turnId === running[0].turnId));
      return missing.length > 0 && (isRunning || this.firstMissing > this.lastOver);
    }
    const isSameTurn = (entry: Entry, nth: number): boolean =>
      nth === 0 ||
      !isUser(entry) ||
      (entry.turnId !== undefined && entry.turnId === missing[nth - 1].turnId) ||
      missing.slice(nth).some((later: Entry) => later.turnId !== undefined && later.turnId === missing[0].turnId);
    // A compaction that is gone was lost with the turn that made it.
    return running.length > 0 || this.isUnfolded || (missing.every(isSameTurn) && !isReplaced);
  }

  /** What was folded earlier stays, unless the history that was restored can have no summary of it. */
  private staysFolded(at: number): boolean {
    return (
      at < this.summarised ||
      this.pairs.evidence.short ||
      this.mayBeFolded ||
      (at < this.firstMissing && !this.isUnfolded)
    );
  }

  private mayComeNext(at: number): boolean {
    const pairs = this.pairs;
    const entry = pairs.old[at];
    const mayCome =
      entry.delivery === 'accepted' ||
      entry.delivery === 'sending' ||
      (pairs.claimOf(entry)?.byWords === false && !entry.mayDuplicate);
    const mayWait = pairs.evidence.unfinished && pairs.claimOf(entry)?.mayBeUnread === true;
    return mayCome && (mayWait || pairs.isAhead(entry) || (!this.mayBeFolded && pairs.nextOwn(at) < 0));
  }

  /** The history holds its turn, from its start and with an answer, and the turn completed. */
  private isRetracted(at: number): boolean {
    const pairs = this.pairs;
    const entry = pairs.old[at];
    const ofTurn = (other: Entry): boolean => other.turnId === entry.turnId;
    return (
      !this.hides &&
      at > this.summarised &&
      (!pairs.evidence.short || pairs.evidence.extended) &&
      isPendingAnswer(entry) &&
      this.ended.get(entry.turnId) === 'completed' &&
      pairs.messageOf[pairs.old.findIndex((other: Entry) => ofTurn(other) && !other.isUnsent)] >= 0 &&
      pairs.neighbour(-1, 1, (other: Entry) => ofTurn(other) && isAnswer(other)) >= 0
    );
  }
}
