// The `bench` command. Every sample runs in a fresh process and the cases take turns, so that neither a warm engine nor
// a busy moment favours one of them.
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, platform } from 'node:os';
import { join } from 'node:path';
import type { Sample } from '../../testkit/src/ohosTest/ets/bench/Measure';
import { commandLine, refuse } from '../support/commandLine';
import { ROOT } from '../support/files';
import { bundleSizes } from './bundle';
import { casesIn, featureFiles, type FoundCase, isYardstick, PEER_FILE } from './cases';
import { type Footprint, type Mode, MODES, type Results, tables, withTables } from './report';
import { TARGETS } from './targets';

const USAGE = `Usage: npm run bench -- [OPTIONS] [FILTER...]

Times the library against its peers, with the JIT and without, and prints Markdown tables.
  FILTER       only the cases whose names hold this text, such as stream/view, peer/, bundle or memory
  --targets    only what the table of targets needs
  --quick      one sample instead of 5
  --samples N  N samples of each case; with no filter, half as many of those that no target needs
  --seed N     the seed of the first sample's input; random by default
  --write      also puts the tables into docs/performance.md; takes no filter`;

const FOLDER = join(ROOT, 'scripts', 'bench');
const PAGE = join(ROOT, 'docs', 'performance.md');
const INSTALL_PEERS = 'npx --yes pnpm@10.34.11 install --frozen-lockfile --ignore-workspace';

const { values, positionals: filters } = commandLine(USAGE, {
  targets: { type: 'boolean' },
  quick: { type: 'boolean' },
  samples: { type: 'string' },
  seed: { type: 'string' },
  write: { type: 'boolean' },
});

function wholeNumber(name: 'samples' | 'seed', fallback: number): number {
  const text = values[name]?.trim() ?? String(fallback);
  return /^[1-9]\d{0,8}$/.test(text) ? Number(text) : refuse(`--${name} takes a whole number from 1.`);
}

const samples = wholeNumber('samples', values.quick ? 1 : 5);
const seed = wholeNumber('seed', randomInt(1, 1e6));
if (values.write && (filters.length > 0 || values.targets)) {
  refuse('--write refreshes every table, so it takes neither a filter nor --targets.');
}

const wanted = (name: string): boolean => filters.length === 0 || filters.some((filter) => name.includes(filter));
const targeted = new Set(TARGETS.flatMap((target) => [...target.of, target.by]));

const compared = (key: string): boolean => targeted.has(key) || filters.length > 0;

function keysOf({ bench: { name } }: FoundCase): string[] {
  const needed = (key: string): boolean => targeted.has(key) || !(values.targets || isYardstick(name));
  return wanted(name) ? [name, `${name}@10`].filter(needed) : [];
}

function inFreshProcess<T>(mode: Mode, script: string, args: string[]): T {
  const ets = ['--expose-gc', join(ROOT, 'scripts', 'run.mjs'), ...(mode === 'jitless' ? ['--jitless'] : [])];
  const command = [...ets, join(FOLDER, script), ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8', timeout: 600000 });
  if (status !== 0) {
    console.error(`${stderr}\nThis measurement failed: node ${command.join(' ')}`);
    process.exit(1);
  }
  return JSON.parse(stdout) as T;
}

function installPeers(): void {
  const { status, stdout, stderr } = spawnSync(INSTALL_PEERS, { cwd: FOLDER, shell: true, encoding: 'utf8' });
  if (status !== 0) {
    console.error(`${stdout}${stderr}\nThe peers could not be installed: ${INSTALL_PEERS}`);
    process.exit(1);
  }
}

const known = await casesIn([...featureFiles(), PEER_FILE]);
const cases = known.filter((found) => keysOf(found).length > 0);
if (cases.length === 0 && !wanted('bundle') && !wanted('memory')) {
  refuse(`No case matches. There are: ${known.map(({ bench }) => bench.name).join(', ')}, bundle, memory.`);
}
if (cases.some(({ file }) => file === PEER_FILE)) {
  installPeers();
}

const results: Results = { jit: new Map(), jitless: new Map() };
for (let round = 0; round < samples && cases.length > 0; round++) {
  console.error(`Round ${round + 1} of ${samples}, seed ${seed + round}...`);
  for (const mode of MODES) {
    for (const found of cases) {
      for (const key of keysOf(found).filter((each) => round % 2 === 0 || compared(each))) {
        const args = [found.file, found.bench.name, key === found.bench.name ? '1' : '10', String(seed + round)];
        results[mode].set(key, [...(results[mode].get(key) ?? []), inFreshProcess<Sample>(mode, 'sample.ts', args)]);
      }
    }
  }
}

const footprints = [
  ...(wanted('bundle') ? await bundleSizes() : []),
  ...(wanted('memory') ? ['memory.ts', 'archiveMemory.ts'] : []).flatMap((script) =>
    inFreshProcess<Footprint[]>('jitless', script, [String(seed)]),
  ),
];
const machine = `${availableParallelism()} cores of ${cpus()[0]?.model.trim() ?? 'an unknown CPU'} (${platform()})`;
const report = {
  run: `Measured with \`npm run bench -- --samples ${samples} --seed ${seed}\` on Node ${process.versions.node} and ${machine}.\n`,
  ...tables(cases, results, footprints),
};
console.log(Object.values(report).filter(Boolean).join('\n'));
console.log('A pair of figures is with the JIT / without. Node is not the Ark runtime.');
if (values.write) {
  writeFileSync(PAGE, withTables(readFileSync(PAGE, 'utf8'), report));
}
