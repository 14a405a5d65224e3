// Which row each message of a history is, as far as that has been worked out.
import { Entry, GONE, PENDING } from '../transcript/Entry';
import {
  hasCall,
  hasPicture,
  isAnswer,
  isOwnPending,
  isPlaced,
  isPlacedAnswer,
  isPlaceholder,
  isPrompt,
  isSummary,
  isUser,
} from '../transcript/kinds';
import { Claim } from './Claim';
import { Cut, isRemoved, Removal } from './Removal';

/** What is known about a history beside its messages. */
export interface Evidence {
  /** The stream reported a restore, or a compaction, since the last history. */
  restored: boolean;
  compacted: boolean;
  cut?: Cut;
  removals: Removal[];
  /** The history before it may have shown those compactions before the stream reported them. */
  mayBeShown: boolean;
  /** A page left messages out, perhaps a summary. */
  short: boolean;
  /** The turns that the history cannot hold yet, oldest first. */
  ahead: string[];
  /** The turn that it is known to end with. */
  lastTurn?: string;
  /** It may end with the start of a running turn, or the history before it did. */
  unfinished: boolean;
  wasUnfinished: boolean;
  /** The service has been restarted since the history before it. */
  restarted: boolean;
  /** It is known to be the history before it, with more at its end. */
  extended: boolean;
  /** It may have older messages than any that the device has read. */
  hasUnread: boolean;
  /** The lowest index that was read, and the length of the whole. */
  from: number;
  total: number;
  /** The length of the history before it. */
  totalBefore: number;
}

// Words this long are seldom said twice.
const TELLING_CHARS = 28;
// A stock exchange of words, such as thanks and the reply to them, stays below this.
const CHANCE_CHARS = 200;
const STOCK_CHARS = 80;

/** For a row that is not pending: no history has shown its content. */
export function mayBeTooLarge(entry: Entry): boolean {
  return entry.exact || (entry.place === GONE && entry.delivery !== undefined && hasPicture(entry));
}

export function isTelling(entry: Entry): boolean {
  return entry.print.length >= TELLING_CHARS || hasCall(entry);
}

/** A few words of a user's, which can stand at the same index of another history by chance. */
export function isPhrase(entry: Entry): boolean {
  return isUser(entry) && !isTelling(entry);
}

export function samePlace(a: Entry, b: Entry): boolean {
  return a.place <= b.place + b.slack && b.place <= a.place + a.slack;
}

/** True if these rows begin the history just as they did. */
export function allStand(placed: Entry[], history: Entry[]): boolean {
  return placed.every(
    (entry: Entry, nth: number) =>
      (history[nth]?.print === entry.print || (isPlaceholder(history[nth]) && mayBeTooLarge(entry))) &&
      samePlace(entry, history[nth]),
  );
}

/** An index into `old` is called `at`, and one into `fresh` is called `index`. -1 is none. */
export class Pairs {
  readonly old: Entry[];
  readonly fresh: Entry[];
  readonly claims: Map<string, Claim>;
  readonly evidence: Evidence;
  /** A compaction has left only the newest messages, and any that are pinned. */
  readonly folded: boolean;
  /** Several rows may share a message. The first of them becomes its row. */
  readonly messageOf: number[];
  readonly entryOf: number[];
  /** Rows have left the history or moved in it, so lengths that were noted earlier mean nothing. */
  rewritten: boolean = false;
  /** A restore was reported, or has brought back an answer that a compaction took. */
  restored: boolean;
  /** Rows that have left the history can be back only from this one on. */
  firstThatMayBeBack: number = Infinity;
  /** A summary that the last history had is gone. */
  hasLostSummary: boolean = false;
  /** Where the history shows its first summary; -1 if it shows none. */
  summaryPlace: number = -1;
  /** From this message on all are new, though rows that an earlier history held have their words. */
  firstRepeat: number = Infinity;
  private readonly ahead: string[];

  constructor(old: Entry[], fresh: Entry[], claims: Map<string, Claim>, evidence: Evidence, folded: boolean) {
    this.old = old;
    this.fresh = fresh;
    this.claims = claims;
    this.evidence = evidence;
    this.folded = folded;
    // A service that has shown one answer of a running turn shows the others too.
    this.ahead = evidence.ahead.filter((id) => !old.some((row) => isPlacedAnswer(row) && row.turnId === id));
    this.restored = evidence.restored;
    this.messageOf = new Array<number>(old.length).fill(-1);
    this.entryOf = new Array<number>(fresh.length).fill(-1);
  }

  pair(at: number, index: number): void {
    if (at >= 0 && index >= 0) {
      this.messageOf[at] = index;
      this.entryOf[index] = this.entryOf[index] < 0 ? at : this.entryOf[index];
    }
  }

  unpair(index: number): void {
    if (this.entryOf[index] >= 0) {
      this.messageOf[this.entryOf[index]] = -1;
      this.entryOf[index] = -1;
    }
  }

  isPaired(at: number): boolean {
    return this.messageOf[at] >= 0;
  }

  /** The history has this message, and no row is it yet. */
  isFree(index: number): boolean {
    return this.entryOf[index] < 0;
  }

