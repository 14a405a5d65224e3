import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { bundle, pageProgram } from '../../scripts/preview/bundle';
import { ROOT } from '../../scripts/support/files';
import { openPhone } from './support';

void test("the manual's first page holds a conversation", async (t) => {
  const manual = readFileSync(join(ROOT, 'docs', 'getting-started.md'), 'utf8');
  const folder = mkdtempSync(join(tmpdir(), 'first-page-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const page = join(folder, 'Index.ets');
  writeFileSync(page, /^```ts\r?\n(.*?)^```/ms.exec(manual)?.[1] ?? '');
  const { phone } = await openPhone(t, { script: await bundle(pageProgram(page)) });
  await phone.button('Send').click();
  await phone.text(/has shipped/).waitFor();
  assert.equal(await phone.text('Where is order DEMO-001?').count(), 1);
  assert.equal(await phone.page.locator('#screen input').inputValue(), '');
});
