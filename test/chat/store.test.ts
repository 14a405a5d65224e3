// The stores themselves: what is on disk, damage, erasure and earlier formats.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, afterEach, beforeEach, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { MemoryChatStore, PreferencesChatStore, RdbChatStore, type ChatStore, type ImagePart } from '@tansr/harmony';
import { Connection } from '../../scripts/host/kits/arkdata/Connection';
import { preferencesControl } from '../../scripts/host/kits/arkdata/preferences';
import { rdbControl } from '../../scripts/host/kits/arkdata/rdbControl';
import { huksControl } from '../../scripts/host/kits/UniversalKeystoreKit';
import { databaseFile, errorsAsCodes, HISTORY, Phone, photo, SEND } from './phone';

const keystores = mkdtempSync(join(tmpdir(), 'tansr-keys-'));
const fixture = (name: string): string => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

function sql(phone: Phone, statement: string): unknown[][] {
  const connection = new Connection(databaseFile(phone));
  try {
    return statement.startsWith('SELECT') ? connection.all(statement, []) : [[connection.run(statement, [])]];
  } finally {
    connection.exec('PRAGMA wal_checkpoint(PASSIVE)');
    connection.close();
  }
}

beforeEach(() => void (huksControl.directory = mkdtempSync(join(keystores, 'store-'))));
afterEach(() => {
  rdbControl.reset();
  preferencesControl.before = undefined;
});
after(() => rmSync(keystores, { recursive: true }));

test('no word, draft, picture or user id is on disk in clear, and any text comes back as it was', async () => {
  const phone = await Phone.opened();
  const odd = `secret \0 \uFFFF 🙂 ${'长'.repeat(250000)}`;
  phone.service.script = (turn) => turn.say(['re ', turn.prompt.repeat(4)], 10);
  await phone.send(odd, [photo(7, 4000)]);
  await phone.quiet();
  phone.chat.setDraft('secret draft \uD83D');
  const rows = JSON.stringify(phone.chat.rows);
  await phone.quit();
  for (const clear of ['secret', 'u-alice', photo(7, 4000).data.slice(16, 48), 'photo 7']) {
    assert.equal(phone.files().includes(clear), false, clear);
  }
  assert.equal(rdbControl.openStores, 0);
  phone.network.online = false;
  await phone.coldStart();
  assert.deepEqual([JSON.stringify(phone.chat.rows) === rows, phone.chat.state.draft], [true, 'secret draft \uD83D']);
  await phone.quit();
});

test('a streaming answer is saved in batches', async () => {
  const phone = await Phone.opened();
  let commits = 0;
  phone.service.script = (turn) => turn.say(new Array<string>(1000).fill('x'), 10);
  rdbControl.before = (step) => void (commits += step.kind === 'commit' ? 1 : 0);
  await phone.ask('go');
  assert.ok(commits >= 10 && commits <= 15, `${commits}`);
  await phone.quit();
});

test('a long answer is written less often, and a draft that is typed meanwhile is not held back', async () => {
  const phone = await Phone.opened();
  let commits = 0;
  phone.service.script = (turn) => turn.say(new Array<string>(600).fill('x'.repeat(100)), 100);
  await phone.send('go');
  rdbControl.before = (step) => void (commits += step.kind === 'commit' ? 1 : 0);
  await phone.wait(40000);
  const before = commits;
  phone.chat.setDraft('typed');
  await phone.wait(1000);
  assert.deepEqual([before < 10, commits], [true, before + 1]);
  await phone.quit();
});

test('pictures past the budget are downloaded again when shown, and an unsent one is never dropped', async () => {
  const phone = new Phone({ pageSize: 50 });
  const options = () => ({ store: new RdbChatStore(phone.context, { pictureBytes: 25000 }) });
  await phone.coldStart(options());
  phone.network.inject({ kind: 'unreachable', on: SEND });
  for (let nth = 0; nth < 5; nth++) {
    await phone.send('', [photo(nth, 10000)]);
    await phone.quiet();
  }
  await phone.coldStart(options());
  const downloads: number[] = [];
  for (const nth of [0, 4, 3, 1]) {
    const before = phone.service.requestsOf(HISTORY).length;
    const part = phone.chat.rows.filter((row) => row.role === 'user')[nth].parts[0] as ImagePart;
    assert.equal((await phone.run(phone.chat.loadImage(part))).data, photo(nth, 10000).data);
    downloads.push(phone.service.requestsOf(HISTORY).length - before);
  }
  assert.deepEqual(downloads, [0, 0, 0, 1]);
  await phone.quit();
});

