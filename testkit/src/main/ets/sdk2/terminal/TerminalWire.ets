import { ExtensionHost, HostedSession, ServiceCall } from '../../extension/Extension';
import { Body } from '../../wire/Body';
import { JsonFields, sortedJson } from '../../wire/Json';
import { EventStream, Reply } from '../../wire/Reply';
import { demand, ServiceError } from '../../wire/ServiceError';

export const CONTRACT = 'terminal-services-v1';

const HEARTBEAT_MS = 15000;

/** Limits and habits of `LocalTerminal`. */
export class TerminalSettings {
  /** The features that are installed. The execution ones also need a `LocalExecution`. */
  installed: string[] = ['execution-stream-v1', 'memory-lifecycle-v1', 'session-configuration-v1'];
  maxControlBytes: number = 262144;
  maxBlockBytes: number = 16384;
  maxBatchBytes: number = 65536;
  maxPendingBytes: number = 2097152;
  /** Older output is evicted. */
  maxRetainedBytes: number = 8388608;
  /** Following output from an evicted position is refused, rather than begun at a later block. */
  refuseEvicted: boolean = false;
  /** The user's memory can be reached. */
  memoryAvailable: boolean = true;
  /** Models that the history does not fit. */
  tooSmallModels: string[] = [];
}

export function ok(value: JsonFields): Reply {
  return new Reply(200, sortedJson(value));
}

export function referenceOf(session: HostedSession): JsonFields {
  return { 'sessionContract': session.family, 'sessionId': session.sessionId };
}

export function needFeature(settings: TerminalSettings, feature: string): void {
  if (!settings.installed.includes(feature)) {
    throw new ServiceError('unsupported_capability', `${feature} is not installed.`, { status: 409 });
  }
}

function sessionOf(
  host: ExtensionHost,
  call: ServiceCall,
  sessionId: string,
  family: string | undefined,
): HostedSession {
  const session = host.sessionOf(call.endUserId, sessionId);
  demand(session.family === family, "sessionContract must be the session's family.");
  return session;
}

/** The session of a read. */
export function queriedSession(
  host: ExtensionHost,
  call: ServiceCall,
  sessionId: string = call.params[0],
): HostedSession {
  return sessionOf(host, call, sessionId, call.query.get('sessionContract'));
}

/** The body of a write, which has exactly these keys beside `contract` and `session`. */
export function terminalBody(call: ServiceCall, keys: string[]): Body {
  const all = keys.concat(['contract', 'session']);
  const body = new Body(call.json).only(all);
  demand(
    all.every((key: string) => body.has(key)),
    `The body needs ${all.join(', ')}.`,
  );
  if (body.raw['contract'] !== CONTRACT) {
    throw new ServiceError('protocol_version_mismatch', `contract must be ${CONTRACT}.`);
  }
  return body;
}

/** The session of a write; `pathId` is the one in its path, if there is one. */
export function postedSession(host: ExtensionHost, call: ServiceCall, body: Body, pathId?: string): HostedSession {
  const named = body.object('session').only(['sessionContract', 'sessionId']);
  demand(named.text('sessionId') === (pathId ?? named.text('sessionId')), 'The session differs from the path.');
  return sessionOf(host, call, named.text('sessionId'), named.text('sessionContract'));
}

/** A stream that opens with `retry:`, has heartbeats, and is in `streams` while it is open. */
export function terminalStream(
  host: ExtensionHost,
  streams: Set<EventStream>,
  open: (stream: EventStream) => void,
): Reply {
  return Reply.stream((stream: EventStream) => {
    let stop = (): void => {};
    const beat = (): void => {
      stop = host.clock.after(HEARTBEAT_MS, () => {
        beat();
        stream.write(': hb\n\n');
      });
    };
    beat();
    streams.add(stream);
    stream.onClose(() => {
      stop();
      streams.delete(stream);
    });
    stream.write('retry: 1000\n\n');
    open(stream);
  });
}
