// Users repeat themselves, so rows of the same words compete for the messages that have them. Rows that the service
// has for sure get as many as they can, and move aside for each other to do so. A message in doubt gets only what none
// of them can be. So a row is not shown twice, and no message passes for delivered by another's words.
import { TurnOutcome } from '../ChatTypes';
import { Entry, GONE, PENDING, textsOf } from '../transcript/Entry';
import { hasKnownEnd, hasPicture, isAnswer, isOwnPending, isPlaceholder, isUser } from '../transcript/kinds';
import { acceptedClaim, Claim, PICTURE } from './Claim';
import { isTelling, Pairs } from './Pairs';
import { Place, Places, SNUG } from './Places';

const WORD_AT_END = new RegExp('[^\\s>\\]:"“「] ?$');
const WORD_AT_START = new RegExp('^ ?[^\\s<\\["”」]');

/**
 * Who chooses first. `Snug`: it stands just above its answer. `Later`: it may be of a turn that is not stored yet.
 * `Astray`: the history has its words only where the rows around it do not stand.
 */
enum Rank {
  Snug,
  Held,
  Later,
  Back,
  Astray,
  InDoubt,
}

interface Seeker {
  at: number;
  claim?: Claim;
  rank: Rank;
  /** Within a rank the highest goes first, and else the oldest row. */
  fit: number;
  /** The messages of its content that it can be, likeliest first. */
  indices: number[];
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

function likeliestFirst(places: Place[]): Place[] {
  return places.sort((a: Place, b: Place) => b.fit - a.fit || a.index - b.index);
}

/** A store of strings keeps a message's words alone. These are the free messages that add pictures to a row's. */
function withPictures(pairs: Pairs, row: Entry): number[] {
  const isIt = (index: number): boolean =>
    pairs.isFree(index) && pairs.fresh[index].print.startsWith(row.print + PICTURE);
  const mayLackThem = row.place === GONE && row.delivery !== undefined && !hasPicture(row);
  return mayLackThem ? Array.from(pairs.fresh.keys()).filter(isIt) : [];
}

/** The history has too few of these words for all that are in doubt, and one of those may never have arrived. */
function isContested(pairs: Pairs, seeker: Seeker, seekers: Seeker[]): boolean {
  const certain = seeker.claim?.certain;
  const free = seeker.indices.filter((index: number) => pairs.isFree(index));
  // Unless the chat has followed the history, one that was given up for lost may have come late, or come back.
  const mayBeBack = (row: Entry): boolean => row.delivery === 'unknown' && seeker.claim?.inOrder === false && !certain;
  const printOf = (other: Seeker): string | undefined =>
    other.claim?.print ?? (mayBeBack(pairs.old[other.at]) ? pairs.old[other.at].print : undefined);
  const rivals = seekers.filter(
    (other: Seeker) =>
      other.rank === Rank.InDoubt && !pairs.isPaired(other.at) && printOf(other) === seeker.claim?.print,
  );
  const mayBeReadYet = certain === true && (pairs.evidence.unfinished || pairs.isAhead(pairs.old[seeker.at]));
  return !mayBeReadYet && rivals.length > free.length && rivals.some((other: Seeker) => other.claim?.certain !== true);
}

/** Another device has sent the same words since, so they prove nothing of a message that may never have arrived. */
function isEchoed(pairs: Pairs, claim: Claim): boolean {
  const isSame = (entry: Entry): boolean =>
    entry.print === claim.print && (entry.place >= claim.floor || isOwnPending(entry));
  return (
    !claim.certain &&
    claim.skip === 0 &&
    !pairs.rewritten &&
    pairs.fresh.filter(isSame).length > pairs.old.filter(isSame).length
  );
}

/** Nothing but a crash keeps it out of the history. A turn that completes has read all that joined it. */
function isSurelyHeld(pairs: Pairs, at: number, claim: Claim): boolean {
  return claim.certain && (!claim.mayBeUnread || outcomeOf(pairs, at) === 'completed');
}

function outcomeOf(pairs: Pairs, at: number): TurnOutcome {
  const turnId = pairs.old[at].turnId;
  const isEnd = (row: Entry): boolean => turnId !== undefined && row.turnId === turnId && row.ended !== undefined;
  return pairs.old.find(isEnd)?.ended?.outcome ?? 'unknown';
}

class Contest {
  private readonly pairs: Pairs;
  private readonly hints: number[];
  private readonly holders: Map<number, Seeker> = new Map<number, Seeker>();
  private readonly takenWords: Map<number, string[]> = new Map<number, string[]>();

  constructor(pairs: Pairs) {
    this.pairs = pairs;
    this.hints = pairs.messageOf.slice();
  }

