// A history does not say that an answer was cut. For a store that keeps no rows, a digest of the answer remembers it.
import { sha256Hex } from '../../platform/Crypto';
import { encodeUtf8 } from '../../platform/Text';
import { TurnEnd } from '../ChatTypes';
import { Entry } from '../transcript/Entry';
import { NEARBY_ROWS } from '../transcript/otherDevices';
import { Transcript } from '../transcript/Transcript';

const MOST_ENDS = 32;

export interface SavedEnd {
  digest: string;
  /** The first and the last index that the answer can have in the history. */
  from: number;
  to: number;
  end: TurnEnd;
}

function digestOf(entry: Entry): string {
  return sha256Hex(encodeUtf8(entry.print));
}

function standsAt(entry: Entry, saved: SavedEnd): boolean {
  return (
    entry.role === 'assistant' && entry.place >= 0 && entry.place <= saved.to && entry.place + entry.slack >= saved.from
  );
}

export class EarlyEnds {
  saved: SavedEnd[] = [];
  private readonly transcript: Transcript;

  constructor(transcript: Transcript) {
    this.transcript = transcript;
  }

  /** With those of the newest rows; `undefined` if there are none. */
  take(): SavedEnd[] | undefined {
    for (const entry of this.transcript.entries.slice(-NEARBY_ROWS)) {
      const end = entry.ended;
      if (entry.role === 'assistant' && entry.place >= 0 && end !== undefined) {
        const own: SavedEnd[] =
          end.outcome === 'completed'
            ? []
            : [{ digest: digestOf(entry), from: entry.place, to: entry.place + entry.slack, end }];
        const isOutdated = (each: SavedEnd): boolean => standsAt(entry, each) && each.digest === digestOf(entry);
        this.saved = this.saved
          .filter((each: SavedEnd) => !isOutdated(each))
          .concat(own)
          .slice(-MOST_ENDS);
      }
    }
    return this.saved.length === 0 ? undefined : this.saved;
  }

  /** For entries that have just been read from the history. */
  mark(entries: Entry[]): void {
    for (const entry of this.saved.length === 0 ? [] : entries) {
      entry.ended = this.saved.find((each: SavedEnd) => standsAt(entry, each) && each.digest === digestOf(entry))?.end;
    }
  }
}
