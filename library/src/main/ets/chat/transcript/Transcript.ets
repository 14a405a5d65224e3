// The newest rows of a conversation, in order. It does no I/O, and only notes what readers and the store have missed.
import { ChatRow } from '../ChatTypes';
import { Entry } from './Entry';
import { hasPlace } from './kinds';

/** What a reader has missed: `head` goes before its rows, and `tail` replaces those from its index `from` on. */
export interface MissedRows {
  head: ChatRow[];
  from: number;
  tail: ChatRow[];
}

/** Where one reader stands. */
export class Bookmark {
  /** How many entries have been put in front. */
  prepended: number = 0;
  /** The first of the others that has changed, by the reader's own indices. */
  changedFrom: number = 0;
}

const NO_ROWS: ChatRow[] = [];

function rowsOf(entries: Entry[], start: number, end: number): ChatRow[] {
  const rows: ChatRow[] = [];
  for (let at = start; at < end; at++) {
    rows.push(entries[at].row());
  }
  return rows;
}

export class Transcript {
  entries: Entry[] = [];
  /** The order of the oldest entry. Whatever else a store has lies below. */
  firstOrder: number = 0;
  /** By key: the entries that the store lacks or has an old copy of, and `null` for those to remove from it. */
  unsaved: Map<string, Entry | null> = new Map<string, Entry | null>();
  private readonly bookmarks: Bookmark[] = [];
  private readonly keyPrefix: string;
  private readonly onChange: () => void;
  private keys: number = 0;

  /** `keyPrefix` must differ from that of every earlier run. */
  constructor(keyPrefix: string, onChange: () => void) {
    this.keyPrefix = keyPrefix;
    this.onChange = onChange;
  }

  newKey(): string {
    return `${this.keyPrefix}-${++this.keys}`;
  }

  addBookmark(bookmark: Bookmark): void {
    this.bookmarks.push(bookmark);
  }

  removeBookmark(bookmark: Bookmark): void {
    const others = this.bookmarks.filter((each: Bookmark) => each !== bookmark);
    this.bookmarks.length = 0;
    this.bookmarks.push(...others);
  }

  /** Its cost is that of the rows that changed, and of those after them. */
  takeMissed(bookmark: Bookmark): MissedRows {
    const prepended = bookmark.prepended;
    const from = bookmark.changedFrom;
    bookmark.prepended = 0;
    bookmark.changedFrom = this.entries.length;
    return {
      head: prepended === 0 ? NO_ROWS : rowsOf(this.entries, 0, prepended),
      from,
      tail: rowsOf(this.entries, prepended + from, this.entries.length),
    };
  }

  /** Searches from the end, where nearly everything happens. */
  lastIndex(test: (entry: Entry) => boolean): number {
    let index = this.entries.length - 1;
    while (index >= 0 && !test(this.entries[index])) {
      index--;
    }
    return index;
  }

  last(test: (entry: Entry) => boolean): Entry | undefined {
    return this.entries[this.lastIndex(test)];
  }

  find(key: string): Entry | undefined {
    return this.last((entry: Entry) => entry.key === key);
  }

  /** The entries after the last one that has its place in the history. */
  unplaced(): Entry[] {
    return this.entries.slice(this.lastIndex(hasPlace) + 1);
  }

  touch(entry: Entry): void {
    const index = this.entries.lastIndexOf(entry);
    if (index >= 0) {
      this.unsaved.set(entry.key, entry);
      this.changedAt(index);
    }
  }

  /** Adds an entry at the end, but above the last ones that are `later`, and any failed ones among those. */
  add(entry: Entry, later?: (other: Entry) => boolean): void {
    let index = this.lastIndex((other: Entry) => later?.(other) !== true && other.delivery !== 'failed') + 1;
    while (index < this.entries.length && later?.(this.entries[index]) !== true) {
      index++;
    }
    this.replaceFrom(index, [entry].concat(this.entries.slice(index)), [entry]);
  }

  /** Moves an entry below those that have overtaken it. The last ones that `mayFollow` it stay below. */
  lower(key: string, mayFollow: (other: Entry) => boolean): void {
    const index = this.lastIndex((entry: Entry) => entry.key === key);
    const last = this.lastIndex((other: Entry) => other.key === key || !mayFollow(other));
    if (index >= 0 && last > index) {
      const entry = this.entries[index];
      const after = this.entries.slice(index + 1, last + 1).concat([entry], this.entries.slice(last + 1));
      this.replaceFrom(index, after, [entry]);
    }
  }

  /** Moves entries that stand above a row to just below it. */
  moveBelow(key: string, keys: string[]): void {
    const index = keys.length === 0 ? -1 : this.lastIndex((entry: Entry) => entry.key === key);
    const above = this.entries.slice(0, index + 1);
    const moved = above.filter((entry: Entry) => keys.includes(entry.key));
    if (moved.length > 0) {
      const from = above.indexOf(moved[0]);
      const passed = above.slice(from).filter((entry: Entry) => !moved.includes(entry));
      this.replaceFrom(from, passed.concat(moved, this.entries.slice(index + 1)), moved);
    }
  }

  /** Also removes a row that only the store has. */
  remove(key: string): void {
    const index = this.lastIndex((entry: Entry) => entry.key === key);
    this.unsaved.set(key, null);
    if (index >= 0) {
      this.replaceFrom(index, this.entries.slice(index + 1), []);
    }
  }

  /** Puts older entries in front: from the store, or else new ones, which it must save. */
  prepend(older: Entry[]): void {
    for (let index = older.length - 1; index >= 0; index--) {
      const entry = older[index];
      if (entry.order === -Infinity) {
        entry.order = this.firstOrder - 1;
        this.unsaved.set(entry.key, entry);
      }
      this.firstOrder = entry.order;
    }
    this.entries = older.concat(this.entries);
    this.bookmarks.forEach((bookmark: Bookmark) => (bookmark.prepended += older.length));
    this.onChange();
  }

  /** Lets go of the oldest entries, which the store has or is about to get. */
  forgetOldest(count: number): void {
    if (count > 0) {
      this.entries = this.entries.slice(count);
      this.firstOrder = this.entries[0].order;
      this.changedAt(0);
    }
  }

  /** Replaces the entries from `index` on. `changed` are those of `entries` that are new or were altered. */
  replaceFrom(index: number, entries: Entry[], changed: Entry[]): void {
    const old = this.entries.slice(index);
    const kept = new Set<Entry>(entries);
    old.forEach((entry: Entry) => (kept.has(entry) ? undefined : this.unsaved.set(entry.key, null)));
    changed.forEach((entry: Entry) => this.unsaved.set(entry.key, entry));
    let order = index === 0 ? this.firstOrder - 1 : this.entries[index - 1].order;
    this.entries.length = index;
    for (const entry of entries) {
      if (entry.order <= order) {
        entry.order = order + 1;
        this.unsaved.set(entry.key, entry);
      }
      order = entry.order;
      this.entries.push(entry);
    }
    this.changedAt(index);
  }

  private changedAt(index: number): void {
    for (let at = 0; at < this.bookmarks.length; at++) {
      const bookmark = this.bookmarks[at];
      bookmark.prepended = index < bookmark.prepended ? index : bookmark.prepended;
      if (index - bookmark.prepended < bookmark.changedFrom) {
        bookmark.changedFrom = index - bookmark.prepended;
      }
    }
    this.onChange();
  }
}
