// Which messages of a history a user's row can be, going by the rows that are paired for sure. It rules out only what
// cannot be, and leaves the choice among the rest to `pairPrompts`.
import { Entry, PENDING, textsOf } from '../transcript/Entry';
import { isAnswer, isOwnPending, isPlacedAnswer, isPlaceholder, isPrompt, isUser } from '../transcript/kinds';
import { beginsIn } from '../transcript/parts';
import {
  endOf,
  hasBegunTurn,
  hasUnknownEnd,
  isJustAbove,
  lacks,
  mayHaveMoved,
  mayStandFor,
  nearestInLine,
  turnEndFor,
} from './bounds';
import { Claim } from './Claim';
import { isPhrase, isTelling, mayBeTooLarge, Pairs, samePlace } from './Pairs';

/** The fit of a message that stands just above the row's own answer. */
export const SNUG = 8;

export interface Place {
  index: number;
  /** The higher, the likelier. */
  fit: number;
}

export class Places {
  private readonly pairs: Pairs;
  /** By row: the first index that it can have, and the one that it must stay above. */
  private readonly starts: number[] = [];
  private readonly ends: number[];
  /** By message: the turns of the nearest answers above and below it that have a row. */
  private readonly turnAbove: (string | undefined)[] = [];
  private readonly turnBelow: (string | undefined)[];
  /** The last answer that an earlier history held too, and the answer after it. */
  private readonly lastKnown: number;
  private readonly firstNew: number;
  /** The first row after the last known answer's that is an answer which the history has lost. */
  private readonly firstMissing: number;
  /** The last row that is an answer which an earlier history held. */
  private readonly lastAnswerAt: number;

  constructor(pairs: Pairs) {
    const old = pairs.old;
    const fresh = pairs.fresh;
    this.pairs = pairs;
    this.ends = new Array<number>(old.length);
    this.turnBelow = new Array<string | undefined>(fresh.length);
    let start = 0;
    let end = fresh.length;
    for (let at = 0, back = old.length - 1; back >= 0; at++, back--) {
      this.starts.push(start);
      this.ends[back] = end;
      // An own message sets no bound for those below it, since it may have moved down.
      start = !pairs.isPaired(at) || isOwnPending(old[at]) ? start : pairs.messageOf[at] + 1;
      end = pairs.isPaired(back) ? pairs.messageOf[back] : end;
    }
    const turnAt = (index: number, otherwise: string | undefined): string | undefined =>
      isAnswer(fresh[index]) && pairs.entryOf[index] >= 0 ? pairs.rowOf(index)?.turnId : otherwise;
    let lastKnown = -1;
    for (let index = 0, back = fresh.length - 1; back >= 0; index++, back--) {
      this.turnAbove.push(turnAt(index, this.turnAbove[index - 1]));
      this.turnBelow[back] = turnAt(back, this.turnBelow[back + 1]);
      lastKnown = isAnswer(fresh[index]) && pairs.isKnown(index) ? index : lastKnown;
    }
    const knownAt = pairs.entryOf[lastKnown] ?? -1;
    const firstNew = fresh.findIndex((message: Entry, index: number) => index > lastKnown && isAnswer(message));
    const missing = old.findIndex((row: Entry, at: number) => at > knownAt && isPlacedAnswer(row));
    // A compaction pins users' messages from anywhere.
    const mayBePinned = lastKnown < 0 && (pairs.folded || pairs.evidence.short || pairs.summaryPlace >= 0);
    this.lastAnswerAt = old.map(isPlacedAnswer).lastIndexOf(true);
    this.lastKnown = lastKnown;
    this.firstNew = firstNew < 0 ? fresh.length : firstNew;
    this.firstMissing = missing < 0 || mayBePinned ? old.length : missing;
  }

  /** Nothing else explains why rows have moved. */
  private get isOnlyRestore(): boolean {
    return !this.pairs.folded && !this.pairs.evidence.short && !this.pairs.evidence.restarted;
  }

