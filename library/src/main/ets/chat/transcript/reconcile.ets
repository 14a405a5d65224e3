// The one step in which a history changes a transcript. What the user has seen stays, unless the history shows that it
// was taken back: by a restore, or by a retraction that a gap hid.
import { ViewPart } from '../../view/ViewTypes';
import { Entry, GONE, PENDING } from './Entry';
import { Claim, Evidence, isAhead, isAt, isOwnPending, Matching } from './Matching';
import { isPartOf, mergedParts } from './parts';
import { endsOf, placeEnds } from './placeEnds';

export interface Reconciled {
  entries: Entry[];
  /** Those that are new or were altered. */
  changed: Entry[];
  /** The keys of the user's own messages that the history holds. */
  found: string[];
  /** Rows that an earlier history held, and that a restart of the service has lost. */
  lost: Entry[];
  /** What the history lacks may have been summarised, and so is not lost. */
  folded: boolean;
  rewritten: boolean;
}

/**
 * `waits`: a later history may hold it. `sinks`: so may this own message, which the stream had put above rows that came
 * before it. `kept`: only the device has it now. `stays`: this history says nothing of it.
 */
type Fate = 'paired' | 'waits' | 'sinks' | 'kept' | 'stays' | 'removed';

class Reconciliation {
  readonly changed: Set<Entry> = new Set<Entry>();
  readonly found: string[] = [];
  readonly lost: Entry[] = [];
  folded: boolean;
  readonly matching: Matching;
  private readonly old: Entry[];
  private readonly fresh: Entry[];
  private readonly claims: Map<string, Claim>;
  private readonly evidence: Evidence;
  /** The summaries of this history, by print, until their rows are known. They stand where the folding ended. */
  private readonly summaries: Map<string, Entry> = new Map<string, Entry>();
  private readonly doubted: Set<string | undefined> = new Set<string | undefined>();
  private readonly unreadable: boolean;
  /** This service keeps thinking in its history. */
  private readonly thinks: boolean;

  constructor(old: Entry[], history: Entry[], claims: Map<string, Claim>, evidence: Evidence) {
    const known = new Set<string>(old.filter((entry) => entry.kind === 'summary').map((entry) => entry.print));
    const summaries = history.filter((entry: Entry) => entry.kind === 'summary');
    const hasSeenRows = old.some((entry: Entry) => entry.delivery === undefined);
    summaries.forEach((entry: Entry) => (hasSeenRows ? this.summaries.set(entry.print, entry) : undefined));
    this.old = old;
    this.fresh = hasSeenRows ? history.filter((entry: Entry) => entry.kind !== 'summary') : history;
    this.claims = claims;
    this.evidence = evidence;
    this.thinks = history.some((entry: Entry) => entry.parts.some((part: ViewPart) => part.type === 'thinking'));
    this.unreadable = history.some((entry: Entry) => entry.kind === 'placeholder');
    // A compaction that the stream reported may not be stored yet, or may have been lost with its turn.
    const placed = old.filter((entry: Entry) => entry.place >= 0 && entry.kind !== 'summary');
    const said = history.filter((entry: Entry) => entry.kind !== 'summary');
    const stands = placed.length > 1 && placed.every((entry: Entry, nth: number) => isAt(entry, said[nth]));
    this.folded = (evidence.compacted && !stands) || summaries.some((entry: Entry) => !known.has(entry.print));
    this.matching = new Matching(old, this.fresh, claims, evidence, this.folded && hasSeenRows);
  }

  run(): Entry[] {
    const fates = this.fates();
    const old = this.old;
    const ends = endsOf(old);
    // Where rows have moved or gone, the same words may now begin another turn.
    old.forEach((entry: Entry, at: number) => {
      if (entry.place !== PENDING && (this.matching.rewritten || this.evidence.restored)) {
        this.doubted.add(entry.turnId);
      }
      if (fates[at] === 'removed' && entry.place >= 0) {
        ends.delete(entry.turnId ?? '');
      }
    });
    // Each entry that no message continues goes before the message of this index.
    const before = new Array<number>(old.length).fill(this.fresh.length);
    const passed: number[] = [];
    old.forEach((_entry: Entry, at: number) =>
      passed.push(Math.max(passed[at - 1] ?? 0, this.matching.messageOf[at] + 1)),
    );
    const summaryAt = this.fresh.findIndex((message: Entry) => message.kind === 'summary');
    // What only the device has stays under the row above it. What still waits stays over the row below it.
    for (let at = old.length - 1; at >= 0; at--) {
      const below: number = before[at + 1] ?? this.fresh.length;
      before[at] =
        fates[at] === 'kept' || fates[at] === 'stays'
          ? Math.max(passed[at], fates[at] === 'kept' ? summaryAt : 0)
          : fates[at] === 'paired'
            ? passed[at] - 1
            : Math.max(below, passed[at]);
    }
    const entries: Entry[] = [];
    const sinking: Entry[] = [];
    let at = 0;
    let foldEnd = -1;
    for (let index = 0; index <= this.fresh.length; index++) {
      for (; at < old.length && before[at] <= index; at++) {
        if (fates[at] === 'sinks') {
          sinking.push(old[at]);
        } else if (fates[at] !== 'paired' && fates[at] !== 'removed') {
          entries.push(...(index === this.fresh.length ? sinking : []));
          sinking.length = index === this.fresh.length ? 0 : sinking.length;
          entries.push(old[at]);
          if (fates[at] === 'kept') {
            this.keep(old[at]);
            foldEnd = entries.length;
          }
        }
      }
      if (index < this.fresh.length) {
        entries.push(this.rowFor(index));
      }
    }
    old.forEach((entry: Entry, index: number) => {
      if (fates[index] === 'paired' && entry.delivery !== undefined) {
        this.found.push(entry.key);
      }
    });
    const result = this.withSummaries(entries.concat(sinking), foldEnd);
    placeEnds(result, ends).forEach((entry: Entry) => this.changed.add(entry));
    return result;
  }

