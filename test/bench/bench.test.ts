import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { casesIn, featureFiles, PEER_FILE } from '../../scripts/bench/cases';
import { PARTS } from '../../scripts/bench/parts';
import { type Results, tables, withReport } from '../../scripts/bench/report';
import { TARGETS } from '../../scripts/bench/targets';
import { createContext } from '../../scripts/host/kits/ability/context';
import { ROOT } from '../../scripts/support/files';
import { type BenchCase, mustEqual } from '../../testkit/src/ohosTest/ets/bench/BenchCase';
import { ALL_CASES } from '../../testkit/src/ohosTest/ets/bench/Catalogue';
import { type BenchHost, measure } from '../../testkit/src/ohosTest/ets/bench/Measure';

const names = (await casesIn([...featureFiles(), PEER_FILE])).map(({ bench }) => bench.name);

function hostWith(nowMs: () => number): BenchHost {
  const context = createContext() as unknown as BenchHost['context'];
  return { context, costMs: nowMs, nowMs, beforeRun: async () => undefined };
}

test("a device's list holds every case but the peers, and each target names a case", () => {
  assert.equal(new Set(names).size, names.length);
  assert.deepEqual(ALL_CASES.map(({ name }) => name).sort(), names.filter((name) => !name.startsWith('peer/')).sort());
  const compared = TARGETS.flatMap((target) => [...target.of, target.by]).map((key) => key.replace(/@10$/, ''));
  assert.deepEqual(
    compared.filter((name) => !names.includes(name)),
    [],
  );
});

test('every case passes its own check on a small input', async () => {
  for (const bench of ALL_CASES) {
    await assert.doesNotReject(
      measure(
        bench,
        0.1,
        1,
        hostWith(() => 0),
      ),
      bench.name,
    );
  }
});

test('only the run is timed, the stall is its longest stretch, and a wrong result fails', async () => {
  let nowMs = 0;
  const bench: BenchCase = {
    name: 'a',
    unit: 'steps',
    size: 2,
    prepare: async ({ size }) => {
      nowMs += 1000;
      const run = async (pause: () => void): Promise<void> =>
        [3, 7, 2].forEach((step) => {
          nowMs += step;
          pause();
        });
      return { run, check: async () => mustEqual('size', size, 20) };
    },
  };
  const host = hostWith(() => nowMs);
  assert.deepEqual(await measure(bench, 10, 1, host), { costMs: 12, stallMs: 7 });
  await assert.rejects(measure(bench, 1, 1, host), /Wrong size/);
});

test('a target is judged on medians in each mode, and the manual has a place for each part', () => {
  const samples = (...costs: number[]) => costs.map((costMs) => ({ costMs, stallMs: 1 }));
  const mode = (ours: number) =>
    new Map([
      ['peer/canonicalize', samples(30)],
      ['json/canonical', samples(1, ours, 900)],
    ]);
  const results: Results = { jit: mode(15), jitless: mode(40) };
  const report = tables([], results, [{ what: 'code', kb: 61, limitKb: 60 }]).join('\n');
  assert.match(report, /^\| Canonical JSON.* \| 2\.00x \| 0\.75x \*\*missed\*\* \|$/m);
  assert.match(report, /61 \*\*missed\*\*/);
  const page = readFileSync(join(ROOT, 'docs', 'performance.md'), 'utf8');
  const refreshed = PARTS.reduce((text, { name }) => withReport(text, name, report), page);
  assert.equal(refreshed.split(report).length, PARTS.length + 1);
  assert.ok(!refreshed.includes('Measured with'));
});
