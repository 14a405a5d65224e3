// The stream, the history and the user's messages out of step with each other, each case cut down to its few steps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineTool, MemoryChatStore } from '@tansr/harmony';
import type { AgentTurn } from '@tansr/harmony-testkit';
import { echo, HISTORY, look, MINUTE, Phone, photo, SEND } from './phone';

const RESTORE = 'session.checkpoint.restore';

const holdStream = (phone: Phone, delayMs: number): void => phone.network.disturbStreams({ kind: 'hold', delayMs });
/** Compacts in mid-turn if the prompt says so. */
const compacting = async (turn: AgentTurn): Promise<void> => {
  await look(turn);
  void (turn.prompt.includes('fold') && turn.compact());
  await echo(turn);
};

test('G1: a replay that has lost the start of its turn shows nothing twice', async () => {
  const script = async (turn: AgentTurn) => {
    await turn.say(['one ', 'two ', 'three'], 0);
    await look(turn);
    await turn.say('four', 0);
    await turn.wait(MINUTE);
  };
  const phone = await Phone.opened({}, { script, switches: { gapWithoutCursor: false, firstAnchor: 'none' } });
  await phone.send('go');
  await phone.wait(2000);
  await phone.quit();
  phone.service.evictFrames(phone.service.sessions()[0].sessionId, 8);
  await phone.coldStart();
  assert.equal(phone.screen, 'go | one two three+[completed] | four');
});

test('G1: a message keeps its turn although another has joined that turn before the stream showed it', async () => {
  const phone = await Phone.opened({}, { switches: { queuedPrompt: 'next_turn' } });
  holdStream(phone, 12000);
  await phone.send('slow');
  await phone.send('more');
  phone.service.sendAsUser(phone.id, 'slow tablet');
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'slow | re slow | more | re more | slow tablet | re slow tablet');
});

test("G1: a photo does not stand in for another device's message whose turn began while it was on its way", async () => {
  const phone = await Phone.opened();
  await phone.ask('one');
  phone.network.inject({ kind: 'delay', on: SEND, delayMs: 500 });
  holdStream(phone, 1000);
  const sending = phone.chat.send('slow', [photo(1)]);
  await phone.wait(100);
  phone.service.sendAsUser(phone.id, 'tablet');
  await phone.run(sending);
  await phone.quiet();
  assert.equal(phone.screen, 'one | re one | tablet | re tablet | slow+[image] | re slow');
});

test('G1: a message that arrives after later ones moves to where it arrived', async () => {
  const phone = await Phone.opened();
  phone.network.inject({ kind: 'delay', on: SEND, delayMs: 50000 });
  await phone.send('late');
  await phone.ask('two');
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'two | re two | late | re late');
});

test('G1, G13: a history whose anchor is ahead of its store does not make the last turn look folded', async () => {
  const switches = { midTurnHistory: 'newest_bare', commitDelayMs: 3000 } as const;
  const phone = await Phone.opened({}, { script: compacting, switches });
  phone.service.sendAsUser(phone.id, 'tablet');
  await phone.wait(200);
  await phone.send('fold');
  await phone.wait(MINUTE);
  assert.match(phone.screen, /re tablet \| {summary} \| fold \| \[completed] \| re fold$/);
});

test('G1: a cold start before the commit of a turn that compacted shows its answer once', async () => {
  const switches = {
    midTurnHistory: 'newest_bare',
    commitDelayMs: 3000,
    hidesSummaries: true,
    compactsRunningTurn: true,
  } as const;
  const phone = await Phone.opened({}, { script: compacting, switches });
  await phone.send('fold');
  await phone.wait(1500);
  await phone.coldStart();
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'fold | [completed] | re fold');
});

