// Which row each message of a history is. Stored messages have no ids, so order and content decide, in four passes:
//   1. Rows that came from the service pair with equal messages, in order.
//   2. The user's own messages claim a message after the row before them. They may move, as a mid-turn input does.
//   3. An answer of which only a piece was seen pairs with the message that stands where it does.
//   4. An answer that stands elsewhere than it was shown pairs all the same, if its content leaves no doubt.
import { ViewPart } from '../../view/ViewTypes';
import { commonRun } from './commonRun';
import { Entry, GONE, PENDING, textsOf } from './Entry';
import { beginsIn, continues, isPartOf } from './parts';

// A print this long does not begin another turn's answer by chance.
const TELLING_CHARS = 28;
const WORD_AT_END = new RegExp('[^\\s>\\]:"“「] ?$');
const WORD_AT_START = new RegExp('^ ?[^\\s<\\["”」]');

/** What is known about a history beside its messages. */
export interface Evidence {
  /** The stream reported a restore, or a compaction, since the last history. */
  restored: boolean;
  compacted: boolean;
  /** A page left messages out, perhaps a summary. */
  short: boolean;
  /** The turns that the history cannot hold yet, oldest first. */
  ahead: string[];
  /** The service has been restarted since the last history, which may have had a turn that was never stored. */
  restarted: boolean;
  total: number;
  /** The lowest index that was read. */
  from: number;
}

/** What the outbox knows about a message that may be in the history. */
export interface Claim {
  print: string;
  /** The service has said that it took it, so it goes before a message of the same words that is in doubt. */
  certain: boolean;
  /** It may share a message with others, as a mid-turn input does. */
  byWords: boolean;
  /** It went into a running turn, so it is not the message that began that turn. */
  joins: boolean;
  /** It waits in that turn, which can end without it. */
  mayBeUnread: boolean;
  /** The length of the last history that is known to lack it. */
  floor: number;
  /** The rows above it were then all that the service had. */
  inOrder: boolean;
  /** Messages of the same words to pass over first. */
  skip: number;
}

/** An own message that was accepted, and that the outbox has let go. */
function claimOf(entry: Entry): Claim | undefined {
  const claim: Claim = {
    print: entry.print,
    certain: true,
    byWords: true,
    joins: false,
    mayBeUnread: false,
    floor: 0,
    inOrder: true,
    skip: 0,
  };
  return entry.isUnsent ? undefined : claim;
}

export function isOwnPending(entry: Entry): boolean {
  return entry.delivery !== undefined && entry.place === PENDING;
}

/** It is of a turn that the history cannot hold yet. */
export function isAhead(entry: Entry, ahead: string[]): boolean {
  return entry.place < 0 && entry.turnId !== undefined && ahead.includes(entry.turnId);
}

/** True if `words` stand in `text` as a line of their own, or between marks such as tags. */
function isQuoted(words: string, text: string): boolean {
  const at = text.indexOf(words);
  return (
    at >= 0 &&
    !WORD_AT_END.test(text.slice(Math.max(at - 2, 0), at)) &&
    !WORD_AT_START.test(text.slice(at + words.length, at + words.length + 2))
  );
}

export function isAt(entry: Entry, message: Entry | undefined): boolean {
  return message !== undefined && message.print === entry.print && samePlace(entry, message);
}

export class Matching {
  /** For each old entry, the index of its message in `fresh`, or -1. Several own messages may share one. */
  readonly messageOf: number[];
  /** For each of `fresh`, the index of the old entry that becomes its row, or -1. */
  readonly entryOf: number[];
  /** Rows have left the history or moved in it, so lengths that were noted earlier mean nothing. */
  readonly rewritten: boolean;
  private readonly folded: boolean;
  private readonly evidence: Evidence;
  private readonly old: Entry[];
  private readonly fresh: Entry[];
  private readonly takenWords: Map<number, string[]> = new Map<number, string[]>();
  private free?: Map<string, number>;

