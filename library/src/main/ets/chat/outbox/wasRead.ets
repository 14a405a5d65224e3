// An accepted message that no history has shown stays `accepted` only with evidence that the model read it.
import { Entry } from '../transcript/Entry';
import { isSummary, isUser } from '../transcript/kinds';
import { isForeign, NEARBY_ROWS } from '../transcript/otherDevices';
import { Outgoing, UNFINDABLE } from './Outgoing';

function rowsSince(message: Outgoing, entries: Entry[]): Entry[] {
  return entries.slice(entries.map((entry: Entry) => entry.key).lastIndexOf(message.key));
}

/** A history has had its words in a row that seemed to be another's. That may be this message, shown twice. */
export function hasDouble(message: Outgoing, entries: Entry[]): boolean {
  const print = message.print;
  const isInPlace = message.attempt?.inOrder === true && message.attempt.floor !== UNFINDABLE;
  const nearby = entries.slice(-Math.max(NEARBY_ROWS, rowsSince(message, entries).length));
  // Its row may have moved down since, so the times tell where it stood.
  const isEarlier = (entry: Entry): boolean => isInPlace && (entry.createdAt ?? Infinity) < (message.createdAt ?? 0);
  const own = nearby.findIndex((entry: Entry) => entry.key === message.key);
  const near = nearby.slice(nearby.slice(0, own).map(isEarlier).lastIndexOf(true) + 1);
  return near.some((entry: Entry) => isForeign(entry) && entry.print === print);
}

/**
 * `rows` are those of its turn, and `entries` all. `isFolded`: a compaction is known to have come since it was posted.
 * `restarted`: so has a restart of the service, which alone can lose a turn.
 */
export function wasRead(
  message: Outgoing,
  rows: Entry[],
  entries: Entry[],
  isFolded: boolean,
  restarted: boolean,
): boolean {
  const outcome = rows.find((entry: Entry) => entry.ended !== undefined)?.ended?.outcome ?? 'unknown';
  const attempt = message.attempt;
  const folded = isFolded || attempt?.seemsFolded === true;
  if (attempt?.input !== undefined) {
    return folded && outcome === 'completed';
  }
  const isStored = folded ? outcome !== 'unknown' || !restarted : outcome === 'completed' && !restarted;
  if (!isStored || attempt?.joins === 'surely') {
    return isStored;
  }
  // Another device's message just above the answer began the turn, or else a later one that has no turn yet.
  const answer = rows.find((row: Entry) => row.role === 'assistant');
  const said = entries.filter((entry: Entry) => !isSummary(entry) && !entry.isUnsent && entry.key !== message.key);
  const since = rowsSince(message, entries);
  const mayOpen = (entry: Entry): boolean => isUser(entry) && entry.place >= 0 && entry.turnId === undefined;
  const between = since.slice(0, since.indexOf(answer as Entry) + 1);
  if (answer !== undefined && (isForeign(said[said.lastIndexOf(answer) - 1]) || between.some(mayOpen))) {
    return false;
  }
  // A message that meets a running turn waits, and is dropped if that turn or the next ends early.
  const endsEarly = (entry: Entry): boolean => (entry.ended?.outcome ?? 'completed') !== 'completed';
  if (outcome !== 'completed' || since.some(endsEarly)) {
    return false;
  }
  const opened = attempt?.opened === true;
  return attempt?.joins === undefined ? opened || attempt?.inOrder === true : opened && folded;
}
