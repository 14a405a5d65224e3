// One user with one phone, who is away for so long that the service has forgotten the turn's events.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MemoryChatStore } from '@tansr/harmony';
import type { AgentTurn } from '@tansr/harmony-testkit';
import { look, MINUTE, Phone, SEND } from './phone';

const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** Numbers its answers. The third turn compacts the history, and `slow` is cut off once nobody listens. */
function numbered(): (turn: AgentTurn) => Promise<void> {
  let count = 0;
  return async (turn) => {
    const number = ++count;
    void (number === 3 && turn.compact());
    await turn.wait(300);
    await (turn.prompt === 'look' ? look(turn, 1000) : undefined);
    await turn.say([`answer ${number}`, '.'], turn.prompt === 'slow' ? 50000 : 10);
  };
}

async function comeBackAfter(phone: Phone, ms: number): Promise<void> {
  await phone.wait(100);
  await phone.kill();
  await phone.wait(ms);
  await phone.coldStart();
  await phone.quiet();
}

test('G15: a cut answer to a message whose reply was lost does not look finished', async () => {
  const phone = await Phone.opened({}, { script: numbered() });
  await phone.ask('one');
  phone.network.online = false;
  await phone.wait(20000);
  phone.network.online = true;
  phone.network.inject({ kind: 'lose_response', on: SEND });
  void phone.chat.send('slow');
  await comeBackAfter(phone, HOUR);
  assert.equal(phone.screen, 'one | answer 1. | slow | answer 2 (unknown)');
});

test('G16: a word that is said again stays accepted when its turn compacts the history', async () => {
  const phone = await Phone.opened({}, { script: numbered() });
  await phone.ask('one', 'ok');
  await phone.send('ok');
  await comeBackAfter(phone, HOUR);
  assert.equal(phone.screen, 'one | answer 1. | ok | answer 2. | {summary} | ok | answer 3. (unknown)');
});

test('G15: the end of a compacted turn that a message joined stands on its last answer', async () => {
  const phone = await Phone.opened({}, { script: numbered() });
  await phone.ask('one', 'two');
  await phone.send('three');
  await phone.send('look');
  await comeBackAfter(phone, HOUR);
  assert.equal(phone.screen.split('{summary} | ')[1], 'three | answer 3. | look | [completed] | answer 4. (unknown)');
});

for (const [awayMs, end] of [
  [4 * MINUTE, 'cut_off'],
  [HOUR, 'unknown'],
] as const) {
  test(`G1, G15: without stored rows, a short message of a compacted turn is shown once, and ends ${end}`, async () => {
    const phone = await Phone.opened({ store: new MemoryChatStore() }, { script: numbered() });
    await phone.ask('one', 'two');
    await phone.send('slow');
    await comeBackAfter(phone, awayMs);
    assert.equal(phone.screen, `{summary} | slow | answer 3 (${end})`);
  });
}

test('G1: a message whose reply was lost is found after a compaction, though older pages were never read', async () => {
  const phone = await Phone.opened({ store: new MemoryChatStore(), pageSize: 2 }, { script: numbered() });
  await phone.ask('one', 'two');
  await phone.coldStart();
  phone.network.inject({ kind: 'lose_response', on: SEND });
  await phone.ask('three');
  assert.equal(phone.screen, 'two | answer 2. | {summary} | three | answer 3.');
});

test('a queued message is not sent after the date has been set back, since nothing tells its age', async () => {
  const phone = await Phone.opened({ queueMs: 10 * MINUTE });
  phone.network.online = false;
  await phone.send('stale');
  phone.device.jump(-DAY);
  await comeBackAfter(phone, 5 * HOUR);
  assert.deepEqual([phone.screen, phone.service.effectsOf('message')], ['stale <failed>', []]);
});

test('a chat that was used under a future date takes its place in the list at the next refresh', async () => {
  const phone = new Phone();
  const list = phone.list();
  const titles = (): string[] => list.items.map((item) => item.title);
  const say = async (text: string, sessionId?: string): Promise<void> => {
    await phone.run(list.open(sessionId).send(text));
    await phone.wait(MINUTE);
  };
  phone.device.jump(30 * DAY);
  await say('first');
  phone.device.jump(-30 * DAY);
  await say('second');
  await phone.run(list.refresh());
  await phone.wait(1000);
  assert.deepEqual(titles(), ['second', 'first']);
  await say('more', list.items[1].sessionId);
  assert.deepEqual(titles(), ['first', 'second']);
  await say('third');
  assert.deepEqual(titles(), ['third', 'first', 'second']);
});