  /** `folded` says that the newest rows are those that stay. */
  constructor(old: Entry[], fresh: Entry[], claims: Map<string, Claim>, evidence: Evidence, folded: boolean) {
    const ahead = evidence.ahead;
    this.evidence = evidence;
    this.old = old;
    this.folded = folded;
    this.fresh = fresh;
    this.messageOf = new Array<number>(old.length).fill(-1);
    this.entryOf = new Array<number>(fresh.length).fill(-1);
    const isOpen = (entry: Entry): boolean => !isAhead(entry, ahead);
    const placed = old.filter((entry: Entry) => entry.place >= 0 && entry.kind !== 'summary');
    const placedPrints = new Set<string>(placed.map((entry: Entry) => entry.print));
    // A compaction that the stream reported may have been lost with its turn.
    const moved = folded && (placed.length === 0 || !placed.every((entry, nth) => isAt(entry, fresh[nth])));
    // After a compaction the same words may be those of an earlier turn, so a message that began one helps to tell.
    const opens = (entry: Entry, at: number): boolean =>
      entry.delivery === 'accepted' && (entry.turnId === undefined || old[at - 1]?.turnId !== entry.turnId);
    // Of two rows with the same words, the one that the history had is the likelier.
    const takesPart = (entry: Entry, at: number): boolean =>
      isOwnPending(entry) ? moved && opens(entry, at) : entry.place !== GONE || !placedPrints.has(entry.print);
    const prints = old.map((entry: Entry, at: number) => (isOpen(entry) && takesPart(entry, at) ? entry.print : ''));
    commonRun(
      prints,
      fresh.map((entry: Entry) => entry.print),
      moved,
    ).forEach((at, index) => this.pair(at, index));
    if (!folded) {
      this.pairPlaceholders();
    }
    this.dropChancePairs();
    this.rewritten = folded || old.some((entry: Entry, at: number) => entry.place >= 0 && !this.staysPut(at));
    this.claimAll(claims, ahead);
    const isLeft = (entry: Entry, at: number): boolean =>
      entry.role === 'assistant' && entry.kind === undefined && this.messageOf[at] < 0 && isOpen(entry);
    old.forEach((entry: Entry, at: number) => (isLeft(entry, at) && entry.place === PENDING ? this.complete(at) : 0));
    old.forEach((entry: Entry, at: number) => (isLeft(entry, at) ? this.findElsewhere(at) : 0));
    this.findMovedPrompts();
  }

  /** True if the old entry's message has the index that it had. */
  staysPut(at: number): boolean {
    const message: Entry | undefined = this.fresh[this.messageOf[at]];
    return message !== undefined && samePlace(this.old[at], message);
  }

  /** The next own message that has been paired; -1 if there is none. */
  nextOwn(at: number): number {
    for (let next = at + 1; next < this.old.length; next++) {
      if (this.messageOf[next] >= 0 && this.old[next].delivery !== undefined) {
        return next;
      }
    }
    return -1;
  }

  private pair(at: number, index: number): void {
    if (at >= 0) {
      this.messageOf[at] = index;
      this.entryOf[index] = this.entryOf[index] < 0 ? at : this.entryOf[index];
    }
  }

  /** The device's own copy is better than a placeholder. */
  private pairPlaceholders(): void {
    this.fresh.forEach((message: Entry, index: number) => {
      const isThere = (entry: Entry, at: number): boolean =>
        this.messageOf[at] < 0 && entry.place >= 0 && entry.kind === undefined && samePlace(entry, message);
      if (message.kind === 'placeholder' && this.entryOf[index] < 0) {
        const at = this.old.findIndex(isThere);
        const isInOrder =
          (this.messageOf[this.neighbour(at, -1, true)] ?? -1) < index &&
          (this.messageOf[this.neighbour(at, 1, true)] ?? Infinity) > index;
        this.pair(isInOrder ? at : -1, index);
      }
    });
  }

  /** The nearest paired entry in that direction, own messages aside if they may have moved; -1 if there is none. */
  private neighbour(at: number, step: number, ownToo: boolean): number {
    let next = at + step;
    while (next >= 0 && next < this.old.length) {
      if (this.messageOf[next] >= 0 && (ownToo || !isOwnPending(this.old[next]))) {
        return next;
      }
      next += step;
    }
    return -1;
  }

  /** The likeliest to be in the history choose first. Which turn a message began is a guess, so all may choose. */
  private claimAll(claims: Map<string, Claim>, ahead: string[]): void {
    const ranks: number[][] = [[], [], [], []];
    const claimAt = (at: number): Claim | undefined => claims.get(this.old[at].key) ?? claimOf(this.old[at]);
    this.old.forEach((entry: Entry, at: number) => {
      const claim = isOwnPending(entry) && this.messageOf[at] < 0 ? claimAt(at) : undefined;
      const isLater = isAhead(entry, ahead);
      if (claim !== undefined && !(isLater && claim.joins)) {
        const isLikely = claim.certain && !(claim.joins && this.mayBeUnread(at, claim));
        ranks[isLikely ? (isLater || claim.mayBeUnread ? 1 : 0) : claim.certain ? 2 : 3].push(at);
      }
    });
    ranks.forEach((ats: number[]) => ats.forEach((at: number) => this.claim(at, claimAt(at) as Claim)));
  }

  /** A turn that completes has read all that joined it. */
  private mayBeUnread(at: number, claim: Claim): boolean {
    const turnId = this.old[at].turnId;
    const isEnd = (entry: Entry): boolean => entry.turnId === turnId && entry.ended?.outcome === 'completed';
    return claim.mayBeUnread && !this.old.some(isEnd);
  }

