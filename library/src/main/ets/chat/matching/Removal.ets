// What a compaction says that it removed. Where rows have the same words, only this tells which of them are left.
import { JsonNode } from '../../json/JsonNode';
import { Entry } from '../transcript/Entry';
import { isUser } from '../transcript/kinds';

/** Indices before the compaction. Those between `first` and `last` are all gone unless some were pinned. */
export interface Removal {
  first: number;
  last: number;
  /** The pinned ones; `undefined` if the event does not say which they are. */
  spared?: number[];
}

/** A restore has left no more than `length` messages. */
export interface Cut {
  length: number;
  /** Turns that no history has held, and that ended before it. */
  earlierTurns: string[];
  /** It is known that no turn has begun since. */
  isLast: boolean;
  /** It has made the history longer, and so has brought turns back. */
  hasGrown?: boolean;
  /** It is known that a compaction has followed. */
  isCompacted?: boolean;
}

interface CompactedEvent {
  removedRange?: number[];
  removedIndices?: number[];
  keptPinnedCount?: number;
}

// Past this many, a range is not searched for the indices that it spares.
const MOST_MESSAGES = 1000000;

export function removalOf(data: JsonNode): Removal | undefined {
  const event = data.raw as Object as CompactedEvent;
  const range = Array.isArray(event.removedRange) ? event.removedRange : [];
  if (!Number.isInteger(range[0]) || !Number.isInteger(range[1]) || range[1] - range[0] > MOST_MESSAGES) {
    return undefined;
  }
  if (!Array.isArray(event.removedIndices)) {
    // As many as stand above the range are those very messages.
    const sparesNone = [0, range[0]].includes(event.keptPinnedCount ?? 0);
    return { first: range[0], last: range[1], spared: sparesNone ? [] : undefined };
  }
  const removed = new Set<number>(event.removedIndices);
  const spared: number[] = [];
  for (let index = range[0]; index <= range[1]; index++) {
    if (!removed.has(index)) {
      spared.push(index);
    }
  }
  return { first: range[0], last: range[1], spared };
}

/** True if one of these compactions, which followed each other, has certainly taken the row's message. */
export function isRemoved(entry: Entry, removals: Removal[]): boolean {
  let place = entry.place;
  for (const removal of removals) {
    const spared = removal.spared;
    if (place >= removal.first && place + entry.slack <= removal.last) {
      const nth = spared?.findIndex((index: number) => index >= place && index <= place + entry.slack);
      // Only what a user wrote is pinned.
      if (!isUser(entry) || nth === -1) {
        return true;
      }
      if (nth === undefined || entry.slack > 0) {
        return false;
      }
      place = removal.first + 1 + nth;
    } else if (place + entry.slack >= removal.first) {
      if (place <= removal.last || spared === undefined) {
        return false;
      }
      place -= removal.last - removal.first - spared.length;
    }
  }
  return false;
}
