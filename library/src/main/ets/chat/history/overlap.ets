// How much of the last history to read again, to see that it still stands: enough to tell it from the same few words
// elsewhere, and little enough to read at each opening.
import { isPhrase } from '../matching/Pairs';
import { Entry } from '../transcript/Entry';
import { hasPicture, hasPlace, isPlaced } from '../transcript/kinds';

const OVERLAP_CHARS = 1024;
export const OVERLAP_ROWS = 16;

/** The index to read from. Where little stands below the summary, only that shows another compaction. */
export function overlapStart(entries: Entry[], oldTotal: number): number {
  let start = oldTotal;
  let chars = 0;
  let rows = 0;
  let isEnough = false;
  for (let at = entries.length - 1; at >= 0 && rows < OVERLAP_ROWS; at--) {
    const entry = entries[at];
    if (isPlaced(entry)) {
      chars += hasPicture(entry) ? Infinity : JSON.stringify(entry.parts).length;
      if (isEnough && chars > OVERLAP_CHARS) {
        break;
      }
      isEnough = rows++ > 0 || !isPhrase(entry);
    }
    start = hasPlace(entry) && (isPlaced(entry) || chars <= OVERLAP_CHARS) ? Math.min(start, entry.place) : start;
  }
  return start;
}
