// What the service did while the device was not listening, and what a history cannot show.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { HttpTransport } from '@tansr/harmony';
import { MemoryChatStore } from '@tansr/harmony';
import type { AgentTurn } from '@tansr/harmony-testkit';
import { echo, HISTORY, look, MINUTE, Phone, photo, SEND } from './phone';

const taken = (phone: Phone): string => phone.service.effectsOf('message').join();

function numbered(): (turn: AgentTurn) => Promise<void> {
  let count = 0;
  return (turn) => turn.say(`A${++count}`);
}

async function capped(phone: Phone): Promise<Phone> {
  await phone.coldStart({ transport: phone.cappedAt(20000) });
  return phone;
}

test('G13: a picture that is too large to read back stays through a restore that keeps its turn', async () => {
  const phone = await capped(new Phone());
  await phone.ask('one');
  await phone.send('slow', [photo(1, 40000)]);
  await phone.run(phone.chat.interrupt());
  await phone.quiet();
  const early = phone.service.checkpoint(phone.id);
  await phone.ask('two');
  const late = phone.service.checkpoint(phone.id);
  phone.service.restore(phone.id, early);
  await phone.quiet();
  phone.service.restore(phone.id, late);
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'one | re one | slow+[image] (stopped) | two | re two');
});

test('G2: a retry does not repeat a picture where the history has gained a message too large to read', async () => {
  const phone = await capped(new Phone());
  phone.network.inject({ kind: 'delay', on: SEND, delayMs: 50000 });
  const { key, delivery } = await phone.send('late', [photo(1, 40000)]);
  assert.equal(delivery, 'unknown');
  await phone.wait(MINUTE);
  await phone.run(phone.chat.retry(key));
  assert.equal(phone.service.requestsOf(SEND).length, 1);
});

test('G14: a history with many messages that are too large to read is not asked for whole after each', async () => {
  const phone = new Phone();
  const messages = Array.from({ length: 120 }, (_, index) => ({
    role: 'user',
    blocks: [{ t: 'text', text: `${index}`.padEnd(index % 4 === 0 ? 30000 : 0, '.') }],
  }));
  const chat = phone.launch({ transport: phone.cappedAt(20000) });
  await phone.run(chat.openSession(phone.service.seedSession(messages)));
  assert.equal(chat.rows.length, 120);
  assert.ok(phone.service.requestsOf(HISTORY).length < 220, `${phone.service.requestsOf(HISTORY).length} requests`);
});

test('G13: an edit does not undo a restore that another device made a moment before', async () => {
  const phone = await Phone.opened({ editableTurns: 1 }, { switches: { rewriteMovesAnchor: false } });
  await phone.ask('one');
  const checkpoint = phone.service.checkpoint(phone.id);
  await phone.run(phone.chat.edit(phone.chat.rows[0].key, 'two'));
  await phone.quiet();
  phone.network.disturbStreams({ kind: 'hold', delayMs: 3000 });
  phone.service.restore(phone.id, checkpoint);
  const result = await phone.run(phone.chat.edit(phone.chat.rows[0].key, 'three'));
  await phone.quiet();
  assert.deepEqual([result.error?.code, phone.screen], ['history_changed', 'one | re one | three <failed>']);
});

test('G13: a first page with no message of the history takes no checkpoint for the start of the chat', async () => {
  const phone = await Phone.opened({ editableTurns: 1, pageSize: 1 });
  await phone.ask('one', 'two');
  phone.service.compact(phone.id);
  await phone.quiet();
  const checkpoints = phone.service.checkpointIds(phone.id);
  await phone.coldStart();
  await phone.quiet();
  assert.deepEqual([phone.screen, phone.service.checkpointIds(phone.id)], ['{summary}', checkpoints]);
});

test('G1: a restore to a longer history is noticed although it has not moved the anchor', async () => {
  const phone = await Phone.opened({ editableTurns: 2 }, { switches: { rewriteMovesAnchor: false } });
  await phone.ask('one', 'two');
  const checkpoint = phone.service.checkpoint(phone.id);
  await phone.run(phone.chat.edit(phone.chat.rows[0].key, 'other'));
  await phone.quiet();
  await phone.quit();
  phone.service.restore(phone.service.sessions()[0].sessionId, checkpoint);
  await phone.coldStart();
  await phone.quiet();
  assert.equal(phone.screen, 'one | re one | two | re two');
});

test('G15: the end of a later life of the session is not taken for the end of a turn', async () => {
  const phone = await Phone.opened();
  const { id, service } = phone;
  await phone.send('slow');
  await phone.wait(6000);
  await phone.quit();
  await phone.wait(MINUTE);
  service.restart();
  phone.network.inject({ kind: 'delay', on: HISTORY, delayMs: 30000 });
  void phone.launch().open();
  await phone.wait(1000);
  phone.chat.setDraft('saved with the news of the resume');
  await phone.quit();
  service.endSession(id);
  await phone.coldStart();
  await phone.quiet();
  assert.match(phone.screen, /^slow \| re slow \(unknown\)$/);
});

