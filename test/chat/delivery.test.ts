// What a chat says about a message, and what the service really took.
import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { defineTool, MemoryChatStore, RefreshingAuthProvider, type ChatStore } from '@tansr/harmony';
import { rdbControl } from '../../scripts/host/kits/arkdata/rdbControl';
import { businessError } from '../../scripts/host/kits/strict';
import { MINUTE, Phone, photo, screen, SEND } from './phone';

const taken = (phone: Phone): string => phone.service.effectsOf('message').join();

afterEach(() => rdbControl.reset());

test('G16: of two pictures without words, only the one that arrived is accepted', async () => {
  const phone = await Phone.opened();
  phone.network.inject({ kind: 'lose_request', on: SEND }, { kind: 'lose_response', on: SEND });
  const lost = await phone.send('', [photo(1)]);
  await phone.send('', [photo(2)]);
  await phone.quiet();
  assert.equal(phone.screen, '[image] <unknown> | [image] | re ');
  await phone.run(phone.chat.retry(lost.key));
  await phone.quiet();
  assert.equal(phone.screen, '[image] | re  | [image] | re ');
  assert.equal(phone.service.effectsOf('message').length, 2);
});

test('G16: the same words from another device, or in a discarded row, do not vouch for a lost message', async () => {
  for (const earlier of ['device', 'device while offline', 'discarded']) {
    const phone = await Phone.opened();
    if (earlier === 'discarded') {
      phone.network.inject({ kind: 'lose_response', on: SEND });
      phone.network.disturbStreams({ kind: 'stall' });
      phone.chat.discard((await phone.send('yes')).key);
      await phone.wait(1000);
    } else {
      phone.network.online = earlier === 'device';
      phone.service.sendAsUser(phone.id, 'yes');
      await phone.wait(4 * MINUTE);
      phone.network.online = true;
    }
    phone.network.inject({ kind: 'lose_request', on: SEND });
    const key = (await phone.send('yes')).key;
    await phone.wait(2 * MINUTE);
    assert.equal(phone.screen, 'yes | re yes | yes <unknown>', earlier);
    const retried = await phone.run(phone.chat.retry(key));
    await phone.quiet();
    assert.deepEqual([retried.delivery, taken(phone)], ['accepted', 'yes,yes'], earlier);
    assert.equal(phone.screen, 'yes | re yes | yes | re yes');
  }
});

test('G16: words that another device sends later are not taken for a lost message', async () => {
  const phone = await Phone.opened();
  phone.network.inject({ kind: 'lose_request', on: SEND });
  await phone.send('yes');
  await phone.wait(MINUTE);
  phone.service.sendAsUser(phone.id, 'yes');
  await phone.quiet();
  assert.deepEqual(phone.chat.rows.map((row) => row.delivery).filter(Boolean), ['unknown']);
});

test('G2: nothing is posted that the store calls unsent, whichever write the disk fails at', async () => {
  for (let failsFrom = 0; failsFrom < 4; failsFrom++) {
    for (const kind of ['rdb', 'strings']) {
      const memory = new MemoryChatStore();
      let writes = -Infinity;
      const store: ChatStore = {
        read: (key) => memory.read(key),
        write: (key, value) => (writes++ >= failsFrom ? Promise.reject(new Error('full')) : memory.write(key, value)),
      };
      const phone = await Phone.opened(kind === 'rdb' ? {} : { store });
      phone.chat.stop();
      await phone.wait(1);
      writes = 0;
      rdbControl.before = (step) => {
        if (step.kind === 'commit' && writes++ >= failsFrom) throw businessError(14800029, 'Full.');
      };
      phone.chat.start();
      await phone.send('pay');
      await phone.quit();
      writes = -Infinity;
      await phone.coldStart();
      for (const row of phone.chat.rows.filter((each) => each.error !== undefined)) {
        await phone.run(phone.chat.retry(row.key));
      }
      await phone.quiet();
      assert.ok(['pay', ''].includes(taken(phone)), `${kind} ${failsFrom}: ${taken(phone)}`);
      assert.equal(phone.screen, taken(phone) === '' ? '' : 'pay | re pay');
    }
  }
});

