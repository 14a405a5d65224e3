/** True if the text ends with the first half of a surrogate pair, whose second half the next delta may bring. */
export function endsInsidePair(text: string): boolean {
  return (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800;
}

/** At most the last `units` of the text, never starting inside a surrogate pair. */
export function tailOf(text: string, units: number): string {
  const start = text.length - units;
  if (start <= 0) {
    return text;
  }
  return text.slice((text.charCodeAt(start) & 0xfc00) === 0xdc00 ? start + 1 : start);
}