  private claim(at: number, claim: Claim): void {
    const isHeld = claim.certain && !this.mayBeUnread(at, claim);
    // A compaction that came before the transcript's first history has moved the message too.
    const mayHide = this.evidence.short || this.fresh.some((message: Entry) => message.kind === 'summary');
    const hasRows = this.old.some((entry: Entry) => entry.place >= 0);
    const hasMoved = claim.floor > this.evidence.total || (!hasRows && mayHide && claim.floor < this.evidence.total);
    if (this.rewritten && !isHeld && !claim.inOrder) {
      return;
    }
    const floor = this.rewritten || (isHeld && hasMoved) ? 0 : claim.floor;
    // The service works in order, so one in doubt can only be above a message that was sent after it.
    const after = claim.byWords ? -1 : this.nextOwn(at);
    const end = after < 0 ? this.fresh.length : this.messageOf[after];
    const start = (this.messageOf[this.neighbour(at, -1, false)] ?? -1) + 1;
    const candidates: number[] = [];
    for (let index = start; index < end; index++) {
      const message = this.fresh[index];
      const isFree = this.entryOf[index] < 0 || this.takenWords.has(index);
      if (
        (message.role === 'user' || message.kind === 'placeholder') &&
        isFree &&
        message.place + message.slack >= floor
      ) {
        candidates.push(index);
      }
    }
    const first: Entry | undefined = this.fresh[candidates[0]];
    const isKnownOpener = (entry: Entry): boolean => entry.place >= 0 && entry.turnId === this.old[at].turnId;
    const isOpener = first !== undefined && first.place <= claim.floor && textsOf(first.parts).length === 1;
    if (claim.joins && isOpener && !this.rewritten && !this.old.slice(0, at).some(isKnownOpener)) {
      candidates.shift();
    }
    const words = textsOf(this.old[at].parts).join().trim();
    const isSame = (index: number): boolean =>
      (this.entryOf[index] < 0 && this.fresh[index].print === claim.print) ||
      (claim.byWords && this.freeWords(index).includes(words));
    // A service may wrap what it stores.
    const quotes = (index: number): boolean =>
      claim.certain &&
      words !== '' &&
      this.entryOf[index] < 0 &&
      isQuoted(words, textsOf(this.fresh[index].parts).join('\n'));
    const isTooLarge = (index: number): boolean =>
      claim.certain &&
      this.entryOf[index] < 0 &&
      this.fresh[index].kind === 'placeholder' &&
      claim.print.includes('\nimage ');
    // Short pages leave places vague, so one that is past the floor for certain goes first.
    const same = candidates.filter(isSame);
    const past = same.filter((index: number) => this.fresh[index].place >= claim.floor);
    const found: number | undefined =
      (claim.inOrder ? same : past.length > 0 ? past : same.slice(-1))[claim.skip] ??
      candidates.filter(quotes)[claim.skip] ??
      candidates.find(isTooLarge);
    if (found !== undefined) {
      this.takenWords.set(found, (this.takenWords.get(found) ?? []).concat([words]));
      this.pair(at, found);
    }
  }

  private freeWords(index: number): string[] {
    const free = textsOf(this.fresh[index].parts).map((text: string) => text.trim());
    for (const taken of this.takenWords.get(index) ?? []) {
      free[free.indexOf(taken)] = '\u0000';
    }
    return free;
  }

  private complete(at: number): void {
    const entry = this.old[at];
    const before = this.neighbour(at, -1, true);
    const after = this.neighbour(at, 1, false);
    const start = (this.messageOf[this.neighbour(at, -1, false)] ?? -1) + 1;
    const end = after < 0 ? this.fresh.length : this.messageOf[after];
    const ofTurn = (other: Entry): boolean => other.turnId !== undefined && other.turnId === entry.turnId;
    // The history lacks the message that began this turn, so it lacks the answer too.
    const opener = this.old.slice(before + 1, at).find((other: Entry) => other.role === 'user' && ofTurn(other));
    const isLacking = opener !== undefined && !opener.isUnsent && (before < 0 || !ofTurn(this.old[before]));
    const hasCall = entry.parts.some((part: ViewPart) => part.type === 'toolCall');
    if (isLacking && !this.rewritten && !hasCall && entry.print.length < TELLING_CHARS) {
      return;
    }
    // What came in a history of a running turn.
    const isUnnamed = (row: Entry): boolean => row.turnId === undefined && (row.place === PENDING || hasCall);
    const isFree = (index: number): boolean =>
      index < end &&
      this.entryOf[index] < 0 &&
      this.fresh[index].role === 'assistant' &&
      this.fresh[index].kind === undefined;
    const next = before >= 0 && ofTurn(this.old[before]) ? this.messageOf[before] + 1 : -1;
    // A gap has cut one message in two.
    for (const other of [before, after]) {
      const half: Entry | undefined = this.old[other];
      const isNear = half?.role === 'assistant' && (ofTurn(half) || isUnnamed(half) || isUnnamed(entry));
      const mayHold = other === before || half?.place === PENDING;
      if (isNear && mayHold && isPartOf(entry.parts, this.fresh[this.messageOf[other]].parts)) {
        this.pair(at, this.messageOf[other]);
        return;
      }
    }
    // The last message may have been read while it was still growing.
    const isStart = (index: number): boolean =>
      index === this.fresh.length - 1 &&
      this.fresh[index].parts.length > 0 &&
      continues(entry.parts[0], this.fresh[index].parts[0]);
    const holds = (index: number): boolean =>
      isFree(index) && (beginsIn(entry.parts, this.fresh[index].parts) || (index === next && isStart(index)));
    // A message that joined the turn can stand above a piece of the answer that came before it.
    let found = next >= start && holds(next) ? next : -1;
    for (let index = start; index < end && found < 0; index++) {
      found = holds(index) ? index : -1;
    }
    // Text may differ where a gap hid a piece or a retraction. A call's id does not.
    found = found < 0 && next >= start && isFree(next) && !hasCall && !this.folded ? next : found;
    if (found >= 0) {
      this.pair(at, found);
    }
  }

