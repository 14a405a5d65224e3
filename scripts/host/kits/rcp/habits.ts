import type { Request } from './request';

export type HeadStep = 'status' | 'headers' | 'data';
export type EndStep = 'data' | 'end' | 'promise';

/** The readings of rcp's undocumented behaviour. The defaults are the worst that a device is believed to show. */
export interface RcpHabits {
  /** Drives the shuffles, and where chunks are cut. */
  seed: number;
  /** The order of the status callback, the header callback and the first chunk. */
  headOrder: HeadStep[] | 'shuffled';
  /** The order of the last chunks, the end callback and the promise. Shuffled, the data comes first. */
  endOrder: EndStep[] | 'shuffled';
  skipsStatus: boolean;
  skipsEnd: boolean;
  headWaitsForBody: boolean;
  endsAfterFailure: boolean;
  deliversAfterCancel: boolean;
  /** Overwrites a chunk once its handler has returned. */
  reusesChunks: boolean;
  maxChunkBytes: number;
  zeroTransferMs: 'unlimited' | 'expires';
  maxTransferMs: number;
  transferIncludesConnecting: boolean;
  inactivityCoversFirstByte: boolean;
  /** Makes rcp's own time limits pass this many times faster. */
  timeScale: number;
  /** Sends a request again when a reused connection dies before any answer. */
  resendsSilently: boolean;
  expectsContinue: boolean;
  seventhRequest: 'waits' | 'fails';
  closeWhileRunning: 'cancels' | 'abandons';
  closeInHandler: 'works' | 'crashes';
  fetchWhenClosed: 'throws' | 'rejects';
  requestConfiguration: 'replaces' | 'merges';
  acceptsGzip: boolean;
  emptyPostHasLength: boolean;
  redirectKeepsAuthorization: boolean;
  customRoots: 'replace' | 'add';
  /** PEM certificates that the device trusts in place of Node's. */
  systemRoots: string[] | undefined;
  internetPermitted: boolean;
  /** If set, it receives each request and nothing is dialled: the request fails as "could not connect". */
  recorder: ((request: Request) => void) | undefined;
}

const DEFAULTS: RcpHabits = {
  seed: 1,
  headOrder: 'shuffled',
  endOrder: 'shuffled',
  skipsStatus: false,
  skipsEnd: false,
  headWaitsForBody: false,
  endsAfterFailure: true,
  deliversAfterCancel: true,
  reusesChunks: true,
  maxChunkBytes: 16384,
  zeroTransferMs: 'expires',
  maxTransferMs: 3600000,
  transferIncludesConnecting: true,
  inactivityCoversFirstByte: false,
  timeScale: 1,
  resendsSilently: true,
  expectsContinue: true,
  seventhRequest: 'fails',
  closeWhileRunning: 'abandons',
  closeInHandler: 'crashes',
  fetchWhenClosed: 'throws',
  requestConfiguration: 'replaces',
  acceptsGzip: true,
  emptyPostHasLength: false,
  redirectKeepsAuthorization: true,
  customRoots: 'replace',
  systemRoots: undefined,
  internetPermitted: true,
  recorder: undefined,
};

export const habits: RcpHabits = { ...DEFAULTS };

export function resetHabits(changes: Partial<RcpHabits> = {}): void {
  Object.assign(habits, DEFAULTS, changes);
}

/** A whole number below `bound`, drawn from the seed. */
export function draw(bound: number): number {
  habits.seed = (Math.imul(habits.seed, 1664525) + 1013904223) >>> 0;
  return Math.floor((habits.seed / 2 ** 32) * bound);
}

export function shuffled<T>(items: T[]): T[] {
  const rest = [...items];
  return items.flatMap(() => rest.splice(draw(rest.length), 1));
}
