import { common } from '@kit.AbilityKit';
import { BenchRandom } from './BenchRandom';

/** What a case is prepared from. */
export interface BenchInput {
  /** How many of the case's `unit` to process: its usual size, or a multiple or a fraction of it. */
  size: number;
  /** The source of all made-up data, so that no case is tuned to one input. */
  random: BenchRandom;
  /** For stores. Each sample has folders of its own on Node, but not on a device: remove what you create. */
  context: common.Context;
}

/** One prepared measurement. Only `run` is timed. */
export interface BenchRun {
  /**
   * Does the work as an app would. It calls `pause` wherever a device's thread would be free: between network chunks
   * and between a user's actions. The longest stretch without a pause or a turn of the event loop is the stall.
   */
  run: (pause: () => void) => Promise<void>;
  /** Throws unless the work gave the right result, and releases what the case holds. */
  check: () => Promise<void>;
}

/** A feature to time. A file named `<Area>Cases.ets` in this folder default-exports a list of them. */
export interface BenchCase {
  /** `area/what`, in lower case. */
  name: string;
  /** What `size` counts, in the plural: `deltas`, `KiB`, `records`. */
  unit: string;
  /** The usual size. The case must also work at a tenth of it and at ten times it. */
  size: number;
  prepare: (input: BenchInput) => Promise<BenchRun>;
}

/** Throws unless the two are the same. */
export function mustEqual<T>(what: string, actual: T, expected: T): void {
  if (actual !== expected) {
    throw new Error(`Wrong ${what}: ${String(actual).slice(0, 80)} instead of ${String(expected).slice(0, 80)}.`);
  }
}
