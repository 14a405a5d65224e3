import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { TRANSITIONS } from '../../library/src/main/ets/session/SessionState';
import { ROOT } from '../../scripts/support/files';

test('the state diagram of the recovery page is the transition table', () => {
  const page = readFileSync(join(ROOT, 'docs/recovery.md'), 'utf8');
  const arrows = (text: string) => [...text.matchAll(/(\w+) --> (\w+): (\w+)/g)];
  const inner = arrows(/state running \{([^}]*)\}/.exec(page)?.[1] ?? '');
  const running = new Set(inner.flatMap(([, from, to]) => [from, to]));
  const drawn = arrows(page).flatMap(([, from, to, signal]) =>
    (from === 'running' ? [...running] : [from]).map((state) => `${state} ${signal} ${to}`),
  );
  const coded = TRANSITIONS.flatMap((row) => row.from.map((state) => `${state} ${row.signal} ${row.to}`));
  assert.deepEqual(drawn.sort(), coded.sort());
});