test('G13: a message that is written offline at a first start is kept, and the chat connects by itself', async () => {
  for (const extra of [{}, { store: new MemoryChatStore() }]) {
    const phone = new Phone(extra);
    phone.network.online = false;
    void phone.launch().open();
    assert.equal((await phone.send('hello')).delivery, 'failed');
    await phone.quit();
    void phone.launch().open();
    await phone.wait(MINUTE);
    assert.equal(phone.screen, 'hello <failed>');
    assert.ok(phone.chat.state.retry!.atMs > phone.clock.epochMs());
    phone.network.online = true;
    await phone.quiet();
    await phone.run(phone.chat.retry(phone.chat.rows[0].key));
    await phone.quiet();
    await phone.coldStart();
    assert.deepEqual([phone.screen, phone.service.sessions().length], ['hello | re hello', 1]);
  }
});

test('while nobody is named, nothing stored is shown and a message is handed back', async () => {
  const phone = await Phone.opened();
  await phone.ask('secret');
  await phone.quit();
  phone.network.online = false;
  void phone.launch({ endUserId: undefined }).open();
  const result = await phone.send('mine');
  assert.deepEqual([result.key, result.error?.code, phone.screen], ['', 'auth_failed', '']);
  phone.network.online = true;
  await phone.quiet();
  assert.equal(phone.screen, 'secret | re secret');
});

test('G13: a stored chat opens at once without a network, or with one that never answers', async () => {
  const phone = await Phone.opened();
  await phone.ask('one');
  for (const fault of ['offline', 'silent']) {
    await phone.quit();
    phone.network.online = fault !== 'offline';
    phone.network.inject({ kind: 'hold_head', times: Infinity, delayMs: 10 * MINUTE });
    const startMs = phone.clock.nowMs();
    const opening = phone.launch().open();
    await phone.wait(1);
    assert.equal(phone.screen, 'one | re one');
    await phone.run(opening);
    assert.ok(phone.clock.nowMs() - startMs <= 1501);
  }
});

test('queued messages outlive a cold start, can be discarded, and go in order after each turn', async () => {
  const phone = await Phone.opened({ queueMs: 10 * MINUTE });
  phone.network.online = false;
  const results = [await phone.send('slow one'), await phone.send('never'), await phone.send('two', [photo(1)])];
  assert.deepEqual(
    results.map((result) => result.delivery),
    ['queued', 'queued', 'queued'],
  );
  assert.ok(phone.chat.discard(results[1].key));
  await phone.coldStart();
  assert.deepEqual([phone.screen, phone.chat.state.busy], ['slow one <queued> | two+[image] <queued>', false]);
  phone.network.online = true;
  await phone.wait(2 * MINUTE);
  assert.equal(phone.screen, 'slow one | re slow one | two+[image] | re two');
  assert.deepEqual([phone.service.effectsOf('message').length, phone.service.effectsOf('input').length], [2, 0]);
});

test('a queued message fails at its time, and one that may have arrived is never queued', async () => {
  const phone = await Phone.opened({ queueMs: MINUTE });
  phone.network.inject({ kind: 'lose_request', on: SEND });
  assert.equal((await phone.send('maybe')).delivery, 'unknown');
  phone.network.online = false;
  await phone.send('late');
  await phone.wait(MINUTE + 100);
  phone.network.online = true;
  await phone.quiet();
  assert.deepEqual([phone.screen, taken(phone)], ['maybe <unknown> | late <failed>', '']);
});

test('a queued message waits its time, however the date is changed meanwhile', async () => {
  for (const hours of [2, -2]) {
    const phone = await Phone.opened({ queueMs: MINUTE });
    phone.network.online = false;
    await phone.send('late');
    phone.device.jump(hours * 60 * MINUTE);
    await phone.wait(MINUTE - 5000);
    assert.equal(phone.screen, 'late <queued>');
    await phone.wait(5100);
    assert.equal(phone.screen, 'late <failed>');
  }
});

