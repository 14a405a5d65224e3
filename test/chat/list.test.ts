import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MemoryChatStore, type AgentChat, type ChatList, type ChatNotice } from '@tansr/harmony';
import { sampleHistory, type AgentTurn } from '@tansr/harmony-testkit';
import { MINUTE, Phone, screen } from './phone';

const LIST = 'session.list';
const marks = (list: ChatList): string[] =>
  list.items.map((item) =>
    [item.title, item.busy && 'busy', item.unread && 'unread', item.needsAnswer && 'asks'].filter(Boolean).join(' '),
  );
const risky = async (turn: AgentTurn) =>
  turn.say((await turn.tool({ name: 'Risky', approval: true, run: () => Promise.resolve({ text: 'ran' }) })).text);

async function start(phone: Phone, list: ChatList, text: string): Promise<AgentChat> {
  const chat = list.open();
  await phone.run(chat.send(text));
  await phone.wait(1000);
  return chat;
}

test('lists every page of the service, newest first, and then shows them from the store with no request', async () => {
  const phone = new Phone({}, { switches: { listOrder: 'oldest' } });
  const ids = Array.from({ length: 450 }, (_, nth) =>
    phone.service.seedSession(sampleHistory(2), 'u-alice', nth * 1000),
  );
  phone.service.seedSession(sampleHistory(2), 'u-bob');
  const first = phone.list();
  await phone.run(Promise.all([first.refresh(), first.refresh()]));
  assert.deepEqual([first.items.map((item) => item.sessionId), phone.service.requestsOf(LIST).length], [ids, 3]);
  await phone.quit();
  phone.network.online = false;
  const list = phone.list();
  await phone.wait(1);
  assert.deepEqual(list.items, first.items);
  assert.equal(await phone.codeOf(list.refresh()), 'auth_failed');
  assert.deepEqual([list.failure?.code, list.items.length], ['auth_failed', 450]);
  phone.network.online = true;
  const before = list.items;
  await phone.run(list.refresh());
  assert.ok(list.failure === undefined && list.items === before);
});

test('a new chat is created by its first message, and reading chats takes no place', async () => {
  const phone = new Phone();
  const ids = Array.from({ length: 12 }, () => phone.service.seedSession(sampleHistory(2)));
  const list = phone.list();
  for (const id of ids) {
    const chat = list.open(id);
    await phone.run(chat.open());
    assert.deepEqual([chat.rows.length, chat.state.connection, chat.sessionId], [2, 'idle', id]);
  }
  const fresh = list.open();
  await phone.run(fresh.open());
  assert.ok(fresh === list.open() && phone.service.requestsOf('session.create').length === 0);
  await start(phone, list, '你好 world');
  assert.deepEqual(
    [list.items[0].title, list.items[0].preview, list.items[0].active],
    ['你好 world', 're 你好 world', true],
  );
  assert.ok(list.open(fresh.sessionId) === fresh && list.open() !== fresh);
});

test('several chats answer at once; one that was left goes on, tells the app, and is then unsubscribed', async () => {
  const phone = new Phone();
  const list = phone.list();
  const notices: ChatNotice[] = [];
  list.onAttention = (notice) => notices.push(notice);
  phone.service.script = (turn) => turn.say(['re ', turn.prompt], MINUTE);
  const one = await start(phone, list, 'one');
  await start(phone, list, 'two');
  assert.deepEqual([marks(list), phone.network.openStreams], [['two busy', 'one busy'], 2]);
  await phone.wait(3 * MINUTE);
  assert.deepEqual([marks(list), phone.network.openStreams], [['two', 'one unread'], 1]);
  assert.deepEqual(notices, [
    {
      sessionId: one.sessionId,
      kind: 'turn_ended',
      title: 'one',
      preview: 're one',
      ended: { outcome: 'completed', reason: 'completed' },
    },
  ]);
  assert.equal(phone.service.requestsOf('session.close').length, 0);
  await phone.quit();
  const again = phone.list();
  await phone.run(again.refresh());
  assert.deepEqual(marks(again), ['two', 'one unread']);
  const reopened = again.open(one.sessionId);
  await phone.wait(100);
  assert.deepEqual([marks(again), screen(reopened)], [['two', 'one'], 'one | re one']);
});

