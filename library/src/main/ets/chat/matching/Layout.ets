// Lays the rows out anew: one for each message, and those that only the device has between them.
import { ViewPart } from '../../view/ViewTypes';
import { Entry, GONE, PENDING } from '../transcript/Entry';
import { hasPicture, isAnswer, isOwnPending, isPlaceholder, isSummary, isUser } from '../transcript/kinds';
import { continues, mergedParts } from '../transcript/parts';
import { LOST_TURN } from '../transcript/turnEnd';
import { Fate } from './Fates';
import { isTelling, Pairs } from './Pairs';

/** No request is under way for it, and none is known to have arrived. */
function hasStopped(entry: Entry): boolean {
  return entry.delivery === 'failed' || entry.delivery === 'unknown';
}

/** An earlier history had all of this row's turn. */
function isWhole(pairs: Pairs, entry: Entry): boolean {
  const isEnd = (other: Entry): boolean =>
    other.turnId === entry.turnId && other.ended !== undefined && other.place !== PENDING;
  return !pairs.claims.has(entry.key) && !pairs.evidence.wasUnfinished && pairs.old.some(isEnd);
}

/** Which turn an own message began was a guess. The answer that follows it in the history knows. */
function checkTurn(pairs: Pairs, own: Entry, index: number): void {
  const next = pairs.rowOf(index + 1);
  const answered = isAnswer(next) && !pairs.folded ? next?.turnId : undefined;
  // Some services show the message that began the running turn, as the last.
  const isEarly = pairs.isAhead(own) && index < pairs.fresh.length - 1;
  const isAbove = (other: Entry, at: number): boolean =>
    other.turnId === own.turnId && pairs.isPaired(at) && pairs.messageOf[at] < index;
  const claim = pairs.claimOf(own);
  const isUnanswered = pairs.answerAt(own) < 0;
  // Of two that were in doubt, the turn may have been given to the later.
  const isTurnless = (row: Entry | undefined): boolean =>
    row === undefined || (claim?.certain === false && row.turnId === undefined && pairs.claims.has(row.key));
  const isOvertaken =
    claim !== undefined &&
    (!claim.certain || (isUnanswered && isAnswer(pairs.fresh[index + 1]) && !pairs.rewritten)) &&
    !claim.joins &&
    pairs.fresh.some(
      (other, each) =>
        each < index && isUser(other) && isTurnless(pairs.rowOf(each)) && other.place + other.slack >= claim.floor,
    );
  const isAnswered = claim?.joins === false && claim.silentTurn === own.turnId && isAnswer(pairs.fresh[index + 1]);
  const isDisproved = isEarly || isOvertaken || isAnswered || (claim?.joins === false && pairs.old.some(isAbove));
  const turnId = answered ?? (isDisproved ? undefined : own.turnId);
  own.ended = turnId === own.turnId ? own.ended : undefined;
  own.turnId = turnId;
}

export class Layout {
  readonly changed: Set<Entry> = new Set<Entry>();
  private readonly pairs: Pairs;
  private readonly fates: Fate[];
  /** The summaries of this history, by print, until their rows are known. They stand where the folding ended. */
  private readonly summaries: Map<string, Entry>;
  /** This service keeps thinking in its history. */
  private readonly thinks: boolean;
  /** What the messages hold that no earlier history had. */
  private readonly newParts: ViewPart[] = [];
  private readonly newCalls: Set<string> = new Set<string>();
  /** The turn that the next message belongs to, if it is an answer. */
  private goingOn?: string;

  constructor(pairs: Pairs, fates: Fate[], summaries: Map<string, Entry>) {
    this.pairs = pairs;
    this.fates = fates;
    this.summaries = summaries;
    this.thinks = pairs.fresh.some((entry: Entry) => entry.parts.some((part: ViewPart) => part.type === 'thinking'));
    pairs.fresh.forEach((each: Entry, index: number) => (pairs.isKnown(index) ? 0 : this.newParts.push(...each.parts)));
    this.newParts.forEach((part: ViewPart) => (part.type === 'toolCall' ? this.newCalls.add(part.id) : undefined));
  }