test('G13: the picture of a message in doubt outlives a cold start, and can be sent', async () => {
  const phone = await Phone.opened({ pageSize: 50 });
  phone.network.inject({ kind: 'lose_request', on: SEND });
  const key = (await phone.send('look', [photo(1, 3000000)])).key;
  await phone.coldStart();
  await phone.run(phone.chat.sendAgain(key));
  await phone.quiet();
  assert.deepEqual(phone.service.session(phone.id).messages[0].blocks[1], photo(1, 3000000));
});

test('G13: when the session is gone, unsent messages move to the new chat and the old one can be read', async () => {
  const phone = await Phone.opened({ pageSize: 50 });
  await phone.ask('one');
  const old = phone.id;
  phone.network.online = false;
  await phone.send('two', [photo(2)]);
  await phone.send('three');
  phone.chat.setDraft('fou');
  await phone.quit();
  phone.service.deleteSession(old);
  phone.network.online = true;
  assert.equal(await phone.codeOf(phone.launch().open()), 'not_found');
  await phone.run(phone.chat.newSession());
  await phone.coldStart();
  assert.deepEqual([phone.screen, phone.chat.state.draft], ['two+[image] <failed> | three <failed>', 'fou']);
  assert.equal((await phone.run(phone.chat.retry(phone.chat.rows[0].key))).delivery, 'accepted');
  assert.equal(await phone.codeOf(phone.chat.openSession(old)), 'not_found');
  assert.equal(phone.screen, 'one | re one');
});

test('G3: two chats on one store make one session, run a tool once and erase nothing', async () => {
  for (const extra of [{}, { store: new MemoryChatStore() }]) {
    let runs = 0;
    const tools = [defineTool<object>({ name: 'refund', description: 'Refunds.' }, () => `${++runs}`)];
    const phone = new Phone({ tools, ...extra });
    const chats = [phone.launch(), phone.launch()];
    const asked: number[] = [];
    chats.forEach((chat, nth) => (chat.onApproval = (request) => asked.push(nth) && chat.approve(request.id)));
    await phone.run(Promise.all(chats.map((chat) => chat.open())));
    phone.network.inject({ kind: 'unreachable', on: SEND });
    await phone.run(chats[0].send('unsent'));
    phone.service.script = async (turn) => turn.say((await turn.tool({ name: 'refund' })).text);
    await phone.ask('go');
    assert.deepEqual([runs, asked, phone.service.sessions().length, phone.network.openStreams], [1, [1], 1, 1]);
    assert.deepEqual(chats.map(screen), new Array(2).fill('unsent <failed> | go | [completed] | 1'));
    chats[0].signOut();
    await phone.ask('again');
    await phone.coldStart();
    assert.deepEqual([runs, phone.screen.includes('unsent <failed>')], [2, true]);
  }
});

test('G4: stopping and starting during an approval keeps its one dialog, which closes with the request', async () => {
  const phone = await Phone.opened();
  const heard: string[] = [];
  phone.chat.onApproval = () => heard.push('open');
  phone.chat.onRequestClosed = (_id, reason) => heard.push(reason);
  phone.service.script = (turn) =>
    turn.tool({ name: 'Risky', approval: true, run: () => Promise.resolve({ text: '' }) }).then();
  await phone.send('go');
  for (let nth = 0; nth < 2; nth++) {
    await phone.wait(1000);
    phone.chat.stop();
    phone.chat.start();
  }
  await phone.quiet();
  assert.deepEqual(heard, ['open', 'expired']);
});

test('interrupt() resumes no session that has ended, and gives up a send that hangs', async () => {
  const phone = await Phone.opened();
  phone.service.endSession(phone.id);
  await phone.wait(MINUTE);
  await phone.run(phone.chat.interrupt());
  assert.deepEqual([phone.chat.state.connection, phone.service.requestsOf('session.create').length], ['closed', 1]);
  phone.network.inject({ kind: 'hold_head', times: Infinity, delayMs: 10 * MINUTE });
  void phone.chat.send('hello?');
  await phone.wait(5000);
  void phone.chat.interrupt();
  await phone.wait(2000);
  assert.deepEqual([phone.screen, phone.chat.state.busy], ['hello? <failed>', false]);
});

