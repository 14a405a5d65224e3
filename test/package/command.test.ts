// Installs the npm package as a user would, so it needs the registry for the package's one dependency.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { version } from '../../scripts/host/loader/packages.mjs';
import { filesUnder, ROOT, shortPath } from '../../scripts/support/files';
import { folderWith, run, runShell } from '../tooling/support';

// A user's shell has none of the settings that npm hands to this project's scripts.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_(loglevel|legacy|local_prefix)|package|lifecycle)|^TANSR_/.test(name),
  ),
);

function succeed(command: string, cwd: string, variables = {}): string {
  const { status, stdout, output } = runShell(command, { cwd, env: { ...env, ...variables } });
  assert.equal(status, 0, `${command}\n${output}`);
  return stdout;
}

function installed(source: string): string {
  const folder = folderWith();
  succeed(`npm install --prefix . --prefer-offline --no-audit "${source}"`, folder);
  return folder;
}

const npx = (args: string, cwd: string, variables = {}) => succeed(`npx --no -- tansr-harmony ${args}`, cwd, variables);

test('installed from npm pack, each command works', async (t) => {
  const out = folderWith();
  succeed(`npm pack --pack-destination "${out}"`, ROOT);
  const folder = installed(join(out, readdirSync(out)[0]));
  const home = join(folder, 'node_modules/tansr-harmony');
  assert.deepEqual(
    ['test', 'entry', 'library/src/ohosTest', 'scripts/check'].filter((path) => existsSync(join(home, path))),
    [],
  );

  assert.match(npx('chat "Where is order DEMO-001?"', folder), /DEMO-001\W* has shipped/);
  assert.equal(npx('--version', folder), `${version()}\n`);
  assert.match(npx('--help', folder), /chat[^]*serve[^]*conformance/);
  for (const command of ['chat', 'serve', 'conformance']) {
    assert.match(npx(`${command} --help`, folder), new RegExp(`Usage: .*${command}`));
  }
  const unknown = runShell('npx --no -- tansr-harmony chta', { cwd: folder, env });
  assert.equal(unknown.status, 2);
  assert.match(unknown.stderr, /"chta" is not a command/);

  const TANSR_TOKEN = 'token-of-this-test';
  const ports = ['--port', '--login-port', '--secure-port'].flatMap((option) => [option, '0']);
  const serve = [join(home, 'bin/tansr-harmony.mjs'), 'serve', '--pace', '0', ...ports];
  const server = spawn(process.execPath, serve, { env: { ...env, TANSR_TOKEN }, stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => server.kill());
  const [banner] = await once(server.stdout, 'data');
  const url = /http:\/\/127\.0\.0\.1:\d+/.exec(String(banner))?.[0];
  assert.ok(url);
  assert.match(npx(`conformance --url ${url}`, folder, { TANSR_TOKEN }), /held/);
});

test('installed from a git URL, chat answers', () => {
  const repository = folderWith();
  for (const path of ['.gitignore', '.npmrc', ...filesUnder(ROOT).map((file) => shortPath(file))]) {
    cpSync(join(ROOT, path), join(repository, path));
  }
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'Test']]) {
    assert.equal(run('git', args, { cwd: repository }).status, 0);
  }
  assert.match(npx('chat "hello"', installed(`git+${pathToFileURL(repository).href}`)), /\w+ \w+/);
});
