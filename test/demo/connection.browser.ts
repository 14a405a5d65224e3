// The app against the local service on real sockets.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { filesUnder } from '../../scripts/support/files';
import { fillSignIn, gate, openPhone, signIn, startRemote, until } from './support';

void test('G8: sign-in over HTTP, a cold start and a change of user, with no credential stored', async (t) => {
  const { phone, sandbox } = await openPhone(t);
  const remote = await startRemote(t);
  await fillSignIn(phone, remote);
  await phone.page.getByLabel('Password').fill('a wrong one');
  await phone.part('sign-in').click();
  await phone.sees('The user name or the password is wrong.');
  await signIn(phone, remote);
  await phone.ask('Words of Alice', 'Write a long report');

  await phone.page.locator('#restart').click();
  await phone.sees('You are signed out');
  await phone.button('Go to Connection').click();
  assert.equal(await phone.page.getByLabel('Service address').inputValue(), remote.url);
  await signIn(phone, remote);
  await phone.sees('Words of Alice');
  assert.equal(remote.service.sessions().length, 1);

  await phone.part('draft').fill('A draft of Alice');
  await phone.show('connection');
  await phone.button('Sign out').click();
  await signIn(phone, remote, 'bob');
  await phone.sees('How can I help?');
  assert.equal(await phone.part('draft').inputValue(), '');
  assert.doesNotMatch((await phone.page.locator('#screen').textContent()) ?? '', /alice/i);
  assert.deepEqual(remote.service.effectsOf('message'), ['Words of Alice']);

  const stored = filesUnder(sandbox)
    .map((file) => readFileSync(file, 'utf8'))
    .join('\n');
  const tokens = remote.service.requests.map(({ request }) => request.headers.get('authorization')?.slice(7) ?? '');
  assert.ok(stored.includes(remote.loginUrl));
  for (const secret of new Set(['first-secret', 'second-secret', 'a wrong one', 'rt-', ...tokens])) {
    assert.ok(!stored.includes(secret), `${secret} was stored`);
  }
});

void test('G1: a drop in mid-answer, and the background, lose and repeat nothing', async (t) => {
  const { phone } = await openPhone(t);
  const [afterDrop, afterLeaving] = [gate(), gate()];
  const remote = await startRemote(t, {
    script: async (turn) => {
      await turn.say('One.');
      await afterDrop.passed;
      await turn.say('Two.');
      await afterLeaving.passed;
      await turn.say('Three.');
      await turn.tool({ name: 'DemoRefund', args: { orderId: 'DEMO-001' } });
      await turn.say('Four.');
    },
  });
  await signIn(phone, remote);
  await phone.say('Count');
  await phone.sees('One.');
  remote.network.online = false;
  remote.dropConnections();
  await phone.sees('The connection dropped');
  afterDrop.open();
  remote.network.online = true;
  await phone.sees('Two.');
  await phone.part('connection-banner').waitFor({ state: 'detached' });

  await phone.switchApps();
  await until(() => remote.service.sessions()[0].subscribers === 0);
  afterLeaving.open();
  await phone.switchApps();
  await phone.part('allow').click();
  await phone.sees('Four.');
  const shown = await phone.part('messages').innerText();
  assert.deepEqual(shown.match(/Count|One|Two|Three|Four/g), ['Count', 'One', 'Two', 'Three', 'Four']);
  assert.deepEqual(remote.service.effectsOf('message'), ['Count']);
});

void test('G2: a message that did not arrive can be retried, and one whose answer was lost is not doubled', async (t) => {
  const { phone } = await openPhone(t);
  const remote = await startRemote(t, { script: (turn) => turn.say(`Got ${turn.prompt}`) });
  await signIn(phone, remote);
  remote.network.inject({ kind: 'lose_request', on: 'session.message.send', times: Infinity });
  await phone.say('first');
  await phone.sees('Not confirmed');
  remote.network.heal();
  await phone.button('Retry').click();
  await phone.sees('Got first');
  await phone.settled();
  assert.equal(await phone.button('Retry').count(), 0);
  assert.deepEqual(remote.service.effectsOf('message'), ['first']);
});

void test('G4: an approval that expires closes its sheet, and an expired sign-in leads back to the form', async (t) => {
  const { phone } = await openPhone(t);
  const remote = await startRemote(t, { limits: { permissionMs: 4000 } });
  await signIn(phone, remote);
  await phone.say('Refund order DEMO-001');
  await phone.sees('Expires in');
  await phone.sees('is unchanged');
  await phone.settled();
  assert.equal((await phone.part('request').count()) + (await phone.part('pending').count()), 0);

  remote.service.expireTickets();
  remote.service.login.restart();
  remote.dropConnections();
  await phone.sees('Your sign-in has expired.');
  await phone.button('Sign in', phone.part('connection-banner')).click();
  await phone.part('sign-in').waitFor();
});

void test('markup stays text, a signed URL is hidden, and a link shows its address before it opens', async (t) => {
  const { phone } = await openPhone(t);
  const signed = 'https://files.example.com/a.png?Expires=1&Signature=hush';
  const markup = '<img src=x onerror="document.title=1"><b>bold</b>';
  const remote = await startRemote(t, {
    script: async (turn) => {
      await turn.think(`Thinking of ${signed}`);
      await turn.tool({
        name: 'Save',
        args: { to: signed },
        run: () => Promise.resolve({ text: `Saved to ${signed}` }),
      });
      await turn.say(
        `${markup} ${signed} [file](${signed}) [help](https://example.com/help) [run](javascript:alert(1)) End.`,
      );
    },
  });
  await signIn(phone, remote);
  await phone.ask(markup, 'End.');
  await phone.text(/^Thinking$/).click();
  await phone.text(/^Save$/).click();
  await phone.sees('Saved to [link]');
  const shown = await phone.part('messages').innerText();
  assert.equal(shown.split(markup).length, 3);
  assert.ok(shown.includes('[link] file help [run](javascript:alert(1))'), shown);
  assert.doesNotMatch(await phone.page.content(), /hush/);
  await phone.text(/^help$/).click();
  assert.match(await phone.page.getByRole('dialog').innerText(), /https:\/\/example\.com\/help/);
});
