import assert from 'node:assert/strict';
import { test } from 'node:test';
import { echo, MINUTE, Phone, photo, SEND } from './phone';

const RESTORE = 'session.checkpoint.restore';
const editable = (phone: Phone): number[] => phone.chat.rows.flatMap((row, index) => (row.editable ? [index] : []));
const history = (phone: Phone): string =>
  phone.service
    .session(phone.id)
    .messages.map((message) => message.blocks[0].text)
    .join(' | ');

async function chatted(...texts: string[]): Promise<Phone> {
  const phone = await Phone.opened({ editableTurns: 2, pageSize: 50 });
  await phone.ask(...texts);
  return phone;
}

test("the last turns are editable, also after a cold start, and only this device's checkpoints are pruned", async () => {
  const phone = await chatted('one');
  const foreign = phone.service.checkpoint(phone.id, 'theirs');
  phone.network.inject({ kind: 'lose_response', on: 'session.checkpoint.create' });
  await phone.ask('two', 'three', 'four');
  await phone.coldStart();
  assert.deepEqual([editable(phone), phone.chat.state.canRegenerate], [[4, 6], true]);
  assert.deepEqual(
    [phone.service.checkpointIds(phone.id).length, phone.service.checkpointIds(phone.id)[0]],
    [4, foreign],
  );
  assert.equal((await phone.run(phone.chat.edit(phone.chat.rows[0].key, 'x'))).error?.code, 'not_editable');
});

test('a message that opens its session is editable too, but waits only briefly for its checkpoint', async () => {
  for (const delayMs of [100, MINUTE]) {
    const phone = new Phone({ editableTurns: 1 });
    phone.network.inject({ kind: 'delay', on: 'session.checkpoint.create', delayMs });
    const startMs = phone.clock.nowMs();
    await phone.run(phone.launch().send('first'));
    assert.equal(phone.clock.nowMs() - startMs, Math.min(delayMs, 300));
    await phone.quiet();
    assert.deepEqual(editable(phone), delayMs === 100 ? [0] : []);
  }
});

test('without editableTurns no checkpoint is taken', async () => {
  const phone = await Phone.opened();
  await phone.ask('one');
  assert.deepEqual(
    [phone.service.checkpointIds(phone.id), (await phone.run(phone.chat.regenerate())).error?.code],
    [[], 'not_editable'],
  );
});

test('an edit replaces a message and all after it, once for a double tap, and can be edited again', async () => {
  const phone = await chatted('one', 'two', 'three');
  const key = phone.chat.rows[2].key;
  await phone.run(Promise.all([phone.chat.edit(key, 'deux'), phone.chat.edit(key, 'deux')]));
  await phone.quiet();
  assert.deepEqual([phone.screen, history(phone)], new Array(2).fill('one | re one | deux | re deux'));
  await phone.run(phone.chat.edit(phone.chat.rows[2].key, 'zwei'));
  await phone.quiet();
  await phone.coldStart();
  assert.deepEqual([phone.screen, history(phone)], new Array(2).fill('one | re one | zwei | re zwei'));
  assert.ok(phone.service.checkpointIds(phone.id).length <= 4);
});

test('regenerate keeps the pictures, and works in mid-answer, on a first message and on a dormant session', async () => {
  const phone = await chatted();
  await phone.send('slow', [photo(1)]);
  await phone.wait(6000);
  for (const awayMs of [0, 60 * MINUTE]) {
    await phone.wait(awayMs / 60);
    await (awayMs > 0 ? phone.quit().then(() => phone.wait(awayMs)) : undefined);
    await (awayMs > 0 ? phone.run(phone.launch().openSession(phone.service.sessions()[0].sessionId)) : undefined);
    assert.equal((await phone.run(phone.chat.regenerate())).delivery, 'accepted');
    await phone.quiet();
    assert.equal(phone.screen, 'slow+[image] | re slow');
    assert.deepEqual(
      phone.service.session(phone.id).messages.map((message) => message.blocks[1]),
      [photo(1), undefined],
    );
  }
});