test('G15: a turn that only a joined message has named still gets its end', async () => {
  const script = async (turn: AgentTurn) => void (await look(turn, turn.prompt === 'tablet' ? 5000 : 10 * MINUTE));
  const phone = await Phone.opened({}, { script, switches: { midTurnHistory: 'newest' } });
  const { id, service } = phone;
  await phone.quit();
  service.sendAsUser(id, 'tablet');
  await phone.wait(100);
  await phone.coldStart();
  await phone.send('more');
  await phone.quit();
  await phone.wait(6000);
  await phone.coldStart();
  await phone.quit();
  service.cutTurn(id, 'timeout');
  await phone.coldStart();
  await phone.quiet();
  assert.equal(phone.chat.rows.at(-1)?.ended?.outcome, 'cut_off');
});

test('G16: a message that no history shows, in a turn that another began and that ended early, is in doubt', async () => {
  const script = async (turn: AgentTurn) => {
    await look(turn);
    turn.compact();
    await look(turn, 10 * MINUTE);
  };
  const switches = { compactsRunningTurn: true, queuedPrompt: 'next_turn' } as const;
  const phone = await Phone.opened({}, { script, switches });
  const sending = phone.chat.send('mine');
  phone.network.disturbStreams({ kind: 'hold', delayMs: 100 });
  phone.service.sendAsUser(phone.id, 'tablet');
  const { key } = await phone.run(sending);
  await phone.wait(2000);
  await phone.run(phone.chat.interrupt());
  await phone.wait(MINUTE);
  assert.equal(phone.chat.rows.find((row) => row.key === key)?.delivery, 'unknown');
});

test('G16: a lost message is not taken for an earlier one of the same words after a cold start', async () => {
  const script = (turn: AgentTurn) => (taken(phone) === 'yes' ? echo(turn) : look(turn, MINUTE).then(() => {}));
  const phone: Phone = await Phone.opened(
    { store: new MemoryChatStore() },
    { script, switches: { midTurnHistory: 'prompt' } },
  );
  await phone.ask('yes');
  await phone.send('go');
  await phone.wait(100);
  await phone.coldStart();
  await phone.send('yes');
  await phone.wait(MINUTE + 1000);
  await phone.coldStart();
  await phone.quit();
  phone.service.crash();
  await phone.coldStart();
  await phone.wait(MINUTE);
  assert.match(phone.screen, /^yes \| re yes \| go <unknown>.* \| yes <unknown>$/);
});

test('G15: with a store that keeps no rows, a cut answer is still marked after a cold start', async () => {
  const phone = await Phone.opened({ store: new MemoryChatStore() });
  await phone.send('slow');
  await phone.wait(6000);
  phone.service.cutTurn(phone.id, 'budget_exceeded');
  await phone.quiet();
  await phone.ask('two');
  for (let starts = 0; starts < 2; starts++) {
    await phone.coldStart();
    await phone.quiet();
    assert.equal(phone.screen, 'slow | re  (cut_off) | two | re two');
  }
});

test('G15: half an answer does not look finished after a cold start without a network', async () => {
  const phone = await Phone.opened();
  await phone.send('slow');
  await phone.wait(7000);
  phone.network.online = false;
  await phone.coldStart();
  assert.deepEqual([phone.screen, phone.chat.state.busy], ['slow | re ', true]);
  assert.match(await phone.run(phone.chat.exportMarkdown()), /\*Not finished\*\n$/);
});

test('a chat that met a Wi-Fi sign-in page shows its rows, and comes back by itself with its queue', async () => {
  const phone = await Phone.opened({ queueMs: 10 * MINUTE });
  await phone.ask('one');
  phone.network.inject({ kind: 'proxy_page', status: 200, times: Infinity });
  await phone.coldStart();
  assert.equal(phone.chat.state.failure?.code, 'contract_unavailable');
  assert.equal((await phone.send('two')).delivery, 'queued');
  await phone.wait(MINUTE);
  phone.network.heal();
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'one | re one | two | re two');
});

test("G1: another device's message appears although the history fails for minutes", async () => {
  const phone = await Phone.opened();
  phone.network.inject({ kind: 'refusal', on: HISTORY, status: 503, times: 12 });
  phone.service.sendAsUser(phone.id, 'tablet');
  await phone.wait(10 * MINUTE);
  assert.equal(phone.screen, 'tablet | re tablet');
});