  /** For a row that a history has held, among these messages. An earlier pass chose `hint`. */
  ofOld(at: number, among: number[], hint: number): Place[] {
    const pairs = this.pairs;
    const row = pairs.old[at];
    const places: Place[] = [];
    // Where a compaction is known to have taken all the answers, the rows that it has spared are the first messages.
    const goesInOrder = pairs.folded && pairs.evidence.removals.length > 0 && this.lastKnown < 0;
    let below = at + 1;
    while (pairs.isOutside(below)) {
      below++;
    }
    // What is folded can be there only if it was pinned, which puts it above all the answers.
    const firstAnswer = pairs.isFoldedPhrase(at) ? pairs.fresh.findIndex(isAnswer) : -1;
    const end = Math.min(pairs.firstRepeat, firstAnswer < 0 ? Infinity : Math.max(firstAnswer, this.lastKnown));
    for (const index of among.filter((each: number) => each < end)) {
      const stands = row.place >= 0 && samePlace(row, pairs.fresh[index]);
      // What a compaction has left above its summary has not moved. Where a page left messages out, one may be that.
      const isPinned =
        stands &&
        (row.place < pairs.summaryPlace ||
          (pairs.summaryPlace < 0 && row.place === 0 && pairs.fresh[index].slack === 0));
      const isAboveKnown = index < this.lastKnown;
      // Unless something has come back, what follows a summary that is left out is new.
      const isBelowFold = row.place < 0 && !pairs.restored && this.lastKnown < 0 && pairs.fresh[index].place > 0;
      const isNext =
        index < this.firstNew && at < this.firstMissing && !(isBelowFold && isPhrase(row) && !pairs.mayBeUndone);
      const isOfTurn = row.turnId !== undefined && [this.turnAbove[index], this.turnBelow[index]].includes(row.turnId);
      const isTaken = (other: Entry): boolean =>
        other.place >= 0 && other.print === row.print && samePlace(other, pairs.fresh[index]);
      const isSnug = isJustAbove(pairs, index, below) && (row.place >= 0 || !pairs.old.some(isTaken));
      const isInLine = (): boolean =>
        stands
          ? !pairs.isReplaced(at, index)
          : (index > 0 || pairs.fresh[index].kind === undefined) && (row.place < 0 || !pairs.restored);
      const mayBeIt = (): boolean => isSnug || (pairs.follows(at, index) && isInLine());
      const mayHold = !isPlaceholder(pairs.fresh[index]) || mayBeTooLarge(row);
      if ((pairs.fresh[index].print !== row.print && !(mayHold && mayBeIt())) || this.isNewer(at, index)) {
        continue;
      }
      if (index >= this.starts[at] && index < this.ends[at] && (isAboveKnown || isNext || (stands && !pairs.folded))) {
        const likeness = goesInOrder ? 0 : (isPinned ? 4 : 0) + (index === hint ? 2 : 0) + Number(stands);
        places.push({ index, fit: 1 + (isSnug ? SNUG : 0) + likeness });
      } else if (
        pairs.evidence.restored ||
        (pairs.hasLostSummary && !pairs.folded) ||
        (row.place >= 0 && this.isOnlyRestore) ||
        (isOfTurn && (isAboveKnown || pairs.restored)) ||
        (stands && isAboveKnown)
      ) {
        // A restore can bring back a message whose row never had its true place.
        places.push({ index, fit: 0 });
      }
    }
    return places;
  }

