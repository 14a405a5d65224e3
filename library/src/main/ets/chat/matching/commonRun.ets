// The longest common subsequence of two lists of prints, in bounded time.

// Past this many comparisons the lists are first split at a print that each has once.
const MAX_CELLS = 40000;
const SIDE = 200;

/** Users repeat short words, and a model hardly ever repeats itself, so an answer that agrees says most. */
function weightOf(print: string): number {
  return print.startsWith('assistant') ? 32 : 1 + Math.min(print.length >> 2, 8);
}

function indicesOf(prints: string[], wanted: Set<string>): number[] {
  const indices: number[] = [];
  prints.forEach((print: string, index: number) => (wanted.has(print) ? indices.push(index) : 0));
  return indices;
}

/** The position of each print that occurs once; -1 for one that repeats. */
function uniquePositions(prints: string[]): Map<string, number> {
  const positions = new Map<string, number>();
  prints.forEach((print: string, index: number) => positions.set(print, positions.has(print) ? -1 : index));
  return positions;
}

/** Pairs up `a[i..endI)` and `b[j..endJ)`, preferring the earliest match. `pairs[j]` becomes `i`. */
function pairUp(a: string[], b: string[], i: number, endI: number, j: number, endJ: number, pairs: number[]): void {
  while (i < endI && j < endJ && a[i] === b[j]) {
    pairs[j++] = i++;
  }
  const tooLarge = (endI - i) * (endJ - j) > MAX_CELLS;
  const height = tooLarge ? Math.min(endI - i, SIDE) : endI - i;
  const width = tooLarge ? Math.min(endJ - j, SIDE) : endJ - j;
  const stride = width + 1;
  const lengths = new Uint16Array((height + 1) * stride);
  for (let y = height - 1; y >= 0; y--) {
    for (let x = width - 1; x >= 0; x--) {
      const at = y * stride + x;
      lengths[at] =
        a[i + y] === b[j + x]
          ? lengths[at + stride + 1] + weightOf(b[j + x])
          : Math.max(lengths[at + stride], lengths[at + 1]);
    }
  }
  let y = 0;
  let x = 0;
  while (y < height && x < width) {
    if (a[i + y] === b[j + x]) {
      pairs[j + x++] = i + y++;
    } else if (lengths[(y + 1) * stride + x] >= lengths[y * stride + x + 1]) {
      y++;
    } else {
      x++;
    }
  }
}

function pairAll(a: string[], b: string[]): number[] {
  const pairs = new Array<number>(b.length).fill(-1);
  let i = 0;
  let j = 0;
  if (a.length * b.length > MAX_CELLS) {
    const inA = uniquePositions(a);
    uniquePositions(b).forEach((atB: number, print: string) => {
      const atA = inA.get(print) ?? -1;
      if (atA >= i && atB >= j) {
        pairUp(a, b, i, atA + 1, j, atB + 1, pairs);
        i = atA + 1;
        j = atB + 1;
      }
    });
  }
  pairUp(a, b, i, a.length, j, b.length, pairs);
  return pairs;
}

/**
 * For each of `fresh`, the index of the same print in `old`, or -1; the indices ascend. Where the same words repeat it
 * takes the earliest, or with `fromEnd` the latest.
 */
export function commonRun(old: string[], fresh: string[], fromEnd: boolean): number[] {
  const inOld = indicesOf(old, new Set<string>(fresh));
  const inFresh = indicesOf(fresh, new Set<string>(old));
  if (fromEnd) {
    inOld.reverse();
    inFresh.reverse();
  }
  const pairs = pairAll(
    inOld.map((index: number) => old[index]),
    inFresh.map((index: number) => fresh[index]),
  );
  const result = new Array<number>(fresh.length).fill(-1);
  pairs.forEach((paired: number, at: number) => (result[inFresh[at]] = paired < 0 ? -1 : inOld[paired]));
  return result;
}