test('G1: a turn whose end was shed is not taken for folded while its commit is late', async () => {
  const phone = await Phone.opened({}, { switches: { commitDelayMs: 20000, runningUntilCommit: false } });
  await phone.ask('one');
  await phone.wait(MINUTE);
  phone.network.inject({ kind: 'delay', on: HISTORY, delayMs: 10000 });
  phone.service.compact(phone.id);
  await phone.send('slow');
  await phone.wait(6000);
  phone.service.shedFrames(phone.id, 9);
  phone.service.cutTurn(phone.id, 'max_turns');
  phone.service.evictFrames(phone.id, 0);
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'one | re one | {summary} | slow | re  (unknown)');
});

test('G1: a pinned message that failed keeps its row, although the chat has only own messages', async () => {
  const script = (turn: AgentTurn) => Promise.reject(new Error(turn.prompt));
  const phone = await Phone.opened({}, { script, switches: { pinnedMessages: 'scattered' } });
  for (const text of ['one', 'two', 'three']) {
    await phone.ask(text);
  }
  phone.service.compact(phone.id);
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'one (failed) | two (failed) | three (failed) | {summary}');
});

test("G1: another device's message is not taken for a photo because a message has joined the photo's turn", async () => {
  const script = (turn: AgentTurn) => turn.wait(turn.prompt === 'slow' ? 5000 : 0).then(() => echo(turn));
  const phone = await Phone.opened({}, { script });
  await phone.ask('one');
  phone.network.inject({ kind: 'delay', on: SEND, delayMs: 150 });
  const sending = phone.chat.send('slow', [photo(1)]);
  await phone.wait(100);
  holdStream(phone, 1000);
  phone.service.sendAsUser(phone.id, 'tablet');
  await phone.run(sending);
  await phone.send('more');
  await phone.quiet();
  assert.equal(phone.screen, 'one | re one | tablet | re tablet | slow+[image] | re slow | more | re more');
});

test("G1: another device's message is shown although a proxy has spoilt the first reading", async () => {
  const phone = await Phone.opened();
  phone.network.inject({ kind: 'proxy_page', on: HISTORY, status: 200 });
  phone.service.sendAsUser(phone.id, 'tablet');
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'tablet | re tablet');
});

test('G1: after a cold start without rows, a message is found where a hidden compaction has moved it', async () => {
  const switches = { hidesSummaries: true, recentMessages: 4 };
  const phone = await Phone.opened({ store: new MemoryChatStore() }, { script: compacting, switches });
  await phone.ask('one', 'two');
  await phone.send('slow fold');
  await phone.quit();
  await phone.wait(MINUTE);
  await phone.coldStart();
  await phone.quiet();
  assert.equal(phone.screen.match(/(^|\| )slow fold/g)?.length, 1);
  assert.match(phone.screen, /slow fold \| \[completed] \| re slow fold$/);
});

test('G13: a compaction between turns takes no row away, with its summary hidden and the anchor unmoved', async () => {
  const switches = { hidesSummaries: true, rewriteMovesAnchor: false, recentMessages: 1, commitDelayMs: 40 };
  const phone = await Phone.opened({}, { script: compacting, switches });
  await phone.send('one');
  await phone.wait(100);
  phone.service.compact(phone.id);
  await phone.quiet();
  assert.equal(phone.screen, 'one | [completed] | re one');
});

test('G13: the start of a first answer stays although an unheard compaction has left its message pinned', async () => {
  const script = async (turn: AgentTurn) => {
    await turn.say('start', 0);
    await look(turn);
    await look(turn, 5000);
    await look(turn);
    turn.compact();
    await turn.say('end', 0);
  };
  const switches = {
    hidesSummaries: true,
    compactsRunningTurn: true,
    pinnedMessages: 'first',
    recentMessages: 2,
  } as const;
  const phone = await Phone.opened({}, { script, switches });
  await phone.send('go');
  await phone.wait(2000);
  await phone.quit();
  await phone.wait(10000);
  phone.service.evictFrames(phone.service.sessions()[0].sessionId, 2);
  await phone.coldStart();
  await phone.quiet();
  assert.match(phone.screen, /^go \| start.* \| end$/);
});

