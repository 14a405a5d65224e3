// No event says whose message began a turn. While the user writes from this device alone, it can only be this one's.
import { Entry } from './Entry';
import { isUser } from './kinds';

export const NEARBY_ROWS = 64;

/** A message that this device did not send, or does not remember sending. */
export function isForeign(entry: Entry | undefined): boolean {
  return isUser(entry) && entry?.delivery === undefined;
}

/** True if another device has lately written while this one was following the chat. */
export function isShared(entries: Entry[]): boolean {
  const nearby = entries.slice(-NEARBY_ROWS);
  const followed = new Set<string | undefined>();
  return nearby.some((entry: Entry, at: number) => {
    // Of another's turn, the stream shows only the answer.
    const isUnasked =
      (at > 0 || nearby.length < NEARBY_ROWS) &&
      entry.turnId !== undefined &&
      !isUser(entry) &&
      !followed.has(entry.turnId);
    const isShown = followed.size > 0 && isForeign(entry);
    if (entry.turnId !== undefined) {
      followed.add(entry.turnId);
    }
    return isUnasked || isShown;
  });
}

/** True if the words of this own message cannot be taken for those of one just before it. */
export function isNovel(key: string, print: string, entries: Entry[]): boolean {
  const nearby = entries.slice(-NEARBY_ROWS).filter((entry: Entry) => entry.key !== key);
  return !isShared(entries) && nearby.every((entry: Entry) => entry.print !== print);
}
