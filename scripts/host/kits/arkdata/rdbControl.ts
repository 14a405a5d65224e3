/** A point in the life of a store. `committed` comes after the data is on disk and before the caller hears of it. */
export interface RdbStep {
  kind: 'open' | 'begin' | 'execute' | 'query' | 'next' | 'commit' | 'committed' | 'rollback' | 'close';
  file: string;
  sql?: string;
}

/** How a test steers the relationalStore stand-in. */
export const rdbControl = {
  /** Runs at each step. It may throw a `businessError`, which the step then fails with, or kill the process. */
  before: undefined as ((step: RdbStep) => void) | undefined,
  /** A nearly full disk: each transaction may grow the file by only this many 4 KiB pages, as SQLite enforces. */
  freePages: undefined as number | undefined,
  /** Reads text that is not UTF-8 as RDB does, mangled. Without this slower path, libsql aborts the process on it. */
  damagedText: false,
  openResultSets: 0,
  openStores: 0,
  reset(): void {
    this.before = undefined;
    this.freePages = undefined;
    this.damagedText = false;
  },
};