  private findElsewhere(at: number): void {
    const entry = this.old[at];
    const first = entry.parts.find((part: ViewPart) => part.type !== 'thinking') ?? entry.parts[0];
    if (entry.place !== PENDING) {
      this.free = this.free ?? this.freePrints();
      const index = this.free.get(entry.print) ?? -1;
      const tells = first?.type === 'toolCall' || entry.print.length >= TELLING_CHARS;
      this.pair(tells && this.entryOf[index] < 0 ? at : -1, index);
      return;
    }
    const isOfTurn = (other: Entry | undefined): boolean => other?.turnId === entry.turnId;
    const isHeld = this.old.some((other: Entry, nth: number) => this.messageOf[nth] >= 0 && isOfTurn(other));
    const isCall = first?.type === 'toolCall';
    const tells = isCall || isHeld || entry.print.length >= TELLING_CHARS;
    const holds = (message: Entry, index: number): boolean => {
      const row: Entry | undefined = this.old[this.entryOf[index]];
      const mayShare = row?.place === PENDING && (isCall || isOfTurn(row)) && isPartOf(entry.parts, message.parts);
      return (
        message.role === 'assistant' &&
        message.kind === undefined &&
        (row === undefined ? beginsIn(entry.parts, message.parts) : mayShare)
      );
    };
    const found = tells ? this.fresh.findIndex(holds) : -1;
    this.pair(found < 0 ? -1 : at, found);
  }

  /** A history grows only at its end. So once an answer is new, the same words below it are a new message too. */
  private dropChancePairs(): void {
    let index = this.fresh.length - 1;
    while (index >= 0 && !(this.fresh[index].role === 'assistant' && this.wasInHistory(index))) {
      index--;
    }
    let isNew = false;
    for (index++; index < this.fresh.length; index++) {
      const at = this.entryOf[index];
      isNew = isNew || (this.fresh[index].role === 'assistant' && this.fresh[index].kind === undefined);
      if (isNew && this.wasInHistory(index) && (this.folded || !this.staysPut(at)) && this.old[at].place >= 0) {
        this.messageOf[at] = -1;
        this.entryOf[index] = -1;
      }
    }
  }

  private wasInHistory(index: number): boolean {
    return (this.old[this.entryOf[index]]?.place ?? PENDING) !== PENDING;
  }

  /** What stands above an answer that an earlier history held is not new, wherever its row has come to be. */
  private findMovedPrompts(): void {
    let below = -1;
    for (let index = this.fresh.length - 1; index >= 0; index--) {
      const message = this.fresh[index];
      below = message.role === 'assistant' && this.wasInHistory(index) ? this.entryOf[index] : below;
      if (below >= 0 && message.role === 'user' && this.entryOf[index] < 0) {
        const turnId = this.old[below].turnId;
        const fits = (entry: Entry, at: number): boolean =>
          this.messageOf[at] < 0 && entry.place !== PENDING && entry.turnId === turnId && entry.print === message.print;
        this.pair(turnId === undefined ? -1 : this.old.findIndex(fits), index);
      }
    }
  }

  private freePrints(): Map<string, number> {
    const free = new Map<string, number>();
    this.fresh.forEach((message: Entry, index: number) =>
      this.entryOf[index] < 0 ? free.set(message.print, index) : 0,
    );
    return free;
  }
}

export function samePlace(a: Entry, b: Entry): boolean {
  return a.place <= b.place + b.slack && b.place <= a.place + a.slack;
}
