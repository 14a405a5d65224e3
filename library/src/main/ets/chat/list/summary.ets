// The few words by which a list knows a chat.
import { detached, toWellFormed } from '../../platform/Text';
import { ChatSummary } from '../store/ChatStorage';
import { Entry, textsOf } from '../transcript/Entry';
import { isUser } from '../transcript/kinds';

const TITLE_CHARS = 60;
const PREVIEW_CHARS = 160;
// Rows without words that a search for some goes past.
const LOOK_AT = 8;
const SPACES = new RegExp('\\s+', 'g');

/** Characters `start` to `end` on one line, without half an emoji at either end. */
export function excerpt(text: string, start: number, end: number): string {
  const from = (text.charCodeAt(start) & 0xfc00) === 0xdc00 ? start + 1 : start;
  const to = (text.charCodeAt(end) & 0xfc00) === 0xdc00 ? end + 1 : end;
  return detached(toWellFormed(text.slice(from, to)).replace(SPACES, ' ').trim());
}

function firstWords(entries: Entry[], chars: number): string | undefined {
  const text: string | undefined = entries
    .map((entry: Entry) => textsOf(entry.parts)[0] ?? '')
    .find((each) => each !== '');
  return text === undefined ? undefined : excerpt(text.trimStart(), 0, chars);
}

/** `fromStart`: the entries begin with the chat's first. */
export function summaryOf(
  entries: Entry[],
  fromStart: boolean,
  before: ChatSummary,
  seen: number,
  running: boolean,
): ChatSummary {
  const first = fromStart ? entries.slice(0, LOOK_AT).filter(isUser) : [];
  const last = entries
    .slice(-LOOK_AT)
    .filter((entry: Entry) => entry.kind === undefined)
    .reverse();
  return {
    title: firstWords(first, TITLE_CHARS) ?? before.title,
    isOwnTitle: first.length > 0 ? first[0].delivery !== undefined || undefined : before.isOwnTitle,
    preview: firstWords(last, PREVIEW_CHARS) ?? '',
    atMs: Math.max(before.atMs, last.find((entry: Entry) => entry.createdAt !== undefined)?.createdAt ?? 0),
    seen,
    running,
  };
}
