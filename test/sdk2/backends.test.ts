import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { defineTool } from '@tansr/harmony';
import type { ResourceResult, Sdk2Backend, Sdk2ExecutorOptions } from '@tansr/harmony';
import { ExecutorRig } from '../../testkit/src/ohosTest/ets/support/ExecutorRig';

const interpreter = { id: 'sh', revision: '1', hostShell: 'posix' } as const;
const operations: Sdk2Backend['operations'] = [
  'fs.inspect',
  'fs.read',
  'fs.write',
  'fs.mkdir',
  'fs.list',
  'process.exec',
];
const read = { path: 'a', offset: 0, length: 2 };
const write = { path: 'a', expectedHash: null, bytesBase64: 'aGk=' };
const exec = { command: 'x', cwd: '', timeoutMs: 9, maxOutputBytes: 65536, interpreter };
const ran = {
  stdout: '',
  stderr: '',
  exitCode: '-1',
  signalName: null,
  durationMs: 1,
  timedOut: false,
  aborted: false,
};
const entries = (...names: string[]) => ({ entries: names.map((name) => ({ name, kind: 'file' })) });

/** A phone whose one backend gives the next prepared result. */
async function withBackend(results: object[]): Promise<ExecutorRig> {
  const rig = new ExecutorRig();
  const execute: Sdk2Backend['execute'] = ({ request }) =>
    Promise.resolve({ operation: request.operation, args: results.shift() } as ResourceResult);
  rig.build({ backends: [{ operations, interpreter, execute }] });
  await rig.start();
  return rig;
}

function perform(rig: ExecutorRig, operation: string, args: object) {
  return rig.finish(rig.execution.dispatch({ sessionId: rig.sessionId, toolName: 'T', request: { operation, args } }));
}

test('by default a device offers its tools and nothing else', async () => {
  const rig = new ExecutorRig();
  await rig.start();
  assert.deepEqual(rig.execution.connections[0].registration.operations, ['tool.invoke']);
});

test("an installed backend serves the agent's own tools", async () => {
  const rig = await withBackend([{ bytesBase64: 'aGk=' }]);
  let text = '';
  rig.service.script = async (turn) => void (text = (await turn.tool({ name: 'Read', args: { path: 'a' } })).text);
  rig.service.sendAsUser(rig.sessionId, 'read');
  await rig.until(() => text !== '');
  assert.equal(text, 'hi');
});

test('a result counts only if it fits its request', async () => {
  const cases: [string, object, object, string][] = [
    [
      'fs.inspect',
      { path: 'a', followLinks: false },
      { kind: 'file', size: 1, mtimeMs: '1.5', realpath: 'a' },
      'completed',
    ],
    ['fs.inspect', { path: 'a', followLinks: false }, { kind: 'file', size: 1, mtimeMs: 1, realpath: 'a' }, 'unknown'],
    ['fs.mkdir', { path: 'a/..b' }, {}, 'completed'],
    ['fs.read', read, { bytesBase64: 'aGk=' }, 'completed'],
    ['fs.read', read, { bytesBase64: 'aGkh' }, 'unknown'],
    ['fs.read', read, { bytesBase64: 'aGl=' }, 'unknown'],
    ['fs.write', write, { hash: createHash('sha256').update('hi').digest('hex') }, 'completed'],
    ['fs.write', write, { hash: '0'.repeat(64) }, 'unknown'],
    ['fs.list', { path: '' }, entries('a', '...'), 'completed'],
    ['fs.list', { path: '' }, entries('a', 'a'), 'unknown'],
    ['fs.list', { path: '' }, entries('..'), 'unknown'],
    ['fs.list', { path: '' }, entries('a\\b'), 'unknown'],
    ['process.exec', exec, ran, 'completed'],
    ['process.exec', exec, { ...ran, exitCode: '2147483648' }, 'unknown'],
    ['process.exec', { ...exec, maxOutputBytes: 3 }, { ...ran, stdout: '汉', stderr: '!' }, 'unknown'],
    ['process.exec', exec, { ...ran, stdout: '\x01'.repeat(60000) }, 'unknown'],
    ['process.exec', exec, { ...ran, stdout: '\ud800' }, 'unknown'],
  ];
  const rig = await withBackend(cases.map(([, , result]) => result));
  for (const [index, [operation, args, , status]] of cases.entries()) {
    assert.equal((await perform(rig, operation, args)).receipt?.status, status, `case ${index}`);
  }
  assert.equal(rig.errorCodes, Array(11).fill('invalid_tool_result').join(' '));
});

test('a path that is absolute or climbs never reaches a backend', async () => {
  const results = [{}];
  const rig = await withBackend(results);
  for (const path of ['/etc', '\\a', '..', '../a', 'a/../../b', 'a\\..\\b', 'a/..', 'a\0']) {
    assert.equal((await perform(rig, 'fs.mkdir', { path })).receipt?.errorCode, 'EACCES', path);
  }
  assert.equal((await perform(rig, 'process.exec', { ...exec, cwd: '..' })).receipt?.errorCode, 'EACCES');
  assert.equal(results.length, 1);
});

test('options that cannot work are refused at once, by name', () => {
  const rig = new ExecutorRig();
  const execute = () => Promise.reject(new Error('unused'));
  const tool = (name: string) => defineTool({ name, description: 'A tool.' }, () => '');
  const cases: [Partial<Sdk2ExecutorOptions>, RegExp][] = [
    [{ authorize: null as never }, /needs authorize/],
    [{ tools: [] }, /needs tools or backends/],
    [{ tools: [tool('A'), tool('A')] }, /Two tools are named A/],
    [{ tools: [tool('TansrTerminalX')] }, /reserved/],
    [{ tools: Array.from({ length: 65 }, (_, index) => tool(`T${index}`)) }, /tools must be an array of 0 to 64/],
    [{ workspace: { workspaceId: '/data/app', revision: '1' } }, /workspaces\.0\.workspaceId must match/],
    [{ backends: [{ operations: ['process.exec'], execute }] }, /must name its interpreter/],
    [{ backends: [{ operations: ['fs.read', 'fs.read'], execute }] }, /Two backends offer fs.read/],
    [{ pollMs: NaN }, /pollMs/],
  ];
  cases.forEach(([options, message]) =>
    assert.throws(() => rig.build(options), { code: 'validation_failed', message }),
  );
});