test('G4: an approval in a chat that was left opens no dialog until the user returns', async () => {
  const phone = new Phone();
  const list = phone.list();
  const heard: string[] = [];
  list.onAttention = (notice) => heard.push(notice.kind);
  phone.service.script = async (turn) => turn.wait(5000).then(() => risky(turn));
  const chat = await start(phone, list, 'go');
  chat.onApproval = (request) => heard.push('dialog') && chat.approve(request.id);
  list.leave();
  await phone.wait(1.5 * MINUTE);
  assert.deepEqual([marks(list), heard], [['go busy asks'], ['needs_answer']]);
  list.open(chat.sessionId);
  await phone.wait(5000);
  assert.deepEqual([marks(list), heard, screen(chat)], [['go'], ['needs_answer', 'dialog'], 'go | [completed] | ran']);
});

test("a refresh marks a chat with another device's turn as unread, and not one that was merely closed", async () => {
  const phone = new Phone();
  const list = phone.list();
  const ids = [(await start(phone, list, 'one')).sessionId!, (await start(phone, list, 'two')).sessionId!];
  list.leave();
  await phone.wait(1000);
  phone.service.sendAsUser(ids[0], 'elsewhere');
  await phone.wait(20 * MINUTE);
  await phone.run(list.refresh());
  assert.deepEqual(marks(list), ['one unread', 'two']);
});

test('G15: a chat whose session is deleted in mid-answer stops asking, and does not look finished', async () => {
  const phone = new Phone({ finishInBackground: false });
  const list = phone.list();
  phone.service.script = risky;
  const chat = await start(phone, list, 'go');
  list.leave();
  const away = phone.away(10000);
  phone.service.deleteSession(chat.sessionId!);
  await away;
  await phone.wait(1000);
  assert.deepEqual([marks(list), screen(chat), chat.state.busy], [['go unread'], 'go | [aborted] (unknown)', false]);
});

test('at the limit of eight the user is told, and closing one frees a place', async () => {
  const phone = new Phone();
  const list = phone.list();
  for (let nth = 0; nth < 8; nth++) {
    await start(phone, list, `chat ${nth}`);
  }
  const ninth = list.open();
  const refused = await phone.run(ninth.send('ninth'));
  assert.deepEqual([refused.delivery, refused.error?.code], ['failed', 'capacity_exceeded']);
  assert.equal(list.items.filter((item) => item.active).length, 8);
  await phone.run(list.close(list.items[7].sessionId));
  assert.equal((await phone.run(ninth.retry(refused.key))).delivery, 'accepted');
  await phone.wait(1000);
  assert.deepEqual([list.items.length, list.items.filter((item) => item.active).length], [9, 8]);
});

test('a title of the user and a removal outlive a refresh and a cold start, with any store', async () => {
  for (const extra of [{}, { store: new MemoryChatStore() }]) {
    const phone = new Phone(extra);
    const list = phone.list();
    const kept = await start(phone, list, 'kept');
    const gone = await start(phone, list, 'slow gone');
    const goneId = gone.sessionId!;
    await phone.run(list.rename(kept.sessionId!, '  My\ntrip '));
    await phone.run(list.remove(goneId));
    await phone.wait(1000);
    assert.deepEqual(
      [marks(list), screen(gone), phone.service.requestsOf('session.close').length],
      [['My trip'], '', 1],
    );
    assert.equal((await phone.run(gone.send('late'))).error?.code, 'disposed');
    assert.equal(await phone.codeOf(list.rename(goneId, 'x')), 'validation_failed');
    await phone.quit();
    const again = phone.list();
    await phone.run(again.refresh());
    assert.deepEqual([marks(again), await phone.run(again.search('gone'))], [['My trip'], []]);
    await phone.run(again.rename(kept.sessionId!, ' '));
    assert.deepEqual(marks(again), ['kept']);
  }
});