  private fates(): Fate[] {
    const old = this.old;
    const messageOf = this.matching.messageOf;
    const evidence = this.evidence;
    // The last row that the history confirms in its order, and the turns of which it holds an answer.
    let last = -1;
    let summarised = -1;
    const answered = new Set<string | undefined>();
    old.forEach((entry: Entry, at: number) => {
      last = messageOf[at] >= 0 ? at : last;
      summarised = this.summaries.has(entry.print) ? at : summarised;
      answered.add(messageOf[at] >= 0 && entry.role === 'assistant' ? entry.turnId : undefined);
    });
    // A restore keeps whole turns from the start. Otherwise what a short page left out may be a summary.
    const isMissing = (entry: Entry, at: number): boolean =>
      entry.place >= 0 && entry.kind !== 'summary' && messageOf[at] < 0;
    const isPrefix = old[last]?.role === 'assistant' && !old.slice(0, last).some(isMissing);
    const hidesSummary = evidence.short && !isPrefix && old.some(isMissing);
    this.folded = this.folded || hidesSummary;
    const hides = this.folded || this.unreadable;
    const completed = new Set<string | undefined>();
    old.forEach((entry: Entry) => completed.add(entry.ended?.outcome === 'completed' ? entry.turnId : undefined));
    // A compaction keeps no answers but the newest, so what is missing after one that it moved was restored away.
    const lastMoved = old[last]?.role === 'assistant' && old[last].place >= 0 && !this.matching.staysPut(last);
    const tailMissing = old.some((entry: Entry, at: number) => at > last && isMissing(entry, at));
    const isCutKnown = !this.folded || old[last]?.role === 'assistant';
    // A restart loses one turn at most. An edit on another device would have put a new one in its place.
    const tail = old.slice(last + 1).filter((entry: Entry, nth: number) => isMissing(entry, last + 1 + nth));
    const isOneTurn = tail.every(
      (entry: Entry, nth: number) =>
        nth === 0 || entry.role !== 'user' || (entry.turnId !== undefined && entry.turnId === tail[0].turnId),
    );
    const isReplaced = this.matching.entryOf[this.fresh.length - 1] < 0;
    const wasRunning = old.slice(last + 1).some((entry: Entry) => entry.place === PENDING && !entry.isUnsent);
    const mayBeLost = evidence.restarted && !evidence.restored && (wasRunning || (isOneTurn && !isReplaced));
    this.lost.push(...(mayBeLost && !this.folded ? tail : []));
    const cutShort = (evidence.restored && isCutKnown) || (tailMissing && (!hides || lastMoved) && !mayBeLost);
    const over = new Set<string | undefined>(
      old.filter((entry) => entry.ended !== undefined).map((each) => each.turnId),
    );
    return old.map((entry: Entry, at: number): Fate => {
      const isOver = entry.place !== PENDING || (entry.turnId !== undefined && over.has(entry.turnId));
      if (messageOf[at] >= 0) {
        return 'paired';
      }
      // A summary stands below the rows that it replaces, and so can be among these without its index being read.
      if (entry.kind === 'summary' && entry.place >= 0 && entry.place < evidence.from) {
        return 'stays';
      }
      if (this.summaries.has(entry.print)) {
        return 'kept';
      }
      const mayCome =
        entry.delivery === 'accepted' || entry.delivery === 'sending' || this.claims.get(entry.key)?.byWords === false;
      const isNext = isAhead(entry, evidence.ahead) || (!this.folded && this.matching.nextOwn(at) < 0);
      if (isOwnPending(entry) && mayCome && at < last && isNext) {
        return 'sinks';
      }
      if (entry.isUnsent || isAhead(entry, evidence.ahead)) {
        return 'waits';
      }
      // What was folded earlier stays, unless the history that was restored can have no summary of it.
      if (
        entry.place === GONE &&
        (at < summarised || evidence.short || this.folded || (evidence.from > 0 && !old.slice(0, at).some(isMissing)))
      ) {
        return 'kept';
      }
      if (at > last && cutShort) {
        // With no end heard, an own message may have been taken after the restore.
        const mayBeLater = isOwnPending(entry) && entry.ended?.outcome === 'unknown';
        return isOver && !mayBeLater ? 'removed' : 'waits';
      }
      // What was folded has nothing of its turn above it in the history.
      const isAbove = (other: Entry, nth: number): boolean =>
        nth < at && messageOf[nth] >= 0 && other.turnId === entry.turnId;
      const retracted = entry.turnId !== undefined && answered.has(entry.turnId) && completed.has(entry.turnId);
      if (!hides && entry.place === PENDING && entry.role === 'assistant' && retracted && old.some(isAbove)) {
        return 'removed';
      }
      if (entry.place >= 0) {
        const next = at < last && !hides ? messageOf.findIndex((index, later) => later > at && index >= 0) : -1;
        const isPassed = next >= 0 && old[next].place >= 0 && !this.matching.staysPut(next);
        return hides || isPassed || (mayBeLost && at > last) ? 'kept' : 'removed';
      }
      return entry.place === GONE || at < last || (this.folded && isOver) ? 'kept' : 'waits';
    });
  }

