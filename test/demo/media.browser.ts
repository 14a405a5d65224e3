import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import type { Phone } from '../../scripts/preview/Phone';
import { ROOT } from '../../scripts/support/files';
import { fillSignIn, openPhone, signIn, startRemote, until } from './support';

const PNG = join(ROOT, 'entry/src/main/resources/base/media/start_icon.png');

async function pictureWidths(phone: Phone): Promise<number[]> {
  const pictures = phone.part('image').locator('img');
  return pictures.evaluateAll((all) => all.map((picture) => (picture as HTMLImageElement).naturalWidth));
}

void test('G9: over a private CA, a generated image loads, fails, and loads again without a second generation', async (t) => {
  const { phone } = await openPhone(t);
  const remote = await startRemote(t, { tls: true });
  await fillSignIn(phone, { ...remote, certificateAuthorityPem: '' });
  await phone.part('sign-in').click();
  await phone.button('Sign out').waitFor();
  await phone.show('chat');
  await phone.sees('certificate is not trusted');
  await phone.show('connection');
  await phone.button('Sign out').click();
  await signIn(phone, remote);

  remote.network.inject({ kind: 'proxy_page', on: '/media/' });
  await phone.ask('Draw an image', 'Here is your image');
  await phone.button('Reload').click();
  await until(async () => (await pictureWidths(phone))[0] > 0);
  assert.equal(remote.service.paidCalls(), 1);
  assert.doesNotMatch(await phone.page.content(), /Signature=/);

  const chooser = phone.page.waitForEvent('filechooser');
  await phone.button('Add a photo').click();
  await (await chooser).setFiles(PNG);
  await phone.button('Remove the photo').waitFor();
  await phone.ask('What is this?', 'I received 1 image');
  assert.match(remote.service.requestsOf('session.message.send')[1].text, /"mime":"image\/jpeg","data":"\/9j\//);

  // Both pictures come back from the history.
  await phone.page.locator('#restart').click();
  await signIn(phone, remote);
  await phone.show('media');
  await until(async () => (await pictureWidths(phone)).filter((width) => width > 0).length === 2);
  assert.equal(remote.service.paidCalls(), 1);
});

void test('a video pauses in the background and keeps its position', async (t) => {
  const { phone } = await openPhone(t);
  const video = phone.page.locator('video');
  const position = () => video.evaluate((element: HTMLVideoElement) => element.currentTime);
  await phone.ask('Make a video', 'Here is your video');
  await phone.part('video').click();
  await phone.button('Pause', phone.part('player')).waitFor();
  // Slowed once it is under way, so that it cannot reach its end on a busy machine.
  await video.evaluate(
    (element: HTMLVideoElement) => Object.assign(element, { playbackRate: 0.0625, currentTime: 2 }).id,
  );
  await phone.sees('0:02 / 0:04');
  await phone.switchApps();
  await phone.switchApps();
  await phone.button('Play', phone.part('player')).waitFor();
  assert.ok((await position()) >= 2);

  // A system that takes the player away prepares it again, at zero.
  await video.evaluate((element: HTMLVideoElement) => element.load());
  await until(async () => (await position()) === 2);
  await phone.button('Play', phone.part('player')).click();
  await until(async () => (await position()) > 2);
});

void test('G9: read-aloud previews, asks for consent, pauses, and repeats a part only after a reset', async (t) => {
  const { phone } = await openPhone(t);
  const answer = '# Title\n\nThis is the **first** sentence of it. And here is the second sentence.';
  const remote = await startRemote(t, {
    limits: { speechChars: 50 },
    switches: { speechDelivery: 'inline' },
    script: (turn) => turn.say(answer),
  });
  const card = phone.part('read-aloud');
  await signIn(phone, remote);
  await phone.ask('Speak', 'second sentence');
  await phone.button('Read aloud').click();
  await phone.sees('more than one request takes (50 at most)');
  assert.equal(await phone.button('Play', card).count(), 0);
  await card.getByRole('switch').click();
  await phone.sees('in 2 requests.');
  assert.equal(remote.service.paidCalls(), 0);

  remote.network.inject({ kind: 'proxy_timeout', on: 'session.audio.speak', skip: 1 });
  await phone.button('Play', card).click();
  await phone.sees('Uncertain');
  await phone.button('Play', card).click();
  await phone.part('problem').waitFor();
  assert.equal(remote.service.paidCalls(), 2);

  await phone.button('Reset', card).click();
  await phone.button('Reset', phone.page.getByRole('dialog')).click();
  await phone.sees('Not requested');
  assert.equal(remote.service.paidCalls(), 2);
  await phone.button('Play', card).click();
  await until(async () => (await phone.text('Cached').count()) === 2);
  await phone.sees(/^Ready$/);

  // From inside the page, so that the short sound cannot end first.
  await phone.button('Play', card).click();
  await card.evaluate(async (element) => {
    while (!element.querySelector('[aria-label="Pause"]')) await new Promise((resolve) => setTimeout(resolve, 5));
    element.querySelector<HTMLElement>('[aria-label="Pause"]')?.click();
  });
  await phone.sees(/^Paused$/);
  assert.equal(remote.service.paidCalls(), 3);
});

void test('a recording only fills the draft, and the background ends it', async (t) => {
  const { phone } = await openPhone(t, { microphone: true });
  const remote = await startRemote(t);
  const record = async (): Promise<void> => {
    await phone.button('Dictate a message').click();
    await phone.sees(/Recording 0:0[1-9]/);
  };
  await signIn(phone, remote);
  await phone.part('draft').fill('Typed');
  await record();
  await phone.button('Finish recording').click();
  await until(async () => /^Typed\n./.test(await phone.part('draft').inputValue()));
  assert.match(remote.service.requestsOf('session.audio.transcribe')[0].text, /"data:audio\/mp4;base64,AAAA.GZ0eX/);

  await phone.part('draft').fill('');
  await record();
  await phone.switchApps();
  await phone.switchApps();
  await phone.settled();
  assert.equal(await phone.part('dictation').count(), 0);
  assert.equal(await phone.part('draft').inputValue(), '');
  assert.equal(remote.service.paidCalls(), 1);
  assert.deepEqual(remote.service.effectsOf('message'), []);
});

void test('a refused microphone and a capability that is off are said plainly', async (t) => {
  const { phone } = await openPhone(t);
  const remote = await startRemote(t, { features: { textToSpeech: false } });
  await signIn(phone, remote);
  await phone.button('Dictate a message').click();
  await phone.sees('The microphone is off for this app');
  await phone.show('media');
  await phone.part('catalogue').getByText('Switched off').waitFor();
  await phone.part('read-aloud').getByRole('textbox').fill('Hello');
  await phone.sees('The service offers no speech model');
});
