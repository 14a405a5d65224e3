import { ApiOps } from '@tansr/harmony';
import { answered, type Check } from './Probe';
import { assume } from './verdict';

/** After this long without a byte, an `AgentSession` takes its link for dead. */
const SILENCE_MS = 45000;

export const streamChecks: Check[] = [
  {
    id: 'stream.life',
    claim: 'A stream opens with retry:, and ends after session.ended',
    async run(probe) {
      const id = await probe.session();
      const stream = probe.stream(id);
      const retryMs = await stream.opened();
      await probe.client.closeSession(id);
      const { data } = await stream.first('session.ended');
      const skewSeconds = Math.round((Number(data.ts) - Date.now()) / 1000);
      await stream.finished();
      return `retry ${retryMs}; ${stream.types.join(', ')}; clock ${skewSeconds} s ahead`;
    },
  },
  {
    id: 'stream.heartbeat',
    claim: `An idle stream is not silent for ${SILENCE_MS / 1000} s`,
    async run(probe) {
      const stream = probe.stream(await probe.session());
      await stream.opened();
      const startMs = performance.now();
      await stream.until(
        'heartbeat',
        () => stream.comments || undefined,
        Math.min(SILENCE_MS, probe.deployment.timeoutMs),
      );
      return `a heartbeat after ${Math.round((performance.now() - startMs) / 1000)} s`;
    },
  },
  {
    id: 'stream.gap',
    claim: 'A cursor ahead of the log meets a gap frame without an id',
    async run(probe) {
      const { seq, data } = await probe.stream(await probe.session(), 2 ** 40).first('server.replay.gap');
      assume(seq === undefined, 'the gap frame has an id');
      return String(data.reason);
    },
  },
  {
    id: 'stream.cursor',
    claim: 'A malformed cursor is refused or ignored',
    async run(probe) {
      const headers = { 'last-event-id': 'abc', accept: 'text/event-stream' };
      return answered(
        await probe.call(ApiOps.sessionEventsObserve, [await probe.session()], { headers }),
        '200',
        '400',
      );
    },
  },
  {
    id: 'stream.envelope',
    claim: 'The event envelope wraps frames when asked for',
    async run(probe) {
      const id = await probe.session();
      const stream = probe.stream(id, -1, { eventEnvelope: true });
      await stream.opened();
      await probe.client.closeSession(id);
      const { seq, data } = await stream.first('session.ended');
      assume(data.eventId === String(seq) && typeof data.raw === 'object', 'the frame is not wrapped');
      return `terminalStatus ${String(data.terminalStatus)}`;
    },
  },
];
