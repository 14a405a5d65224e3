import { ServiceCall } from '../extension/Extension';
import { EventStream, Reply } from '../wire/Reply';
import { demand } from '../wire/ServiceError';
import { Backend } from './Backend';

const CURSOR = new RegExp('^(-1|[0-9]{1,15})$');
const PREFIX = new RegExp('^[a-z][a-z0-9_]*$');

/** `session.events.observe`. */
export function observeEvents(backend: Backend, call: ServiceCall): Reply {
  const world = backend.world;
  const session = backend.store.inMemory(call);
  const cursor = call.headers.get('last-event-id') ?? '-1';
  const exclude = call.query.get('exclude')?.split(',') ?? [];
  demand(CURSOR.test(cursor) || world.switches.malformedCursor === 'replay', 'Last-Event-ID must be a decimal seq.');
  demand(exclude.length <= 16 && exclude.every((prefix: string) => PREFIX.test(prefix)), 'exclude is malformed.');
  return Reply.stream((stream: EventStream) => {
    stream.write(`retry: ${world.limits.retryMs}\n\n`);
    session.log.subscribe(stream, CURSOR.test(cursor) ? Number(cursor) : -1, exclude);
    if (session.state !== 'active') {
      stream.end();
      return;
    }
    let stopHeartbeat: () => void;
    const beat = (): void => {
      stopHeartbeat = world.after(world.limits.heartbeatMs, beat);
      stream.write(': hb\n\n');
      backend.store.cleanUp(session);
    };
    stopHeartbeat = world.after(world.limits.heartbeatMs, beat);
    session.unattendedAtMs = undefined;
    backend.turns.watchAbsence(session);
    stream.onClose(() => {
      stopHeartbeat();
      if (session.subscribers === 0) {
        session.unattendedAtMs = world.nowMs();
        backend.turns.watchAbsence(session);
      }
    });
  });
}
