// An accepted message that no history has shown stays `accepted` only with evidence that the model read it.
import { Entry } from '../transcript/Entry';
import { Outgoing } from './Outgoing';

const NEARBY_ROWS = 64;

/**
 * `rows` are those of its turn, and `entries` all. `folded`: a compaction is known to have come since it was posted.
 * `restarted`: so has a restart of the service, which alone can lose a turn.
 */
export function wasRead(
  message: Outgoing,
  rows: Entry[],
  entries: Entry[],
  folded: boolean,
  restarted: boolean,
): boolean {
  const outcome = rows.find((entry: Entry) => entry.ended !== undefined)?.ended?.outcome ?? 'unknown';
  const attempt = message.attempt;
  // A history has since had the same words in a row that seemed to be another's, so this one is better left in doubt.
  const print = message.print;
  const since =
    attempt?.inOrder === true ? entries.map((entry: Entry) => entry.key).lastIndexOf(message.key) : -NEARBY_ROWS;
  if (
    entries
      .slice(since)
      .some((entry: Entry) => entry.delivery === undefined && entry.role === 'user' && entry.print === print)
  ) {
    return false;
  }
  if (attempt?.input !== undefined) {
    return folded && outcome === 'completed';
  }
  // Another device's message that stands just above the answer, or in its place, was the one that began the turn.
  const answer = rows.find((row: Entry) => row.role === 'assistant');
  const said = entries.filter((entry: Entry) => entry.kind !== 'summary' && !entry.isUnsent);
  const below: Entry | undefined = said[said.lastIndexOf(rows[0]) + 1];
  const rival: Entry | undefined =
    answer !== undefined ? said[said.lastIndexOf(answer) - 1] : outcome === 'completed' ? undefined : below;
  const wasOvertaken = attempt?.joins !== 'surely' && rival?.role === 'user' && rival.delivery === undefined;
  if (wasOvertaken || outcome === 'completed') {
    return !wasOvertaken && (folded || (!restarted && attempt?.joins !== 'perhaps'));
  }
  // A turn that ends early has read the message that began it, and those whose receipt says so.
  const wasTaken = attempt?.joins === undefined ? attempt?.opened === true : attempt.joins === 'surely';
  return folded && wasTaken && (outcome !== 'unknown' || !restarted);
}
