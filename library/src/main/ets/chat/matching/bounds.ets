// What the rows around an own message, and the turn that it belongs to, say of where a history can have it.
import { Entry, PENDING } from '../transcript/Entry';
import { hasPicture, hasPlace, isAnswer, isOwnPending, isPrompt, isUser } from '../transcript/kinds';
import { beginsIn, isPartOf } from '../transcript/parts';
import { Claim, PICTURE } from './Claim';
import { isTelling, Pairs } from './Pairs';

/** The service took it while it was idle. */
export function hasBegunTurn(claim: Claim | undefined): boolean {
  return claim?.certain === true && !claim.joins && !claim.mayBeUnread;
}

/** No message can be this own one, and no summary stand for it. */
export function lacks(pairs: Pairs, row: Entry): boolean {
  const mayBeIt = (message: Entry): boolean => message.kind !== undefined || isPartOf(row.parts, message.parts);
  return row.place === PENDING && !pairs.rewritten && !pairs.fresh.some(mayBeIt);
}

/** The service has it, or its turn said nothing, so it may be the history's last message. */
function mayEndWithPicture(row: Entry, claim: Claim | undefined): boolean {
  return claim?.silentTurn === undefined ? claim?.certain === true && hasPicture(row) : claim.print.includes(PICTURE);
}

/** What is too large to read may be anything, so nothing else may speak against it. */
export function mayStandFor(pairs: Pairs, row: Entry, claim: Claim, index: number, answerAt: number): boolean {
  const answer = pairs.messageOf[answerAt] ?? -1;
  const isDue = (other: Entry, at: number): boolean =>
    mayEndWithPicture(other, pairs.claimOf(other)) && !pairs.isPaired(at) && !pairs.isAhead(other);
  const isInPlace = pairs.isAhead(row)
    ? index === pairs.fresh.length - 1 && !pairs.old.some(isDue)
    : pairs.fresh[index].place >= claim.floor;
  const isFirst = pairs.fresh.findIndex((message) => isPrompt(message) && message.place >= claim.floor) === index;
  const next: Entry | undefined = pairs.fresh[index + 1];
  const isAnswered = answerAt >= 0 && isAnswer(next) && beginsIn(pairs.old[answerAt].parts, next.parts);
  const mayBeCut = hasUnknownEnd(pairs, row) && !isAnswered;
  const mayBeLost = pairs.rewritten || (claim.inOrder ? mayBeCut && answerAt >= 0 && answer < 0 : mayBeCut || !isFirst);
  return isInPlace && !mayBeLost && (claim.mayBeUnread || answer < 0 || index < answer);
}

export function hasUnknownEnd(pairs: Pairs, row: Entry): boolean {
  return pairs.old.some((other: Entry) => other.turnId === row.turnId && other.ended?.outcome === 'unknown');
}

/** True if the message after this one is that row's answer, with no summary between them. */
export function isJustAbove(pairs: Pairs, index: number, answerAt: number): boolean {
  const isParted = pairs.fresh[index].place < pairs.summaryPlace && pairs.summaryPlace < pairs.fresh[index + 1]?.place;
  return isAnswer(pairs.old[answerAt]) && pairs.messageOf[answerAt] === index + 1 && !isParted;
}

/** Accepted messages that were posted as new turns keep their order. This gives the index of the nearest other. */
export function nearestInLine(pairs: Pairs, at: number, step: number): number | undefined {
  const isInLine = (row: Entry): boolean => {
    const claim = pairs.claimOf(row);
    return claim?.certain === true && !claim.joins && isOwnPending(row);
  };
  return isInLine(pairs.old[at]) ? pairs.indexBeside(at, step, isInLine) : undefined;
}

/** Where another turn may begin, for a message that its own may not have read. `last`: that turn's last known. */
export function turnEndFor(pairs: Pairs, row: Entry, claim: Claim, last: number, isAnswered: boolean): number {
  const evidence = pairs.evidence;
  // Without a receipt, a few words may be those that began the next turn.
  const isRivalled = claim.lacksReceipt === true && !isTelling(row);
  if (isRivalled && isAnswered && !hasUnknownEnd(pairs, row)) {
    return last;
  }
  const isSaid = (message: Entry): boolean =>
    pairs.old.some((other: Entry) => isUser(other) && other.parts.length > 0 && isPartOf(other.parts, message.parts));
  const index = pairs.fresh.findIndex((message, each) => each > last && isPrompt(message) && !isSaid(message));
  // A service that still runs has most likely forgotten the receipt because a turn has followed.
  const isFollowed = isRivalled && !evidence.restarted && !evidence.unfinished && evidence.ahead.length === 0;
  return index >= 0 ? index : isFollowed ? pairs.fresh.map(isPrompt).lastIndexOf(true) : Infinity;
}

export function endOf(pairs: Pairs, at: number, claim: Claim): number {
  const turnId = pairs.old[at].turnId;
  if (claim.joins) {
    // Above a later turn's first answer stands the message that began that turn.
    const end = pairs.old.findIndex((other: Entry) => other.turnId === turnId && other.ended !== undefined);
    const isLater = (other: Entry): boolean => isAnswer(other) && (other.turnId ?? turnId) !== turnId;
    const laterAnswer = end < 0 ? undefined : pairs.indexBeside(Math.max(at, end), 1, isLater);
    const foundIdle = (other: Entry): boolean => hasBegunTurn(pairs.claimOf(other)) && other.turnId !== turnId;
    const laterOwn = pairs.indexBeside(at, 1, foundIdle);
    return Math.min((laterAnswer ?? Infinity) - 1, laterOwn ?? pairs.fresh.length);
  }
  // The service works in order, so one in doubt can only be above a message that was sent after it.
  return (claim.byWords ? nearestInLine(pairs, at, 1) : pairs.messageOf[pairs.nextOwn(at)]) ?? pairs.fresh.length;
}

/** By a compaction that came before the transcript's first history. */
export function mayHaveMoved(pairs: Pairs, row: Entry, claim: Claim): boolean {
  const total = pairs.evidence.total;
  const mayHide = pairs.evidence.short || pairs.summaryPlace >= 0;
  // A crash loses a message too, and the repair after it makes the history longer.
  const mayBeLost = pairs.evidence.restarted || hasUnknownEnd(pairs, row) || row.turnId === undefined;
  const isRepeated = pairs.old.some((other: Entry) => other !== row && other.print === row.print);
  const wasRead = claim.joins && claim.certain && !claim.mayBeUnread;
  const mayBeAnother = (mayBeLost || (isRepeated && !wasRead)) && !isTelling(row) && claim.print === row.print;
  const hasRows = pairs.evidence.extended || pairs.old.some(hasPlace);
  return !mayBeAnother && (claim.floor > total || (claim.floor < total && mayHide && !hasRows));
}
