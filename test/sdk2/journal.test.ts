import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import type { Sdk2ExecutionJournal, Sdk2Scope, StoreContext, TansrError } from '@tansr/harmony';
import Database from 'libsql';
import { Seeded } from '../../library/src/ohosTest/ets/support/Seeded';
import { rdbControl } from '../../scripts/host/kits/arkdata/rdbControl';
import { contextWith, fileOf, newContext, open, operationOf, paid, SCOPE } from './journalSupport';

// Written by the first release, and never to be regenerated: `settled` and `unsent` have receipts, `open` has none.
const FIXTURE = fileURLToPath(new URL('fixtures/journal-v1.db', import.meta.url));
const [settled, unsent, interrupted] = ['settled', 'unsent', 'open'].map((id) => operationOf(id));

function edited(sql: string): StoreContext {
  const context = contextWith(FIXTURE);
  const database = new Database(fileOf(context));
  database.exec(`${sql}; PRAGMA wal_checkpoint(TRUNCATE)`);
  database.close();
  return contextWith(fileOf(context));
}

async function assertFixture(journal: Sdk2ExecutionJournal): Promise<void> {
  assert.deepEqual(await journal.claim(settled), { state: 'completed', receipt: paid(settled) });
  assert.deepEqual(await journal.claim(unsent), { state: 'completed', receipt: paid(unsent) });
  assert.deepEqual(await journal.claim(interrupted), { state: 'pending', receipt: null });
  assert.deepEqual(await journal.operations(), [interrupted, settled, unsent]);
}

async function walk(journal: Sdk2ExecutionJournal): Promise<string[][]> {
  const pages: string[][] = [];
  for (let page = await journal.operations(); page.length > 0; page = await journal.operations(pages.at(-1)?.at(-1))) {
    pages.push(page.map(({ operationId }) => operationId));
  }
  return pages;
}

test('a journal of format 1 opens, and goes on', async () => {
  const journal = await open(contextWith(FIXTURE));
  await assertFixture(journal);
  assert.deepEqual(await journal.operations(undefined, true), [interrupted, unsent]);
  assert.equal((await journal.claim(operationOf('new'))).state, 'claimed');
  await journal.complete(interrupted, paid(interrupted));
  await journal.close();
});

test('a newer format is refused, and left untouched', async () => {
  const context = edited('UPDATE tansr_format SET version = 2');
  const before = readFileSync(fileOf(context));
  await assert.rejects(open(context), { code: 'format_too_new' });
  await assert.rejects(open(context, { mode: 'create' }), { code: 'store_exists' });
  assert.deepEqual(readFileSync(fileOf(context)), before);
  assert.equal(readFileSync(`${fileOf(context)}-wal`, { flag: 'a+' }).length, 0);
});

test('one caller ever gets a claim, and the first receipt is final', async () => {
  const context = newContext();
  const journal = await open(context, { mode: 'create' });
  const operation = operationOf('a');
  await assert.rejects(journal.complete(operation, paid(operation)), { code: 'not_claimed' });
  const claims = await Promise.all([1, 2, 3].map(() => journal.claim(operation)));
  assert.deepEqual(
    claims.map(({ state }) => state),
    ['claimed', 'pending', 'pending'],
  );
  assert.equal(await journal.receipt(operation), null);
  await assert.rejects(journal.complete(operation, paid(operationOf('b'))), { code: 'validation_failed' });
  await Promise.all([1, 2].map(() => journal.complete(operation, paid(operation))));
  await assert.rejects(journal.complete(operation, paid(operation, 'Other.')), { code: 'receipt_mismatch' });
  await assert.rejects(journal.claim(operationOf('a', 'other arguments')), { code: 'operation_conflict' });
  await assert.rejects(journal.claim({ ...operationOf('c'), sessionId: 'forged' }), { code: 'integrity_mismatch' });
  journal.settle(operation);
  await journal.close();
  const reopened = await open(context);
  assert.deepEqual([await reopened.receipt(operation), await reopened.operations('', true)], [paid(operation), []]);
  await reopened.close();
});

test("G10: a missing journal, or another's, is an error and never a fresh start", async () => {
  const context = contextWith(FIXTURE);
  const others = [
    { scope: { ...SCOPE, endUserId: '用户' } },
    { scope: { ...SCOPE, applicationScopeId: 'b' } },
    { executorId: 'x' },
  ];
  for (const other of others) {
    await assert.rejects(open(context, other), { code: 'identity_mismatch' });
  }
  await assert.rejects(open(context, { name: 'other.db' }), { code: 'store_missing' });
  await assert.rejects(open(context, { executorId: 'my phone' }), { message: /executorId must match/ });
  assert.equal(rdbControl.openStores, 0);
});

