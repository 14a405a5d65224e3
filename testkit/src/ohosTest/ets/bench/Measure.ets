import { common } from '@kit.AbilityKit';
import { BenchCase } from './BenchCase';
import { BenchRandom } from './BenchRandom';

/** What the platform lends to a measurement. */
export interface BenchHost {
  context: common.Context;
  /** What is reported as the cost: CPU time on Node, elapsed time on a device. */
  costMs: () => number;
  /** Elapsed time, cheap enough to read at every pause. */
  nowMs: () => number;
  /** Called between preparing and running, to collect garbage. */
  beforeRun: () => Promise<void>;
}

/** One run of one case. */
export interface Sample {
  costMs: number;
  /** The longest time for which the thread was never free. */
  stallMs: number;
}

/** Prepares, runs and checks a case at `scale` times its usual size. */
export async function measure(bench: BenchCase, scale: number, seed: number, host: BenchHost): Promise<Sample> {
  const size = Math.ceil(bench.size * scale);
  const prepared = await bench.prepare({ size, random: new BenchRandom(seed), context: host.context });
  await host.beforeRun();
  let stallMs = 0;
  let freeAtMs = 0;
  const pause = (): void => {
    const nowMs = host.nowMs();
    stallMs = nowMs - freeAtMs > stallMs ? nowMs - freeAtMs : stallMs;
    freeAtMs = nowMs;
  };
  const ticker = setInterval(pause, 1);
  const startMs = host.costMs();
  freeAtMs = host.nowMs();
  try {
    await prepared.run(pause);
  } finally {
    clearInterval(ticker);
  }
  pause();
  const costMs = host.costMs() - startMs;
  await prepared.check();
  return { costMs, stallMs };
}