  private keep(entry: Entry): void {
    if (entry.place === PENDING && entry.role === 'assistant' && entry.parts.length > 1) {
      // The stream joined several messages, and a compaction has left the last of them, which get rows of their own.
      const rest = this.fresh.filter((_message: Entry, index: number) => this.matching.entryOf[index] < 0);
      const isLeft = (part: ViewPart): boolean => rest.some((message: Entry) => isPartOf([part], message.parts));
      entry.parts = entry.parts.filter((part: ViewPart, at: number) => at === 0 || !isLeft(part));
    }
    const place = this.summaries.get(entry.print)?.place ?? GONE;
    this.summaries.delete(entry.print);
    if (entry.place !== place) {
      entry.place = place;
      this.changed.add(entry);
    }
  }

  private rowFor(index: number): Entry {
    const message = this.fresh[index];
    const entry: Entry | undefined = this.old[this.matching.entryOf[index]];
    if (entry === undefined) {
      // An answer belongs to the turn of the message before it, of which the stream may have shown only the start.
      const previous: Entry | undefined = this.old[this.matching.entryOf[index - 1]] ?? this.fresh[index - 1];
      const goesOn = message.role === 'assistant' && message.kind === undefined && !this.doubted.has(previous?.turnId);
      message.turnId = goesOn ? previous?.turnId : undefined;
      this.changed.add(message);
      return message;
    }
    if (isOwnPending(entry)) {
      this.checkTurn(entry, this.old[this.matching.entryOf[index + 1]], index === this.fresh.length - 1);
    }
    if (entry.place < 0 || entry.place !== message.place || entry.slack !== message.slack) {
      const isNews = entry.place < 0 && message.kind !== 'placeholder';
      entry.parts = isNews ? mergedParts(entry.parts, message.parts, this.thinks) : entry.parts;
      entry.place = message.place;
      entry.slack = message.slack;
      this.changed.add(entry);
    }
    return entry;
  }

  /** Which turn an own message began was a guess. The answer that follows it in the history knows. */
  private checkTurn(own: Entry, next: Entry | undefined, isLast: boolean): void {
    const answered = next?.role === 'assistant' && !this.folded ? next.turnId : undefined;
    // Some services show the message that began the running turn, as the last.
    const isDisproved = isAhead(own, this.evidence.ahead) && !isLast;
    const turnId = answered ?? (isDisproved ? undefined : own.turnId);
    own.ended = turnId === own.turnId ? own.ended : undefined;
    own.turnId = turnId;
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

/**
 * `history` is the end of a history, as new entries. `old` are the transcript's entries from the same point on, and
 * are altered in place.
 */
export function reconcile(old: Entry[], history: Entry[], claims: Map<string, Claim>, evidence: Evidence): Reconciled {
  const step = new Reconciliation(old, history, claims, evidence);
  const entries = step.run();
  const changed = entries.filter((entry: Entry) => step.changed.has(entry));
  return {
    entries,
    changed,
    found: step.found,
    lost: step.lost,
    folded: step.folded,
    rewritten: step.matching.rewritten,
  };
}
