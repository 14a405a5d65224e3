// The last passes: an answer of which only a piece was seen pairs with the message that stands where it does, and a
// row that stands elsewhere than its message pairs all the same if its content leaves no doubt.
import { ViewPart } from '../../view/ViewTypes';
import { Entry, GONE, PENDING, textsOf } from '../transcript/Entry';
import { hasCall, isAnswer, isCall, isOwnPending, isPendingAnswer, isPrompt, isUser } from '../transcript/kinds';
import { beginsIn, continues, isPartOf } from '../transcript/parts';
import { answersAnother } from './chance';
import { Claim } from './Claim';
import { isTelling, Pairs, samePlace } from './Pairs';

const OPENING_CHARS = 48;

/** True if the message holds all that the row shows, or with `mayGoOn` its start, and later messages the rest. */
function startsIn(pairs: Pairs, entry: Entry, index: number, mayGoOn: boolean): boolean {
  const later = pairs.fresh.slice(index, mayGoOn ? undefined : index + 1).filter(isAnswer);
  const parts = ([] as ViewPart[]).concat(...later.map((message: Entry) => message.parts));
  return beginsIn(entry.parts, pairs.fresh[index].parts) && isPartOf(entry.parts, parts);
}

function mayHaveJoined(claim: Claim | undefined): boolean {
  return claim !== undefined && (claim.joins || claim.mayBeUnread);
}

/** Many answers have the same opening words. True if this one, which a rewrite has left, is of another turn. */
function beginsAlike(pairs: Pairs, at: number, index: number): boolean {
  const entry = pairs.old[at];
  if (!pairs.rewritten) {
    return false;
  }
  // A compaction that has left a call has left all that follows it.
  const isStored = (part: ViewPart): boolean =>
    isCall(part) && pairs.fresh.some((message: Entry) => isPartOf([part], message.parts));
  if (hasCall(entry)) {
    return hasCall(pairs.fresh[index]) && !entry.parts.some(isStored);
  }
  if (pairs.old[at - 1]?.turnId === entry.turnId && pairs.old[at - 1]?.parts.some(isStored)) {
    return false;
  }
  const first = pairs.old.findIndex((row: Entry) => row.turnId === entry.turnId);
  const claim = pairs.claimOf(pairs.old[first]);
  const asked = pairs.fresh.slice(0, index).reverse().find(isPrompt);
  const isForeign = isUser(asked) && !pairs.old.some((row: Entry) => row.print === asked?.print);
  const isOpening = entry.print.length <= OPENING_CHARS;
  const mayBeAnother = isOpening && isForeign && pairs.evidence.lastTurn !== entry.turnId;
  return mayBeAnother && claim !== undefined && !mayHaveJoined(claim) && !pairs.isPaired(first);
}

function pairPiece(pairs: Pairs, at: number): void {
  const old = pairs.old;
  const fresh = pairs.fresh;
  const entry = old[at];
  const before = pairs.neighbour(at, -1);
  const after = pairs.neighbour(at, 1, (other: Entry) => !isOwnPending(other));
  const start = pairs.startFor(at);
  const end = pairs.messageOf[after] ?? fresh.length;
  const ofTurn = (other: Entry | undefined): boolean => other?.turnId !== undefined && other.turnId === entry.turnId;
  // The history lacks the message that began this turn, so it lacks the answer too.
  const opens = (other: Entry): boolean => isUser(other) && ofTurn(other) && !mayHaveJoined(pairs.claimOf(other));
  const opener = old.slice(before + 1, at).find(opens);
  const mayBeginThere = isAnswer(fresh[start]) || fresh[start]?.print === opener?.print;
  const isLacking = opener !== undefined && !opener.isUnsent && !ofTurn(old[before]) && !mayBeginThere;
  // An own message that seemed to begin no turn may have begun this one.
  const hasRival = before >= 0 && isOwnPending(old[before]) && old[before].turnId === undefined;
  if (isLacking && !hasRival && !pairs.rewritten && !isTelling(entry)) {
    return;
  }
  // What came in a history of a running turn.
  const isUnnamed = (row: Entry): boolean => row.turnId === undefined && (row.place === PENDING || hasCall(entry));
  // A gap has cut one message in two, and a message that joined the turn may stand between the halves.
  for (const other of [pairs.neighbour(at, -1, (row: Entry) => !isOwnPending(row)), after]) {
    const half: Entry | undefined = old[other];
    const isNear = isAnswer(half) && (ofTurn(half) || isUnnamed(half) || isUnnamed(entry));
    const mayHold = other < at || half?.place === PENDING;
    if (isNear && mayHold && startsIn(pairs, entry, pairs.messageOf[other], other < at)) {
      pairs.pair(at, pairs.messageOf[other]);
      return;
    }
  }
  const isFree = (index: number): boolean =>
    index >= start && index < end && pairs.isFree(index) && isAnswer(fresh[index]);
  const holds = (index: number): boolean =>
    isFree(index) && beginsIn(entry.parts, fresh[index].parts) && !beginsAlike(pairs, at, index);
  const next = ofTurn(old[before]) ? pairs.messageOf[before] + 1 : -1;
  // A message that joined the turn can stand above a piece of the answer that came before it.
  let found = holds(next) ? next : -1;
  for (let index = start; index < end && found < 0; index++) {
    found = holds(index) ? index : -1;
  }
  // The last message may have been read while it was still growing.
  const last = fresh.length - 1;
  const mayGrow = isFree(last) && (last === next || pairs.evidence.unfinished);
  found = found < 0 && mayGrow && continues(entry.parts[0], fresh[last].parts[0]) ? last : found;
  // Text may differ where a gap hid a piece or a retraction. A call's id does not.
  const lacksCall = old.slice(before + 1, at + 1).some(hasCall);
  const mayDiffer = !lacksCall && !pairs.folded && !pairs.restored && !pairs.evidence.short;
  const hasWords = isFree(next) && textsOf(fresh[next].parts).length > 0;
  pairs.pair(at, found < 0 && hasWords && mayDiffer ? next : found);
}