test('a row holds a picture as it was sent', async () => {
  const phone = await Phone.opened();
  const data = photo(1).data;
  await phone.send('', [{ t: 'image', mime: 'IMAGE/JPG', data: `data:image/jpg;base64,${data}` }]);
  assert.deepEqual(phone.chat.rows[0].parts, [{ type: 'image', mime: 'image/jpeg', data }]);
});

test('G2: a message that meets an expired ticket is delivered once after the renewal, with no tap', async () => {
  for (const images of [[], [photo(1, 2000000)]]) {
    const phone = new Phone();
    await phone.coldStart({ auth: new RefreshingAuthProvider(phone.service.issuer(), { clock: phone.device }) });
    await phone.wait(20000);
    phone.service.expireTickets();
    assert.equal((await phone.send('hi', images)).delivery, 'accepted');
    assert.equal(phone.service.effectsOf('message').length, 1);
  }
});

test('each session keeps its own draft, also across a cold start and before it exists', async () => {
  const phone = new Phone();
  phone.launch().setDraft('early');
  await phone.wait(10);
  await phone.coldStart();
  const first = phone.id;
  assert.equal(phone.chat.state.draft, 'early');
  await phone.run(phone.chat.newSession());
  phone.chat.setDraft('second');
  await phone.coldStart();
  assert.equal(phone.chat.state.draft, 'second');
  await phone.run(phone.chat.openSession(first));
  assert.equal(phone.chat.state.draft, 'early');
});

test('a message goes although the service has closed the idle session while the network was away', async () => {
  for (const queueMs of [10 * MINUTE, 0]) {
    const phone = await Phone.opened({ queueMs });
    await phone.ask('one');
    phone.network.online = false;
    await (queueMs > 0 ? phone.send('two') : undefined);
    await phone.wait(7 * MINUTE);
    phone.network.online = true;
    await (queueMs > 0 ? undefined : phone.send('two'));
    await phone.wait(MINUTE);
    assert.equal(phone.screen, 'one | re one | two | re two');
  }
});

test('without a queue, a message fails within seconds after a cold start offline', async () => {
  const phone = await Phone.opened();
  phone.network.online = false;
  await phone.coldStart({ auth: phone.service.auth() });
  const startMs = phone.clock.nowMs();
  assert.equal((await phone.send('one')).error?.code, 'network_error');
  assert.ok(phone.clock.nowMs() - startMs <= 3000);
});

test('G1: messages that wait behind a slow link and a picture are each shown once, in the order of the history', async () => {
  const phone = await Phone.opened({ queueMs: 10 * MINUTE });
  phone.network.inject({ kind: 'delay', delayMs: 200, times: Infinity });
  void Promise.all([phone.chat.send('slow'), phone.chat.send('look', [photo(1)]), phone.chat.send('last')]);
  await phone.wait(2 * MINUTE);
  assert.equal(phone.screen, 'slow | re slow | look+[image] | re look | last | re last');
});

test('G1: a message in doubt that is retried during another answer is shown once, as accepted', async () => {
  const phone = await Phone.opened();
  phone.network.inject({ kind: 'lose_request', on: SEND });
  const key = (await phone.send('lost')).key;
  await phone.send('slow');
  await phone.wait(6000);
  await phone.run(phone.chat.retry(key));
  await phone.wait(MINUTE);
  assert.deepEqual([phone.screen, phone.chat.rows[2].key], ['slow | re slow | lost | re lost', key]);
});

test('G13: a second newSession() after one that failed leaves the unsent rows on screen', async () => {
  const phone = await Phone.opened();
  phone.network.online = false;
  await phone.codeOf(phone.chat.newSession());
  await phone.send('kept');
  const counts = new Set<number>();
  phone.chat.subscribe((change) => void counts.add(change.rows.length));
  await phone.codeOf(phone.chat.newSession());
  assert.deepEqual([...counts], [1]);
  await phone.quit();
});
