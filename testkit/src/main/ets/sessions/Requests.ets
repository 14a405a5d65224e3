import { World } from '../settings/World';
import { Body } from '../wire/Body';
import { JsonFields } from '../wire/Json';
import { ServiceError } from '../wire/ServiceError';
import { EventLog } from './EventLog';

export type RequestFamily = 'tool' | 'permission' | 'question';

/** Something that the server asks of the client. */
export interface ClientRequest {
  family: RequestFamily;
  id: string;
  payload: JsonFields;
  /** 0 is for ever. */
  ttlMs: number;
  /** Checks a reply, and throws if the request must stay open. */
  check: (reply: Body) => void;
  /** Called once: with the reply, or without one on expiry. */
  settled: (reply?: Body) => void;
}

interface Open {
  request: ClientRequest;
  stopTimer?: () => void;
}

/** A session's open requests. The first valid reply wins. */
export class Requests {
  private readonly world: World;
  private readonly log: EventLog;
  private readonly open: Map<string, Open> = new Map<string, Open>();
  /** The domain code that a late reply gets. */
  private readonly over: Map<string, string> = new Map<string, string>();

  constructor(world: World, log: EventLog) {
    this.world = world;
    this.log = log;
  }

  raise(request: ClientRequest): void {
    const open: Open = { request: request };
    const payload = request.payload;
    payload[request.family === 'tool' ? 'callId' : 'requestId'] = request.id;
    if (request.ttlMs > 0) {
      payload[request.family === 'tool' ? 'deadlineAt' : 'expiresAt'] = this.world.epochMs() + request.ttlMs;
      payload['ttlMs'] = this.world.switches.sendsTtl || request.family === 'question' ? request.ttlMs : undefined;
      open.stopTimer = this.world.after(request.ttlMs, () => this.expire(request));
    }
    this.open.set(`${request.family} ${request.id}`, open);
    this.log.emit(`server.${request.family}.request`, payload);
  }

  reply(family: RequestFamily, id: string, reply: Body): void {
    const noun = family === 'tool' ? 'call' : 'request';
    const open = this.open.get(`${family} ${id}`);
    if (open === undefined) {
      const code = this.world.switches.remembersSettled ? this.over.get(`${family} ${id}`) : undefined;
      throw new ServiceError(code ?? `${noun}_not_found`, `That ${noun} is not open.`);
    }
    open.request.check(reply);
    this.close(open, `${noun}_already_resolved`, family !== 'tool' && this.world.switches.closedAfterReply);
    open.request.settled(reply);
  }

  expire(request: ClientRequest): void {
    const open = this.open.get(`${request.family} ${request.id}`);
    if (open !== undefined) {
      this.close(open, this.expiredCode(request.family), request.family !== 'tool');
      request.settled();
    }
  }

  /** Withdraws every request, because its turn is over. */
  cancelAll(): void {
    this.open.forEach((open: Open) => {
      const family = open.request.family;
      this.close(open, this.expiredCode(family), family !== 'tool' && this.world.switches.closedAfterInterrupt);
      if (family === 'tool') {
        this.log.emit('server.tool.cancel', { 'callId': open.request.id });
      }
    });
  }

  forget(): void {
    this.open.forEach((open: Open) => open.stopTimer?.());
    this.open.clear();
    this.over.clear();
  }

  private expiredCode(family: RequestFamily): string {
    if (family === 'permission') {
      return this.world.switches.expiredPermission;
    }
    return family === 'tool' ? 'call_expired' : 'request_expired';
  }

  private close(open: Open, code: string, announce: boolean): void {
    const key = `${open.request.family} ${open.request.id}`;
    open.stopTimer?.();
    this.open.delete(key);
    this.over.set(key, code);
    if (announce) {
      this.log.emit(`server.${open.request.family}.closed`, { 'requestId': open.request.id });
    }
  }
}
