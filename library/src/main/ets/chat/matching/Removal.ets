// What a compaction says that it removed. Where rows have the same words, only this tells which of them are left.
import { JsonNode } from '../../json/JsonNode';
import { Entry } from '../transcript/Entry';

/** Indices before the compaction. Those between `first` and `last` are all gone unless some were pinned. */
export interface Removal {
  first: number;
  last: number;
  /** The pinned ones; `undefined` if the event does not say which they are. */
  spared?: number[];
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
    return { first: range[0], last: range[1], spared: (event.keptPinnedCount ?? 0) > 0 ? undefined : [] };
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
    if (place >= removal.first && place + entry.slack <= removal.last) {
      // Only what a user wrote is pinned.
      const isSpared = (index: number): boolean => index >= place && index <= place + entry.slack;
      return entry.role !== 'user' || removal.spared?.some(isSpared) === false;
    }
    if (place + entry.slack >= removal.first && (place <= removal.last || removal.spared === undefined)) {
      return false;
    }
    place -= place > removal.last ? removal.last - removal.first - (removal.spared?.length ?? 0) : 0;
  }
  return false;
}
