// The side of kill.ts that runs in the process to be killed.
import { writeSync } from 'node:fs';
import { basename } from 'node:path';
import { TansrError } from '@tansr/harmony';
import type { HttpRequest, HttpTransport } from '@tansr/harmony';
import { rdbControl } from '../../scripts/host/kits/arkdata/rdbControl';

export type FromChild =
  | { kind: 'reached' }
  | { kind: 'request'; id: number; request: HttpRequest }
  | { kind: 'cancel'; id: number };

export type ToChild =
  | { kind: 'head'; id: number; status: number; headers: Map<string, string> }
  | { kind: 'chunk'; id: number; bytes: Uint8Array }
  | { kind: 'end'; id: number; code?: string };

const plan = JSON.parse(process.argv[2]) as { input: unknown; atStep?: number; selfKillAt?: number };
const listeners = new Map<number, (message: ToChild) => void>();
let steps = 0;
let lastId = 0;

function tell(message: FromChild): void {
  process.send!(message);
}

/** Marks a place where the process can be killed. Each write to a store and each request is one already. */
export function step(label: string): void {
  writeSync(1, `S${label}\n`);
  if (++steps === plan.selfKillAt) {
    process.kill(process.pid, 'SIGKILL');
  } else if (steps === plan.atStep) {
    tell({ kind: 'reached' });
  }
}

/** Tells the parent a JSON value, in a way that a kill right afterwards cannot undo. */
export function report(value: unknown): void {
  writeSync(1, `R${JSON.stringify(value)}\n`);
}

/** Sends each request to the transport of the parent's plan. */
export const parentTransport: HttpTransport = {
  send: (request, sink, cancel) =>
    new Promise((resolve, reject) => {
      const id = ++lastId;
      const label = `${request.method} ${new URL(request.url).pathname.split('/').pop()}`;
      step(`send ${label}`);
      const end = (error?: Error): void => {
        listeners.delete(id);
        release();
        tell({ kind: 'cancel', id });
        return error === undefined ? resolve() : reject(error);
      };
      let release = (): void => {};
      listeners.set(id, (message) => {
        try {
          if (message.kind === 'head') {
            step(`answered ${label}`);
            sink.onHead(message.status, message.headers);
          } else if (message.kind === 'chunk') {
            sink.onChunk(message.bytes);
          } else {
            end(message.code === undefined ? undefined : new TansrError(message.code, 'No answer came.', 'unknown'));
          }
        } catch (error) {
          end(error as Error);
        }
      });
      tell({ kind: 'request', id, request });
      release = cancel.onCancel(() => end(new TansrError('cancelled', 'The request was cancelled.', 'unknown')));
    }),
};

/** Runs the program with the input of the plan, then ends the process. */
export function childMain<Input>(main: (input: Input) => Promise<void>): void {
  process.on('message', (message: ToChild) => listeners.get(message.id)?.(message));
  rdbControl.before = ({ kind, file, sql }) => {
    if (kind === 'commit' || kind === 'committed' || (kind === 'execute' && !sql!.startsWith('PRAGMA secure'))) {
      step(`${kind} ${basename(file)} ${sql?.split(' ', 3).join(' ') ?? ''}`.trim());
    }
  };
  main(plan.input as Input).then(
    () => {
      writeSync(1, 'F\n');
      process.exit(0);
    },
    (error: Error) => {
      writeSync(2, `${error.stack}\n`);
      process.exit(1);
    },
  );
}
