// A new chat gets its session with the first message that arrives. Until then a list knows it by a number.
import { ChatId, sessionOf } from '../store/ChatStorage';

const PREFIX = 'unstarted:';

export function unstartedId(number: number): string {
  return `${PREFIX}${number}`;
}

export function isUnstarted(itemId: string): boolean {
  return itemId.startsWith(PREFIX);
}

/** The name under which the store keeps it. No name of the app's is likely to have a line break. */
export function storedName(listName: string, itemId: string): string {
  return `list\n${listName}\n${itemId}`;
}

/** The conversation of an item. */
export function chatIdOf(listName: string, itemId: string): ChatId {
  return isUnstarted(itemId) ? `n:${storedName(listName, itemId)}` : `s:${itemId}`;
}

/** The `sessionId` of a conversation's item; `undefined` for one that is not this list's. */
export function itemIdOf(listName: string, id: ChatId): string | undefined {
  const start = `n:${storedName(listName, '')}`;
  return id.startsWith('s:') ? sessionOf(id) : id.startsWith(start) ? id.slice(start.length) : undefined;
}