  rowOf(index: number): Entry | undefined {
    return this.old[this.entryOf[index]];
  }

  claimOf(row: Entry): Claim | undefined {
    return this.claims.get(row.key);
  }

  /** The message is the last to have been answered, and the one before the row's had other words. */
  isLatest(row: Entry, index: number): boolean {
    return (
      this.claimOf(row)?.novel === true &&
      !this.restored &&
      !this.isAhead(row) &&
      isUser(this.fresh[index]) &&
      isAnswer(this.fresh[index + 1]) &&
      !this.fresh.slice(index + 1).some(isPrompt)
    );
  }

  /** It is of a turn that the history cannot hold yet. */
  isAhead(entry: Entry): boolean {
    return entry.place < 0 && entry.turnId !== undefined && this.ahead.includes(entry.turnId);
  }

  /** A compaction has said that it took the row's message, or a restore that came before one. */
  isRemoved(entry: Entry): boolean {
    const isCut = entry.place >= (this.evidence.cut?.length ?? Infinity);
    return this.folded && entry.place >= 0 && (isCut || isRemoved(entry, this.evidence.removals));
  }

  /** The last history may have shown a compaction that a crash has taken back with its turn. */
  get mayBeUndone(): boolean {
    return this.hasLostSummary && this.evidence.wasUnfinished && this.evidence.restarted;
  }

  mayBeBack(at: number): boolean {
    return this.old[at].place === GONE && (at >= this.firstThatMayBeBack || this.restored);
  }

  /** The message has a row that is not new to the history. */
  isKnown(index: number): boolean {
    return (this.rowOf(index)?.place ?? PENDING) !== PENDING;
  }

  /** A summary of this history stands for the row, and it is brief enough to have been said again. */
  isFoldedPhrase(at: number): boolean {
    const row = this.old[at];
    const isAbove = at < this.firstThatMayBeBack && isSummary(this.old[this.firstThatMayBeBack]);
    return isAbove && row.place === GONE && !hasCall(row) && row.print.length <= STOCK_CHARS;
  }

  /** The paired rows say too much to have been said again by chance. */
  get isBeyondChance(): boolean {
    const known = this.old.filter((row: Entry, at: number) => this.messageOf[at] >= 0 && row.place !== PENDING);
    return known.some(hasCall) || known.reduce((sum, row) => sum + row.print.length, 0) > CHANCE_CHARS;
  }

  /** The row's message has the index that it had. */
  staysPut(at: number): boolean {
    const message: Entry | undefined = this.fresh[this.messageOf[at]];
    return message !== undefined && samePlace(this.old[at], message);
  }

  /** The nearest paired row in that direction that `counts`. */
  neighbour(at: number, step: number, counts: (entry: Entry) => boolean = () => true): number {
    for (let next = at + step; next >= 0 && next < this.old.length; next += step) {
      if (this.messageOf[next] >= 0 && counts(this.old[next])) {
        return next;
      }
    }
    return -1;
  }

  /** The message of that row. */
  indexBeside(at: number, step: number, counts?: (entry: Entry) => boolean): number | undefined {
    return this.messageOf[this.neighbour(at, step, counts)];
  }

  /** The first row that is an answer in this row's turn. */
  answerAt(row: Entry): number {
    return this.old.findIndex((other: Entry) => isAnswer(other) && other.turnId === row.turnId);
  }

  /** It does not stand in any history: it is unsent, a summary, or the answer to a message that was lost. */
  isOutside(at: number): boolean {
    const row: Entry | undefined = this.old[at];
    const isLost = (other: Entry): boolean => other.mayDuplicate && other.turnId === row?.turnId;
    const isOrphan = row?.place === GONE && isAnswer(row) && row.turnId !== undefined && !this.isPaired(at);
    return row?.isUnsent === true || isSummary(row) || (isOrphan && this.old.some(isLost));
  }

  /** The message above this one is that of the row above this row. */
  follows(at: number, index: number): boolean {
    let above = at - 1;
    while (this.isOutside(above)) {
      above--;
    }
    return above < 0 ? index === 0 : index > 0 && this.messageOf[above] === index - 1;
  }

  /** The message has another answer than the row had, so a restore may have put another turn in its place. */
  isReplaced(at: number, index: number): boolean {
    const next = this.old.slice(at + 1).find(isPlaced);
    return isAnswer(this.fresh[index + 1]) && !this.isKnown(index + 1) && (this.restored || isAnswer(next));
  }

  /** The first index that a row can have. Own messages set no bound, since they may have moved. */
  startFor(at: number): number {
    return (this.indexBeside(at, -1, (entry: Entry) => !isOwnPending(entry)) ?? -1) + 1;
  }

  /** How many later own messages of the same content wait for a history too. */
  twinsBelow(at: number): number {
    return this.old.slice(at + 1).filter((other: Entry) => isOwnPending(other) && other.print === this.old[at].print)
      .length;
  }

  nextOwn(at: number): number {
    return this.neighbour(at, 1, (entry: Entry) => entry.delivery !== undefined);
  }
}