test('a lost reply to the restore loses no words, and a lost request wipes no turn', async () => {
  for (const kind of ['lose_response', 'lose_request'] as const) {
    const phone = await chatted('one', 'two');
    phone.network.inject({ kind, on: RESTORE });
    await phone.run(phone.chat.edit(phone.chat.rows[2].key, 'deux'));
    await phone.quiet();
    assert.equal(
      phone.screen,
      kind === 'lose_response' ? 'one | re one | deux | re deux' : 'one | re one | two | re two | deux <failed>',
    );
  }
});

test('an app that dies between the restore and the send finds the words again', async () => {
  const phone = await chatted('one', 'two');
  phone.network.inject({ kind: 'hold_head', on: RESTORE, delayMs: MINUTE });
  void phone.chat.edit(phone.chat.rows[2].key, 'deux');
  await phone.wait(1000);
  await phone.coldStart();
  assert.equal(phone.screen, 'one | re one | deux <failed>');
  await phone.run(phone.chat.retry(phone.chat.rows[2].key));
  await phone.quiet();
  assert.equal(history(phone), 'one | re one | deux | re deux');
});

test("an edit does not wipe another device's turn that the user has not seen", async () => {
  const phone = await chatted('one', 'two');
  phone.network.disturbStreams({ kind: 'hold', delayMs: 5000 });
  phone.service.sendAsUser(phone.id, 'elsewhere');
  await phone.wait(1000);
  const result = await phone.run(phone.chat.edit(phone.chat.rows[2].key, 'deux'));
  await phone.quiet();
  assert.equal(result.error?.code, 'history_changed');
  assert.equal(phone.screen, 'one | re one | two | re two | elsewhere | re elsewhere | deux <failed>');
});

test('a branch is a new session of what came before the message, and leaves this one alone', async () => {
  const phone = await chatted('one', 'two');
  const branch = await phone.run(phone.chat.branch(phone.chat.rows[2].key));
  assert.equal(phone.screen, 'one | re one | two | re two');
  await phone.run(phone.chat.openSession(branch));
  await phone.ask('other');
  assert.equal(phone.screen, 'one | re one | other | re other');
});

test('a double tap on branch makes one session', async () => {
  const phone = await chatted('one', 'two');
  const tap = () => phone.chat.branch(phone.chat.rows[2].key);
  const [first, second] = await phone.run(Promise.all([tap(), tap()]));
  assert.equal(second, first);
  assert.equal(phone.service.sessions().length, 2);
  assert.notEqual(await phone.run(tap()), first);
});

test('an edit that failed offline is retried as an edit, and never over what has been said since', async () => {
  for (const meanwhile of [[], ['three']]) {
    const phone = await chatted('one', 'two');
    phone.network.online = false;
    await phone.wait(1000);
    const startMs = phone.clock.nowMs();
    const key = (await phone.run(phone.chat.regenerate())).key;
    assert.ok(phone.clock.nowMs() - startMs <= 3000);
    phone.network.online = true;
    await phone.coldStart();
    await phone.ask(...meanwhile);
    const result = await phone.run(phone.chat.retry(key));
    await phone.quiet();
    assert.equal(result.error?.code, meanwhile.length > 0 ? 'history_changed' : undefined);
    assert.equal(history(phone), `one | re one | two | re two${meanwhile.length > 0 ? ' | three | re three' : ''}`);
  }
});

test('regenerate asks again with the messages that joined the turn', async () => {
  const phone = await Phone.opened({ editableTurns: 1 });
  await phone.send('slow poem');
  await phone.ask('shorter');
  await phone.run(phone.chat.regenerate());
  await phone.quiet();
  assert.equal(phone.screen, 'slow poem\n\nshorter | re slow poem\n\nshorter');
});

test("an edit that failed offline is not retried over another device's turn that has arrived since", async () => {
  const phone = await Phone.opened({ editableTurns: 3 });
  await phone.ask('one');
  phone.network.online = false;
  const { key } = await phone.run(phone.chat.edit(phone.chat.rows[0].key, 'first'));
  phone.service.sendAsUser(phone.id, 'tablet');
  phone.network.online = true;
  await phone.wait(60000);
  assert.equal((await phone.run(phone.chat.retry(key))).error?.code, 'history_changed');
  assert.equal(phone.service.session(phone.id).messages.length, 4);
});

