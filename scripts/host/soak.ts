import { sdk2Simulation } from '../../test/sdk2/simulation/schedule';
import { simulationOf } from '../../testkit/src/ohosTest/ets/simulation/Schedule';
import { sessionDriver } from '../../testkit/src/ohosTest/ets/simulation/SessionDriver';
import { chatSimulation, stormSimulation } from '../../test/simulation/chatSimulation';
import { commandLine, refuse } from '../support/commandLine';

const APPS = new Map([
  ['session', simulationOf(sessionDriver)],
  ['chat', chatSimulation],
  ['sdk2', sdk2Simulation],
  ['storm', stormSimulation],
]);
const USAGE = `Usage: npm run soak -- [--app ${[...APPS.keys()].join('|')}] [--count N] [--from SEED] [--seed SEED]

Plays seeded schedules of faults against the library and the local service, and checks the guarantees in each.
By default 20000 for each of the first three, from seed 1. storm is chat with more faults and longer schedules.
--seed replays one schedule and prints its trace.`;
const MAX_REPORTS = 10;
const PROGRESS_EVERY = 2000;

const { values } = commandLine(USAGE, {
  app: { type: 'string' },
  count: { type: 'string' },
  from: { type: 'string' },
  seed: { type: 'string' },
});

function wholeNumber(name: string, text: string): number {
  return /^[1-9]\d{0,8}$/.test(text) ? Number(text) : refuse(`--${name} takes a whole number from 1, not "${text}".`);
}

const replays = values.seed !== undefined;
const from = replays ? wholeNumber('seed', values.seed ?? '') : wholeNumber('from', values.from ?? '1');
const count = replays ? 1 : wholeNumber('count', values.count ?? '20000');
const apps = [...APPS].filter(([name]) => (values.app === undefined ? name !== 'storm' : name === values.app));
if (apps.length === 0) {
  refuse(`--app takes one of: ${[...APPS.keys()].join(', ')}.`);
}

for (const [app, simulation] of apps) {
  let played = 0;
  let failed = 0;
  while (played < count && failed < MAX_REPORTS) {
    const { seed, violations, trace } = await simulation(from + played++);
    if (replays) {
      console.log(trace.join('\n'));
    }
    if (violations.length > 0) {
      failed++;
      process.exitCode = 1;
      console.log(`${violations[0]}\nReplay: npm run soak -- --app ${app} --seed ${seed}\n`);
    }
    if (played % PROGRESS_EVERY === 0 && played < count) {
      console.error(`${app}: ${played} of ${count}`);
    }
  }
  console.log(`${app}: ${played} schedules, ${failed} with a violation`);
}
