// Finds words in rows. It compares substrings, so Chinese needs no word breaks, and it ignores case and width.
import { CancelToken } from '../../base/CancelToken';
import { ViewPart } from '../../view/ViewTypes';
import { SearchHit } from '../ChatTypes';
import { STORED_AT_ONCE } from '../history/History';
import { ChatId } from '../store/ChatStorage';
import { SavedRow, textsOf } from '../transcript/Entry';
import { UserChats } from '../UserChats';
import { excerpt } from './summary';

const BEFORE_CHARS = 24;
const SNIPPET_CHARS = 100;
const SPACES = new RegExp('\\s+');

// By way of upper case, so that ß is ss. The dot is what is left of İ.
function folded(text: string): string {
  return text.normalize('NFKC').toUpperCase().toLowerCase().replaceAll('\u0307', '');
}

export class Query {
  private readonly words: string[];

  constructor(text: string) {
    this.words = folded(text)
      .split(SPACES)
      .filter((word: string) => word !== '');
  }

  get isEmpty(): boolean {
    return this.words.length === 0;
  }

  /** The words around the first match, if the text of the parts has every word of the query. */
  snippet(parts: ViewPart[]): string | undefined {
    const text = textsOf(parts).join('\n');
    const plain = folded(text);
    if (!this.words.every((word: string) => plain.includes(word))) {
      return undefined;
    }
    // Folding can change a text's length, so the match may lie a little to one side in the original.
    const phrase = plain.indexOf(this.words.join(' '));
    const at = phrase >= 0 ? phrase : plain.indexOf(this.words[0]);
    const start = Math.max(0, at - (folded(text.slice(0, at)).length - Math.min(at, text.length)) - BEFORE_CHARS);
    const end = start + SNIPPET_CHARS;
    return (start > 0 ? '…' : '') + excerpt(text, start, end) + (end < text.length ? '…' : '');
  }
}

/** Adds the hits of one chat, newest first, until there are `most`. The store is read a page at a time. */
export async function searchChat(
  chats: UserChats,
  id: ChatId,
  sessionId: string,
  query: Query,
  hits: SearchHit[],
  most: number,
  cancel: CancelToken,
): Promise<void> {
  const open = chats.conversations.get(id);
  const look = (key: string, parts: ViewPart[]): void => {
    const snippet = hits.length < most ? query.snippet(parts) : undefined;
    if (snippet !== undefined) {
      hits.push({ sessionId, key, snippet });
    }
  };
  if (!chats.storage.keepsRows) {
    open?.pull();
    open?.transcript.entries
      .slice()
      .reverse()
      .forEach((entry) => look(entry.key, entry.parts));
    return;
  }
  await open?.saver.flushQuietly();
  let below: number | undefined = Number.MAX_SAFE_INTEGER;
  while (below !== undefined && hits.length < most) {
    const rows: SavedRow[] = await chats.storage.readRows(id, below, STORED_AT_ONCE);
    cancel.throwIfCancelled();
    below = rows.length < STORED_AT_ONCE ? undefined : rows[0].order;
    rows.reverse().forEach((row: SavedRow) => look(row.key, row.parts));
  }
}
