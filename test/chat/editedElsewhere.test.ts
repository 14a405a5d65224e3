// The user's other device edits a message, which is a restore and a new turn, while this one is not looking.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { AgentTurn, LocalServiceOptions } from '@tansr/harmony-testkit';
import { Dice } from '../../testkit/src/ohosTest/ets/simulation/Dice';
import { look, MINUTE, Phone, SEND } from './phone';
import { said, settled, turns } from './screens';

const STOCK = 'Is there anything else?';

/** Agreement draws a stock answer, and every search opens with the same words. */
async function script(turn: AgentTurn): Promise<void> {
  if (turn.prompt.startsWith('find')) {
    await turn.say('Let me check that.', 10);
    await look(turn, 3000);
  }
  await turn.say(['ok', 'yes'].includes(turn.prompt) ? [STOCK] : ['re ', turn.prompt], 1000);
}

/** A phone with one turn, and the other device's means to write and to go back to a point. */
async function twoDevices(options: LocalServiceOptions = {}) {
  const phone = await Phone.opened({}, { script, switches: { recentMessages: 2 }, ...options });
  await phone.ask('one');
  const { id, service } = phone;
  const write = async (text: string): Promise<void> => {
    service.sendAsUser(id, text);
    await phone.wait(8000);
  };
  const point = (): ((text: string) => Promise<void>) => {
    const checkpoint = service.checkpoint(id);
    return (text) => (service.restore(id, checkpoint), write(text));
  };
  return { phone, write, point, compact: () => service.compact(id) };
}

test('G13: an edit is seen although a later turn has the answer that the edited one had', async () => {
  const { phone, write, point } = await twoDevices();
  const edit = point();
  await phone.ask('yes');
  await phone.kill();
  await edit('two');
  await write('ok');
  await phone.coldStart();
  assert.equal(await settled(phone), `${turns('one', 'two')} | ok | ${STOCK}`);
});

for (const away of ['killed', 'offline']) {
  test(`G13: what an edit took back goes, although a compaction follows it while the app is ${away}`, async () => {
    const { phone, point, compact } = await twoDevices();
    const edit = point();
    await phone.ask('two');
    await (away === 'killed' ? phone.kill() : void (phone.network.online = false));
    await edit('three');
    compact();
    phone.network.online = true;
    await (away === 'killed' ? phone.coldStart() : undefined);
    assert.equal(await settled(phone), turns('one', 'three'));
  });
}

test('G16: a message that was edited elsewhere in mid-answer does not come back as lost', async () => {
  const { phone, point } = await twoDevices();
  const edit = point();
  await phone.send('two');
  await phone.wait(1500);
  await phone.kill();
  await phone.wait(5000);
  await edit('three');
  await phone.coldStart();
  assert.equal(await settled(phone), turns('one', 'three'));
});

test('G1, G16: a message whose reply was lost is found above a turn that was edited later', async () => {
  const { phone, write, point } = await twoDevices();
  phone.network.inject({ kind: 'lose_response', on: SEND });
  void phone.chat.send('two');
  await phone.clock.until(() => phone.service.effectsOf('message').length > 1);
  await phone.kill();
  await phone.wait(5000);
  const edit = point();
  await write('three');
  await edit('four');
  await phone.coldStart();
  assert.equal(await settled(phone), turns('one', 'two', 'four'));
});

test('G1: two turns that open with the same words keep their own cards', async () => {
  const { phone, write, compact } = await twoDevices({ switches: { recentMessages: 0 } });
  await phone.send('find a');
  await phone.wait(1500);
  await phone.kill();
  await phone.wait(8000);
  compact();
  await write('find b');
  await phone.coldStart();
  const search = (words: string): string => `${words} | Let me check that.+[completed] | re ${words}`;
  assert.equal(await settled(phone), `${turns('one')} | ${search('find a')} | ${search('find b')}`);
});

test('G13: no edit elsewhere takes or moves a row above the edited message, in 80 seeded chats', async () => {
  for (let seed = 1; seed <= 80; seed++) {
    const dice = new Dice(seed);
    const { phone, write, point, compact } = await twoDevices({ switches: { recentMessages: dice.pick([0, 2, 4]) } });
    let count = 0;
    const words = (): string => dice.pick(['ok', 'yes', `find ${++count}`, `q${count}`]);
    await phone.ask(words(), words(), words());
    void (dice.chance(0.5) && compact());
    await phone.quiet();
    const above = said(phone);
    const edit = point();
    await phone.ask(words());
    await phone.kill();
    await edit(words());
    await (dice.chance(0.5) ? write(words()) : undefined);
    void (dice.chance(0.5) && compact());
    await phone.wait(dice.pick([0, 45]) * MINUTE);
    await phone.coldStart();
    await phone.wait(MINUTE);
    const shown = said(phone);
    await phone.quit();
    assert.deepEqual(shown.slice(0, above.length), above, `seed ${seed}: ${shown.join(' | ')}`);
  }
});