  /** Frees the rows that have yet to be paired for sure, and gives them. */
  open(): number[] {
    const pairs = this.pairs;
    const isBeside = (at: number, step: number): boolean =>
      isAnswer(pairs.old[at + step]) && this.hints[at + step] === this.hints[at] + step;
    const rows: number[] = [];
    pairs.old.forEach((row: Entry, at: number) => {
      const message: Entry | undefined = pairs.fresh[this.hints[at]];
      const isFirm = !pairs.rewritten || isPlaceholder(message) || (isBeside(at, -1) && isBeside(at, 1));
      if (isUser(row) && (row.place === PENDING || message === undefined || !isFirm)) {
        pairs.unpair(this.hints[at]);
        pairs.messageOf[at] = -1;
        rows.push(at);
      }
    });
    return rows;
  }

  settle(rows: number[]): void {
    const pairs = this.pairs;
    const places = new Places(pairs);
    const free = new Map<string, number[]>();
    pairs.fresh.forEach((message: Entry, index: number) => {
      if (pairs.isFree(index)) {
        free.set(message.print, (free.get(message.print) ?? []).concat([index]));
      }
    });
    const large = free.get('placeholder') ?? [];
    const seekers = rows.map((at) => this.seekerOf(at, places, (free.get(pairs.old[at].print) ?? []).concat(large)));
    seekers.sort((a: Seeker, b: Seeker) => a.rank - b.rank || b.fit - a.fit || a.at - b.at);
    // Where messages have moved, the words that are left may be those of an earlier one in doubt.
    const unfound = new Set<string>();
    for (const seeker of seekers) {
      const claim = seeker.claim;
      if (seeker.rank !== Rank.InDoubt) {
        this.seat(seeker, new Set<number>());
      } else if (
        claim === undefined ||
        (pairs.rewritten && unfound.has(claim.print)) ||
        isContested(pairs, seeker, seekers)
      ) {
        continue;
      } else {
        // Those that have chosen meanwhile bound it too.
        this.seat(this.seekerOf(seeker.at, places, []), undefined);
        unfound.add(pairs.isPaired(seeker.at) ? '' : claim.print);
      }
      if (claim !== undefined && !pairs.isPaired(seeker.at)) {
        this.seatByWords(seeker.at, claim, places.ofOwn(seeker.at, claim, isSurelyHeld(pairs, seeker.at, claim)));
      }
    }
  }

  private seekerOf(at: number, places: Places, same: number[]): Seeker {
    const pairs = this.pairs;
    const row = pairs.old[at];
    if (!isOwnPending(row)) {
      const mayBeThere = row.place >= 0 ? !pairs.isRemoved(row) : pairs.mayBeBack(at);
      const found = likeliestFirst(
        mayBeThere ? places.ofOld(at, same.concat(withPictures(pairs, row)), this.hints[at]) : [],
      );
      const fit = found[0]?.fit ?? 0;
      // The outbox holds a placed message only while its turn runs, and a crash has taken that.
      const isAstray = fit === 0 || (pairs.mayBeUndone && pairs.claims.has(row.key));
      const rank = fit >= SNUG ? Rank.Snug : isAstray ? Rank.Astray : row.place >= 0 ? Rank.Held : Rank.Back;
      const open = found.filter((place: Place) => place.fit > 0 || rank !== Rank.Snug);
      return { at, rank, fit, indices: open.map((place: Place) => place.index) };
    }
    const claim = pairs.claimOf(row) ?? (row.isUnsent ? undefined : acceptedClaim(row.print));
    if (claim === undefined || (claim.joins && pairs.isAhead(row)) || isEchoed(pairs, claim)) {
      return { at, rank: Rank.InDoubt, fit: 0, indices: [] };
    }
    const isHeld = isSurelyHeld(pairs, at, claim);
    const all = likeliestFirst(places.ofOwn(at, claim, isHeld));
    const equal = all.filter((place: Place) => pairs.fresh[place.index].print === claim.print).slice(claim.skip);
    const mayBeLarge = claim.certain && claim.print.includes(PICTURE);
    const found = equal.concat(all.filter((place) => mayBeLarge && isPlaceholder(pairs.fresh[place.index])));
    // What a crash loses is the last turn, which was not seen to end.
    const mayBeLast = outcomeOf(pairs, at) === 'unknown' && !pairs.old.slice(at).some(hasKnownEnd);
    const isSure = isHeld && !(pairs.evidence.restarted && mayBeLast);
    const isSnug = found[0]?.fit >= SNUG;
    const isLater = pairs.isAhead(row) || ((claim.mayBeUnread || row.turnId === undefined) && !claim.joins);
    const otherwise = !isSure ? Rank.InDoubt : isLater ? Rank.Later : Rank.Held;
    const rank = isSnug && claim.certain && (isHeld || !pairs.folded) && !pairs.isAhead(row) ? Rank.Snug : otherwise;
    // A compaction keeps the newest. An input that was read is in its turn, while a message may have begun the next.
    // Of those in doubt, one that the service has taken is the likelier, and one that only a crash can have lost.
    const sureFit = pairs.folded ? at / pairs.old.length : Number(claim.joins);
    const fit = isSure ? sureFit : 4 * Number(claim.certain) + 2 * Number(isSnug) + Number(isHeld);
    return { at, claim, rank, fit, indices: found.map((place: Place) => place.index) };
  }