function pairStrayPiece(pairs: Pairs, at: number): void {
  const entry = pairs.old[at];
  const ofTurn = (other: Entry): boolean => other.turnId === entry.turnId;
  const isAnothers = (index: number): boolean =>
    beginsAlike(pairs, at, index) ||
    (entry.place === GONE && (index >= pairs.firstRepeat || answersAnother(pairs, at, index)));
  const holds = (message: Entry, index: number): boolean => {
    const row = pairs.rowOf(index);
    return row === undefined
      ? isAnswer(message) && beginsIn(entry.parts, message.parts) && !isAnothers(index)
      : row.place === entry.place &&
          isAnswer(row) &&
          (hasCall(entry) || ofTurn(row) || row.turnId === undefined) &&
          startsIn(pairs, entry, index, true);
  };
  pairs.pair(at, pairs.fresh.findIndex(holds));
}

/** Answers that an earlier history held. What stands above a known answer is not new, however short it is. */
function pairMoved(pairs: Pairs): void {
  const left = new Map<string, number[]>();
  for (let at = pairs.old.length - 1; at >= 0; at--) {
    const entry = pairs.old[at];
    const isLeft = !pairs.isPaired(at) && isAnswer(entry);
    if (isLeft && (pairs.mayBeBack(at) || entry.place >= 0)) {
      const same = left.get(entry.print) ?? [];
      same.push(at);
      left.set(entry.print, same);
    }
  }
  let below: Entry | undefined = undefined;
  for (let index = pairs.fresh.length - 1; index >= 0 && left.size > 0; index--) {
    const message = pairs.fresh[index];
    const above = pairs.isKnown(index - 1) ? pairs.rowOf(index - 1) : undefined;
    const isItsRow = (row: Entry, at: number): boolean =>
      pairs.isRemoved(row)
        ? samePlace(row, message) && pairs.evidence.mayBeShown
        : (pairs.evidence.restored && !pairs.isFoldedPhrase(at)) ||
          (above !== undefined &&
            (pairs.restored || row.place === GONE) &&
            (above.turnId ?? row.turnId) === row.turnId) ||
          (below !== undefined && (row.turnId === below.turnId || row.place === message.place));
    const fits = (at: number): boolean =>
      !pairs.isPaired(at) && (hasCall(message) || (isItsRow(pairs.old[at], at) && !answersAnother(pairs, at, index)));
    if (pairs.isFree(index) && index < pairs.firstRepeat) {
      pairs.pair(left.get(message.print)?.find(fits) ?? -1, index);
    }
    below = isAnswer(message) && pairs.isKnown(index) ? pairs.rowOf(index) : below;
  }
}

/** What stands above a message that an earlier history held is not new. So telling words there are their row's. */
export function pairLeftovers(pairs: Pairs): void {
  let isOld = false;
  for (let index = pairs.fresh.length - 1; index >= 0 && pairs.rewritten; index--) {
    const message = pairs.fresh[index];
    if (isOld && pairs.isFree(index) && isTelling(message)) {
      const isIt = (row: Entry, at: number): boolean =>
        row.print === message.print && row.place !== PENDING && !pairs.isPaired(at);
      pairs.pair(pairs.old.findIndex(isIt), index);
    }
    isOld = isOld || pairs.isKnown(index);
  }
}

/** True if it has paired any. */
export function pairRest(pairs: Pairs): boolean {
  const before = pairs.messageOf.slice();
  const isPiece = (entry: Entry, at: number): boolean =>
    isPendingAnswer(entry) && !pairs.isPaired(at) && !pairs.isAhead(entry);
  pairs.old.forEach((entry: Entry, at: number) => (isPiece(entry, at) ? pairPiece(pairs, at) : undefined));
  const held = new Set<string | undefined>(
    pairs.old.map((entry, at) => (pairs.isPaired(at) ? entry.turnId : undefined)),
  );
  const hasNewAnswer = pairs.fresh.some((message, index) => isAnswer(message) && pairs.isFree(index));
  pairs.old.forEach((entry: Entry, at: number) => {
    const isHeld = entry.turnId !== undefined && held.has(entry.turnId);
    const above: Entry | undefined = pairs.old[at - 1];
    // A restore can bring back a piece that a compaction took before any history showed it.
    const followsOneBack = isHeld && above?.turnId === entry.turnId && above.place < 0 && pairs.messageOf[at - 1] >= 0;
    const isLikely = pairs.restored ? isHeld || (isTelling(entry) && !pairs.isFoldedPhrase(at)) : followsOneBack;
    const isBack = hasNewAnswer && isLikely && isAnswer(entry) && pairs.mayBeBack(at) && !pairs.isPaired(at);
    if (isBack || (isPiece(entry, at) && ((isHeld && !pairs.folded) || isTelling(entry)))) {
      pairStrayPiece(pairs, at);
    }
  });
  pairMoved(pairs);
  return pairs.messageOf.some((index: number, at: number) => index !== before[at]);
}
