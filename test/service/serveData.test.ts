import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { NativeHttpTransport, RefreshingAuthProvider, StaticAuthProvider, TansrAgentClient } from '@tansr/harmony';
import { LocalService, type SavedSession, VirtualClock } from '@tansr/harmony-testkit';
import { DataFolder } from '../../scripts/host/serve/DataFolder';
import { ROOT } from '../../scripts/support/files';
import { delta, says, startProvider, until } from '../model/provider';
import { folderWith } from '../tooling/support';
import { command } from './command';

const FREE_PORTS = ['--port', '0', '--login-port', '0', '--secure-port', '0'];
const KEY = 'sk-of-this-test';

async function serve(t: TestContext, args: string[]) {
  const running = command('serve', [...FREE_PORTS, ...args], { TANSR_MODEL_KEY: KEY });
  t.after(() => running.child.kill('SIGKILL'));
  const banner = await running.printed('Ctrl+C');
  const field = (name: string): string => new RegExp(`^  ${name} +(.*)$`, 'm').exec(banner)?.[1] ?? '';
  const secrets = {
    password: field('Password'),
    token: field('Token'),
    authority: readFileSync(field('Certificate'), 'utf8'),
  };
  const transport = new NativeHttpTransport({ certificateAuthorityPem: secrets.authority });
  const client = new TansrAgentClient(field('HTTPS'), transport, StaticAuthProvider.bearer(secrets.token));
  const stop = async (signal: NodeJS.Signals) => {
    running.child.kill(signal);
    return (await running.ended).output;
  };
  return { banner, secrets, client, stop };
}

const textsOf = (messages: { blocks: object[] }[]) =>
  messages.map(({ blocks }) => (blocks[0] as { text: string }).text);

test('sessions, checkpoints and secrets outlive a kill and a stop, and the model is given the earlier turns', async (t) => {
  const provider = await startProvider(t, [
    says('Hello, 小明.'),
    [delta({ content: 'You are' }), () => new Promise(() => {})],
  ]);
  const folder = join(folderWith(), 'my data');
  const args = ['--data', folder, '--model-url', provider.url, '--model', 'tiny'];

  const first = await serve(t, args);
  assert.match(first.banner, /running, with the model tiny at http:/);
  const { sessionId } = await first.client.createSession({ prompt: 'I am 小明.' });
  await until(async () => (await first.client.history(sessionId)).messages.length === 2);
  const { checkpointId } = await first.client.createCheckpoint(sessionId, 'greeted');
  const busy = await command('serve', [...FREE_PORTS, ...args]).ended;
  assert.deepEqual([busy.code, /Process \d+ is using this data folder/.test(busy.output)], [2, true]);
  const seen = (await first.client.meta(sessionId)).lastSeq;
  await first.stop('SIGKILL');

  const second = await serve(t, args);
  assert.deepEqual(second.secrets, first.secrets);
  assert.ok((await second.client.createSession({ resume: { sessionId } })).lastSeq > seen);
  const before = (await second.client.meta(sessionId)).lastSeq;
  await second.client.send(sessionId, 'Who am I?');
  await until(async () => (await second.client.meta(sessionId)).lastSeq >= before + 3);
  assert.deepEqual(
    provider.requests[1].body.messages.map(({ content }: any) => content),
    ['I am 小明.', 'Hello, 小明.', 'Who am I?'],
  );
  const output = await second.stop('SIGTERM');

  const third = await serve(t, ['--data', folder]);
  await third.client.createSession({ resume: { sessionId } });
  assert.equal((await third.client.meta(sessionId)).context?.selected?.alias, 'scripted');
  // Windows has no orderly stop by signal.
  const cut = process.platform === 'win32' ? [] : ['Who am I?', 'You are'];
  assert.deepEqual(textsOf((await third.client.history(sessionId)).messages), ['I am 小明.', 'Hello, 小明.', ...cut]);
  await third.client.restoreCheckpoint(sessionId, checkpointId);
  assert.equal((await third.client.history(sessionId)).messages.length, 2);

  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  const texts = files.filter((file) => statSync(file).isFile()).map((file) => readFileSync(file, 'utf8'));
  assert.ok(![output, ...texts].some((text) => text.includes(KEY)));
  assert.ok(
    process.platform === 'win32' ||
      files.filter((file) => file.endsWith('.json')).every((file) => (statSync(file).mode & 0o77) === 0),
  );
});

function copyOfVersion1(): string {
  const folder = folderWith();
  cpSync(join(ROOT, 'test/service/fixtures/data-v1'), folder, { recursive: true });
  return folder;
}

test('a folder of version 1 opens whole, and a deleted session leaves it', () => {
  const path = copyOfVersion1();
  const folder = new DataFolder(path);
  const service = new LocalService({ saved: folder.load() });
  const [session] = service.save();
  assert.deepEqual(textsOf(session.messages), ['First', 'Echo: First', '第二', 'Echo: 第二']);
  assert.deepEqual(
    [session.title, session.endUserId, session.checkpoints[0].meta.label],
    ['First', 'u-alice', 'one turn'],
  );
  assert.deepEqual(textsOf(session.checkpoints[0].messages), ['First', 'Echo: First']);
  service.deleteSession(session.sessionId);
  folder.store(service.save());
  assert.deepEqual(readdirSync(join(path, 'sessions')), []);
});

test('a damaged or newer file is named and left as it is; one that an editor saved again still opens', () => {
  const path = copyOfVersion1();
  const file = join(path, 'sessions', readdirSync(join(path, 'sessions'))[0]);
  const good = readFileSync(file, 'utf8');
  for (const [text, message] of [
    [good.slice(0, 200), /\.json is damaged/],
    ['', /\.json is damaged/],
    [good.replace('Echo', 'Ecco'), /\.json is damaged/],
    [good.replace('"version":1', '"version":2'), /a later release/],
  ] as const) {
    writeFileSync(file, text);
    assert.throws(() => new DataFolder(path).load(), message);
    assert.equal(readFileSync(file, 'utf8'), text);
  }
  writeFileSync(file, `\uFEFF${JSON.stringify(JSON.parse(good), null, 2).replaceAll('\n', '\r\n')}`);
  assert.equal(new DataFolder(path).load()[0].messages.length, 4);
});

test('a folder with other files in it, or a file, is refused and left alone', () => {
  const folder = folderWith({ 'ca.pem': 'mine' });
  assert.throws(() => new DataFolder(folder), /holds other files/);
  assert.throws(() => new DataFolder(join(folder, 'ca.pem')), /is not a folder/);
  assert.deepEqual(readdirSync(folder), ['ca.pem']);
});

test('a service that is made from saved sessions on a new virtual clock gives no id twice', async () => {
  const turnIds = new Set<string | undefined>();
  let saved: SavedSession[] = [];
  for (let run = 0; run < 3; run++) {
    const clock = new VirtualClock();
    const service = new LocalService({ clock, saved, script: (turn) => turn.say('hello', 1000) });
    const auth = new RefreshingAuthProvider(service.issuer('u-alice'), { clock });
    const client = new TansrAgentClient(service.baseUrl, service, auth, { clock });
    const { sessionId } = await clock.run(client.createSession({ prompt: 'hi' }));
    turnIds.add(service.session(sessionId).turnId);
    await clock.advance(5000);
    saved = service.save();
  }
  assert.equal(turnIds.size, 3);
  assert.equal(new Set(saved.map(({ sessionId }) => sessionId)).size, 3);
});
