import { BenchRandom } from '../bench/BenchRandom';

const STEPS = 0x40000000;

/** Every choice of a schedule comes from here, so that its seed replays it. */
export class Dice extends BenchRandom {
  readonly next: () => number = () => this.below(STEPS) / STEPS;

  constructor(seed: number) {
    // Scrambled, or neighbouring seeds would start alike.
    const mixed = Math.imul(seed ^ (seed >>> 7), 0x9e3779b1);
    super(Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }
}
