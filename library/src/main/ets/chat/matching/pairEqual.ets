// The first pass: rows that came from the service pair with equal messages, in order.
import { Entry, GONE, PENDING, picturesOf } from '../transcript/Entry';
import { commonRun } from './commonRun';
import { allStand, hasCall, isAnswer, isOwnPending, isPlaced, isTelling, Pairs, samePlace } from './Pairs';
import { pairRecent } from './pairRecent';

const MOST_ROUNDS = 3;

/** The device's own copy is better than a placeholder. */
function pairPlaceholders(pairs: Pairs): void {
  pairs.fresh.forEach((message: Entry, index: number) => {
    const isFree = (entry: Entry, at: number): boolean =>
      pairs.messageOf[at] < 0 &&
      entry.kind === undefined &&
      (pairs.messageOf[pairs.neighbour(at, -1)] ?? -1) < index &&
      (pairs.messageOf[pairs.neighbour(at, 1)] ?? Infinity) > index;
    // After a restore another message may have that index.
    const standsFirm =
      !pairs.folded && (!pairs.restored || index === pairs.fresh.length - 1 || pairs.isKnown(index + 1));
    const isThere = (entry: Entry, at: number): boolean =>
      standsFirm && entry.place >= 0 && samePlace(entry, message) && isFree(entry, at);
    // A restore can bring back what a compaction took.
    const isBack = (entry: Entry, at: number): boolean =>
      pairs.restored && entry.place === GONE && picturesOf(entry.parts).length > 0 && isFree(entry, at);
    if (message.kind === 'placeholder' && pairs.entryOf[index] < 0) {
      const at = pairs.old.findIndex(isThere);
      pairs.pair(at >= 0 ? at : pairs.old.findIndex(isBack), index);
    }
  });
}

/**
 * Users repeat short words. Below the last answer that is known, they are those of an old row only where it stood, or
 * where a compaction has pinned it, which is above all that is new.
 */
function dropChancePairs(pairs: Pairs): void {
  const fresh = pairs.fresh;
  let index = fresh.length - 1;
  while (index >= 0 && !(isAnswer(fresh[index]) && pairs.isKnown(index))) {
    index--;
  }
  // With no answer in common and no compaction, nothing is known to be old.
  let isNew = index < 0 && !pairs.folded && !pairs.evidence.short;
  for (index++; index < fresh.length; index++) {
    const row = pairs.rowOf(index);
    isNew = isNew || isAnswer(fresh[index]);
    if (row === undefined || row.place === PENDING || row.kind === 'summary') {
      continue;
    }
    const hasMoved = pairs.folded || !pairs.staysPut(pairs.entryOf[index]);
    if (row.place === GONE ? !pairs.restored && !isTelling(row) : isNew && hasMoved) {
      pairs.unpair(index);
    }
  }
}

/** What a compaction has left above its summary has not moved. */
function pairPinned(pairs: Pairs, placed: Entry[]): void {
  for (let index = 0; index < Math.min(placed.length, pairs.fresh.length); index++) {
    const message = pairs.fresh[index];
    if (message.role !== 'user' || message.print !== placed[index].print || message.slack > 0 || message.place !== index || placed[index].place !== index) {
      return;
    }
    pairs.pair(pairs.old.indexOf(placed[index]), index);
  }
}

/** The prints that the history has more often than the rows that it had. */
function surplusOf(placed: Entry[], fresh: Entry[]): Map<string, number> {
  const surplus = new Map<string, number>();
  fresh.forEach((message: Entry) => surplus.set(message.print, (surplus.get(message.print) ?? 0) + 1));
  placed.forEach((entry: Entry) => surplus.set(entry.print, (surplus.get(entry.print) ?? 0) - 1));
  return surplus;
}

/**
 * Models repeat themselves too. An answer that has moved, and whose neighbours do not agree, is the old one only if it
 * was the last, which a compaction may keep without the message above it.
 */
