// A write that fails half-way through a piece of work.
import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { MemoryChatStore, type ChatStore, type ImagePart } from '@tansr/harmony';
import { rdbControl } from '../../scripts/host/kits/arkdata/rdbControl';
import { businessError } from '../../scripts/host/kits/strict';
import { Phone, photo, screen, SEND } from './phone';

afterEach(() => rdbControl.reset());

function fillDisk(): void {
  rdbControl.before = (step) => {
    if (step.kind === 'commit') throw businessError(14800029, 'Full.');
  };
}

test("G13: a new chat's half-done move does not later overwrite what was written in its session", async () => {
  const memory = new MemoryChatStore();
  let isFull = true;
  // Each process has an object of its own, and so shares nothing but what is stored.
  const newStore = (): ChatStore => ({
    read: (key) => memory.read(key),
    write: (key, value) =>
      isFull && key.startsWith('["outbox"') ? Promise.reject(new Error('full')) : memory.write(key, value),
  });
  const phone = new Phone({ queueMs: 0 });
  await phone.run(phone.list({ store: newStore() }).open().send('first'));
  await phone.quit();
  isFull = false;
  phone.network.online = false;
  const id = phone.service.sessions()[0].sessionId;
  await phone.run(phone.list({ store: newStore() }).open(id).send('second'));
  await phone.quit();
  phone.list({ store: newStore() }).open();
  await phone.wait(100);
  await phone.quit();
  const chat = phone.list({ store: newStore() }).open(id);
  await phone.wait(100);
  assert.equal(screen(chat), 'first <failed> | second <failed>');
  await phone.quit();
});

test('G1: a row that has moved since the last write is not read again from its old place', async () => {
  const phone = await Phone.opened({ pageSize: 2 });
  phone.network.inject({ kind: 'unreachable', on: SEND });
  const { key } = await phone.send('stuck');
  await phone.ask('one', 'two', 'three');
  await phone.coldStart();
  fillDisk();
  await phone.run(phone.chat.retry(key));
  while (phone.chat.state.hasOlder) {
    await phone.run(phone.chat.loadOlder());
  }
  assert.equal(phone.screen, 'one | re one | two | re two | three | re three | stuck <failed>');
  await phone.quit();
});

test("G13: another device's picture that the disk had no room for outlasts a compaction", async () => {
  const phone = await Phone.opened({ pageSize: 10 });
  const { chat, id } = phone;
  const tablet = phone.launch({ store: new MemoryChatStore() });
  await phone.run(tablet.openSession(id));
  fillDisk();
  await phone.run(tablet.send('', [photo(1)]));
  await phone.quiet();
  rdbControl.reset();
  phone.service.compact(id);
  await phone.quiet();
  assert.equal((await phone.run(chat.loadImage(chat.rows[0].parts[0] as ImagePart))).data, photo(1).data);
  await phone.quit();
});

test('G13: an own picture that the disk had no room for outlasts a compaction', async () => {
  const phone = await Phone.opened({ pageSize: 10 });
  fillDisk();
  await phone.send('', [photo(1)]);
  await phone.quiet();
  rdbControl.reset();
  phone.service.compact(phone.id);
  await phone.quiet();
  await phone.coldStart();
  const part = phone.chat.rows[0].parts[0] as ImagePart;
  assert.equal((await phone.run(phone.chat.loadImage(part))).data, photo(1).data);
  await phone.quit();
});

test('a message that was discarded while the disk was full leaves the store once there is room', async () => {
  const memory = new MemoryChatStore();
  const written = new Map<string, string | undefined>();
  let isFull = false;
  const store: ChatStore = {
    read: (key) => memory.read(key),
    write: (key, value) =>
      isFull ? Promise.reject(new Error('full')) : (written.set(key, value), memory.write(key, value)),
  };
  const isStored = (): boolean => [...written.values()].join().includes('refund');
  const phone = await Phone.opened({ store, queueMs: 600000 });
  phone.network.online = false;
  const { key } = await phone.send('refund');
  await phone.wait(2000);
  isFull = true;
  phone.chat.discard(key);
  await phone.wait(30000);
  assert.deepEqual([isStored(), phone.errors.length], [true, 1]);
  isFull = false;
  await phone.wait(6000);
  assert.equal(isStored(), false);
  await phone.quit();
});

test('a message that was discarded on a full disk is not sent by the next chat', async () => {
  const phone = await Phone.opened({ queueMs: 600000 });
  phone.network.online = false;
  const { key } = await phone.send('secret');
  fillDisk();
  assert.equal(phone.chat.discard(key), true);
  await phone.quit();
  rdbControl.reset();
  phone.network.online = true;
  await phone.coldStart();
  await phone.quiet();
  assert.deepEqual([phone.screen, phone.service.effectsOf('message')], ['', []]);
});
