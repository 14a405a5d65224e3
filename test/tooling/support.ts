import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT } from '../../scripts/support/files';

export const RUN = join(ROOT, 'scripts/run.mjs');
export const FIXTURES = join(ROOT, 'test/tooling/fixtures');

const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'tansr-tooling-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A new folder outside the checkout with these files. It goes when the process ends. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  return writeFiles(mkdtempSync(join(scratch, 'case-')), files);
}

/** Runs a program to its end. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: ROOT, ...options, encoding: 'utf8' });
  return { status, stdout, stderr, output: `${stdout}${stderr}` };
}

/** Runs npm or npx, which on Windows only a shell can start. */
export function runShell(command: string, options: SpawnSyncOptions = {}) {
  return run(command, [], { ...options, shell: true });
}

/** Runs the `ets` command. */
export function ets(args: string[], options?: SpawnSyncOptions) {
  return run(process.execPath, [RUN, ...args], options);
}