const DAMAGE: [string, string, (phone: Phone) => unknown][] = [
  ['a file of noise', 'store_damaged', (phone) => writeFileSync(databaseFile(phone), Buffer.alloc(8192, 'noise'))],
  [
    'a file cut short',
    'store_damaged',
    (phone) => writeFileSync(databaseFile(phone), readFileSync(databaseFile(phone)).subarray(0, 9000)),
  ],
  ['an altered row', 'store_damaged', (phone) => sql(phone, 'UPDATE lines SET body = zeroblob(99)')],
  [
    'pages of noise',
    'store_damaged',
    (phone) => writeFileSync(databaseFile(phone), readFileSync(databaseFile(phone)).fill('noise', 12288)),
  ],
  ['a newer format', 'format_too_new', (phone) => sql(phone, 'UPDATE tansr_format SET version = 99')],
  ['a key that is gone', 'key_missing', () => (huksControl.directory = mkdtempSync(join(keystores, 'new-')))],
];

for (const [name, code, damage] of DAMAGE) {
  test(`${name} is ${code}, and is left as it is until reset()`, async () => {
    const phone = await Phone.opened();
    await phone.ask('one');
    await phone.quit();
    ['-wal', '-shm'].forEach((suffix) => rmSync(databaseFile(phone) + suffix, { force: true }));
    damage(phone);
    const before = readFileSync(databaseFile(phone));
    assert.equal(await phone.codeOf(phone.launch().open()), code);
    const handedBack = await phone.send('two');
    assert.deepEqual([handedBack.key, phone.chat.state.failure?.code, phone.service.sessions().length], ['', code, 1]);
    assert.ok(readFileSync(databaseFile(phone)).equals(before));
    await phone.run(new RdbChatStore(phone.context).reset());
    await phone.run(phone.chat.open());
    await phone.ask('three');
    await phone.coldStart();
    assert.equal(phone.screen, 'three | re three');
    await phone.quit();
  });
}

test('a full disk is reported, stops no answer, and the store catches up once there is room', async () => {
  const phone = await Phone.opened();
  rdbControl.freePages = 0;
  await phone.ask('x'.repeat(20000));
  assert.deepEqual([phone.chat.rows.length, new Set(phone.errors.map((error) => error.message)).size], [2, 1]);
  rdbControl.reset();
  await phone.quit();
  phone.network.online = false;
  await phone.coldStart();
  assert.equal(phone.chat.rows.length, 2);
  await phone.quit();
});

test("erase() leaves nothing of one user's chats in the files, and another user's as they were", async () => {
  const phone = new Phone();
  await phone.run(phone.launch({}, 'u-bob').open());
  await phone.ask('bob');
  await phone.coldStart();
  await phone.send('alice', [photo(1, 20000)]);
  await phone.quiet();
  const id = phone.id;
  const mine = 'chat IN (SELECT id FROM chats WHERE user = 2)';
  const sealed = sql(
    phone,
    `SELECT body FROM lines WHERE ${mine} UNION SELECT body FROM pieces WHERE ${mine} UNION SELECT data_key FROM users WHERE id = 2`,
  );
  const traces = sealed.map(([body]) => Buffer.from(body as Uint8Array).subarray(0, 24)).concat([Buffer.from(id)]);
  assert.ok(traces.length > 5 && traces.every((trace) => phone.files().includes(trace)));
  phone.chat.signOut();
  await phone.run(phone.chat.erase());
  assert.deepEqual(
    traces.filter((trace) => phone.files().includes(trace)),
    [],
  );
  phone.network.online = false;
  await phone.run(phone.launch({}, 'u-bob').open());
  assert.equal(phone.screen, 'bob | re bob');
  await phone.quit();
});

test('close() removes unsent text from a store of strings, and erase() finds all of it in any of them', async () => {
  const memory = new MemoryChatStore();
  const own: ChatStore = { read: (key) => memory.read(key), write: (key, value) => memory.write(key, value) };
  for (const kind of ['own', 'preferences']) {
    const phone = new Phone();
    const store = kind === 'own' ? own : new PreferencesChatStore(phone.context);
    const contents = () => (kind === 'own' ? [...memory.values.entries()].join() : phone.files().toString());
    await phone.coldStart({ store });
    phone.network.inject({ kind: 'unreachable', on: SEND, times: Infinity });
    for (const text of ['first', 'second', 'third']) {
      await phone.run(phone.chat.newSession());
      await phone.send(text);
    }
    await phone.run(phone.chat.close());
    assert.deepEqual(contents().match(/first|second|third/g), ['first', 'second']);
    await phone.coldStart({ store });
    await phone.run(phone.chat.erase());
    assert.doesNotMatch(contents(), /first|second|u-alice/);
  }
});

