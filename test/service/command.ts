import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { ROOT } from '../../scripts/support/files';

export interface Command {
  child: ChildProcess;
  /** Resolves with all that was printed, once it holds the text. */
  printed: (text: string) => Promise<string>;
  ended: Promise<{ code: number; output: string }>;
}

/** Runs `serve` or `conformance` with no credential but those in `env`. */
export function command(name: string, args: string[], env: Record<string, string> = {}): Command {
  const inherited = Object.entries(process.env).filter(([key]) => !key.startsWith('TANSR_'));
  const child = spawn(
    process.execPath,
    [join(ROOT, 'scripts/run.mjs'), join(ROOT, `scripts/host/${name}.ts`), ...args],
    {
      env: { ...Object.fromEntries(inherited), ...env },
      timeout: 120000,
      killSignal: 'SIGKILL',
    },
  );
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text: string) => (output += text));
  const ended = once(child, 'close').then(([code]) => ({ code: code as number, output }));
  const printed = async (text: string): Promise<string> => {
    while (!output.includes(text)) {
      const next = await Promise.race([once(child.stdout, 'data'), ended]);
      if (!Array.isArray(next) && !output.includes(text)) throw new Error(`It ended without "${text}":\n${output}`);
    }
    return output;
  };
  return { child, printed, ended };
}
