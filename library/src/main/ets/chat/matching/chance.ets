// Users and models both repeat themselves, so an equal message may be a new one. Where it stands has to tell.
import { Entry, GONE, PENDING } from '../transcript/Entry';
import { hasCall, hasPlace, isAnswer, isOwnPending, isPlaceholder, isSummary, isUser } from '../transcript/kinds';
import { beginsIn } from '../transcript/parts';
import { isTelling, Pairs } from './Pairs';

/** The message beside this one is the row beside its row, or cannot be read. */
function agreesBeside(pairs: Pairs, index: number, step: number): boolean {
  const wasPlaced = (pairs.rowOf(index)?.place ?? GONE) >= 0;
  const isBetween = (entry: Entry | undefined): boolean =>
    entry !== undefined && (entry.isUnsent || isSummary(entry) || (wasPlaced && entry.place === GONE));
  let next = pairs.entryOf[index] + step;
  while (isBetween(pairs.old[next])) {
    next += step;
  }
  return (next >= 0 && pairs.entryOf[index + step] === next) || isPlaceholder(pairs.fresh[index + step]);
}

/** The row answered another message than the new one that stands above this message. */
export function answersAnother(pairs: Pairs, at: number, index: number): boolean {
  const asked: Entry | undefined = pairs.old[at - 1];
  const above: Entry | undefined = pairs.fresh[index - 1];
  const isNewPrompt = isUser(above) && !pairs.isKnown(index - 1) && above.print !== asked?.print;
  const mayBePinned = pairs.folded && pairs.evidence.hasUnread;
  return isNewPrompt && !mayBePinned && isUser(asked) && asked.place !== PENDING && !hasCall(pairs.old[at]);
}

/**
 * True for an answer of words alone that follows another message than its row does. Without one above it, it may be
 * the last answer, which a compaction can keep alone.
 */
export function isChanceAnswer(pairs: Pairs, index: number, lastAnswer: Entry | undefined): boolean {
  const row = pairs.rowOf(index);
  if (row === undefined || !isAnswer(row) || row.place === PENDING || hasCall(row)) {
    return false;
  }
  if (pairs.restored) {
    return answersAnother(pairs, pairs.entryOf[index], index);
  }
  const hasNewPrompt = isUser(pairs.fresh[index - 1]) && !pairs.isKnown(index - 1) && !pairs.evidence.hasUnread;
  const mayBeAlone =
    row === lastAnswer || isTelling(row) || (row.place >= 0 && !pairs.folded && pairs.staysPut(pairs.entryOf[index]));
  return !agreesBeside(pairs, index, -1) && (hasNewPrompt || !(mayBeAlone || agreesBeside(pairs, index, 1)));
}

/** An own message whose answer was folded is left only if it was pinned. Its words further down are a later row's. */
export function isFoldedTwin(pairs: Pairs, at: number): boolean {
  const entry = pairs.old[at];
  const answer = pairs.old.slice(at + 1).find((other: Entry) => isAnswer(other) && other.turnId === entry.turnId);
  return (
    answer !== undefined &&
    !pairs.fresh.some((message: Entry) => beginsIn(answer.parts, message.parts)) &&
    pairs.twinsBelow(at) > 0
  );
}

/**
 * A compaction keeps the newest turns. So a turn that is left while later ones are gone was said again, unless another
 * device has restored the history too. So was one that stands below an answer that is new.
 */
export function dropRepeatedTurns(pairs: Pairs): void {
  const known = Array.from(pairs.fresh.keys()).filter((index) => isAnswer(pairs.fresh[index]) && pairs.isKnown(index));
  if (known.length === 0) {
    return;
  }
  const later = pairs.old.slice(pairs.entryOf[known[known.length - 1]] + 1).filter(hasPlace);
  // A crash can take back a turn that the last history showed while it ran.
  const isOver = (row: Entry, nth: number): boolean => !pairs.evidence.wasUnfinished || later.slice(nth).some(isUser);
  const first = known[0] - Number(isUser(pairs.fresh[known[0] - 1]));
  const isOwn = (row: Entry): boolean =>
    isOwnPending(row) && !row.isUnsent && !pairs.isAhead(row) && row.print === pairs.fresh[first].print;
  const isBrief = !known.some((index: number) => isTelling(pairs.fresh[index]));
  const mayBeNew = !pairs.restored && (isBrief || (pairs.old.some(isOwn) && !pairs.isBeyondChance));
  const skipsTurns = later.some((row: Entry, nth: number) => isAnswer(row) && isOver(row, nth));
  const followsNews = pairs.folded && !pairs.evidence.hasUnread && pairs.fresh.slice(0, first).some(isAnswer);
  if ((mayBeNew && skipsTurns) || (followsNews && !pairs.isBeyondChance)) {
    pairs.firstRepeat = first;
    pairs.fresh.forEach((_message, index) =>
      index >= first && pairs.isKnown(index) ? pairs.unpair(index) : undefined,
    );
  }
}

/**
 * Below the last answer that is known, a user's words are those of an old row only where it stood, or where a
 * compaction has pinned it, which is above all that is new.
 */
export function dropChancePrompts(pairs: Pairs): void {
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
    if (row === undefined || row.place === PENDING || isSummary(row)) {
      continue;
    }
    const hasMoved = pairs.folded || !pairs.staysPut(pairs.entryOf[index]);
    // With nothing left out above it, this is the start of the chat again.
    const isStart = isNew && row === pairs.old[0] && fresh[index].place === 0;
    if (row.place === GONE ? !pairs.restored && !isTelling(row) && !isStart : isNew && hasMoved) {
      pairs.unpair(index);
    }
  }
}
