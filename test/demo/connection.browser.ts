// Signing in, cold starts, the background and a bad network.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { filesUnder } from '../../scripts/support/files';
import { fillSignIn, gate, goOffline, openPhone, openSignedIn, signIn, startRemote, until } from './support';

void test('G8: a cold start keeps the chats and each draft, a change of user shows neither, and no secret is stored', async (t) => {
  const { phone, remote, sandbox } = await openSignedIn(t);
  const draftIs = (text: string) => until(async () => (await phone.part('draft').inputValue()) === text);
  await phone.ask('Words of Alice', 'Write a long report');
  await phone.part('draft').fill('First draft');
  await phone.button('New chat').click();
  await draftIs('');
  await phone.ask('Show Markdown', '"late": 0');
  await phone.part('draft').fill('Second draft');
  remote.service.expireTickets();
  remote.service.login.restart();
  remote.dropConnections();
  await phone.openChat('Words of Alice');
  await draftIs('First draft');
  await phone.sees('Your sign-in has expired.');

  await phone.coldStart();
  await phone.sees('Write a long report');
  await draftIs('First draft');
  await phone.button('Sign in', phone.part('connection-banner')).click();
  assert.equal(await phone.page.getByLabel('Service address').inputValue(), remote.url);
  await signIn(phone, remote);
  await draftIs('First draft');
  await phone.openChat('Show Markdown');
  await draftIs('Second draft');
  assert.equal(await phone.part('connection-banner').count(), 0);

  await signIn(phone, remote, 'bob');
  await phone.sees('How can I help?');
  await draftIs('');
  assert.doesNotMatch((await phone.page.locator('#screen').textContent()) ?? '', /alice/i);
  assert.deepEqual(remote.service.effectsOf('message'), ['Words of Alice', 'Show Markdown']);
  const stored = filesUnder(sandbox)
    .map((file) => readFileSync(file, 'utf8'))
    .join('\n');
  const tokens = remote.service.requests.flatMap(({ request }) => request.headers.get('authorization')?.slice(7) ?? []);
  assert.ok(stored.includes(remote.loginUrl));
  for (const secret of new Set(['first-secret', 'second-secret', 'Words of Alice', 'First draft', ...tokens])) {
    assert.ok(!stored.includes(secret), `${secret} was stored in clear`);
  }
  // Its prefix alone turns up in ciphertext by chance.
  const refreshToken = /rt-[0-9a-f]{8}/;
  assert.match([...remote.service.login['signIns'].keys()].join(), refreshToken);
  assert.ok(!refreshToken.test(stored), 'A refresh token was stored in clear');
});

void test('a failed sign-in stays on the form and names its field, also for a user who is signed in', async (t) => {
  const { phone } = await openPhone(t);
  const remote = await startRemote(t, { tls: true });
  const fails = async (label: string, value: string, fault: string): Promise<void> => {
    await fillSignIn(phone, remote);
    await phone.page.getByLabel(label).fill(value);
    await phone.button('Sign in').click();
    await phone.part('field').filter({ hasText: label }).getByText(fault).waitFor();
  };
  await fails('Password', 'a wrong one', 'The user name or the password is wrong.');
  await fails('Login address', remote.url, 'No login service answers here');
  await fails('Private CA certificate', '', 'certificate is not trusted');
  assert.equal(await phone.part('account').count(), 0);
  await signIn(phone, remote);
  await fails('Service address', remote.loginUrl, 'No Tansr service');
  await phone.show('chat');
  await phone.ask('Hello', 'Write a long report');
});

void test('changing between the two services loses nothing, and built-in chats outlive a cold start', async (t) => {
  const { phone } = await openPhone(t);
  const remote = await startRemote(t);
  const use = async (service: string): Promise<void> => {
    await phone.show('connection');
    await phone.button(service).click();
    await phone.show('chat');
  };
  await phone.ask('Hello, built-in', 'Write a long report');
  await signIn(phone, remote);
  await phone.ask('Show Markdown', '"late": 0');
  await use('Built-in');
  await phone.sees('Write a long report');
  await use('Your service');
  await phone.ask('Where is order DEMO-001?', 'arriving tomorrow');
  await use('Built-in');
  await phone.coldStart();
  await phone.sees('Write a long report');
  await phone.ask('Where is order DEMO-001?', 'arriving tomorrow');
  assert.equal(await phone.part('connection-banner').count(), 0);
});

void test('G1: a drop in mid-answer loses nothing, and an answer that ends in the background is notified', async (t) => {
  const [afterDrop, afterLeaving] = [gate(), gate()];
  const { phone, remote } = await openSignedIn(t, {
    script: async (turn) => {
      await turn.say('One.');
      await afterDrop.passed;
      await turn.say('Two.');
      await afterLeaving.passed;
      await turn.say('Three.');
    },
  });
  await phone.say('Count');
  await phone.sees('One.');
  goOffline(remote);
  await phone.sees('No connection. Reconnecting…');
  afterDrop.open();
  remote.network.online = true;
  await phone.sees('Two.');
  await phone.part('connection-banner').waitFor({ state: 'detached' });

  await phone.switchApps();
  afterLeaving.open();
  await phone.page.locator('#notifications').getByText('Your answer is ready.').waitFor();
  await phone.switchApps();
  await phone.sees('Three.');
  const shown = await phone.part('messages').innerText();
  assert.deepEqual(shown.match(/Count|One|Two|Three/g), ['Count', 'One', 'Two', 'Three']);
  assert.equal(await phone.page.locator('#notifications').innerText(), '');
});

void test('G2: a message whose fate is unknown can be retried, and arrives once', async (t) => {
  const { phone, remote } = await openSignedIn(t, { script: (turn) => turn.say(`Got ${turn.prompt}`) });
  remote.network.inject({ kind: 'lose_request', on: 'session.message.send', times: Infinity });
  await phone.say('first');
  await phone.sees('Not confirmed');
  remote.network.heal();
  await phone.button('Retry').click();
  await phone.sees('Got first');
  assert.equal(await phone.part('delivery').count(), 0);
  assert.deepEqual(remote.service.effectsOf('message'), ['first']);
});

void test('a damaged store is said to be so, and the user can start it afresh', async (t) => {
  const { phone, sandbox } = await openPhone(t);
  await phone.ask('Hello', 'Write a long report');
  await phone.show('connection');
  await until(() => filesUnder(sandbox).some((file) => readFileSync(file, 'utf8').includes('Write a long report')));
  const address = phone.page.url();
  // A load of the page closes the databases, and without its script nothing opens them again.
  await phone.page.request.get(address);
  filesUnder(join(sandbox, 'database')).forEach((file) => writeFileSync(file, 'x'.repeat(8192)));
  await phone.coldStart();
  await phone.sees('What this device stored cannot be read.');
  await phone.show('connection');
  await phone.button('Reset').click();
  await phone.choose('Reset');
  await phone.part('banner').waitFor({ state: 'detached' });
  await phone.show('chat');
  await phone.sees('Write a long report');
});