function isLoneChance(pairs: Pairs, index: number, lastAnswer: Entry | undefined): boolean {
  const row = pairs.rowOf(index);
  const at = pairs.entryOf[index];
  if (row === undefined || !isAnswer(row) || row.place === PENDING || hasCall(row)) {
    return false;
  }
  const isNextTo = (step: number): boolean => {
    let next = at + step;
    while (pairs.old[next]?.isUnsent === true || pairs.old[next]?.kind === 'summary' || (row.place >= 0 && pairs.old[next]?.place === GONE)) {
      next += step;
    }
    // The rows of a turn that the service lost can stand between those that a restore brings back.
    return (next >= 0 && pairs.entryOf[index + step] === next) || (row.place === GONE && pairs.evidence.restored && pairs.isKnown(index + step));
  };
  const above: Entry | undefined = pairs.fresh[index - 1];
  // A restored history can begin with an answer whose message was folded, below any that are pinned.
  const isOld = (other: Entry): boolean => other.print === above?.print;
  if (pairs.evidence.restored && pairs.fresh.findIndex(isAnswer) === index && (above === undefined || pairs.old.some(isOld))) {
    return false;
  }
  const hasNewPrompt = above !== undefined && !pairs.isKnown(index - 1) && above.kind === undefined && !pairs.evidence.hasUnread;
  const mayBeAlone = row === lastAnswer ||  (row.place >= 0 && !pairs.folded && pairs.staysPut(at));
  return !isNextTo(-1) && (hasNewPrompt || !(mayBeAlone || isNextTo(1)));
}

/** Pairs rows of these prints with messages that are still free. A chance pair can crowd out true ones, and is barred. */
function pairRuns(pairs: Pairs, rows: string[], hasRun: boolean, lastAnswer: Entry | undefined, fromEnd: boolean): void {
  // What stands above the recent messages cannot pair with what stands below them.
  const recent = hasRun ? pairs.fresh.findIndex(isAnswer) : -1;
  const prints = rows.map((print: string, at: number) => (at < (pairs.entryOf[recent] ?? -1) ? `above ${print}` : print));
  const free = pairs.fresh.map((message: Entry, index: number) =>
    pairs.entryOf[index] >= 0 ? 'no message' : index < recent ? `above ${message.print}` : message.print,
  );
  for (let round = 1; ; round++) {
    const run = commonRun(prints, free, fromEnd);
    run.forEach((at: number, index: number) => pairs.pair(at, index));
    const paired = run.map((_at: number, index: number) => index).filter((index: number) => run[index] >= 0);
    const chances = paired.filter((index: number) => isLoneChance(pairs, index, lastAnswer));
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
  const surplus = surplusOf(placed, pairs.firstThatMayBeBack < Infinity ? pairs.fresh : []);
  // A compaction that the stream reported may have been lost with its turn.
  const moved = pairs.folded && (placed.length === 0 || !allStand(placed, pairs.fresh));
  pairPinned(pairs, moved && !pairs.restored ? placed : []);
  const mayHaveMoved = moved || (pairs.evidence.short && !allStand(placed, pairs.fresh));
  const hasRun = mayHaveMoved && !pairs.restored && pairRecent(pairs);
  // After a compaction the same words may be those of an earlier turn, so a message that began one helps to tell.
  const opens = (entry: Entry, at: number): boolean =>
    entry.delivery === 'accepted' && entry.turnId !== undefined && old[at - 1]?.turnId !== entry.turnId && isAnswer(old[at + 1]);
  // Of two rows with the same words, the one that the history had is the likelier, unless a restore brought back both.
  const isBack = (entry: Entry, at: number): boolean =>
    at >= pairs.firstThatMayBeBack && (!placedPrints.has(entry.print) || (surplus.get(entry.print) ?? 0) > 0);
  const takesPart = (entry: Entry, at: number): boolean =>
    isOwnPending(entry) ? moved && opens(entry, at) : entry.place === GONE ? isBack(entry, at) : entry.place < 0 || !pairs.isRemoved(entry);
  const prints = old.map((entry: Entry, at: number) =>
    pairs.messageOf[at] < 0 && !pairs.isAhead(entry) && takesPart(entry, at) ? entry.print : 'no row',
  );
  pairRuns(pairs, prints, hasRun, placed.slice().reverse().find(isAnswer), moved || hasRun);
  pairs.restored = pairs.restored || old.some((entry, at) => entry.place === GONE && pairs.messageOf[at] >= 0 && isAnswer(entry));
  dropChancePairs(pairs);
  pairPlaceholders(pairs);
  pairs.rewritten = pairs.folded || old.some((entry: Entry, at: number) => entry.place >= 0 && !pairs.staysPut(at));
}