test('a preferences file that was cut short is store_damaged, not a new session', async () => {
  const phone = new Phone();
  const store = new PreferencesChatStore(phone.context);
  await phone.coldStart({ store });
  await phone.quit();
  preferencesControl.truncate(phone.sandbox.getApplicationContext(), 'tansr_chat');
  for (let start = 0; start < 2; start++, preferencesControl.restart()) {
    assert.equal(await phone.codeOf(phone.launch({ store }).open()), 'store_damaged');
  }
  await phone.run(phone.chat.newSession());
  await phone.coldStart({ store });
  assert.equal(phone.service.sessions().length, 2);
});

test('preferences take any text, write after a failed flush, and resolve only once each write is on disk', async () => {
  const phone = new Phone();
  const store = new PreferencesChatStore(phone.context);
  const odd = ['\uFFFE\uFFFF', '\uD83D', '\uFDD0"x"', '\0\r', '🙂'];
  preferencesControl.before = () => assert.fail('The disk is full.');
  await assert.rejects(store.write('retried', 'value'));
  assert.equal(await store.read('retried'), undefined);
  preferencesControl.before = undefined;
  await store.write('retried', 'value');
  await odd.map((text) => new PreferencesChatStore(phone.context).write(text, text))[4];
  preferencesControl.restart();
  assert.deepEqual(await Promise.all(['retried', ...odd].map((key) => store.read(key))), ['value', ...odd]);
});

for (const version of ['strings-v1', 'strings-v2']) {
  test(`${version} opens whole, and an RdbChatStore moves it in`, async () => {
    for (const kind of ['preferences', 'rdb']) {
      const phone = new Phone();
      const id = phone.service.seedSession([{ role: 'user', blocks: [{ t: 'text', text: 'yes' }] }]);
      const store = new PreferencesChatStore(phone.context);
      const saved = readFileSync(fixture(`${version}.json`), 'utf8').replaceAll('SESSION', id);
      for (const [key, value] of JSON.parse(saved) as [string, string][]) {
        await store.write(key, value);
      }
      for (let start = 0; start < 2; start++) {
        await phone.coldStart(kind === 'rdb' ? {} : { store });
        assert.deepEqual([phone.id, phone.screen], [id, 'yes | 你好 <failed> | yes <unknown> | look <failed>']);
        assert.equal(phone.chat.rows[3].error?.code, 'images_lost');
      }
      assert.equal(phone.files().includes('你好'), kind === 'preferences');
      await phone.quit();
    }
  });
}

test('version 1 of the database opens whole', async () => {
  const phone = new Phone();
  const expected = JSON.parse(readFileSync(fixture('rdb-v1/expected.json'), 'utf8')) as Record<string, unknown>;
  mkdirSync(dirname(databaseFile(phone)));
  writeFileSync(databaseFile(phone), gunzipSync(readFileSync(fixture('rdb-v1/chats.db.gz'))));
  cpSync(fixture('rdb-v1/test-keystore'), huksControl.directory, { recursive: true });
  phone.network.online = false;
  await phone.coldStart({ editableTurns: 1 });
  const list = phone.list();
  await phone.wait(1);
  const shown = { rows: phone.chat.rows, draft: phone.chat.state.draft, titles: list.items.map((item) => item.title) };
  assert.deepEqual([JSON.parse(JSON.stringify(shown, errorsAsCodes)), list.failure], [expected, undefined]);
  await phone.quit();
});

test('older rows and pictures are downloaded although the ticket has just been refused', async () => {
  const phone = new Phone({ pageSize: 4 });
  const words = Array.from({ length: 60 }, (_, at) => ({
    role: at % 2 === 0 ? ('user' as const) : ('assistant' as const),
    blocks: [{ t: 'text' as const, text: `words ${at}` }],
  }));
  await phone.coldStart({ store: new RdbChatStore(phone.context, { pictureBytes: 0 }) });
  await phone.run(phone.chat.openSession(phone.service.seedSession(words)));
  await phone.send('', [photo(1)]);
  await phone.quiet();
  const part = phone.chat.rows.at(-2)!.parts[0] as ImagePart;
  phone.service.expireTickets();
  assert.equal((await phone.run(phone.chat.loadImage(part))).data, photo(1).data);
  const shown = phone.chat.rows.length;
  phone.service.expireTickets();
  await phone.run(phone.chat.loadOlder());
  assert.ok(phone.chat.rows.length > shown);
  await phone.quit();
});
