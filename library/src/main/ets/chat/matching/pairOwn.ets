// The second pass: each own message claims one after the row before it. It may move, as a mid-turn input does.
import { Entry, textsOf } from '../transcript/Entry';
import { isFoldedTwin } from './chance';
import { isAnswer, isOwnPending, isPrompt, isTelling, Pairs } from './Pairs';

const WORD_AT_END = new RegExp('[^\\s>\\]:"“「] ?$');
const WORD_AT_START = new RegExp('^ ?[^\\s<\\["”」]');

/** What the outbox knows about a message that may be in the history. */
export interface Claim {
  print: string;
  /** The service has said that it took it. */
  certain: boolean;
  /** It may share a message with others, as a mid-turn input does. */
  byWords: boolean;
  /** It went into a running turn, so it is not the message that began that turn. */
  joins: boolean;
  /** It may have waited in a turn, which can end without it. */
  mayBeUnread: boolean;
  /** The length of the last history that is known to lack it. */
  floor: number;
  /** The rows above it were all that the service had when it was posted. */
  inOrder: boolean;
  /** Messages of the same words to pass over first. */
  skip: number;
}

/** For an own message that was accepted, and that the outbox has let go. */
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

/** True if `words` stand in `text` as a line of their own, or between marks such as tags. */
function isQuoted(words: string, text: string): boolean {
  const at = text.indexOf(words);
  return (
    at >= 0 &&
    !WORD_AT_END.test(text.slice(Math.max(at - 2, 0), at)) &&
    !WORD_AT_START.test(text.slice(at + words.length, at + words.length + 2))
  );
}

class Claims {
  private readonly pairs: Pairs;
  private readonly takenWords: Map<number, string[]> = new Map<number, string[]>();

  constructor(pairs: Pairs) {
    this.pairs = pairs;
  }

  /** Nothing but a crash keeps it out of the history. A turn that completes has read all that joined it. */
  isHeld(at: number, claim: Claim): boolean {
    const turnId = this.pairs.old[at].turnId;
    const isEnd = (entry: Entry): boolean => entry.turnId === turnId && entry.ended?.outcome === 'completed';
    return claim.certain && (!claim.mayBeUnread || (claim.joins && this.pairs.old.some(isEnd)));
  }

  choose(at: number, claim: Claim): void {
    const pairs = this.pairs;
    const fresh = pairs.fresh;
    const words = textsOf(pairs.old[at].parts).join().trim();
    const isFree = (index: number): boolean => pairs.entryOf[index] < 0;
    const isSame = (index: number): boolean =>
      (isFree(index) && fresh[index].print === claim.print) || (claim.byWords && this.freeWords(index).includes(words));
    // A service may wrap what it stores.
    const quotes = (index: number): boolean =>
      claim.certain && words !== '' && isFree(index) && isQuoted(words, textsOf(fresh[index].parts).join('\n'));
    const isTooLarge = (index: number): boolean =>
      claim.certain && isFree(index) && fresh[index].kind === 'placeholder' && claim.print.includes('\nimage ');
    const candidates = this.candidatesFor(at, claim);
    const same = candidates.filter(isSame);
    // Without the rows above it, one that is past the floor goes first, and else the newest.
    const past = same.filter((index: number) => fresh[index].place >= claim.floor && !pairs.rewritten);
    const large = candidates.filter(isTooLarge);
    const found: number | undefined =
      (claim.inOrder ? same : past.length > 0 ? past : same.slice(-1 - pairs.twinsBelow(at)))[claim.skip] ??
      candidates.filter(quotes)[claim.skip] ??
      (pairs.folded ? undefined : large.find((index: number) => fresh[index].place >= claim.floor)) ??
      large[large.length - 1];
    if (found !== undefined) {
      this.takenWords.set(found, (this.takenWords.get(found) ?? []).concat([words]));
      pairs.pair(at, found);
    }
  }