  run(): Entry[] {
    const old = this.pairs.old;
    const count = this.pairs.fresh.length;
    const before = this.positions();
    const entries: Entry[] = [];
    let sinking: Entry[] = [];
    let at = 0;
    let foldEnd = -1;
    // What stands below an answer that the compaction has left was not folded, but never read.
    const left = this.pairs.fresh.findIndex((each: Entry) => isAnswer(each) && each.place > this.pairs.summaryPlace);
    const firstLeft = left < 0 ? count : left;
    for (let index = 0; index <= count; index++) {
      for (; at < old.length && before[at] <= index; at++) {
        const fate = this.fates[at];
        if (fate === 'sinks') {
          sinking.push(old[at]);
        } else if (fate !== 'paired' && fate !== 'removed') {
          entries.push(...(index === count ? sinking : []), old[at]);
          sinking = index === count ? [] : sinking;
        }
        if (fate === 'kept' || fate === 'lost') {
          foldEnd = old[at].place === GONE || index > firstLeft ? foldEnd : entries.length;
          this.keep(old[at]);
        }
      }
      if (index < count) {
        entries.push(this.rowFor(index));
      }
    }
    return this.withSummaries(entries.concat(sinking), foldEnd);
  }

  /** For each old entry, the message that it goes before. */
  private positions(): number[] {
    const pairs = this.pairs;
    const count = pairs.fresh.length;
    const summaryAt = pairs.fresh.findIndex(isSummary);
    const passed: number[] = [];
    pairs.messageOf.forEach((index: number, at: number) => passed.push(Math.max(passed[at - 1] ?? 0, index + 1)));
    const before = new Array<number>(passed.length).fill(count);
    // What only the device has stays under the row above it. What still waits stays over the row below it.
    for (let at = passed.length - 1; at >= 0; at--) {
      const fate = this.fates[at];
      const isOver = fate === 'kept' || fate === 'lost' || fate === 'stays' || this.mayBeFolded(at);
      const isSettled = isOver && !this.hasMovedDown(at);
      before[at] =
        fate === 'paired' ? passed[at] - 1 : Math.max(passed[at], isSettled ? summaryAt : (before[at + 1] ?? count));
      before[at] -= Number(fate === 'waits' && before[at] > passed[at] && this.splitsTurn(at, before[at]));
    }
    return before;
  }

  /** A message in doubt that the summary may hold. It was sent before all that the history has gained. */
  private mayBeFolded(at: number): boolean {
    const pairs = this.pairs;
    const row = pairs.old[at];
    const isInDoubt = row.delivery === 'unknown' && pairs.claimOf(row)?.inOrder === true;
    return isInDoubt && pairs.folded && this.fates[at] === 'waits' && !pairs.isAhead(row);
  }

  /** An unsent message would part another device's message from its answer, which the stream has brought first. */
  private splitsTurn(at: number, index: number): boolean {
    const pairs = this.pairs;
    // All that waits above it moves up with it.
    const mayMove = (row: Entry, each: number): boolean => this.fates[each] !== 'waits' || hasStopped(row);
    return (
      hasStopped(pairs.old[at]) &&
      isAnswer(pairs.old[at + 1]) &&
      isUser(pairs.fresh[index - 1]) &&
      pairs.entryOf[index - 1] < 0 &&
      pairs.old.slice(0, at).every(mayMove)
    );
  }

  /** The start of a lost answer has moved with its message, which was sent again and is still waiting. */
  private hasMovedDown(at: number): boolean {
    const old = this.pairs.old;
    let above = at;
    while (old[above]?.place === GONE && isAnswer(old[above]) && old[above].turnId === old[at].turnId) {
      above--;
    }
    const isResent = above >= 0 && above < at && isOwnPending(old[above]) && old[above].turnId !== old[at].turnId;
    const isLost = (row: Entry): boolean => row.turnId === old[at].turnId && row.ended?.reason === LOST_TURN.reason;
    return isResent && this.fates[above] === 'waits' && old.some(isLost);
  }

  private keep(entry: Entry): void {
    const isBack = (part: ViewPart): boolean => part.type === 'toolCall' && this.newCalls.has(part.id);
    if (entry.role === 'assistant' && entry.parts.length > 1 && (entry.place === PENDING || entry.parts.some(isBack))) {
      // The stream joined several messages, and a compaction has left the last of them, which get rows of their own.
      const isLeft = (part: ViewPart): boolean => this.newParts.some((stored: ViewPart) => continues(stored, part));
      entry.parts = entry.parts.filter((part: ViewPart, at: number) => at === 0 || !isLeft(part));
      this.changed.add(entry);
    }
    const place = this.summaries.get(entry.print)?.place ?? GONE;
    this.summaries.delete(entry.print);
    if (entry.place !== place) {
      entry.place = place;
      this.changed.add(entry);
    }
  }

