import { HttpRequest } from '@tansr/harmony';
import { World } from '../settings/World';
import { textOf } from '../wire/Bytes';
import { JsonFields, fields, isRecord, parseJson } from '../wire/Json';
import { Reply } from '../wire/Reply';
import { Tickets } from './Tickets';

/** A user of the developer login. */
export interface LoginAccount {
  username: string;
  password: string;
  endUserId: string;
  blocked?: boolean;
}

interface SignIn {
  account: LoginAccount;
  expiresAt: number;
}

const MAX_BODY_BYTES = 4096;
const MAX_SIGN_INS = 100;
const FOREIGN_CREDENTIAL = new RegExp('^(authorization|app-token|appkey|x-app-key|x-api-key|x-tansr-.*)$');
const JSON_TYPE = new RegExp('^application/json *(;|$)', 'i');

function answer(status: number, body: JsonFields): Reply {
  return Reply.json(status, body).withHeader('cache-control', 'no-store');
}

function refusal(status: number, code: string): Reply {
  return answer(status, { 'error': fields({ 'code': code }) });
}

/** The developer login: `POST /login`, `POST /refresh` and `GET /configuration`. A refresh token works once. */
export class LocalLogin {
  /** By default `demo` with the password `demo`, who is `u-alice`. */
  accounts: LoginAccount[] = [{ username: 'demo', password: 'demo', endUserId: 'u-alice' }];
  /** How long an access token lasts. */
  accessMs: number = 300000;
  /** How long after sign-in a ticket can be refreshed. */
  refreshMs: number = 86400000;
  /** How many sign-ins succeeded. */
  logins: number = 0;
  /** How many refreshes succeeded. */
  refreshes: number = 0;
  private readonly world: World;
  private readonly tickets: Tickets;
  private readonly signIns: Map<string, SignIn> = new Map<string, SignIn>();

  /** @internal */
  constructor(world: World, tickets: Tickets) {
    this.world = world;
    this.tickets = tickets;
  }

  /** Forgets every refresh token, so that users must sign in again. */
  restart(): void {
    this.signIns.clear();
  }

  /** @internal */
  answer(request: HttpRequest, path: string): Reply {
    if (Array.from(request.headers.keys()).some((name: string) => FOREIGN_CREDENTIAL.test(name))) {
      return refusal(400, 'credential_domain_mismatch');
    }
    if (request.method === 'GET' && path === '/configuration') {
      const missing: string[] = [];
      return answer(200, { 'status': 'ok', 'configured': true, 'mode': 'scripted', 'missingConfig': missing });
    }
    if (request.method !== 'POST' || (path !== '/login' && path !== '/refresh')) {
      return refusal(404, 'not_found');
    }
    if (!JSON_TYPE.test(request.headers.get('content-type') ?? '')) {
      return refusal(415, 'invalid_content_type');
    }
    if ((request.body?.length ?? 0) > MAX_BODY_BYTES) {
      return refusal(413, 'payload_too_large');
    }
    const keys = path === '/login' ? ['username', 'password'] : ['refreshToken'];
    const body = parseJson(textOf(request.body)) as JsonFields;
    const exact = isRecord(body) && Object.keys(body).length === keys.length;
    if (!exact || keys.some((key: string) => typeof body[key] !== 'string')) {
      return refusal(400, 'invalid_request');
    }
    this.signIns.forEach((signIn: SignIn, token: string) => {
      if (signIn.expiresAt <= this.world.epochMs()) {
        this.signIns.delete(token);
      }
    });
    return path === '/login' ? this.logIn(body) : this.refresh(body['refreshToken'] as string);
  }

  private logIn(body: JsonFields): Reply {
    const account = this.accounts.find(
      (known: LoginAccount) => known.username === body['username'] && known.password === body['password'],
    );
    if (account === undefined) {
      return refusal(401, 'unauthorized');
    }
    if (this.signIns.size >= MAX_SIGN_INS) {
      return refusal(503, 'login_capacity');
    }
    const reply = this.ticket({ account: account, expiresAt: this.world.epochMs() + this.refreshMs });
    this.logins += Number(reply.status === 200);
    return reply;
  }

  private refresh(token: string): Reply {
    const signIn = this.signIns.get(token);
    this.signIns.delete(token);
    const reply = signIn === undefined ? refusal(401, 'login_required') : this.ticket(signIn);
    this.refreshes += Number(reply.status === 200);
    return reply;
  }

  private ticket(signIn: SignIn): Reply {
    if (signIn.account.blocked === true) {
      return refusal(403, 'forbidden');
    }
    const access = this.tickets.issue(signIn.account.endUserId, this.accessMs);
    const refreshToken = `rt-${this.world.sign(this.world.newId('refresh')).slice(0, 32)}`;
    this.signIns.set(refreshToken, signIn);
    return answer(200, {
      'tokenType': 'Bearer',
      'accessToken': access.accessToken,
      'expiresAt': access.expiresAt,
      'refreshToken': refreshToken,
      'refreshExpiresAt': signIn.expiresAt,
      'endUserId': access.endUserId,
      'sdk2Scope': this.world.scopeOf(access.endUserId),
    });
  }
}
