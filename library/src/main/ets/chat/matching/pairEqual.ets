// The first pass: rows that came from the service pair with equal messages, in order.
import { Entry, GONE } from '../transcript/Entry';
import { isAnswer, isOwnPending, isPlaced, isPlacedAnswer, isPlaceholder, isSummary } from '../transcript/kinds';
import { LOST_TURN } from '../transcript/turnEnd';
import { dropChancePrompts, dropRepeatedTurns, isChanceAnswer, isFoldedTwin } from './chance';
import { commonRun } from './commonRun';
import { allStand, mayBeTooLarge, Pairs, samePlace } from './Pairs';
import { pairRecent } from './pairRecent';

const MOST_ROUNDS = 3;

/** The device's own copy is better than a placeholder. That is the row that stood there, unless it has moved. */
function pairPlaceholders(pairs: Pairs): void {
  pairs.fresh.forEach((message: Entry, index: number) => {
    const isFirm = !pairs.folded && (!pairs.restored || index === pairs.fresh.length - 1 || pairs.isKnown(index + 1));
    const isThere = (entry: Entry, at: number): boolean =>
      entry.place >= 0 &&
      mayBeTooLarge(entry) &&
      !pairs.isPaired(at) &&
      (samePlace(entry, message) || pairs.follows(at, index)) &&
      (pairs.indexBeside(at, -1) ?? -1) < index &&
      (pairs.indexBeside(at, 1) ?? Infinity) > index &&
      !pairs.isReplaced(at, index);
    if (isPlaceholder(message) && pairs.isFree(index) && isFirm) {
      pairs.pair(pairs.old.findIndex(isThere), index);
    }
  });
}

function hasMovedAnswer(pairs: Pairs): boolean {
  return pairs.old.some((row, at) => isPlacedAnswer(row) && pairs.isPaired(at) && !pairs.staysPut(at));
}

/** The prints that the history has more often than the rows that it had. */
function surplusOf(placed: Entry[], fresh: Entry[]): Map<string, number> {
  const surplus = new Map<string, number>();
  fresh.forEach((message: Entry) => surplus.set(message.print, (surplus.get(message.print) ?? 0) + 1));
  placed.forEach((entry: Entry) => surplus.set(entry.print, (surplus.get(entry.print) ?? 0) - 1));
  return surplus;
}

/** Pairs rows of these prints with free messages. A chance pair can crowd out true ones, and is barred. */
function pairRuns(
  pairs: Pairs,
  rows: string[],
  hasRun: boolean,
  lastAnswer: Entry | undefined,
  fromEnd: boolean,
): void {
  // What stands above the recent messages cannot pair with what stands below them.
  const recent = hasRun ? pairs.fresh.findIndex(isAnswer) : -1;
  const prints = rows.map((print: string, at: number) =>
    at < (pairs.entryOf[recent] ?? -1) ? `above ${print}` : print,
  );
  const free = pairs.fresh.map((message: Entry, index: number) =>
    pairs.entryOf[index] >= 0 ? 'no message' : index < recent ? `above ${message.print}` : message.print,
  );
  for (let round = 1; ; round++) {
    const run = commonRun(prints, free, fromEnd);
    run.forEach((at: number, index: number) => pairs.pair(at, index));
    const paired = run.map((_at: number, index: number) => index).filter((index: number) => run[index] >= 0);
    const chances = paired.filter((index: number) => isChanceAnswer(pairs, index, lastAnswer));
    const isLast = chances.length === 0 || round === MOST_ROUNDS;
    (isLast ? chances : paired).forEach((index: number) => pairs.unpair(index));
    if (isLast) {
      return;
    }
    chances.forEach((index: number) => (free[index] = 'no message'));
  }
}

export function pairEqual(pairs: Pairs): void {
  const old = pairs.old;
  const placed = old.filter(isPlaced);
  const placedPrints = new Set<string>(placed.map((entry: Entry) => entry.print));
  const showsFolds = old.some(isSummary);
  const surplus = surplusOf(placed, showsFolds ? [] : pairs.fresh);
  // A compaction that the stream reported may have been lost with its turn.
  const moved = pairs.folded && (placed.length === 0 || !allStand(placed, pairs.fresh));
  const mayHaveMoved = moved || (pairs.evidence.short && !allStand(placed, pairs.fresh));
  const hasRun = mayHaveMoved && (!pairs.restored || (moved && pairs.evidence.cut !== undefined)) && pairRecent(pairs);
  // After a compaction the same words may be those of an earlier turn, so a message that began one helps to tell.
  const opens = (entry: Entry, at: number): boolean =>
    entry.delivery === 'accepted' &&
    entry.turnId !== undefined &&
    old[at - 1]?.turnId !== entry.turnId &&
    isAnswer(old[at + 1]) &&
    !isFoldedTwin(pairs, at);
  const isAsked = (entry: Entry, answer: Entry | undefined): boolean =>
    answer?.place === GONE &&
    isAnswer(answer) &&
    !placedPrints.has(answer.print) &&
    pairs.fresh.some((each, index) => each.print === answer.print && pairs.fresh[index - 1]?.print === entry.print);
  const isLostTwin = (entry: Entry): boolean =>
    entry.ended?.reason === LOST_TURN.reason && old.some((other) => other !== entry && other.print === entry.print);
  // Where no summary shows what is still folded, the one of two equal rows that the history had is the likelier.
  const isBack = (entry: Entry, at: number): boolean =>
    at >= pairs.firstThatMayBeBack &&
    !isLostTwin(entry) &&
    (showsFolds ||
      !placedPrints.has(entry.print) ||
      (surplus.get(entry.print) ?? 0) > 0 ||
      isAsked(entry, old[at + 1]));
  const takesPart = (entry: Entry, at: number): boolean =>
    isOwnPending(entry)
      ? moved && opens(entry, at)
      : entry.place === GONE
        ? isBack(entry, at)
        : entry.place < 0 || !pairs.isRemoved(entry);
  const prints = old.map((entry: Entry, at: number) =>
    !pairs.isPaired(at) && !pairs.isAhead(entry) && takesPart(entry, at) ? entry.print : 'no row',
  );
  pairRuns(pairs, prints, hasRun, placed.slice().reverse().find(isAnswer), moved || hasRun);
  pairs.restored =
    pairs.restored || old.some((entry, at) => entry.place === GONE && pairs.isPaired(at) && isAnswer(entry));
  if (!hasRun && (moved || (pairs.evidence.short && hasMovedAnswer(pairs)))) {
    dropRepeatedTurns(pairs);
  }
  dropChancePrompts(pairs);
  pairPlaceholders(pairs);
  pairs.rewritten =
    pairs.folded || pairs.restored || old.some((entry: Entry, at: number) => isPlaced(entry) && !pairs.staysPut(at));
}
