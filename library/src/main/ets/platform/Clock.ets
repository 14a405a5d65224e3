import { systemDateTime } from '@kit.BasicServicesKit';

/** Time and timers. Tests pass the testkit's `VirtualClock`. */
export interface Clock {
  /** Milliseconds that only move forward, sleep included. For durations. */
  nowMs: () => number;
  /** Wall-clock time in epoch milliseconds. It can jump. */
  epochMs: () => number;
  /** Runs `task` once, never synchronously. The returned function cancels it; a second call does nothing. */
  after: (delayMs: number, task: () => void) => () => void;
}

// A longer delay overflows and fires at once.
const MAX_DELAY_MS = 0x7fffffff;

/** The device's clock. */
export const systemClock: Clock = {
  nowMs: (): number => systemDateTime.getUptime(systemDateTime.TimeType.STARTUP),
  epochMs: (): number => Date.now(),
  after: (delayMs: number, task: () => void): (() => void) => {
    const timer = setTimeout(task, Math.min(Math.max(Math.ceil(delayMs), 0), MAX_DELAY_MS));
    return (): void => clearTimeout(timer);
  },
};