  /** For an own message that no history has held. `isHeld`: the service has it for sure. */
  ofOwn(at: number, claim: Claim, isHeld: boolean): Place[] {
    const pairs = this.pairs;
    const evidence = pairs.evidence;
    const row = pairs.old[at];
    const isOfTurn = (other: Entry): boolean => row.turnId !== undefined && other.turnId === row.turnId;
    const above = pairs.indexBeside(at, -1, isOfTurn) ?? -1;
    // It may have begun the running turn, just after a restore that has brought back the same words.
    const mayRun = pairs.restored && row.turnId === undefined && evidence.ahead.length > 0 && isPhrase(row);
    const start = Math.max(
      mayRun ? pairs.fresh.length - 1 : this.startOf(at, claim),
      isHeld ? 0 : above,
      nearestInLine(pairs, at, -1) ?? 0,
    );
    // Once messages have moved, only rows above it rule out earlier ones of the same words.
    const isBounded = isHeld || above >= 0 || (isTelling(row) && (claim.certain || !pairs.restored));
    const hasSeenAll = claim.inOrder && !pairs.restored && (start > 0 || !evidence.hasUnread);
    const isAdrift = pairs.rewritten && !isBounded && !hasSeenAll;
    const answerAt = row.turnId === undefined ? -1 : pairs.answerAt(row);
    const opener = pairs.old.find((other: Entry) => isOfTurn(other) && hasBegunTurn(pairs.claimOf(other)));
    const mayBeDropped = claim.joins && !isHeld;
    const isOrphan = (): boolean => mayBeDropped && !isTelling(row) && opener !== undefined && lacks(pairs, opener);
    if (evidence.restarted && (isOrphan() || this.mayBeCrashed(row, claim, answerAt, mayBeDropped))) {
      return [];
    }
    // A restore that has taken its answer has taken it too, and may have brought back an older one of the same words.
    const lacksAnswer =
      pairs.restored &&
      !pairs.folded &&
      answerAt > at &&
      !isTelling(row) &&
      !pairs.fresh.some((message: Entry) => beginsIn(pairs.old[answerAt].parts, message.parts));
    // While a turn runs, the same few words at the floor are likelier to be those that began the turn before.
    const least = claim.floor + Number(claim.behindOpener === true && evidence.unfinished && isPhrase(row));
    const floor = (pairs.rewritten && !lacksAnswer) || (isBounded && mayHaveMoved(pairs, row, claim)) ? 0 : least;
    const last = pairs.indexBeside(pairs.old.length, -1, isOfTurn) ?? -1;
    const turnEnd = mayBeDropped && last >= 0 ? turnEndFor(pairs, row, claim, last, answerAt >= 0) : Infinity;
    const end = Math.min(endOf(pairs, at, claim), turnEnd);
    const mayBeFolded = pairs.folded || (claim.floor > evidence.total && pairs.summaryPlace >= 0);
    const places: Place[] = [];
    for (let index = start; index < end; index++) {
      const message = pairs.fresh[index];
      const mayBe =
        (isAdrift ? this.isInTurn(row, index) : message.place + message.slack >= floor) ||
        (mayBeFolded && pairs.isLatest(row, index));
      const isSnug = claim.certain && !claim.joins && isJustAbove(pairs, index, answerAt);
      const opens =
        mayBeDropped &&
        pairs.rewritten &&
        (index === 0 || (pairs.rowOf(index - 1)?.turnId ?? row.turnId) !== row.turnId);
      // What a compaction has pinned is likelier to be the older message.
      const isPinned = !claim.certain && !isTelling(row) && message.place < pairs.summaryPlace;
      const fits = isPlaceholder(message) ? mayStandFor(pairs, row, claim, index, answerAt) : isUser(message);
      if (isSnug ? isPrompt(message) : fits && (this.isSpared(row, claim, index) || (mayBe && !opens && !isPinned))) {
        places.push({ index, fit: index < this.starts[at] ? 0 : this.fitOf(row, claim, index, answerAt) });
      }
    }
    const nth = places.findIndex(
      (place) => pairs.fresh[place.index].place + pairs.fresh[place.index].slack >= claim.floor,
    );
    const first: Entry | undefined = pairs.fresh[places[nth]?.index];
    const isOpener = first !== undefined && first.place <= claim.floor && textsOf(first.parts).length === 1;
    const isStored = (other: Entry): boolean => other.place >= 0 && isOfTurn(other);
    if (claim.joins && isOpener && !pairs.rewritten && !pairs.old.slice(0, at).some(isStored)) {
      // A floor that was read in mid-turn may already be past the message that began the turn.
      const before = pairs.rowOf(places[nth].index - 1);
      const isFirst = first.place === 0 || (before?.ended !== undefined && !isOfTurn(before));
      const mayBePast = !isFirst && (evidence.unfinished || evidence.wasUnfinished);
      const mayBeOwn = isHeld || (claim.certain && mayBePast);
      places[nth].fit = 0;
      const begun = opener === undefined ? undefined : pairs.claimOf(opener);
      const isBegunAbove = (message: Entry): boolean =>
        message.print === begun?.print && message.place >= begun.floor && message.place < first.place;
      const isLeft = mayBeOwn && (begun === undefined || pairs.fresh.some(isBegunAbove));
      return places.filter((_place: Place, each: number) => isLeft || each !== nth);
    }
    return places;
  }

  /**
   * A compaction has taken all the answers, so a row above one of them is left only if it was pinned. True if this
   * message is likelier to be an own one of the same words, which the service has for sure.
   */
  private isNewer(at: number, index: number): boolean {
    const pairs = this.pairs;
    const row = pairs.old[at];
    const isSpared = row.slack === 0 && pairs.evidence.removals[0]?.spared?.includes(row.place) === true;
    if (this.lastKnown >= 0 || at > this.lastAnswerAt || pairs.restored || isSpared) {
      return false;
    }
    const isTwin = (other: Entry): boolean => {
      const claim = pairs.claimOf(other);
      const isHeld = hasBegunTurn(claim);
      const answer = pairs.rowOf(index + 1);
      const fits = answer === undefined || (other.turnId ?? answer.turnId) === answer.turnId;
      return (
        isHeld && fits && isOwnPending(other) && !pairs.isAhead(other) && claim?.print === pairs.fresh[index].print
      );
    };
    const mayOpen = index === this.firstNew - 1 && index < pairs.fresh.length - 1 && !pairs.isKnown(index + 1);
    const isBelowSummary = pairs.fresh[index].place > pairs.summaryPlace && pairs.summaryPlace >= 0;
    return mayOpen && isBelowSummary && pairs.old.some(isTwin);
  }

