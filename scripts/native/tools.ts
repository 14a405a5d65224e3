import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

export type ToolName = 'ohpm' | 'hvigorw' | 'codelinter' | 'hdc';

/** A step that went wrong in a way that the user can act on. */
export class StepFailed extends Error {}

const WINDOWS = process.platform === 'win32';
const SUFFIXES = WINDOWS ? ['.bat', '.cmd', '.exe'] : [''];

function find(name: ToolName, folders: string[]): string | undefined {
  const paths = folders.flatMap((folder) => SUFFIXES.map((suffix) => resolve(folder, name + suffix)));
  return paths.find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

/** Huawei's command-line tools, run in a project's folder. */
export class Tools {
  private readonly paths = new Map<ToolName, string>();

  /** Looks for the tools in `home`, an unpacked `command-line-tools` folder, or else on PATH. */
  constructor(
    readonly project: string,
    needed: ToolName[],
    home?: string,
  ) {
    const bins = home === undefined ? (process.env.PATH ?? '').split(delimiter).filter(Boolean) : [join(home, 'bin')];
    // hdc comes with the SDK inside the tools, and is seldom on PATH.
    const folders = [...bins, ...bins.map((bin) => join(bin, '../sdk/default/openharmony/toolchains'))];
    for (const name of needed) {
      const path = find(name, folders);
      if (path !== undefined) {
        this.paths.set(name, path);
      }
    }
    const missing = needed.filter((name) => !this.paths.has(name));
    if (missing.length > 0) {
      throw new StepFailed(
        `Not found ${home === undefined ? 'on PATH' : `in ${home}`}: ${missing.join(', ')}.
Install Huawei's Command Line Tools for HarmonyOS, 6.0.2 or later, and JDK 17:
  https://developer.huawei.com/consumer/cn/download/command-line-tools-for-hmos
Then add command-line-tools/bin to PATH, or pass --tools with the command-line-tools folder.
"npm run typecheck", "npm test" and "npm run pack:har" work without them.`,
      );
    }
  }

  /** Runs a tool with its output shown. Throws unless it exits with 0. */
  run(name: ToolName, ...args: string[]): void {
    this.spawn(name, args, 'inherit');
  }

  /** What hdc prints. It exits with 0 when a command on the device fails, so its words are the only result. */
  hdc(...args: string[]): string {
    return this.spawn('hdc', args, ['ignore', 'pipe', 'inherit']).trim();
  }

  private spawn(name: ToolName, args: string[], stdio: SpawnSyncOptions['stdio']): string {
    console.log(`> ${name} ${args.join(' ')}`);
    const path = this.paths.get(name) ?? name;
    const options = { cwd: this.project, stdio, encoding: 'utf8' } as const;
    // Only a shell can start a batch file. No argument comes from the user.
    const result = /\.(bat|cmd)$/.test(path)
      ? spawnSync([path, ...args].map((word) => (word.includes(' ') || word === path ? `"${word}"` : word)).join(' '), {
          ...options,
          shell: true,
        })
      : spawnSync(path, args, options);
    if (result.status !== 0) {
      throw new StepFailed(
        `${name} failed: ${result.error?.message ?? result.signal ?? `exit code ${String(result.status)}`}.`,
      );
    }
    return result.stdout ?? '';
  }
}
