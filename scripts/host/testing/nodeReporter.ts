import type { TestEvent } from 'node:test/reporters';
import { inspect } from 'node:util';
import { record, recordFinished } from './outcomes';

const TOTAL = /^\w+ [\d.]+$/;

/** Records what `node:test` reports. A suite counts only if it is skipped, or fails for a reason of its own. */
export default async function* report(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  for await (const event of events) {
    if (event.type === 'test:pass') {
      const { name, skip, todo, details } = event.data;
      const reason = skip ?? todo;
      if (reason !== undefined) {
        record({ status: 'skipped', name, detail: typeof reason === 'string' ? reason : undefined });
      } else if (details.type !== 'suite') {
        record({ status: 'passed', name });
      }
    } else if (event.type === 'test:fail') {
      const error: Error & { failureType?: string; cause?: unknown } = event.data.details.error;
      if (error.failureType !== 'subtestsFailed') {
        record({ status: 'failed', name: event.data.name, detail: inspect(error.cause ?? error) });
      }
    } else if (event.type === 'test:diagnostic' && !TOTAL.test(event.data.message)) {
      yield `${event.data.message}\n`;
    }
  }
  recordFinished();
}