test('new rights earn no second run, and another user can neither claim nor read', async () => {
  let scope: Sdk2Scope | undefined = { ...SCOPE, authorizationRevision: '2' };
  const journal = await open(contextWith(FIXTURE), { scope: () => scope });
  await assert.rejects(journal.claim(operationOf('new')), { code: 'context_changed' });
  await assert.rejects(journal.claim(operationOf('settled', '汉😀\0', scope)), { code: 'operation_conflict' });
  assert.deepEqual(await journal.receipt(settled), paid(settled));
  scope = { ...SCOPE, endUserId: 'other' };
  await assert.rejects(journal.claim(operationOf('new', '', scope)), { code: 'identity_mismatch' });
  await assert.rejects(journal.operations(), { code: 'context_changed' });
  await assert.rejects(journal.receipt(settled), { code: 'context_changed' });
  scope = undefined;
  await journal.complete(interrupted, paid(interrupted));
  await journal.close();
});

test('it holds its stated number of operations, and pages by count and by size', async () => {
  // The reserve of 300 receipts would be 75 MiB.
  const context = newContext();
  const journal = await open(context, { mode: 'create', maxOperations: 300, maxBytes: 4 << 20 });
  const ids = Array.from({ length: 300 }, (_, index) => `op-${1000 + index}`);
  for (const [index, id] of ids.entries()) {
    const operation = operationOf(id, 'x'.repeat(index < 50 ? 30000 : 1));
    await journal.claim(operation);
    await journal.complete(operation, paid(operation, 'y'.repeat(index < 50 ? 30000 : 1)));
  }
  await assert.rejects(journal.claim(operationOf('more')), { code: 'journal_full', message: /maxOperations \(300\)/ });
  await journal.close();
  const reopened = await open(context);
  const pages = await walk(reopened);
  assert.deepEqual([pages.map((page) => page.length), pages.flat()], [[35, 128, 128, 9], ids]);
  await reopened.close();
});

test('an open claim keeps room for its receipt', async () => {
  const journal = await open(contextWith(FIXTURE), { maxBytes: 524288 });
  await assert.rejects(journal.claim(operationOf('new')), { code: 'journal_full', message: /maxBytes/ });
  await journal.complete(interrupted, paid(interrupted, 'y'.repeat(32000)));
  assert.equal((await journal.claim(operationOf('new'))).state, 'claimed');
  await journal.close();
});

test('G10: an edited or removed row is an error', async () => {
  const edits = [
    "DELETE FROM operations WHERE id = 'settled'",
    'DELETE FROM journal',
    "UPDATE operations SET receipt = NULL WHERE id = 'settled'",
    "UPDATE operations SET receipt = CAST(replace(receipt, 'Paid', 'Lost') AS BLOB)",
    "UPDATE operations SET operation = CAST(replace(operation, 'note', 'nope') AS BLOB)",
    "UPDATE operations SET id = 'moved' WHERE id = 'settled'",
  ];
  for (const sql of edits) {
    const read = open(edited(sql)).then((journal) => journal.operations().finally(() => journal.close()));
    await assert.rejects(read, { code: 'integrity_mismatch' }, sql);
  }
});

test('G10: whichever byte of the file is damaged, the journal is whole or says that it is not', async () => {
  const original = readFileSync(FIXTURE);
  const used = [...original.keys()].filter((offset) => original[offset] !== 0);
  const inIds = used.filter((offset) => original.toString('latin1', offset, offset + 6) === 'unsent');
  const random = new Seeded(10);
  let refused = 0;
  // The top bit is spared: libsql, behind the stand-in, aborts the process on a text column that is not UTF-8.
  for (const offset of [...inIds, ...Array.from({ length: 120 }, () => random.pick(used))]) {
    const context = contextWith(FIXTURE);
    writeFileSync(
      fileOf(context),
      original.map((byte, at) => (at === offset ? byte ^ (1 << random.below(7)) : byte)),
    );
    await open(context)
      .then((journal) => assertFixture(journal).finally(() => journal.close()))
      .catch((error: TansrError) => {
        assert.match(
          error.code,
          /^(integrity_mismatch|identity_mismatch|storage_error|format_too_new)$/,
          `${offset}: ${error.message}`,
        );
        refused++;
      });
  }
  assert.ok(refused > 60);
});
