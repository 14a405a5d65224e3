// One measurement in a process of its own: FILE CASE SCALE SEED. Prints the sample as JSON.
import { setTimeout as sleep } from 'node:timers/promises';
import type { BenchHost } from '../../testkit/src/ohosTest/ets/bench/Measure';
import { measure } from '../../testkit/src/ohosTest/ets/bench/Measure';
import { createContext } from '../host/kits/ability/context';
import { casesIn } from './cases';

const [file, name, scale, seed] = process.argv.slice(2);
const found = (await casesIn([file])).find(({ bench }) => bench.name === name);
if (found === undefined) {
  throw new Error(`${file} has no case ${name}.`);
}
const host: BenchHost = {
  context: createContext() as unknown as BenchHost['context'],
  costMs: () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
  nowMs: () => performance.now(),
  // The collector and the compiler finish on other threads, whose time would be counted too.
  beforeRun: async () => {
    gc?.();
    await sleep(50);
  },
};
console.log(JSON.stringify(await measure(found.bench, Number(scale), Number(seed), host)));
