// One phone, and a call that the network or the service holds up or refuses.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MINUTE, Phone, screen, SEND } from './phone';

const QUEUE = { queueMs: 10 * MINUTE };
const activeOn = (phone: Phone): number => phone.service.sessions().filter(({ state }) => state === 'active').length;

for (const delayMs of [5000, 20000]) {
  test(`G1: a message that arrives ${delayMs} ms late, after Stop gave it up, is shown once`, async () => {
    const phone = await Phone.opened();
    await phone.ask('one');
    phone.network.inject({ kind: 'delay', on: SEND, delayMs });
    const sending = phone.chat.send('two');
    await phone.wait(500);
    await phone.run(phone.chat.interrupt());
    assert.equal((await sending).delivery, 'unknown');
    await phone.wait(MINUTE);
    assert.equal(phone.screen, 'one | re one | two | re two');
  });
}

test('G16: a session that the service closed while the phone was offline is read, and not resumed', async () => {
  const phone = await Phone.opened();
  phone.network.inject({ kind: 'lose_response', on: SEND });
  await phone.send('one');
  phone.network.online = false;
  await phone.wait(7 * MINUTE);
  phone.network.online = true;
  await phone.wait(MINUTE);
  assert.deepEqual([phone.screen, phone.chat.state.connection, activeOn(phone)], ['one | re one', 'closed', 0]);
});

test('G16: a message that such a session never read does not stay accepted', async () => {
  const phone = await Phone.opened({}, { script: (turn) => turn.say(['long', ' answer'], 100000) });
  await phone.send('one');
  await phone.wait(1000);
  await phone.send('unread');
  phone.network.online = false;
  await phone.wait(7 * MINUTE);
  phone.network.online = true;
  await phone.wait(MINUTE);
  assert.equal(phone.screen.split(' | ').at(-1), 'unread <unknown>');
});

test('G15: no answer looks finished whose turn began and ended while the stream was down', async () => {
  const phone = await Phone.opened(
    {},
    { script: (turn) => turn.say(['re ', turn.prompt], turn.prompt === 'four' ? 50000 : 500) },
  );
  await phone.send('one');
  phone.network.online = false;
  await phone.wait(100);
  phone.network.inject({ kind: 'unreachable', on: 'session.events.observe', times: Infinity });
  phone.network.online = true;
  await phone.wait(5000);
  await phone.send('two');
  await phone.wait(5000);
  await phone.send('three');
  await phone.send('four');
  await phone.kill();
  phone.network.heal();
  await phone.wait(2 * MINUTE);
  await phone.coldStart();
  await phone.quiet();
  assert.equal(phone.screen, 'one | re one | two | re two (unknown) | three | re three | four | re  (unknown)');
});

test('a queued message fails at the limit of eight, and goes once a place is free', async () => {
  const phone = new Phone();
  const list = phone.list();
  for (let nth = 0; nth < 8; nth++) {
    await phone.run(list.open().send(`chat ${nth}`));
  }
  await phone.wait(1000);
  phone.network.online = false;
  const chat = list.open();
  const { key, delivery } = await phone.run(chat.send('ninth'));
  phone.network.online = true;
  await phone.wait(MINUTE);
  assert.deepEqual(
    [delivery, screen(chat), chat.rows[0].error?.code],
    ['queued', 'ninth <failed>', 'capacity_exceeded'],
  );
  await phone.run(list.close(list.items[1].sessionId));
  await phone.run(chat.retry(key));
  await phone.wait(1000);
  assert.equal(screen(chat), 'ninth | re ninth');
});

test('a message is not left queued for a session that is gone', async () => {
  const phone = await Phone.opened(QUEUE);
  phone.network.online = false;
  await phone.send('one');
  phone.service.deleteSession(phone.id);
  phone.network.online = true;
  await phone.wait(MINUTE);
  assert.deepEqual([phone.screen, phone.chat.rows[0].error?.code], ['one <failed>', 'not_found']);
});

test('a new session that is taken at the first not_found gets the draft and the unsent message', async () => {
  const phone = await Phone.opened();
  await phone.ask('one');
  phone.service.deleteSession(phone.id);
  await phone.wait(100);
  phone.chat.setDraft('a draft');
  assert.equal((await phone.send('two')).error?.code, 'not_found');
  await phone.run(phone.chat.newSession());
  assert.deepEqual([phone.screen, phone.chat.state.draft], ['two <failed>', 'a draft']);
});

test('a message that a restarted service has refused stays in its chat', async () => {
  const phone = await Phone.opened();
  const id = phone.id;
  await phone.ask('zero');
  phone.network.inject({ kind: 'delay', on: SEND, delayMs: 1000 });
  const sending = phone.chat.send('one');
  await phone.wait(990);
  phone.network.inject({ kind: 'delay', on: 'session.create', delayMs: 5000 });
  phone.service.crash();
  assert.equal((await phone.run(sending)).error?.code, 'not_found');
  assert.notEqual(phone.chat.state.connection, 'live');
  await phone.run(phone.chat.newSession());
  assert.equal(phone.screen, '');
  await phone.run(phone.chat.openSession(id));
  assert.equal(phone.screen, 'zero | re zero | one <failed>');
});

test('close() lets go of a session that is gone', async () => {
  const phone = await Phone.opened();
  const id = phone.id;
  phone.service.deleteSession(id);
  await phone.run(phone.chat.close());
  await phone.coldStart();
  assert.notEqual(phone.id, id);
});

for (const [stops, connection] of [
  [false, 'live'],
  [true, 'idle'],
] as const) {
  test(`after a close() without a network, ${stops ? 'a stop() meanwhile holds' : 'the chat comes back'}`, async () => {
    const phone = await Phone.opened();
    phone.network.inject({ kind: 'stall', on: 'session.close' });
    const closing = phone.chat.close();
    await phone.wait(100);
    void (stops && phone.chat.stop());
    phone.network.online = false;
    assert.equal(await phone.codeOf(closing), 'network_error');
    phone.network.online = true;
    await phone.wait(MINUTE);
    assert.equal(phone.chat.state.connection, connection);
  });
}

test("a discarded message leaves its chat's item", async () => {
  const phone = new Phone();
  const list = phone.list({ queueMs: 0 });
  const chat = list.open();
  await phone.run(chat.send('one'));
  await phone.wait(MINUTE);
  phone.network.inject({ kind: 'unreachable', on: SEND });
  const { key } = await phone.run(chat.send('two'));
  await phone.wait(MINUTE);
  const item = (): unknown[] => [list.items[0].unsent, list.items[0].preview];
  assert.deepEqual(item(), [true, 'two']);
  chat.discard(key);
  await phone.wait(1000);
  assert.deepEqual(item(), [false, 're one']);
});

test('search finds a chat that was begun without a network', async () => {
  const phone = new Phone();
  phone.network.online = false;
  const list = phone.list();
  const { key } = await phone.run(list.open().send('cherry'));
  list.leave();
  const [hit] = await phone.run(list.search('cherry'));
  assert.equal(hit.sessionId, list.items[0].sessionId);
  assert.deepEqual([hit.key, await phone.run(list.open(hit.sessionId).reveal(key))], [key, true]);
});
