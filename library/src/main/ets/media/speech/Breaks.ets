// How good a place a position is for a pause, in Chinese, Japanese, Korean and English.
import { Measure } from './Measure';

const FULL_STOPS = '。！？．｡…\n\u2029';
// These end a sentence only before a space: not in 3.14, or in a URL.
const LATIN_STOPS = '.!?';
const FULL_PAUSES = '，、；：､—';
const LATIN_PAUSES = ',;:';
const CLOSERS = '”’」』）】》〉)]"\'*';
const CONTEXT_UNITS = 12;
const ABBREVIATION = new RegExp('(?:^|[\\s(])(?:Mr|Mrs|Ms|Dr|Prof|St|No|vs|e\\.g|i\\.e|[A-Z])\\.$|\\n\\d+\\.$');
// Combining marks, the joiner, variation selectors, skin tones and the second half of a flag cling to what is before.
const CLINGING = new RegExp(
  '^(?:\\u200D|[\\u0300-\\u036F\\u20E3\\u3099-\\u309A\\uFE00-\\uFE0F]|\\uD83C[\\uDFFB-\\uDFFF\\uDDE6-\\uDDFF])',
);

export enum Break {
  InsideCharacter,
  Character,
  Word,
  Clause,
  Sentence,
}

/** White space as `trim` has it, which is how the service tells a blank request. */
export function isSpace(unit: number): boolean {
  if (unit < 0xa0) {
    return unit === 0x20 || (unit >= 0x09 && unit <= 0x0d);
  }
  return (unit <= 0x3000 || unit === 0xfeff) && String.fromCharCode(unit).trim() === '';
}

/** For a position that is neither the first nor the last. Spaces and closing marks stay with the words before them. */
export function breakAt(measure: Measure, position: number): Break {
  const text = measure.text;
  const offset = measure.offsets[position];
  const next = text[offset];
  if (text[offset - 1] === '\u200D' || (next > '\u02FF' && CLINGING.test(text.slice(offset, offset + 2)))) {
    return Break.InsideCharacter;
  }
  const spaced = isSpace(text.charCodeAt(offset - 1));
  if (isSpace(text.charCodeAt(offset))) {
    return Break.Character;
  }
  let last = offset - 1;
  const floor = Math.max(offset - CONTEXT_UNITS, 0);
  while (last > floor && text[last] !== '\n' && (isSpace(text.charCodeAt(last)) || CLOSERS.includes(text[last]))) {
    last--;
  }
  const mark = text[last];
  if (!spaced && (CLOSERS.includes(next) || FULL_STOPS.includes(next) || LATIN_STOPS.includes(next))) {
    return Break.Character;
  }
  // Chinese is often typed with ASCII marks and no space after them.
  const apart = spaced || next >= '\u2E80';
  if (FULL_STOPS.includes(mark)) {
    return Break.Sentence;
  }
  if (apart && LATIN_STOPS.includes(mark)) {
    return ABBREVIATION.test(text.slice(floor, last + 1)) ? Break.Character : Break.Sentence;
  }
  if (FULL_PAUSES.includes(mark) || (apart && LATIN_PAUSES.includes(mark))) {
    return Break.Clause;
  }
  return spaced ? Break.Word : Break.Character;
}
