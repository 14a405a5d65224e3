import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { ROOT } from '../../scripts/support/files';
import { ets, folderWith, RUN, runShell, writeFiles } from './support';

test('ets runs an outside file from where the user stands, adds no output, and passes on arguments and exit code', () => {
  const cwd = folderWith({
    'package.json': '{ "type": "commonjs" }',
    'my #1 应用/Main.ets': `import { util } from '@kit.ArkTS';
      import { CancelToken } from '@tansr/harmony';
      import { word } from './Word';
      console.log(word, new CancelToken().cancelled, util.generateRandomUUID().length, process.argv.slice(2).join('|'));
      process.exitCode = 7;`,
    'my #1 应用/Word.ets': "export const word: string = 'hello';",
  });
  const env = { ...process.env, npm_config_loglevel: undefined };
  const { status, output } = runShell(`npm --prefix "${ROOT}" run ets -- "my #1 应用/Main.ets" --jitless "a b"`, {
    cwd,
    env,
  });
  assert.deepEqual([status, output], [7, 'hello false 36 --jitless|a b\n']);
});

test('ets --jitless runs without the JIT, quietly, also after the separator that pnpm leaves', () => {
  const cwd = folderWith({ 'main.mjs': 'console.log(typeof WebAssembly); process.exit(3);' });
  const { status, output } = ets(['--', '--jitless', 'main.mjs'], {
    cwd,
    env: { ...process.env, npm_config_user_agent: 'pnpm/10' },
  });
  assert.deepEqual([status, output], [3, 'undefined\n']);
});

test('a changed file is not served from the cache, a stack names the source line, and a syntax error is fatal', () => {
  const cwd = folderWith({ 'Main.ets': "interface Gone {\n  a: number;\n}\nthrow new Error('first');" });
  assert.match(ets(['Main.ets'], { cwd }).stderr, /Error: first\n.*Main\.ets:4:7/);
  writeFiles(cwd, { 'Main.ets': "console.log('ran');\nfunction open() {" });
  const { status, stdout, stderr } = ets(['Main.ets'], { cwd });
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, /Main\.ets:2:18: '\}' expected/);
});

test('ets names a missing file and a kit without a stand-in', () => {
  const cwd = folderWith({ 'main.mjs': "import '@kit.CarKit';" });
  assert.match(ets(['Gone.ets'], { cwd }).stderr, /^There is no file .*Gone\.ets\.\n$/);
  assert.match(ets(['main.mjs'], { cwd }).stderr, /@kit\.CarKit, imported by .*main\.mjs, has no stand-in/);
});

test('ets ends quietly when nobody reads its output any more', async () => {
  const cwd = folderWith({ 'main.mjs': "setInterval(() => console.log('line'), 1);" });
  const child = spawn(process.execPath, [RUN, 'main.mjs'], { cwd });
  child.stdout.once('data', () => child.stdout.destroy());
  const [[status], errors] = await Promise.all([once(child, 'exit'), text(child.stderr)]);
  assert.deepEqual([status, errors], [141, '']);
});
