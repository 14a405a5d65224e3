// A compaction leaves pinned messages, and then the end of the history as it was. That shape finds the rows even where
// their words are all alike.
import { Entry } from '../transcript/Entry';
import { isAnswer, isPendingAnswer, isPlaced, isPlaceholder } from '../transcript/kinds';
import { Pairs } from './Pairs';

/** Pairs the answers that a compaction has left, and all between them. False if the history has no such run. */
export function pairRecent(pairs: Pairs): boolean {
  const fresh = pairs.fresh;
  const start = fresh.findIndex(isAnswer);
  const length = pairs.evidence.cut?.length ?? Infinity;
  const placed = Array.from(pairs.old.keys()).filter((at) => isPlaced(pairs.old[at]) && pairs.old[at].place < length);
  const rowAt = (nth: number): Entry => pairs.old[placed[nth]];
  const isLeft = (first: number): boolean =>
    !pairs.isRemoved(rowAt(first)) &&
    placed
      .slice(first)
      .every(
        (at: number, nth: number) =>
          pairs.old[at].print === fresh[start + nth]?.print || isPlaceholder(fresh[start + nth]),
      );
  // Above the run stands its own message, or a pinned one, or none.
  const above: Entry | undefined = fresh[start - 1];
  const isPinned =
    above === undefined || isPlaceholder(above) || placed.some((at: number) => pairs.old[at].print === above.print);
  const streamed = pairs.old.filter((entry: Entry) => isPendingAnswer(entry) && !pairs.isAhead(entry));
  const answers = fresh.filter(isAnswer).length;
  let best = -1;
  let bestScore = 0;
  let taken = 0;
  for (
    let first = placed.length - 1;
    first >= Math.max(placed.length - fresh.length + start, 0) && start >= 0;
    first--
  ) {
    taken += Number(isAnswer(rowAt(first)));
    if (rowAt(first).print === fresh[start].print && isLeft(first)) {
      const hasOwnMessage = first > 0 && rowAt(first - 1).print === above?.print;
      const leavesRoom = answers - taken >= streamed.length;
      const score =
        hasOwnMessage || isPinned || pairs.evidence.hasUnread ? 1 + Number(hasOwnMessage) + 2 * Number(leavesRoom) : 0;
      best = score > 0 && score >= bestScore ? first : best;
      bestScore = Math.max(score, bestScore);
    }
  }
  placed.slice(best < 0 ? placed.length : best).forEach((at: number, nth: number) => pairs.pair(at, start + nth));
  pairs.firstRepeat = best < 0 || length === Infinity ? Infinity : start + placed.length - best;
  return best >= 0;
}