  /** Gives it a free message or, with `tried`, one whose holder can take another. */
  private seat(seeker: Seeker, tried: Set<number> | undefined): boolean {
    const pairs = this.pairs;
    const isVacated = (index: number): boolean => {
      const holder = this.holders.get(index);
      return holder !== undefined && tried?.has(index) === false && this.seat(holder, tried.add(index));
    };
    const index = seeker.indices.find((each: number) => pairs.isFree(each)) ?? seeker.indices.find(isVacated);
    if (index !== undefined) {
      pairs.entryOf[index] = -1;
      pairs.pair(seeker.at, index);
      this.holders.set(index, seeker);
    }
    return index !== undefined;
  }

  /** A service may store several mid-turn inputs as one message, or wrap what it stores. */
  private seatByWords(at: number, claim: Claim, places: Place[]): void {
    const pairs = this.pairs;
    const words = textsOf(pairs.old[at].parts).join().trim();
    const indices = likeliestFirst(places).map((place: Place) => place.index);
    const shares = (index: number): boolean =>
      claim.byWords && (pairs.isFree(index) || this.takenWords.has(index)) && this.freeWords(index).includes(words);
    const quotes = (index: number): boolean =>
      claim.certain &&
      words !== '' &&
      pairs.isFree(index) &&
      isQuoted(words, textsOf(pairs.fresh[index].parts).join('\n'));
    const found: number | undefined = indices.filter(shares)[claim.skip] ?? indices.filter(quotes)[claim.skip];
    if (found !== undefined) {
      this.takenWords.set(found, (this.takenWords.get(found) ?? []).concat([words]));
      pairs.pair(at, found);
    }
  }

  private freeWords(index: number): string[] {
    const free = textsOf(this.pairs.fresh[index].parts).map((text: string) => text.trim());
    for (const taken of this.takenWords.get(index) ?? []) {
      free[free.indexOf(taken)] = '\u0000';
    }
    return free;
  }
}

/** Own messages of the same content that are known to be of different turns are stored in the order of those. */
function uncross(pairs: Pairs, rows: number[]): void {
  const own = rows.filter(
    (at: number) =>
      isOwnPending(pairs.old[at]) && pairs.old[at].turnId !== undefined && pairs.entryOf[pairs.messageOf[at]] === at,
  );
  for (const upper of own) {
    for (const lower of own.filter((at: number) => at > upper && pairs.old[at].print === pairs.old[upper].print)) {
      const early = pairs.messageOf[lower];
      const late = pairs.messageOf[upper];
      if (early < late && pairs.old[upper].turnId !== pairs.old[lower].turnId) {
        pairs.unpair(early);
        pairs.unpair(late);
        pairs.pair(upper, early);
        pairs.pair(lower, late);
      }
    }
  }
}

/** Pairs the users' rows anew. Those whose words no other has go first, longer ones ahead, and bound the others. */
export function pairPrompts(pairs: Pairs): void {
  const contest = new Contest(pairs);
  const rows = contest.open();
  const counts = new Map<string, number>();
  const printAt = (at: number): string => pairs.claimOf(pairs.old[at])?.print ?? pairs.old[at].print;
  const hasLarge = pairs.fresh.some(isPlaceholder);
  const kindOf = (at: number): string => (hasLarge && printAt(at).includes(PICTURE) ? PICTURE : printAt(at));
  rows.forEach((at: number) => counts.set(kindOf(at), (counts.get(kindOf(at)) ?? 0) + 1));
  const roundOf = (at: number): number => (counts.get(kindOf(at)) !== 1 ? 2 : isTelling(pairs.old[at]) ? 0 : 1);
  for (const round of [0, 1, 2]) {
    const some = rows.filter((at: number) => roundOf(at) === round);
    if (some.length > 0) {
      contest.settle(some);
    }
  }
  uncross(pairs, rows);
}
