// The query is optional so that a match never fails halfway, which would make the search quadratic. It ends at the
// first character that is not ASCII, because Chinese text follows a link without a space; but where another parameter
// follows, as after an unescaped file name, it goes on.
const QUERY = "[\\w!#$%&'*+,./:;=?@~\\\\-]*";
const UNESCAPED = '[^\\s!-;=?-Z_a-z~\\\\<>][^\\s&<>?:()，。；]{0,255}&(?=[\\w;.-]{1,64}=)';
const URL = new RegExp(
  `https?:(?:\\\\?/){2}[^\\s?<>"]*(\\?${QUERY}(?:(?:\\(${QUERY}\\)|${UNESCAPED})${QUERY})*)?`,
  'gi',
);
const SCHEME = new RegExp('https?:', 'gi');
// The signature and credential parameters of S3, OSS, OBS, COS, BOS, Google Cloud, Azure, Qiniu and the common CDNs.
const WORDS = '(?:[a-z]{1,16}[-_]){0,3}(?:sig|sign|auth_?key|authorization|hdnts)';
const ENDINGS = '[a-z_-]{0,40}(?:signature|credential|token|secret|accesskeyid|hmac)';
const SIGNED = new RegExp(`(?:[?&;]|\\\\u0026)(?:${WORDS}|${ENDINGS})=`, 'i');
const SENTENCE_MARKS = ".,;:!?*'\\";

type Replacement = string | ((address: string) => string);

function withoutSignedUrl(found: string, query: string | undefined, replacement: Replacement): string {
  if (query === undefined || !SIGNED.test(query)) {
    return found;
  }
  // In `[https://a](https://b?sig=1)`, the query belongs to the second URL.
  const path = found.slice(0, found.length - query.length);
  let start = 0;
  for (let scheme = SCHEME.exec(path); scheme !== null; scheme = SCHEME.exec(path)) {
    start = scheme.index;
  }
  let end = found.length;
  while (SENTENCE_MARKS.includes(found[end - 1])) {
    end--;
  }
  const shown = typeof replacement === 'string' ? replacement : replacement(path.slice(start));
  return found.slice(0, start) + shown + found.slice(end);
}

/**
 * The text with `replacement` in place of each URL whose query holds a signature or a token. Use it on what you display
 * or read aloud; the history and `part.result` keep the real URL for loading. It is safe on text that is still
 * streaming. A function gets the URL without its query: an approval should still show where a request goes.
 */
export function hideSignedUrls(text: string, replacement: string | ((address: string) => string) = '[link]'): string {
  if (!text.includes('?')) {
    return text;
  }
  return text.replace(URL, (found: string, query: string | undefined) => withoutSignedUrl(found, query, replacement));
}
