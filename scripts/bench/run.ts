// The `bench` command. Every sample runs in a fresh process and the cases take turns, so that neither a warm engine nor
// a busy moment favours one of them.
import { execFile, spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, platform } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Sample } from '../../testkit/src/ohosTest/ets/bench/Measure';
import { commandLine, refuse } from '../support/commandLine';
import { ROOT } from '../support/files';
import { bundleSizes } from './bundle';
import { casesIn, featureFiles, type FoundCase, keysOf, PEER_FILE } from './cases';
import { type Part, partMatching, PARTS } from './parts';
import { type Footprint, type Mode, MODES, type Results, tables, withReport } from './report';

const USAGE = `Usage: npm run bench -- [OPTIONS] [FILTER...]

Times the library with the JIT and without, and prints Markdown tables.
  --part NAME  targets (the default): streaming, parsing, size and memory, against peers and floors
               features: every chat feature at its usual size and at ten times it
               sdk2: the executor, the terminal and the archive; the slowest part
               all: the three in turn
  FILTER       instead of a part, what has this text in its name, such as stream/view, peer/, bundle or memory
  --samples N  how many samples of each case; by default 3, and 1 for features and sdk2
  --quick      one sample
  --seed N     the seed of the first sample's input; random by default
  --write      also puts each part's tables into docs/performance.md`;

const FOLDER = join(ROOT, 'scripts', 'bench');
const PAGE = join(ROOT, 'docs', 'performance.md');
const INSTALL_PEERS = 'npx --yes pnpm@10.34.11 install --frozen-lockfile --ignore-workspace';

const { values, positionals: filters } = commandLine(USAGE, {
  part: { type: 'string' },
  quick: { type: 'boolean' },
  samples: { type: 'string' },
  seed: { type: 'string' },
  write: { type: 'boolean' },
});

function wholeNumber(name: 'samples' | 'seed', fallback: number): number {
  const text = values[name]?.trim() ?? String(fallback);
  return /^[1-9]\d{0,8}$/.test(text) ? Number(text) : refuse(`--${name} takes a whole number from 1.`);
}

const samplesOf = (part: Part): number => wholeNumber('samples', values.quick ? 1 : part.samples);
const seed = wholeNumber('seed', randomInt(1, 1e6));
const partName = values.part ?? 'targets';
const parts =
  filters.length > 0 ? [partMatching(filters)] : PARTS.filter(({ name }) => partName === 'all' || name === partName);
if (filters.length > 0 && (values.write || values.part !== undefined)) {
  refuse('A filter goes with neither --part nor --write.');
}
if (parts.length === 0) {
  refuse(`--part takes ${PARTS.map(({ name }) => name).join(', ')} or all.`);
}

async function inFreshProcess<T>(mode: Mode, script: string, args: string[]): Promise<T> {
  const ets = ['--expose-gc', join(ROOT, 'scripts', 'run.mjs'), ...(mode === 'jitless' ? ['--jitless'] : [])];
  try {
    const { stdout } = await promisify(execFile)(process.execPath, [...ets, join(FOLDER, script), ...args]);
    return JSON.parse(stdout) as T;
  } catch (error) {
    console.error(`A measurement failed. ${(error as Error).message}`);
    return process.exit(1);
  }
}

function installPeers(): void {
  const { status, stdout, stderr } = spawnSync(INSTALL_PEERS, { cwd: FOLDER, shell: true, encoding: 'utf8' });
  if (status !== 0) {
    console.error(`${stdout}${stderr}\nThe peers could not be installed: ${INSTALL_PEERS}`);
    process.exit(1);
  }
}

async function time(cases: FoundCase[], part: Part): Promise<Results> {
  const samples = samplesOf(part);
  const results: Results = { jit: new Map(), jitless: new Map() };
  for (let round = 0; round < samples; round++) {
    for (const { file, bench } of cases) {
      console.error(`Sample ${round + 1} of ${samples}: ${bench.name}`);
      for (const key of keysOf(bench.name).filter(part.includes)) {
        const args = [file, bench.name, key === bench.name ? '1' : '10', String(seed + round)];
        const take = async (mode: Mode): Promise<void> => {
          const sample = await inFreshProcess<Sample>(mode, 'sample.ts', args);
          results[mode].set(key, [...(results[mode].get(key) ?? []), sample]);
        };
        await (part.paired ? Promise.all(MODES.map(take)) : take('jit').then(() => take('jitless')));
      }
    }
  }
  return results;
}

async function footprintsOf(name: string): Promise<Footprint[]> {
  return name === 'bundle' ? bundleSizes() : inFreshProcess<Footprint[]>('jitless', `${name}.ts`, [String(seed)]);
}

function provenance(part: Part): string {
  const what = filters.length > 0 ? part.name : `--part ${part.name}`;
  const cpu = cpus()[0]?.model.trim() ?? 'an unknown CPU';
  return (
    `Measured with \`npm run bench -- ${what} --samples ${samplesOf(part)} --seed ${seed}\` on Node ${process.versions.node}, ` +
    `which is not the Ark runtime, and ${availableParallelism()} cores of ${cpu} (${platform()}, load average ` +
    `${loadavg()[1].toFixed(1)}). A pair of figures is with the JIT / without.\n`
  );
}

const known = await casesIn([...featureFiles(), PEER_FILE]);
for (const part of parts) {
  const cases = known.filter(({ bench }) => keysOf(bench.name).some(part.includes));
  if (cases.length === 0 && part.footprints.length === 0) {
    refuse(`No case matches. There are: ${known.map(({ bench }) => bench.name).join(', ')}, bundle, memory.`);
  }
  if (cases.some(({ file }) => file === PEER_FILE)) {
    installPeers();
  }
  const results = await time(cases, part);
  const footprints = (await Promise.all(part.footprints.map(footprintsOf))).flat();
  // The features include cases that the targets have already compared.
  const targets = part.name === 'features' ? [] : undefined;
  const report = [provenance(part), ...tables(cases, results, footprints, targets)].join('\n');
  console.log(report);
  if (values.write) {
    writeFileSync(PAGE, withReport(readFileSync(PAGE, 'utf8'), part.name, report));
  }
}
