/** A stretch of a line in one style. */
export interface TextRun {
  text: string;
  /** A sum of the `Style` flags. */
  style: number;
  /** The address of a link, which is always http or https. Empty for anything else. */
  link: string;
}

export enum Style {
  Bold = 1,
  Italic = 2,
  Struck = 4,
  Code = 8,
}

// What `hideSignedUrls` leaves of an address.
const HIDDEN = '[link]';
// An escaped mark, a run of delimiters, or a link.
const TOKEN = '\\\\[!-/:-@[-`{-~]|`{1,3}|\\*{1,3}|_{1,3}|~~|!?\\[([^[\\]]+)\\]\\((https?://[^\\s()]+|\\[link\\])\\)';
const WORD = new RegExp('[A-Za-z0-9]');

function styleOf(marker: string): number {
  if (marker[0] === '`') {
    return Style.Code;
  }
  return marker === '~~' ? Style.Struck : [Style.Italic, Style.Bold, Style.Italic | Style.Bold][marker.length - 1];
}

/** Spaces keep `2 * 3 * 4` as it is, and letters around an underscore keep `snake_case`. */
function opens(text: string, marker: string, at: number): boolean {
  const inWord = marker[0] === '_' && WORD.test(text.charAt(at - 1));
  return marker[0] === '`' || (!inWord && text.charAt(at + marker.length) !== ' ');
}

/** Where the run of delimiters that closes `marker` starts, or -1. */
function closerOf(text: string, marker: string, from: number): number {
  let at = text.indexOf(marker, from + 1);
  while (at >= 0) {
    let end = at + marker.length;
    while (text[end] === marker[0]) {
      end++;
    }
    const inWord = marker[0] === '_' && WORD.test(text.charAt(end));
    // Three marks end an inner and an outer emphasis at once.
    const fits = end - at === marker.length || (end - at === 3 && marker[0] !== '`');
    if (fits && (marker[0] === '`' || (!inWord && text[at - 1] !== ' '))) {
      return end - marker.length;
    }
    at = text.indexOf(marker, end);
  }
  return -1;
}

function append(runs: TextRun[], text: string, style: number, link: string): void {
  const last = runs.length > 0 ? runs[runs.length - 1] : undefined;
  if (last?.style === style && last.link === link) {
    last.text += text;
  } else if (text !== '') {
    runs.push({ text, style, link });
  }
}

function scan(runs: TextRun[], text: string, style: number, link: string): void {
  const tokens = new RegExp(TOKEN, 'g');
  // A marker that found no closer is not searched for again, which keeps the scan linear.
  const unclosed = new Set<string>();
  let done = 0;
  for (let token = tokens.exec(text); token !== null; token = tokens.exec(text)) {
    const marker = token[0];
    append(runs, text.slice(done, token.index), style, link);
    done = tokens.lastIndex;
    if (marker[0] === '\\') {
      append(runs, marker[1], style, link);
    } else if (token[2]) {
      scan(runs, token[1], style, token[2] === HIDDEN ? '' : token[2]);
    } else if (unclosed.has(marker) || (style & styleOf(marker)) !== 0 || !opens(text, marker, token.index)) {
      append(runs, marker, style, link);
    } else {
      const end = closerOf(text, marker, done);
      if (end < 0) {
        unclosed.add(marker);
        append(runs, marker, style, link);
        continue;
      }
      const enclose = marker[0] === '`' ? append : scan;
      enclose(runs, text.slice(done, end), style | styleOf(marker), link);
      done = end + marker.length;
      tokens.lastIndex = done;
    }
  }
  append(runs, text.slice(done), style, link);
}

/** Emphasis, code and links. A mark that is never closed stays text. */
export function parseInline(text: string): TextRun[] {
  const runs: TextRun[] = [];
  scan(runs, text, 0, '');
  return runs;
}
