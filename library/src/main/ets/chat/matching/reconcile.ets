// The one step in which a history changes a transcript. Stored messages have no ids, so order and content decide which
// row each of them is.
import { Entry, GONE } from '../transcript/Entry';
import { hasCall, isPendingAnswer, isPlaced, isSummary, isUser } from '../transcript/kinds';
import { Claim } from './Claim';
import { Fate, Fates } from './Fates';
import { Layout } from './Layout';
import { pairEqual } from './pairEqual';
import { pairPrompts } from './pairPrompts';
import { pairLeftovers, pairRest } from './pairRest';
import { allStand, Evidence, Pairs } from './Pairs';
import { endsOf, placeEnds } from './placeEnds';
import { isRemoved } from './Removal';

export interface Reconciled {
  entries: Entry[];
  /** Those that are new or were altered. */
  changed: Entry[];
  /** The keys of the user's own messages that the history holds. */
  found: string[];
  /** Rows that an earlier history held, and whose turn the service has lost since. */
  lost: Entry[];
  /** There has been a compaction, or, with `mayBeFolded`, may have been one whose summary is left out. */
  folded: boolean;
  mayBeFolded: boolean;
  rewritten: boolean;
  restored: boolean;
}

/** A compaction that the stream reported may not be stored yet, or may have been lost with its turn. */
function isFolded(old: Entry[], history: Entry[], evidence: Evidence): boolean {
  const placed = old.filter(isPlaced);
  const said = history.filter((entry: Entry) => !isSummary(entry));
  const hasNewTurn = old.some(isPendingAnswer);
  // Words can be said again at the same place, but no call is made twice.
  const hasRemovedCall = placed.some((entry: Entry) => hasCall(entry) && isRemoved(entry, evidence.removals));
  const mayBeSeen = evidence.removals.length === 0 || hasRemovedCall || (evidence.mayBeShown && !hasNewTurn);
  const stands = placed.length > 1 && allStand(placed, said) && mayBeSeen;
  const shown = history.filter(isSummary);
  // A service that has shown one summary would show the next.
  const showsAll = shown.length > 0 || (old.some(isSummary) && evidence.from === 0);
  // A restore can bring back a summary that an earlier one has undone.
  const isNew = (summary: Entry): boolean => !old.some((row: Entry) => row.print === summary.print && row.place >= 0);
  return showsAll ? shown.some(isNew) : evidence.compacted && !stands;
}

/** The restore has only taken back turns that the device never saw. */
function isBelowAllSeen(old: Entry[], history: Entry[], evidence: Evidence): boolean {
  const said = history.filter((entry: Entry) => !isSummary(entry));
  return (
    (evidence.cut?.length ?? -1) > evidence.totalBefore &&
    !(evidence.short || evidence.cut?.hasGrown) &&
    old.every((entry: Entry) => entry.place !== GONE && (entry.place >= 0 || isUser(entry))) &&
    allStand(old.filter(isPlaced), said)
  );
}

/** True if the history has a call that only the device still had. */
function hasCallBack(old: Entry[], history: Entry[]): boolean {
  const prints = new Set<string>(history.filter(hasCall).map((message: Entry) => message.print));
  old.forEach((entry: Entry) => (entry.place === GONE ? undefined : prints.delete(entry.print)));
  return prints.size > 0 && old.some((entry: Entry) => prints.has(entry.print));
}

/** Only a restore or a crash brings rows back, and none that a summary of this history still stands for. */
function firstThatMayBeBack(old: Entry[], history: Entry[], pairs: Pairs, folded: boolean): number {
  const placed = old.filter(isPlaced);
  const standing = new Set<string>(history.filter(isSummary).map((entry: Entry) => entry.print));
  const said = history.filter((entry: Entry) => !isSummary(entry));
  if (!pairs.restored && !pairs.mayBeUndone && (folded || pairs.evidence.extended)) {
    return Infinity;
  }
  const isUnchanged = !pairs.restored && placed.length > 0 && allStand(placed, said);
  const stands = (entry: Entry): boolean => standing.has(entry.print) || (isUnchanged && entry.place >= 0);
  return old.reduce((first: number, entry: Entry, at: number) => (stands(entry) ? at : first), 0);
}

/**
 * `history` is the end of a history, as new entries. `old` are the transcript's entries from the same point on, and
 * are altered in place.
 */
export function reconcile(old: Entry[], history: Entry[], claims: Map<string, Claim>, evidence: Evidence): Reconciled {
  const folded = isFolded(old, history, evidence);
  // The summary may have come with the checkpoint, whose length then says nothing of the rows.
  const mayBeItsOwn = folded && evidence.cut?.length === evidence.total && evidence.cut.isCompacted !== true;
  evidence.cut = mayBeItsOwn ? undefined : evidence.cut;
  evidence.restored = evidence.restored && (folded || !isBelowAllSeen(old, history, evidence));
  // With no rows to stand below, a summary stays where the history has it.
  const hasSeenRows = old.some((entry: Entry) => entry.delivery === undefined || entry.place >= 0);
  const summaries = new Map<string, Entry>();
  history.forEach((entry: Entry) => (hasSeenRows && isSummary(entry) ? summaries.set(entry.print, entry) : undefined));
  const fresh = history.filter((entry: Entry) => !summaries.has(entry.print));
  const pairs = new Pairs(old, fresh, claims, evidence, folded && hasSeenRows);
  pairs.restored = evidence.restored || (!evidence.extended && hasCallBack(old, fresh));
  pairs.hasLostSummary = old.some(
    (entry) => isSummary(entry) && entry.place >= evidence.from && !summaries.has(entry.print),
  );
  const isBack = (entry: Entry): boolean => entry.place === GONE && summaries.has(entry.print);
  pairs.restored = pairs.restored || (pairs.hasLostSummary && (!folded || old.some(isBack)));
  pairs.firstThatMayBeBack = firstThatMayBeBack(old, history, pairs, folded);
  pairs.summaryPlace = history.find(isSummary)?.place ?? -1;
  pairEqual(pairs);
  pairPrompts(pairs);
  if (pairRest(pairs)) {
    pairPrompts(pairs);
  }
  pairLeftovers(pairs);
  const judged = new Fates(pairs, new Set<string>(summaries.keys()), folded);
  const fates = old.map((_entry: Entry, at: number) => judged.of(at));
  const having = (fate: Fate): Entry[] => old.filter((_entry: Entry, at: number) => fates[at] === fate);
  const ends = endsOf(old);
  having('removed').forEach((entry: Entry) => (entry.place >= 0 ? ends.delete(entry.turnId ?? '') : undefined));
  const layout = new Layout(pairs, fates, summaries);
  const entries = layout.run();
  placeEnds(entries, ends).forEach((entry: Entry) => layout.changed.add(entry));
  return {
    entries,
    changed: entries.filter((entry: Entry) => layout.changed.has(entry)),
    found: having('paired')
      .filter((entry: Entry) => entry.delivery !== undefined)
      .map((entry: Entry) => entry.key),
    lost: having('lost'),
    folded,
    mayBeFolded: judged.mayBeFolded,
    rewritten: pairs.rewritten,
    restored: pairs.restored,
  };
}