  private rowFor(index: number): Entry {
    const pairs = this.pairs;
    const message = pairs.fresh[index];
    const entry = pairs.rowOf(index);
    if (entry === undefined) {
      // An answer belongs to the turn of the message before it, of which the stream may have shown only the start.
      this.goingOn = isAnswer(message) ? this.goingOn : undefined;
      message.turnId = this.goingOn;
      this.changed.add(message);
      return message;
    }
    if (isOwnPending(entry)) {
      checkTurn(pairs, entry, index);
    } else if (entry.place === PENDING) {
      const piece = pairs.old.find(
        (other: Entry, at: number) => pairs.messageOf[at] === index && other.turnId !== undefined,
      );
      entry.turnId = entry.turnId ?? piece?.turnId;
    }
    // Where rows have moved or gone, the same words may now begin another turn.
    const isAboveNews = isUser(entry) && entry.place >= 0 && pairs.rowOf(index + 1) === undefined;
    const isLastPrompt = isAboveNews && !pairs.rewritten && !isWhole(pairs, entry);
    const claim = pairs.claimOf(entry);
    const mayGoOn = entry.place === PENDING ? claim?.mayBeUnread !== true || claim.joins : isLastPrompt;
    // A compaction can pin a message, and fold its answer.
    const isPinned =
      pairs.folded &&
      isUser(entry) &&
      !(claim?.joins === true && isAnswer(pairs.fresh[index - 1])) &&
      pairs.rowOf(index - 1)?.turnId !== entry.turnId &&
      this.goingOn !== entry.turnId &&
      pairs.answerAt(entry) >= 0;
    this.goingOn =
      mayGoOn && !isPinned && (!pairs.restored || isAnswer(entry)) && !this.isGuess(entry, index)
        ? entry.turnId
        : undefined;
    const exact = entry.kind === undefined && (isPlaceholder(message) || (message.exact && hasPicture(entry)));
    if (entry.place !== message.place || entry.slack !== message.slack || entry.exact !== exact) {
      entry.exact = exact;
      const isNews = entry.place < 0 && !isPlaceholder(message);
      entry.parts = isNews ? mergedParts(entry.parts, message.parts, this.thinks) : entry.parts;
      entry.place = message.place;
      entry.slack = message.slack;
      this.changed.add(entry);
    }
    return entry;
  }

  /** The message may be another of the same words: a twin's that the history seems to lack, or the running turn's. */
  private isGuess(entry: Entry, index: number): boolean {
    const pairs = this.pairs;
    if (!isUser(entry) || (entry.place >= 0 && !pairs.evidence.short)) {
      return false;
    }
    const isRival = (other: Entry, at: number): boolean =>
      isOwnPending(other) &&
      other.print === entry.print &&
      !pairs.isPaired(at) &&
      pairs.claims.has(other.key) &&
      other.turnId !== entry.turnId &&
      !pairs.isAhead(other);
    // Had it begun this turn, the history would go on with the answer that the stream showed.
    const answerAt = pairs.answerAt(entry);
    if (answerAt > pairs.entryOf[index] && !pairs.isPaired(answerAt) && !pairs.isAhead(pairs.old[answerAt])) {
      return true;
    }
    if (entry.place >= 0) {
      return false;
    }
    const isLast = !pairs.fresh.slice(index + 1).some(isUser);
    const mayHaveMoved = pairs.folded || pairs.evidence.short || pairs.summaryPlace >= 0;
    const followsNews =
      isAnswer(pairs.fresh[index - 1]) && pairs.entryOf[index - 1] < 0 && this.goingOn !== entry.turnId;
    const isAdrift = (pairs.claimOf(entry)?.inOrder === false || followsNews) && answerAt < 0;
    const mayBeRunning = pairs.evidence.unfinished && isLast && entry.ended !== undefined;
    const isClear = isTelling(entry) || (!followsNews && pairs.isLatest(entry, index));
    return mayHaveMoved && ((isAdrift && !isClear) || mayBeRunning || pairs.old.some(isRival));
  }

  private withSummaries(entries: Entry[], foldEnd: number): Entry[] {
    let result = entries;
    this.summaries.forEach((summary: Entry) => {
      const next = result.findIndex((entry: Entry) => entry.place > summary.place);
      const at = foldEnd >= 0 ? foldEnd : next >= 0 ? next : result.length;
      result = result.slice(0, at).concat([summary], result.slice(at));
      this.changed.add(summary);
    });
    return result;
  }
}
