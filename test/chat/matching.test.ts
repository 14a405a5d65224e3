// Histories that are hard to match to rows. The simulation found each; here they are cut down to the steps that matter.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MemoryChatStore } from '@tansr/harmony';
import type { AgentTurn } from '@tansr/harmony-testkit';
import { echo, look, MINUTE, Phone, photo, SEND } from './phone';

test('G15: a stopped answer keeps its end when a message that joined the turn proves unread', async () => {
  const phone = await Phone.opened();
  await phone.send('slow');
  await phone.wait(6000);
  await phone.send('more');
  await phone.run(phone.chat.interrupt());
  await phone.quiet();
  assert.equal(phone.screen, 'slow | re  (stopped) | more <failed>');
});

test('G1, G15: an answer that the history keeps as two messages is shown once, with its end on the last', async () => {
  const script = (turn: AgentTurn) => (turn.prompt === 'slow' ? echo(turn) : look(turn, MINUTE).then(() => {}));
  const phone = await Phone.opened({}, { script });
  await phone.send('slow');
  await phone.send('more');
  await phone.wait(20000);
  await phone.run(phone.chat.interrupt());
  await phone.quiet();
  assert.equal(phone.screen, 'slow | re slow | more | [aborted] (stopped)');
});

test("G1: a history that shows the running turn's first message does not double it", async () => {
  const phone = await Phone.opened({}, { switches: { midTurnHistory: 'prompt', commitDelayMs: 500 } });
  await phone.send('one');
  await phone.wait(100);
  await phone.send('slow');
  await phone.quiet();
  assert.equal(phone.screen, 'one | re one | slow | re slow');
});

test('G1: a compacted history that trails the stream does not make a later turn look folded', async () => {
  const script = async (turn: AgentTurn) => {
    void (turn.prompt === 'two' && turn.compact());
    await turn.say(`re ${turn.prompt}`, 0);
  };
  const phone = await Phone.opened({}, { script, switches: { commitDelayMs: 3000, runningUntilCommit: false } });
  await phone.ask('one');
  await phone.send('two');
  await phone.wait(100);
  await phone.ask('three');
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'one | re one | {summary} | two | re two | three | re three');
});

test('G13: a compaction that pins the last message leaves its answer', async () => {
  const phone = await Phone.opened({}, { switches: { pinnedMessages: 'scattered' } });
  await phone.ask('one', 'two');
  phone.service.compact(phone.id);
  await phone.quiet();
  assert.equal(phone.screen.replace(' | {summary}', ''), 'one | re one | two | re two');
});

test('G13: an edit after a compaction leaves the folded turns', async () => {
  const phone = await Phone.opened({ editableTurns: 1 });
  await phone.ask('one');
  phone.service.compact(phone.id);
  await phone.quiet();
  await phone.ask('two', 'three');
  await phone.run(phone.chat.regenerate());
  await phone.quiet();
  assert.equal(phone.screen, 'one | re one | {summary} | two | re two | three | re three');
});

test('G13: a checkpoint from before a cold start without rows makes no later message editable', async () => {
  const phone = await Phone.opened(
    { editableTurns: 3, store: new MemoryChatStore() },
    { switches: { hidesSummaries: true } },
  );
  await phone.ask('one');
  phone.service.compact(phone.id);
  await phone.coldStart();
  await phone.quiet();
  await phone.ask('two');
  await phone.run(phone.chat.regenerate());
  await phone.quiet();
  assert.equal(phone.service.session(phone.id).messages[0].meta?.kind, 'compaction_summary');
});

test('G16: a longer message from another device does not stand in for one that was lost', async () => {
  const phone = await Phone.opened();
  await phone.send('slow 1');
  phone.network.online = false;
  phone.service.crash();
  await phone.run(
    phone
      .launch({ transport: phone.service, auth: phone.service.auth(), store: undefined })
      .openSession(phone.service.sessions()[0].sessionId),
  );
  await phone.ask('slow 12');
  phone.network.online = true;
  await phone.coldStart();
  await phone.wait(MINUTE);
  assert.deepEqual(phone.screen.split(' | ').sort(), ['re slow 12', 'slow 1 <unknown> (unknown)', 'slow 12']);
});

test('G14: the device shows its own picture, and no placeholder, for a message too large to read back', async () => {
  const phone = new Phone();
  await phone.coldStart({ transport: phone.cappedAt(20000) });
  await phone.send('slow', [photo(1, 40000)]);
  await phone.run(phone.chat.interrupt());
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'slow+[image] (stopped)');
});

test('G1: a message too large to read back is known by the start of its answer, though the end went unseen', async () => {
  const script = (turn: AgentTurn) => turn.say(['re ', turn.prompt], turn.prompt === 'slow' ? 40000 : 10);
  const phone = new Phone({}, { script });
  await phone.coldStart({ transport: phone.cappedAt(20000) });
  await phone.ask('one');
  await phone.quit();
  phone.service.crash();
  phone.network.inject({ kind: 'hold_head', on: 'session.events.observe', delayMs: 5000, times: 2 });
  await phone.coldStart({ transport: phone.cappedAt(20000) });
  await phone.send('slow', [photo(1, 40000)]);
  await phone.clock.until(() => phone.screen.endsWith('| re '));
  await phone.quit();
  await phone.wait(5 * MINUTE);
  phone.service.crash();
  await phone.coldStart({ transport: phone.cappedAt(20000) });
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'one | re one | slow+[image] | re slow (unknown)');
});

test('a picture that is sent again after a cold start stays on its row', async () => {
  const phone = await Phone.opened();
  phone.network.inject({ kind: 'unreachable', on: SEND });
  const { key } = await phone.send('', [photo(1)]);
  await phone.coldStart();
  await phone.run(phone.chat.retry(key));
  await phone.quiet();
  assert.deepEqual(phone.chat.rows[0].parts, [{ type: 'image', mime: 'image/png', data: photo(1).data }]);
});
