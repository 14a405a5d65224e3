// The app is killed or loses its network, and the conversation goes on without it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { AgentTurn } from '@tansr/harmony-testkit';
import { Dice } from '../../testkit/src/ohosTest/ets/simulation/Dice';
import { said, settled, turns } from './screens';
import { MINUTE, Phone, photo, SEND } from './phone';

/** A phone that was killed after the first word of an answer. */
async function killedInAnswer(): Promise<[Phone, string]> {
  const phone = await Phone.opened();
  await phone.ask('one', 'two');
  await phone.send('slow');
  await phone.wait(7000);
  const { id } = phone;
  await phone.kill();
  return [phone, id];
}

for (const hidesSummaries of [false, true]) {
  const summary = hidesSummaries ? 'a hidden summary' : 'a summary';

  test(`G13: an own turn that repeats an old one after ${summary} removes none of those between`, async () => {
    const phone = await Phone.opened({}, { switches: { hidesSummaries } });
    await phone.ask('hello', 'ok', 'address', 'phone');
    phone.service.limits.contextMessages = 6;
    await phone.send('ok');
    await phone.kill();
    await phone.wait(10 * MINUTE);
    await phone.coldStart();
    assert.equal(await settled(phone), turns('hello', 'ok', 'address', 'phone', 'ok'));
  });

  test(`G13: another device's turn that repeats an old one after ${summary} is a new turn`, async () => {
    const phone = await Phone.opened({}, { switches: { hidesSummaries } });
    await phone.ask('hello', 'ok', 'address', 'phone');
    const { id } = phone;
    await phone.quit();
    await phone.wait(60 * MINUTE);
    phone.service.limits.contextMessages = 6;
    await phone.askElsewhere(id, 'ok');
    await phone.coldStart();
    assert.equal(await settled(phone), turns('hello', 'ok', 'address', 'phone', 'ok'));
  });
}

test('G13: whatever stock phrases come back while the app is away, no row that was seen goes', async () => {
  const answers: Record<string, string> = { ok: 'Good.', thanks: 'You are welcome! Is there anything else?' };
  for (let seed = 1; seed <= 60; seed++) {
    const dice = new Dice(seed);
    const script = (turn: AgentTurn) => turn.say(answers[turn.prompt] ?? `re ${turn.prompt}`, 10);
    const switches = { recentMessages: dice.pick([0, 0, 1, 2]), hidesSummaries: dice.chance(0.3) };
    const phone = await Phone.opened({}, { script, switches });
    const { id } = phone;
    for (let round = 0; round < 2; round++) {
      phone.service.limits.contextMessages = 100;
      await phone.ask(...[0, 1, 2, 3].map((nth) => dice.pick(['ok', 'thanks', `q${round}${nth}`])));
      const seen = said(phone);
      const isOwn = dice.chance(0.5);
      phone.service.limits.contextMessages = 4;
      await (isOwn ? phone.send(dice.pick(['ok', 'thanks'])) : undefined);
      await phone.kill();
      await phone.wait(dice.pick([1, 10, 90]) * MINUTE);
      await (isOwn ? undefined : phone.askElsewhere(id, dice.pick(['ok', 'thanks'])));
      await phone.coldStart();
      await phone.wait(MINUTE);
      assert.deepEqual(said(phone).slice(0, seen.length), seen, `seed ${seed}`);
    }
    await phone.quit();
  }
});

test('G1: the rest of an answer that a compaction took comes from the buffer of events', async () => {
  const [phone, id] = await killedInAnswer();
  await phone.wait(10000);
  phone.service.compact(id);
  await phone.coldStart();
  assert.equal(await settled(phone), turns('one', 'two', 'slow'));
});

test('G15: without that, half an answer does not look finished', async () => {
  const [phone, id] = await killedInAnswer();
  await phone.wait(10000);
  phone.service.evictFrames(id, 1);
  phone.service.compact(id);
  await phone.coldStart();
  assert.equal(await settled(phone), `${turns('one', 'two')} | slow | re  (unknown)`);
});

test("G13: half an answer is not taken for another device's, which begins alike", async () => {
  const [phone, id] = await killedInAnswer();
  await phone.wait(90 * MINUTE);
  phone.service.limits.contextMessages = 6;
  await phone.askElsewhere(id, 'theirs');
  await phone.coldStart();
  assert.equal(await settled(phone), `${turns('one', 'two')} | slow <unknown> | re  (unknown) | ${turns('theirs')}`);
});

test("G16: a turn that a crash took stays above another device's later one", async () => {
  const [phone, id] = await killedInAnswer();
  phone.service.crash();
  await phone.askElsewhere(id, 'theirs');
  await phone.coldStart();
  assert.equal(await settled(phone), `${turns('one', 'two')} | slow <unknown> | re  (unknown) | ${turns('theirs')}`);
});

// While it may still arrive, it stays at the end.
for (const [waitMs, expected] of [
  [5000, `${turns('one', 'theirs')} | mine <unknown>`],
  [60000, `${turns('one')} | mine <unknown> | ${turns('theirs')}`],
] as const) {
  test(`a message in doubt for ${waitMs} ms does not part another device's message from its answer`, async () => {
    const phone = await Phone.opened();
    await phone.ask('one');
    phone.network.inject({ kind: 'lose_request', on: SEND });
    await phone.send('mine');
    await phone.wait(waitMs);
    await phone.askElsewhere(phone.id, 'theirs');
    assert.equal(await settled(phone), expected);
  });
}

test('G15: the unseen end of a turn stands below the answer to a message that joined it', async () => {
  const phone = await Phone.opened();
  await phone.send('slow');
  await phone.wait(7000);
  await phone.send('more');
  await phone.kill();
  await phone.wait(90 * MINUTE);
  await phone.coldStart();
  assert.equal(await settled(phone), `${turns('slow', 'more')} (unknown)`);
});

for (const minutes of [10, 90]) {
  test(`a message goes that is typed as the network returns, ${minutes} minutes after it cut an answer`, async () => {
    const phone = await Phone.opened();
    await phone.send('slow');
    await phone.wait(7000);
    phone.network.online = false;
    await phone.wait(minutes * MINUTE);
    phone.network.online = true;
    assert.equal((await phone.send('next')).error, undefined);
    assert.equal((await settled(phone)).replace(' (unknown)', ''), turns('slow', 'next'));
  });
}

test('a stored chat that was switched to without a network is the one that opens next', async () => {
  const phone = await Phone.opened({ queueMs: 10 * MINUTE });
  await phone.ask('one');
  const { id } = phone;
  await phone.run(phone.chat.newSession());
  await phone.ask('two');
  phone.network.online = false;
  await phone.run(phone.chat.openSession(id));
  await phone.send('queued');
  await phone.kill();
  await phone.coldStart();
  assert.equal(await settled(phone), turns('one', 'queued'));
});

test('too many pictures are refused in words that name them', async () => {
  const phone = await Phone.opened();
  const { error } = await phone.send(
    '',
    Array.from({ length: 70 }, (_, nth) => photo(nth)),
  );
  await phone.quit();
  assert.match(error!.message, /1 to 64 blocks: each picture is one/);
});