  /** A compaction has left the words of a message that joined a turn above that turn's answer, and no row has them. */
  private isSpared(row: Entry, claim: Claim, index: number): boolean {
    const pairs = this.pairs;
    const isKnown = claim.certain && claim.joins && pairs.folded && !pairs.restored && !pairs.evidence.hasUnread;
    const isAlone = (): boolean => pairs.old.every((other: Entry) => other === row || other.print !== row.print);
    return isKnown && this.turnBelow[index] === row.turnId && isAlone();
  }

  /** After a restart: the same words in the history are no sign that it has this message. */
  private mayBeCrashed(row: Entry, claim: Claim, answerAt: number, mayBeDropped: boolean): boolean {
    const pairs = this.pairs;
    if (answerAt < 0) {
      // The repair after a crash moves messages past the floor.
      const isUnanswered = hasUnknownEnd(pairs, row) && pairs.fresh[pairs.fresh.length - 1]?.print === claim.print;
      return (
        (mayBeDropped || isUnanswered) &&
        claim.floor > 0 &&
        pairs.evidence.totalBefore === 0 &&
        pairs.fresh.filter((message) => message.print === claim.print).length > 1
      );
    }
    // The service stores whole turns, so a crash that took the answer took this too.
    const isStoredToo = (other: Entry, each: number): boolean =>
      isAnswer(other) && other.turnId === row.turnId && pairs.isPaired(each);
    const isUnchanged = !pairs.rewritten && !pairs.evidence.short && this.firstNew === pairs.fresh.length;
    return isUnchanged && !pairs.old.some(isStoredToo);
  }

  private isInTurn(row: Entry, index: number): boolean {
    return row.turnId !== undefined && this.turnAbove[index] === row.turnId;
  }

  private startOf(at: number, claim: Claim): number {
    const pairs = this.pairs;
    // A message that was posted into a turn which the chat could not name stands below all of that turn's answers.
    const mayBeLow = claim.certain && !claim.joins && (claim.mayBeUnread || !claim.inOrder);
    const isStored = (other: Entry): boolean => other.place !== PENDING;
    if (claim.joins && !pairs.rewritten && !pairs.evidence.short) {
      // It went into the turn after the answers that stand above it, so one of those comes first.
      const row = pairs.old[at];
      const start = this.starts[at];
      const isBefore = (other: Entry, each: number): boolean =>
        isAnswer(other) && other.turnId === row.turnId && other.place === PENDING && !pairs.isPaired(each);
      const answer = pairs.fresh.findIndex((message: Entry, index: number) => index >= start && isAnswer(message));
      const isAnchored = pairs.old[pairs.neighbour(at, -1, isAnswer)]?.turnId === row.turnId;
      return isAnchored || !pairs.old.slice(0, at).some(isBefore) ? start : answer < 0 ? pairs.fresh.length : answer;
    }
    return mayBeLow ? (pairs.indexBeside(at, -1, isStored) ?? -1) + 1 : this.starts[at];
  }

  private fitOf(row: Entry, claim: Claim, index: number, answerAt: number): number {
    const pairs = this.pairs;
    const above = this.turnAbove[index];
    const isInTurn = this.isInTurn(row, index);
    const isLast = index === pairs.fresh.length - 1;
    const opens = pairs.isAhead(row) ? isLast : isJustAbove(pairs, index, answerAt);
    const isPast = pairs.fresh[index].place >= claim.floor + Number(claim.behindOpener === true) && !pairs.rewritten;
    // Without the rows above it, one that is past the floor goes first, and else the newest.
    const lateness =
      (claim.inOrder && !pairs.folded) || isPast || (claim.joins && isInTurn) ? 1 : index / pairs.fresh.length;
    const isAmid = above !== undefined && above === this.turnBelow[index];
    return 1 + lateness + (claim.joins ? 2 * Number(isInTurn) : opens && !isInTurn ? SNUG : 2 * Number(!isAmid));
  }
}