test('search finds Chinese and English as people type them, and a hit can be brought into the rows', async () => {
  const phone = new Phone({ pageSize: 4 });
  const list = phone.list();
  const chat = await start(phone, list, '请问签证要带护照吗？Order DEMO-001 is 100%_late Straße İstanbul');
  for (let nth = 0; nth < 5; nth++) {
    await phone.run(chat.send(`filler ${nth}`));
    await phone.wait(1000);
  }
  await phone.quit();
  phone.network.online = false;
  const again = phone.list();
  const counts: number[] = [];
  for (const text of [
    '护照',
    ' demo-001 ',
    'ＤＥＭＯ－００１',
    '签证\u3000order',
    '%_l',
    '%x',
    '照护',
    ' ',
    'FILLER',
    'STRASSE istanbul',
  ]) {
    counts.push((await phone.run(again.search(text))).length);
  }
  assert.deepEqual(counts, [2, 2, 2, 2, 2, 0, 0, 0, 10, 2]);
  const hit = (await phone.run(again.search('护照')))[1];
  const opened = again.open(hit.sessionId);
  assert.match(hit.snippet, /^请问签证要带护照吗？Order/);
  assert.deepEqual([await phone.run(opened.reveal(hit.key)), opened.rows[0].key], [true, hit.key]);
  assert.equal(await phone.run(opened.reveal('no such row')), false);
});

test('G6: signing out empties the list and its chats, and leaves nothing running', async () => {
  const phone = new Phone();
  const list = phone.list();
  const chat = await start(phone, list, 'slow');
  list.signOut();
  await phone.wait(1);
  assert.deepEqual([list.items, chat.rows, phone.device.pending, phone.network.openConnections], [[], [], 0, 0]);
  const bob = phone.list({}, 'u-bob');
  await phone.run(bob.refresh());
  assert.deepEqual(bob.items, []);
});

test('what an earlier run left queued or running goes on, without the user opening it', async () => {
  for (const extra of [{}, { store: new MemoryChatStore() }]) {
    const phone = new Phone(extra);
    const list = phone.list();
    const chat = await start(phone, list, 'one');
    phone.network.online = false;
    await phone.run(chat.send('two'));
    await phone.wait(1);
    assert.equal(list.items[0].unsent, true);
    await phone.quit();
    phone.network.online = true;
    phone.service.script = risky;
    phone.list();
    await phone.wait(5000);
    assert.equal(phone.service.effectsOf('message').join(), 'one,two');
  }
  const phone = new Phone();
  const heard: string[] = [];
  phone.service.script = risky;
  await start(phone, phone.list(), 'go');
  await phone.quit();
  const list = phone.list();
  list.onAttention = (notice) => heard.push(notice.kind);
  await phone.wait(5000);
  assert.deepEqual(marks(list), ['go busy asks']);
  await phone.wait(5 * MINUTE);
  assert.deepEqual([marks(list), heard, phone.network.openStreams], [['go unread'], ['needs_answer', 'turn_ended'], 0]);
});

test('new chats that are written offline stay apart, are listed, and each get their session', async () => {
  const phone = new Phone();
  const list = phone.list();
  phone.network.online = false;
  for (const text of ['one', 'two', 'three']) {
    await start(phone, list, text);
  }
  await phone.run(list.rename(list.items[2].sessionId, 'First'));
  await phone.run(list.remove(list.items[1].sessionId));
  await phone.quit();
  const again = phone.list();
  await phone.wait(1000);
  assert.deepEqual([marks(again), again.items[0].unsent], [['three', 'First'], true]);
  const chat = again.open(again.items[0].sessionId);
  phone.network.online = true;
  await phone.wait(MINUTE);
  assert.deepEqual([screen(chat), marks(again).sort()], ['three | re three', ['First unread', 'three']]);
  assert.deepEqual(
    again.items.map((item) => item.sessionId).sort(),
    phone.service
      .sessions()
      .map((each) => each.sessionId)
      .sort(),
  );
});

test('Stop in the same moment as the first message stops its answer', async () => {
  const phone = new Phone();
  const chat = phone.list().open();
  void chat.send('slow');
  await phone.run(chat.interrupt());
  await phone.wait(MINUTE);
  assert.equal(screen(chat), 'slow (stopped)');
});

