import assert from 'node:assert/strict';
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { startServer } from '../../scripts/host/serve/startServer';
import { calls, delta, finish, says, startProvider } from '../model/provider';
import { folderWith } from '../tooling/support';
import { runChat } from './terminal';

test('--data shows the earlier conversation and how each turn ended, and the model goes on from it', async (t) => {
  const { url, requests } = await startProvider(t, [
    calls('missing', {}),
    says('你好, Mei.'),
    [delta({ content: 'Once upon' }), ...finish('length')],
    { status: 429, body: { error: { message: 'Slow down' } } },
    says('You are Mei.'),
  ]);
  const args = ['--data', join(folderWith(), 'my 数据'), '--model-url', url, '--model', 'tiny'];
  const first = await runChat(args, '', 'I am Mei\nA story\nMore\n');
  assert.equal(first.code, 1);
  assert.match(first.out, /\n你好, Mei\.\nOnce upon\n\[cut off: max_tokens]\n\[failed: \w+]\n$/);
  assert.match(first.log, /\[error] .*Slow down/);

  const second = await runChat([...args, 'Who am I?']);
  assert.equal(second.code, 0, second.log);
  const earlier =
    /^> I am Mei\n(\[tool] missing .*\n)+你好, Mei\.\n> A story\nOnce upon\n\[cut off: max_tokens]\n> More\n\[failed: \w+]\n/;
  assert.equal(second.out.replace(earlier, ''), 'You are Mei.\n', second.out);
  assert.equal(requests[4].body.messages[0].content, 'I am Mei');
});

test('a signal or a reader that leaves stops the answer and keeps it, and a kill does not fail the next run', async (t) => {
  const endless = (response: ServerResponse) => {
    const timer = setInterval(() => response.write(`data: ${JSON.stringify(delta({ content: 'on ' }))}\n\n`), 20);
    return once(response, 'close').finally(() => clearInterval(timer));
  };
  const { url } = await startProvider(t, ({ messages }) =>
    JSON.stringify(messages.at(-1)).includes('Story') ? [endless] : says('Hello.'),
  );
  const cutBy = async (meddle: (child: ChildProcess) => unknown) => {
    const args = ['--data', folderWith(), '--model-url', url, '--model', 'tiny'];
    const { code } = await runChat([...args, 'Story'], '', '', meddle);
    const next = await runChat([...args, 'Hi']);
    return [code, next.code, /\[(stopped|cut off: \w+)]\n(.*\n)*Hello\.\n$/.exec(next.out)?.[1] ?? next.out];
  };
  assert.deepEqual(await cutBy((child) => child.kill('SIGINT')), [130, 0, 'stopped']);
  assert.deepEqual(await cutBy((child) => child.kill('SIGHUP')), [129, 0, 'stopped']);
  assert.deepEqual(await cutBy((child) => child.stdout?.destroy()), [141, 0, 'stopped']);
  const killed = await cutBy((child) => setTimeout(() => child.kill('SIGKILL'), 1500));
  assert.deepEqual(killed.slice(1), [0, 'cut off: turn_lost']);
});

test('with --url, --data continues the same session, and shows it even when the service is gone', async (t) => {
  const server = await startServer({ limits: { paceMs: 0 }, script: (turn) => turn.say(`Echo ${turn.prompt}`) });
  t.after(server.close);
  const token = server.service.token();
  const args = ['--url', server.url, '--data', folderWith()];
  assert.match((await runChat([...args, 'one'], token)).log, /needs --user/);
  args.push('--user', 'u-alice');
  await runChat([...args, 'one'], token);
  const second = await runChat([...args, 'two'], token);
  assert.equal(second.out, '> one\nEcho one\nEcho two\n', second.log);
  assert.deepEqual(
    server.service.sessions().map(({ state }) => state),
    ['ended'],
  );

  server.service.crash(Infinity);
  assert.equal((await runChat(args, token)).out, '> one\nEcho one\n> two\nEcho two\n');
});

test('a --data folder that has lost its key is refused, with the way on', async () => {
  const folder = folderWith();
  await runChat(['--data', folder, 'one']);
  const keys = readdirSync(folder, { recursive: true, encoding: 'utf8' }).find((path) => basename(path) === 'keys');
  rmSync(join(folder, keys!), { recursive: true });
  const { code, log } = await runChat(['--data', folder, 'two']);
  assert.equal(code, 1);
  assert.match(log, /key_missing[^]*give --data another folder/);
});
