import assert from 'node:assert/strict';
import { test } from 'node:test';
import { execFileSync } from 'node:child_process';
import { ROOT } from '../../scripts/support/files';

test('the example refunds the order that the app authorises, refuses the other, and exits by itself', () => {
  const output = execFileSync(process.execPath, ['scripts/run.mjs', 'examples/executor.ets'], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  assert.deepEqual(output.trim().split('\n'), [
    'Receipt: completed',
    'Receipt: failed',
    'Refunded A-17.',
    'The device did not run this (authorization_rejected).',
  ]);
});
