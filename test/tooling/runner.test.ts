import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { ets, FIXTURES, folderWith } from './support';

const runTests = (path: string) => ets(['scripts/host/test.ts', path]);

test('a passing suite prints the closing line alone', () => {
  const { status, output } = runTests(join(FIXTURES, 'suites/Passing.test.ets'));
  assert.deepEqual([status, output], [0, '1 passed, 0 failed\n']);
});

test('every way to fail fails the run, and a skip is shown', () => {
  const { status, stdout } = runTests(join(FIXTURES, 'suites'));
  const verdicts = [...stdout.matchAll(/^(FAIL|SKIP) \S*\/suites\/(.*)/gm)].map((match) => `${match[1]} ${match[2]}`);
  assert.deepEqual(verdicts.sort(), [
    'FAIL Empty.test.ets: ended with exit code 1',
    'FAIL Failing.test.ets: Failing > asserts',
    'FAIL Failing.test.ets: Failing > rejects',
    'FAIL Hooks.test.ets: Hooks > hook',
    'FAIL Hooks.test.ets: Unready > hook',
    'FAIL Hooks.test.ets: Unready > never runs',
    'FAIL Unhandled.test.ets: ended with exit code 1',
    'FAIL bare.test.ts: has no tests',
    'FAIL mixed.test.ts: fails',
    'FAIL quitting.test.ts: ended before its tests did',
    'SKIP mixed.test.ts: waits (for a reason)',
  ]);
  assert.match(stdout, /Failing\.test\.ets:5:/);
  assert.match(stdout, /nobody listens/);
  assert.match(stdout, /\n1 skipped\n\d passed, 10 failed\n$/);
  assert.equal(status, 1);
});

test('a run without tests fails', () => {
  const { status, stdout } = runTests(folderWith());
  assert.deepEqual([status, stdout], [1, '0 passed, 0 failed\n']);
});
