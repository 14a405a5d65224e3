// Cuts a text into requests. First, from the end, how few segments each position needs to finish under the hard caps;
// then, from the start, the best pause near each soft target among the positions from which the rest still fits. So a
// preference can never make a text unplannable.
import { Break, breakAt, isSpace } from './Breaks';
import { Measure, SpeechCaps } from './Measure';

export const MAX_SEGMENTS = 32;

const FIRST_TARGET = 120;
const LATER_TARGET = 360;
const NEVER = 0x7fffffff;

/** The fewest segments for the text from each position on, where none may be blank. */
function fewestSegments(measure: Measure, caps: SpeechCaps): Int32Array {
  const length = measure.length;
  const fewest = new Int32Array(length + 1);
  // The possible ends of a segment that starts at `from`: furthest at the head, and each needing more than the last.
  const ends = new Int32Array(length + 1);
  let head = 0;
  let tail = 0;
  let offered = length + 1;
  for (let from = length - 1; from >= 0; from--) {
    if (!isSpace(measure.unitAfter(from))) {
      while (offered > from + 1) {
        offered--;
        while (tail > head && fewest[ends[tail - 1]] >= fewest[offered]) {
          tail--;
        }
        ends[tail++] = offered;
      }
    }
    while (head < tail && !measure.fits(from, ends[head], caps)) {
      head++;
    }
    fewest[from] = head === tail || fewest[ends[head]] === NEVER ? NEVER : fewest[ends[head]] + 1;
  }
  return fewest;
}

/** The last position in `from..to` that passes a test which, once failed, stays failed. */
function lastWhere(from: number, to: number, test: (position: number) => boolean): number {
  let low = from;
  let high = to;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (test(middle)) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

export class Segmentation {
  private readonly measure: Measure;
  private readonly caps: SpeechCaps;
  private readonly fewest: Int32Array;

  constructor(measure: Measure, caps: SpeechCaps) {
    this.measure = measure;
    this.caps = caps;
    this.fewest = fewestSegments(measure, caps);
  }

  /** Why no plan exists; `undefined` if one does. */
  get obstacle(): 'input_too_large' | 'empty_segment' | 'segment_limit' | undefined {
    if (this.fewest[0] !== NEVER) {
      return this.fewest[0] > MAX_SEGMENTS ? 'segment_limit' : undefined;
    }
    for (let position = 0; position < this.measure.length; position++) {
      if (!this.measure.fits(position, position + 1, this.caps)) {
        return 'input_too_large';
      }
    }
    return 'empty_segment';
  }

  /** The position at which each segment ends. */
  ends(): number[] {
    const measure = this.measure;
    const ends: number[] = [];
    for (let from = 0; from < measure.length; from = ends[ends.length - 1]) {
      const left = MAX_SEGMENTS - ends.length;
      const share = Math.ceil((measure.weight - measure.weights[from]) / left);
      ends.push(this.endOf(from, from === 0 ? FIRST_TARGET : Math.max(LATER_TARGET, share), left - 1));
    }
    return ends;
  }

  private endOf(from: number, target: number, spare: number): number {
    const measure = this.measure;
    let first = from + 1;
    while (isSpace(measure.unitAfter(first - 1))) {
      first++;
    }
    const reach = lastWhere(first, measure.length, (to: number) => measure.fits(from, to, this.caps));
    let wanted = lastWhere(first, reach, (to: number) => measure.weights[to] - measure.weights[from] <= target);
    // The target yields where the rest would not fit: forwards if it can, else backwards.
    while (wanted < reach && this.fewest[wanted] > spare) {
      wanted++;
    }
    while (this.fewest[wanted] > spare) {
      wanted--;
    }
    if (wanted === measure.length) {
      return wanted;
    }
    // A short first segment only starts the sound sooner.
    const nearest = Math.max(first, from + ((wanted - from) >> (from === 0 ? 2 : 1)));
    let best = wanted;
    let quality = breakAt(measure, wanted);
    for (let end = wanted - 1; end >= nearest && quality !== Break.Sentence; end--) {
      const candidate = this.fewest[end] > spare ? Break.InsideCharacter : breakAt(measure, end);
      if (candidate > quality) {
        best = end;
        quality = candidate;
      }
    }
    return best;
  }
}