test("an edit that is refused does not stop another device's answer", async () => {
  const phone = await Phone.opened({ editableTurns: 1 });
  await phone.ask('one');
  phone.service.sendAsUser(phone.id, 'slow tablet');
  await phone.wait(6000);
  const result = await phone.run(phone.chat.edit(phone.chat.rows[0].key, 'two'));
  await phone.quiet();
  assert.deepEqual(
    [result.error?.code, phone.service.effectsOf('turn')],
    ['history_changed', ['completed', 'completed']],
  );
});

test('a second edit with other words is handed back, not passed off as accepted', async () => {
  const phone = await Phone.opened({ editableTurns: 1 });
  await phone.ask('one');
  const { key } = phone.chat.rows[0];
  const [first, second] = await phone.run(Promise.all([phone.chat.edit(key, 'two'), phone.chat.edit(key, 'three')]));
  assert.deepEqual([first.delivery, second.delivery, second.key], ['accepted', 'failed', '']);
});

test("a failed edit is not tried again once another device's turn has appeared among the rows that it gave up", async () => {
  const phone = await Phone.opened({ editableTurns: 3 });
  await phone.ask('one');
  phone.network.disturbStreams({ kind: 'hold', delayMs: 20000 });
  phone.service.sendAsUser(phone.id, 'tablet');
  await phone.wait(1000);
  await phone.send('two');
  await phone.wait(100);
  phone.network.inject({ kind: 'unreachable', on: 'session.interrupt' });
  const { key, delivery } = await phone.run(phone.chat.edit(phone.chat.rows[0].key, 'edited'));
  await phone.wait(MINUTE);
  const { error } = await phone.run(phone.chat.retry(key));
  assert.deepEqual([delivery, error?.code, phone.service.effectsOf('restore')], ['failed', 'history_changed', []]);
});

test('G13: a checkpoint does not follow a lost turn that is sent again, so a later edit goes back to its own place', async () => {
  const phone = await Phone.opened({ editableTurns: 5 });
  await phone.ask('one');
  const { key } = await phone.send('slow');
  await phone.wait(6000);
  phone.service.crash();
  await phone.wait(MINUTE);
  await phone.ask('two');
  phone.service.script = (turn) => turn.wait(10);
  await phone.run(phone.chat.sendAgain(key));
  await phone.quiet();
  phone.service.script = echo;
  const last = await phone.send('slow three');
  await phone.wait(1000);
  assert.equal((await phone.run(phone.chat.edit(last.key, 'drei'))).delivery, 'accepted');
  await phone.quiet();
  assert.equal(history(phone), 'one | re one | two | re two | slow | drei | re drei');
});

test('G13: after a regenerate whose words did not leave, a second one does not take the turn before it', async () => {
  const phone = await Phone.opened({ editableTurns: 3, queueMs: 0 });
  await phone.ask('one', 'two');
  phone.network.inject({ kind: 'unreachable', on: SEND });
  const { key } = await phone.run(phone.chat.regenerate());
  await phone.quiet();
  assert.equal(phone.chat.state.canRegenerate, false);
  assert.equal((await phone.run(phone.chat.regenerate())).error?.code, 'not_editable');
  assert.equal(phone.screen, 'one | re one | two <failed>');
  await phone.run(phone.chat.retry(key));
  await phone.quiet();
  assert.equal(phone.screen, 'one | re one | two | re two');
  assert.equal(phone.chat.state.canRegenerate, true);
});

test('G13: a regenerate under an answer that a crash has cut does not take the turn before it', async () => {
  const phone = await Phone.opened({ editableTurns: 3 });
  await phone.ask('one');
  await phone.send('slow');
  await phone.wait(6000);
  phone.service.crash();
  await phone.wait(MINUTE);
  await phone.run(phone.chat.regenerate());
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'one | re one | slow <unknown> | re  (cut_off)');
  assert.deepEqual(phone.service.effectsOf('message'), ['one', 'slow']);
});

test('taps on regenerate without a network leave one failed row', async () => {
  const phone = await Phone.opened({ editableTurns: 3 });
  await phone.ask('one');
  phone.network.online = false;
  await phone.run(phone.chat.regenerate());
  await phone.run(phone.chat.regenerate());
  assert.equal(phone.screen, 'one | re one | one <failed>');
});
