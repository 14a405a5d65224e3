import assert from 'node:assert/strict';
import type { tampering } from './world';

export type Case = [call: () => Promise<unknown>, code: string, change: (reply: any) => unknown];

/** Each call succeeds as it is, and fails with its code once its reply is changed. */
export async function assertRefused(wire: ReturnType<typeof tampering>, cases: Case[]): Promise<void> {
  for (const [call, code, change] of cases) {
    await call();
    wire.change = change;
    await assert.rejects(call, { code }, String(change));
    wire.change = undefined;
  }
}