  private candidatesFor(at: number, claim: Claim): number[] {
    const pairs = this.pairs;
    const entry = pairs.old[at];
    const isHeld = this.isHeld(at, claim);
    const ofTurn = (other: Entry): boolean => other.turnId !== undefined && other.turnId === entry.turnId;
    const opener = pairs.neighbour(at, -1, ofTurn);
    // Once messages have moved, only rows above it rule out earlier ones of the same words.
    const isBounded = isHeld || opener >= 0 || isTelling(entry);
    if (pairs.rewritten && !isBounded && (!claim.inOrder || pairs.restored)) {
      return [];
    }
    const floor = pairs.rewritten || (isBounded && this.mayHaveMoved(entry, claim)) ? 0 : claim.floor;
    const twin = pairs.neighbour(at, -1, (other: Entry) => other.print === entry.print);
    const above = Math.max(pairs.messageOf[twin] ?? 0, claim.inOrder ? 0 : (pairs.messageOf[opener] ?? 0));
    const start = Math.max(pairs.startFor(at), above);
    const end = this.endFor(at, claim);
    const candidates: number[] = [];
    for (let index = start; index < end; index++) {
      const message = pairs.fresh[index];
      const isFree = pairs.entryOf[index] < 0 || this.takenWords.has(index);
      if (isPrompt(message) && isFree && message.place + message.slack >= floor) {
        candidates.push(index);
      }
    }
    const first: Entry | undefined = pairs.fresh[candidates[0]];
    const isOpener = first !== undefined && first.place <= claim.floor && textsOf(first.parts).length === 1;
    const isStored = (other: Entry): boolean => other.place >= 0 && other.turnId === entry.turnId;
    if (claim.joins && isOpener && !pairs.rewritten && !pairs.old.slice(0, at).some(isStored)) {
      // A floor that was read in mid-turn may already be past the message that began the turn.
      const mayBeOwn = isHeld || (claim.certain && (pairs.evidence.unfinished || pairs.evidence.wasUnfinished));
      const same = candidates.filter((index: number) => pairs.fresh[index].print === claim.print);
      const follows = isAnswer(pairs.fresh[candidates[0] - 1]) && pairs.evidence.wasUnfinished;
      const isNeeded = mayBeOwn && follows && same.length <= 1 + pairs.twinsBelow(at);
      return isNeeded ? candidates : candidates.slice(1).concat(mayBeOwn ? [candidates[0]] : []);
    }
    return candidates;
  }

  private endFor(at: number, claim: Claim): number {
    const pairs = this.pairs;
    const turnId = pairs.old[at].turnId;
    if (claim.joins) {
      // Above a later turn's first answer stands the message that began that turn.
      const end = pairs.old.findIndex((other: Entry) => other.turnId === turnId && other.ended !== undefined);
      const isLater = (other: Entry): boolean => isAnswer(other) && (other.turnId ?? turnId) !== turnId;
      return (
        (pairs.messageOf[end < 0 ? -1 : pairs.neighbour(Math.max(at, end), 1, isLater)] ?? pairs.fresh.length + 1) - 1
      );
    }
    const firstAnswer = pairs.fresh.findIndex(isAnswer);
    if (pairs.folded && firstAnswer >= 0 && isFoldedTwin(pairs, at)) {
      return firstAnswer;
    }
    // The service works in order, so one in doubt can only be above a message that was sent after it.
    return pairs.messageOf[claim.byWords ? -1 : pairs.nextOwn(at)] ?? pairs.fresh.length;
  }

  /** By a compaction that came before the transcript's first history. */
  private mayHaveMoved(entry: Entry, claim: Claim): boolean {
    const pairs = this.pairs;
    const total = pairs.evidence.total;
    const mayHide = pairs.evidence.short || pairs.fresh.some((message: Entry) => message.kind === 'summary');
    // A crash loses a message too, and the repair after it makes the history longer.
    const mayBeLost = pairs.evidence.restarted && !isTelling(entry);
    const hasRows = pairs.old.some((other: Entry) => other.place >= 0);
    return claim.floor > total || (claim.floor < total && mayHide && !mayBeLost && !hasRows);
  }

  private freeWords(index: number): string[] {
    const free = textsOf(this.pairs.fresh[index].parts).map((text: string) => text.trim());
    for (const taken of this.takenWords.get(index) ?? []) {
      free[free.indexOf(taken)] = '\u0000';
    }
    return free;
  }
}

/**
 * Those that the history must hold choose first, then those that seem to have begun a turn, and then the others in the
 * order of sending. Which turn a message began is a guess, so one that seems to be of a later turn may choose too.
 */
export function pairOwn(pairs: Pairs, known: Map<string, Claim>): void {
  const claims = new Claims(pairs);
  const ranks = [0, 1, 2, 3].map(() => new Map<number, Claim>());
  pairs.old.forEach((entry: Entry, at: number) => {
    const claim = isOwnPending(entry) && pairs.messageOf[at] < 0 ? (known.get(entry.key) ?? claimOf(entry)) : undefined;
    const isLater = pairs.isAhead(entry);
    if (claim !== undefined && !(isLater && claim.joins)) {
      const hasOpened = claim.certain && !claim.joins && entry.turnId !== undefined;
      // What a crash loses is the last turn, of which the stream may have shown nothing.
      const mayBeLost = pairs.evidence.restarted && entry.turnId === undefined;
      ranks[claims.isHeld(at, claim) && !mayBeLost ? Number(isLater) : hasOpened ? 2 : 3].set(at, claim);
    }
  });
  ranks.forEach((rank: Map<number, Claim>) => rank.forEach((claim: Claim, at: number) => claims.choose(at, claim)));
}