test('the title follows an edit of the first message, and a snippet prefers the whole phrase', async () => {
  const phone = new Phone({ editableTurns: 1 });
  const list = phone.list();
  const chat = await start(phone, list, 'first');
  await phone.run(list.refresh());
  await phone.run(chat.edit(chat.rows[0].key, `step 1 ${'and so on '.repeat(20)} step 55`));
  await phone.wait(1000);
  await phone.run(list.refresh());
  assert.match(list.items[0].title, /^step 1 and/);
  assert.match((await phone.run(list.search('step 55')))[0].snippet, /step 55$/);
});

test('a running turn is followed after a cold start whose first request fails', async () => {
  const phone = new Phone({}, { script: (turn) => turn.say(['a', 'b', 'c', 'd'], 50000) });
  await phone.run(phone.list().open().send('long'));
  await phone.wait(2000);
  await phone.quit();
  phone.network.online = false;
  const list = phone.list();
  await phone.wait(1000);
  phone.network.online = true;
  await phone.wait(5 * MINUTE);
  assert.deepEqual([phone.service.effectsOf('turn'), list.items[0].preview], [['completed'], 'abcd']);
});

test('a provisional id goes on naming its own chat, and never a later one', async () => {
  const phone = new Phone();
  const list = phone.list();
  phone.network.online = false;
  await phone.run(list.open().send('one'));
  await phone.wait(100);
  const id = list.items[0].sessionId;
  phone.network.online = true;
  await phone.wait(MINUTE);
  phone.network.online = false;
  await phone.run(list.open().send('two'));
  await phone.run(list.rename(id, 'first'));
  assert.deepEqual(
    list.items.map((item) => item.title),
    ['two', 'first'],
  );
  assert.equal(list.open(id).sessionId, phone.service.sessions()[0].sessionId);
  await phone.run(list.remove(id));
  const unsent = list.items[0].sessionId;
  await phone.run(list.remove(unsent));
  await phone.run(list.open().send('three'));
  await phone.run(list.remove(unsent));
  assert.deepEqual(
    list.items.map((item) => item.title),
    ['three'],
  );
});

test("a refresh brings another device's turn to a dormant chat on screen, and shows a deleted one as inactive", async () => {
  const phone = new Phone();
  const list = phone.list();
  await phone.run(list.open().send('one'));
  await phone.wait(1000);
  list.leave();
  await phone.wait(10 * MINUTE);
  const id = list.items[0].sessionId;
  const chat = list.open(id);
  await phone.wait(1000);
  const tablet = phone.launch({ store: undefined });
  await phone.run(tablet.openSession(id));
  await phone.ask('two');
  await phone.run(list.refresh());
  await phone.wait(1000);
  assert.equal(screen(chat), 'one | re one | two | re two');
  list.leave();
  await phone.wait(1000);
  phone.service.deleteSession(id);
  await phone.run(list.refresh());
  assert.equal(list.items[0].active, false);
});

test('with a store of strings, a list goes on with a running turn after a cold start', async () => {
  const phone = new Phone({ store: new MemoryChatStore() }, { script: (turn) => turn.say(['a', 'b', 'c'], MINUTE) });
  await phone.run(phone.list().open().send('go'));
  await phone.wait(1000);
  await phone.quit();
  const list = phone.list();
  await phone.wait(5 * MINUTE);
  assert.deepEqual(
    list.items.map(({ busy, preview }) => [busy, preview]),
    [[false, 'abc']],
  );
});

test('a new chat that is removed while its session is being created does not come back', async () => {
  const phone = new Phone();
  const list = phone.list();
  await phone.wait(100);
  phone.network.inject({ kind: 'delay', on: 'session.create', delayMs: 300 });
  void list.open().send('go');
  await phone.clock.until(() => list.items.length > 0);
  await phone.run(list.remove(list.items[0].sessionId));
  await phone.wait(5000);
  await phone.run(list.refresh());
  assert.deepEqual(list.items, []);
  assert.deepEqual(
    phone.service.sessions().map(({ state }) => state === 'active'),
    [false],
  );
});