test('G1: a restore and a compaction that both went unheard show no answer twice', async () => {
  const phone = await Phone.opened({}, { switches: { recentMessages: 1, pinnedMessages: 'none' } });
  const { id, service } = phone;
  await phone.ask('one', 'two');
  const checkpoint = service.checkpoint(id);
  await phone.ask('three');
  service.compact(id);
  await phone.quiet();
  await phone.quit();
  service.restore(id, checkpoint);
  service.compact(id);
  await phone.coldStart();
  await phone.quiet();
  assert.deepEqual(phone.screen.match(/re \w+/g), ['re one', 're two']);
});

test('a resumed chat opens although the metadata stays behind the history', async () => {
  const phone = await Phone.opened();
  await phone.ask('one');
  const id = phone.id;
  await phone.quit();
  phone.service.restart();
  const lagging: HttpTransport = {
    send: (request, sink, cancel) => {
      const onChunk = (bytes: Uint8Array): void =>
        sink.onChunk(Buffer.from(String(Buffer.from(bytes)).replace(/"lastSeq":\d+/, '"lastSeq":1')));
      const isMeta = request.method === 'GET' && request.url.endsWith(id);
      return phone.network.send(
        request,
        isMeta ? { onHead: (...head) => sink.onHead(...head), onChunk } : sink,
        cancel,
      );
    },
  };
  phone.network.inject({ kind: 'hold_head', on: HISTORY, delayMs: 1000, times: Infinity });
  await phone.clock.run(phone.launch({ transport: lagging }).resume(), MINUTE);
  assert.equal(phone.screen, 'one | re one');
});

test('G16: a session that ends while a receipt is being asked for fails no chat, and its message is found', async () => {
  const script = async (turn: AgentTurn) => (turn.prompt === 'work' ? void (await look(turn, 20000)) : echo(turn));
  const phone = new Phone({}, { script, switches: { endedAnswer: 'gone' } });
  const isReceipt = (url: string): boolean => url.includes('/inputs/');
  const transport: HttpTransport = {
    send: (request, sink, cancel) => {
      void (isReceipt(request.url) && phone.service.endSession(phone.id));
      return phone.network.send(request, sink, cancel);
    },
  };
  await phone.coldStart({ transport });
  await phone.send('work');
  await phone.wait(1000);
  await phone.send('and this');
  await phone.quit();
  await phone.wait(30000);
  assert.equal(await phone.codeOf(phone.launch({ transport }).open()), 'no failure');
  await phone.wait(MINUTE);
  assert.equal(phone.service.requestsOf('session.input.status')[0].status, 410);
  assert.equal(phone.chat.state.failure, undefined);
  assert.equal(phone.screen, 'work | [completed] | and this | re and this');
});

for (const hidesSummaries of [false, true]) {
  test(`G1: another device's repeated word after a compaction is shown, with hidesSummaries ${hidesSummaries}`, async () => {
    const phone = await Phone.opened({}, { script: numbered(), switches: { hidesSummaries } });
    const { id, service } = phone;
    await phone.ask('ok');
    await phone.quit();
    service.compact(id);
    service.sendAsUser(id, 'ok');
    await phone.wait(5000);
    await phone.coldStart();
    assert.equal(phone.screen.replace('{summary} | ', ''), 'ok | A1 | ok | A2');
  });
}

for (const isEvicted of [false, true]) {
  test(`G15, G16: a repeated word whose turn compacts and is cut unseen keeps its answer, evicted ${isEvicted}`, async () => {
    const phone = await Phone.opened({}, { script: numbered(), limits: { contextMessages: 4 } });
    const { id, service } = phone;
    await phone.ask('hi', 'ok');
    service.script = (turn) => turn.say('Half').then(() => turn.wait(10 * MINUTE));
    phone.network.disturbStreams({ kind: 'stall' });
    await phone.send('ok');
    await phone.quit();
    phone.network.heal();
    await phone.wait(2 * MINUTE);
    void (isEvicted && service.evictFrames(id, 2));
    await phone.coldStart();
    await phone.wait(MINUTE);
    const end = isEvicted ? '(cut_off|unknown)' : 'cut_off';
    assert.match(phone.screen, new RegExp(`^hi \\| A1 \\| ok \\| A2 \\| {summary} \\| ok \\| Half \\(${end}\\)$`));
  });
}

test("G1: a failed message does not come between another device's message and its answer", async () => {
  const phone = await Phone.opened({ queueMs: 0 });
  await phone.ask('one');
  phone.network.online = false;
  await phone.send('mine');
  phone.service.sendAsUser(phone.id, 'theirs');
  await phone.wait(5000);
  phone.network.heal();
  await phone.wait(MINUTE);
  assert.equal(phone.screen, 'one | re one | mine <failed> | theirs | re theirs');
});
