import { isYardstick } from './cases';
import { TARGETS } from './targets';

/** A group of measurements that is run, and refreshed in the manual, as one. */
export interface Part {
  name: string;
  /** Whether it measures this case at this size: `name`, or `name@10` for ten times the usual size. */
  includes: (key: string) => boolean;
  /** How many samples it takes unless told otherwise. */
  samples: number;
  /** Runs the samples with and without the JIT side by side, which halves the wait. */
  paired?: boolean;
  /** `bundle`, or the name of a script that measures memory. */
  footprints: string[];
}

const targeted = new Set(TARGETS.flatMap((target) => [...target.of, target.by]));
const isSdk2 = (key: string): boolean => /^(floor\/)?(archive|executor|terminal)\b/.test(key);

export const PARTS: Part[] = [
  {
    name: 'targets',
    samples: 3,
    includes: (key) => targeted.has(key) && !isSdk2(key),
    footprints: ['bundle', 'memory'],
  },
  { name: 'features', paired: true, samples: 1, includes: (key) => !isYardstick(key) && !isSdk2(key), footprints: [] },
  {
    name: 'sdk2',
    paired: true,
    samples: 1,
    includes: (key) => isSdk2(key) && (targeted.has(key) || !isYardstick(key)),
    footprints: ['archiveMemory'],
  },
];

/** Whatever any part measures whose name holds one of these texts. */
export function partMatching(filters: string[]): Part {
  const matches = (name: string): boolean =>
    filters.some((filter) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  return {
    name: filters.join(' '),
    samples: 3,
    includes: (key) => matches(key) && PARTS.some((part) => part.includes(key)),
    footprints: PARTS.flatMap((part) => part.footprints).filter(matches),
  };
}
