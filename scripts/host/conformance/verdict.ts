export type Result = 'held' | 'differs' | 'not installed' | 'skipped';

/** Ends a check with a result other than `held`. */
export class Verdict extends Error {
  readonly result: Result;

  constructor(result: Result, seen: string) {
    super(seen);
    this.result = result;
  }
}

/** The check differs, with `seen` as the reason, unless the assumption holds. */
export function assume(holds: boolean, seen: string): asserts holds {
  if (!holds) throw new Verdict('differs', seen);
}