test('G13, G16: a turn that a history showed and a crash then lost stays, with its message in doubt', async () => {
  const phone = await Phone.opened({}, { switches: { midTurnHistory: 'newest', commitDelayMs: 3000 } });
  await phone.ask('one');
  await phone.send('two');
  await phone.wait(500);
  phone.service.crash();
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'one | re one | two <unknown> | re two');
});

test('G13: an edit does not wipe a turn that the page had yet to draw', async () => {
  const phone = await Phone.opened({ editableTurns: 3, updateMs: 5000 }, { script: (turn) => turn.say('ok', 0) });
  await phone.ask('one');
  await phone.wait(MINUTE);
  phone.chat.setDraft('so that an update has just been drawn');
  await phone.wait(1);
  const key = phone.chat.rows[0].key;
  phone.service.sendAsUser(phone.id, 'tablet');
  await phone.wait(100);
  assert.equal(phone.screen, 'one | ok');
  assert.equal((await phone.run(phone.chat.edit(key, 'first'))).error?.code, 'history_changed');
  assert.equal(phone.service.session(phone.id).messages.length, 4);
});

test('G13: an edit does not wipe a message above it that was in doubt', async () => {
  const script = async (turn: AgentTurn) => (turn.prompt === 'two' ? turn.fail('overloaded', 'Busy.') : echo(turn));
  const switches = { commitDelayMs: 3000, runningUntilCommit: false };
  const phone = await Phone.opened({ editableTurns: 3 }, { script, switches });
  await phone.ask('one');
  await phone.wait(MINUTE);
  phone.network.inject({ kind: 'lose_response', on: SEND });
  await phone.send('two');
  await phone.wait(100);
  phone.network.inject({ kind: 'hold_head', on: HISTORY, delayMs: 2000 });
  await phone.send('slow');
  const slow = phone.chat.rows.at(-1)!;
  assert.equal(slow.editable, true);
  assert.equal((await phone.run(phone.chat.edit(slow.key, 'third'))).error?.code, 'history_changed');
  assert.match(phone.screen, /^one \| re one \| two \(failed\) \| slow/);
});

test('G13: a restore that was lost is not taken for done because a compaction left the history as long', async () => {
  const phone = await Phone.opened({ editableTurns: 1 }, { switches: { recentMessages: 1 } });
  await phone.ask('one', 'two');
  phone.service.compact(phone.id);
  await phone.quiet();
  assert.equal(phone.service.session(phone.id).messages.length, 2);
  phone.network.inject({ kind: 'lose_request', on: RESTORE });
  const result = await phone.run(phone.chat.edit(phone.chat.rows.find((row) => row.editable)!.key, 'second'));
  await phone.quiet();
  assert.equal(result.delivery, 'failed');
  assert.equal(phone.screen, 'one | re one | two | {summary} | re two | second <failed>');
});

test('G15: after a gap, the end of a later turn is not given to an earlier one', async () => {
  const phone = await Phone.opened();
  phone.network.disturbStreams({ kind: 'stall' });
  await phone.send('one');
  await phone.wait(100);
  await phone.quit();
  const { sessionId } = phone.service.sessions()[0];
  phone.service.sendAsUser(sessionId, 'slow tablet');
  await phone.wait(6000);
  phone.service.cutTurn(sessionId, 'max_turns');
  phone.service.evictFrames(sessionId, 2);
  await phone.coldStart();
  await phone.quiet();
  assert.match(phone.screen, /^one \| re one \(unknown\) \| slow tablet/);
});

test('G16: a message that a turn ended without is not called read because a compaction follows', async () => {
  const phone = await Phone.opened();
  holdStream(phone, 20000);
  phone.service.sendAsUser(phone.id, 'slow tablet');
  await phone.send('mine');
  phone.service.cutTurn(phone.id, 'max_turns');
  phone.service.compact(phone.id);
  await phone.wait(2 * MINUTE);
  assert.match(phone.screen, /^mine <unknown>/);
});

