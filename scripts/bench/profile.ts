import { Session } from 'node:inspector';
import { basename } from 'node:path';
import type { BenchInput } from '../../testkit/src/ohosTest/ets/bench/BenchCase';
import { BenchRandom } from '../../testkit/src/ohosTest/ets/bench/BenchRandom';
import { createContext } from '../host/kits/ability/context';
import { commandLine, refuse } from '../support/commandLine';
import { casesIn, featureFiles } from './cases';

const USAGE = `Usage: npm run ets -- [--jitless] scripts/bench/profile.ts CASE

Prints where one benchmark case spends its time, at ten times its usual size. The time of a built-in such as
JSON.parse counts towards the function that calls it.`;
const SHOWN_FUNCTIONS = 15;

const [name] = commandLine(USAGE, {}).positionals;
const cases = (await casesIn(featureFiles())).map(({ bench }) => bench);
const bench =
  cases.find((each) => each.name === name) ??
  refuse(`${USAGE}\n\nCASE is one of: ${cases.map((each) => each.name).join(', ')}.`);
const context = createContext() as unknown as BenchInput['context'];
const prepared = await bench.prepare({ size: bench.size * 10, random: new BenchRandom(1), context });

const inspector = new Session();
const hits = new Map<string, number>();
inspector.connect();
inspector.post('Profiler.enable');
inspector.post('Profiler.setSamplingInterval', { interval: 200 });
inspector.post('Profiler.start');
await prepared.run(() => undefined);
// A session in the same thread answers before `post` returns.
inspector.post('Profiler.stop', (_error, { profile }) => {
  for (const { callFrame, hitCount } of profile.nodes) {
    const place = `${callFrame.functionName || '(anonymous)'}  ${basename(callFrame.url)}`;
    hits.set(place, (hits.get(place) ?? 0) + (hitCount ?? 0));
  }
});
await prepared.check();

const total = [...hits.values()].reduce((sum, count) => sum + count, 0);
for (const [place, count] of [...hits].sort((a, b) => b[1] - a[1]).slice(0, SHOWN_FUNCTIONS)) {
  console.log(`${((100 * count) / total).toFixed(1).padStart(5)}%  ${place}`);
}
