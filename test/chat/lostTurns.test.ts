// What becomes of a message and its answer when a turn is lost, cut or closed behind the chat's back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MemoryChatStore } from '@tansr/harmony';
import { MINUTE, Phone } from './phone';

test('G13: a message that a crash took is sent again with the start of its answer still below it', async () => {
  const phone = await Phone.opened();
  await phone.ask('one');
  const { key } = await phone.send('slow');
  await phone.wait(6000);
  phone.service.crash();
  await phone.wait(MINUTE);
  await phone.ask('two');
  assert.equal(phone.screen, 'one | re one | slow <unknown> | re  (cut_off) | two | re two');
  await phone.run(phone.chat.sendAgain(key));
  await phone.quiet();
  await phone.coldStart();
  assert.equal(phone.screen, 'one | re one | two | re two | slow | re  (cut_off) | re slow');
});

test('a message that nothing can settle keeps mayDuplicate when sending it again fails', async () => {
  const phone = await Phone.opened();
  const { key } = await phone.send('slow');
  phone.service.crash();
  await phone.wait(MINUTE);
  assert.equal(phone.chat.rows[0].mayDuplicate, true);
  phone.network.online = false;
  const result = await phone.run(phone.chat.sendAgain(key));
  assert.deepEqual([result.delivery, result.error?.code], ['unknown', 'network_error']);
  assert.equal(phone.chat.rows[0].mayDuplicate, true);
});

test('G13: a chat that goes on in a session which another has closed is the one that opens next', async () => {
  const phone = await Phone.opened();
  await phone.ask('one');
  const first = phone.chat;
  const second = phone.launch();
  await phone.run(second.open());
  await phone.run(second.close());
  phone.chat = first;
  await phone.wait(1000);
  await phone.ask('two');
  await phone.coldStart();
  assert.equal(phone.screen, 'one | re one | two | re two');
});

test("G15: with a store of strings, another device's answer that was cut while the app was closed says so", async () => {
  for (const [laterTurns, expected] of [
    [[], 'slow | re  (cut_off)'],
    [['more'], 'slow | re  | more | re more'],
  ] as const) {
    const phone = await Phone.opened({ store: new MemoryChatStore() });
    const { id, service } = phone;
    service.sendAsUser(id, 'slow');
    await phone.wait(6000);
    await phone.quit();
    service.cutTurn(id, 'budget_exceeded');
    await phone.wait(1000);
    laterTurns.forEach((text) => service.sendAsUser(id, text));
    await phone.wait(1000);
    await phone.coldStart();
    assert.equal(phone.screen, expected);
  }
});