test('G16: a retry whose first request had arrived, unread, does not leave the chat busy', async () => {
  const phone = await Phone.opened();
  phone.network.inject({ kind: 'delay', on: SEND, delayMs: 35000 });
  const { key } = await phone.send('late');
  await phone.send('slow');
  await phone.wait(6000);
  await phone.run(phone.chat.interrupt());
  await phone.quiet();
  await phone.run(phone.chat.retry(key));
  await phone.wait(MINUTE);
  assert.deepEqual([phone.chat.state.busy, phone.screen.endsWith('late <unknown>')], [false, true]);
});

test('G7: queued messages that a running turn refuses are tried at intervals', async () => {
  const phone = await Phone.opened({ queueMs: 10 * MINUTE }, { script: (turn) => look(turn, MINUTE).then(() => {}) });
  phone.network.disturbStreams({ kind: 'stall' });
  phone.network.inject({ kind: 'lose_request', on: SEND });
  await phone.send('lost');
  phone.service.sendAsUser(phone.id, 'tablet');
  phone.network.inject({ kind: 'delay', on: 'session.input.capabilities', skip: 1, delayMs: 5000 });
  assert.equal((await phone.send('', [photo(1)])).delivery, 'queued');
  phone.network.takeTraffic();
  await phone.wait(30000);
  assert.ok(phone.network.takeTraffic().requests < 40);
  await phone.wait(5 * MINUTE);
  assert.match(phone.screen, /\[image] \| \[completed]$/);
});

test('a chat goes on connecting if it fails to resume a session that was closed unheard', async () => {
  const phone = await Phone.opened({ queueMs: 10 * MINUTE });
  phone.network.disturbStreams({ kind: 'stall' });
  await phone.send('one');
  await phone.wait(1000);
  phone.service.makeDormant(phone.id);
  phone.network.inject({ kind: 'lose_request', on: 'session.get', skip: 1 });
  await phone.send('two');
  await phone.wait(2 * MINUTE);
  assert.match(phone.screen, /^one \| re one( \(unknown\))? \| two \| re two$/);
});

test('G15: a store without rows still learns how a later turn ended while the app was closed', async () => {
  const phone = await Phone.opened({ store: new MemoryChatStore() });
  await phone.ask('one');
  await phone.send('slow');
  await phone.wait(6000);
  await phone.quit();
  phone.service.cutTurn(phone.service.sessions()[0].sessionId, 'max_turns');
  await phone.coldStart();
  assert.equal(phone.screen, 'one | re one | slow | re  (cut_off)');
});

test('G16: a queued message that a full disk cannot mark as sent stays queued', async () => {
  const store = new MemoryChatStore();
  const write = store.write.bind(store);
  const phone = await Phone.opened({ store, queueMs: 10 * MINUTE });
  phone.network.online = false;
  await phone.send('one');
  store.write = () => Promise.reject(new Error('The disk is full.'));
  phone.network.online = true;
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'one <queued>');
  store.write = write;
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'one | re one');
});

test('G3: a tool runs once although the page that owned a stopped chat is closed in mid-turn', async () => {
  let runs = 0;
  const tool = defineTool({ name: 'look', description: 'Looks.', readOnly: true }, () => `${++runs}`);
  const script = async (turn: AgentTurn) => {
    await turn.tools([{ name: 'look' }, { name: 'Wait', run: () => turn.wait(20000).then(() => ({ text: '' })) }]);
  };
  const phone = await Phone.opened({ tools: [tool] }, { script });
  const first = phone.chat;
  await phone.run(phone.launch().open());
  await phone.send('go');
  await phone.wait(1000);
  [first, phone.chat].forEach((chat) => chat.stop());
  first.dispose();
  phone.chat.start();
  await phone.quiet();
  assert.equal(runs, 1);
});

test("an answer goes above the next turn's message, although a failed one stands below that", async () => {
  const phone = await Phone.opened();
  phone.network.disturbStreams({ kind: 'hold', delayMs: 20000 });
  await phone.send('one');
  await phone.wait(1000);
  await phone.send('two');
  await phone.send('bad', [{ t: 'image', mime: 'image/tiff', data: 'AAAA' }]);
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'one | re one | two | bad+[image] <failed> | re two');
});
