import { ApiOperation } from '@tansr/harmony';
import { OperationHandler, ServiceCall } from '../extension/Extension';
import { Tickets } from '../login/Tickets';
import { LoggedRequest } from '../settings/Records';
import { World } from '../settings/World';
import { textOf } from '../wire/Bytes';
import { Connection } from '../wire/Connection';
import { Reply } from '../wire/Reply';
import { ServiceError } from '../wire/ServiceError';
import { Target } from '../wire/Target';
import { Discovery } from './Discovery';
import { gateHeaders } from './Families';
import { Refusal, unify } from './Refusal';
import { Replays } from './Replays';
import { checkFixedQuery, checkHeaders, checkQuery, checkSize, familyOf, readJson, traceIdOf } from './RequestRules';
import { Route, routeOf } from './Router';

const BEARER = new RegExp('^Bearer [\\x21-\\x7E]{1,8185}$');

/** The `/api` surface: the checks that every operation shares, and the headers and errors of every answer. */
export class Facade {
  readonly replays: Replays;
  private readonly world: World;
  private readonly tickets: Tickets;
  private readonly handlers: Map<string, OperationHandler>;
  private readonly discovery: Discovery;

  constructor(world: World, tickets: Tickets, handlers: Map<string, OperationHandler>, discovery: Discovery) {
    this.world = world;
    this.tickets = tickets;
    this.handlers = handlers;
    this.discovery = discovery;
    this.replays = new Replays(world);
  }

  async serve(entry: LoggedRequest, target: Target, connection: Connection): Promise<void> {
    const switches = this.world.switches;
    const headers = entry.request.headers;
    const hidden = switches.encodedSlash === 'not_found' && target.path.toUpperCase().includes('%2F');
    const route = routeOf(entry.request.method, hidden ? '' : target.path);
    const operation = route.operation;
    const domain = route.candidates.length > 0 ? route.candidates[0].domain : switches.unknownPathDomain;
    const traceId = traceIdOf(headers, this.world);
    entry.operation = operation?.name ?? '';
    let reply: Reply;
    try {
      reply = await this.perform(this.admit(entry, route, target, connection), entry);
    } catch (thrown) {
      reply = this.refusalOf(thrown as Error, operation, headers).reply(traceId, switches.retryAfterInBody);
    }
    const gate = gateHeaders(domain, switches.manifestRevision, traceId);
    if (reply.open !== undefined && headers.has('tansr-event-envelope')) {
      connection.envelopeDomain = domain;
      gate.set('tansr-event-envelope', 'unified-v1');
    }
    entry.status = reply.status;
    connection.respond(reply, gate);
  }

  private refusalOf(thrown: Error, operation: ApiOperation | undefined, headers: Map<string, string>): Refusal {
    if (thrown instanceof Refusal) {
      return thrown;
    }
    const own = thrown instanceof ServiceError ? thrown : new ServiceError('internal_error', thrown.message);
    return unify(own, operation as ApiOperation, headers, this.world.switches);
  }

  private admit(entry: LoggedRequest, route: Route, target: Target, connection: Connection): ServiceCall {
    const headers = entry.request.headers;
    const authorization = headers.get('authorization') ?? '';
    const token = BEARER.test(authorization) ? authorization.slice(7) : '';
    const endUserId = this.tickets.userOf(token);
    const operation = route.operation;
    if (operation === undefined && (endUserId !== undefined || this.world.switches.checkOrder === 'route_first')) {
      const known = route.candidates.length > 0;
      const refusal = new Refusal(known ? 'method_not_allowed' : 'not_found', 'No operation has this method and path.');
      if (known) {
        refusal.headers.set('allow', route.candidates.map((candidate: ApiOperation) => candidate.method).join(', '));
      }
      throw refusal;
    }
    if (operation === undefined || endUserId === undefined) {
      throw new Refusal('unauthorized', 'The credential is missing, unknown or expired.');
    }
    entry.endUserId = endUserId;
    const family = familyOf(headers, this.world);
    const query = checkQuery(operation, target);
    checkHeaders(operation, headers, this.world);
    if (!this.handlers.has(operation.name) && !headers.has('tansr-closure-id')) {
      throw new Refusal('capability_unavailable', `${operation.name} is not installed.`, { 'reason': 'not_installed' });
    }
    checkFixedQuery(operation, query);
    const body = entry.request.body ?? new Uint8Array(0);
    checkSize(operation, headers, body.length);
    const text = textOf(body);
    return {
      operation: operation,
      endUserId: endUserId,
      token: token,
      family: family,
      params: route.params,
      query: query,
      headers: headers,
      body: body,
      text: text,
      json: readJson(operation, headers, text, this.world),
      closed: connection.closed,
    };
  }

  private perform(call: ServiceCall, entry: LoggedRequest): Promise<Reply> {
    const work = async (): Promise<Reply> => {
      const closureId = call.headers.get('tansr-closure-id');
      if (closureId !== undefined) {
        this.discovery.checkClosure(call, closureId);
      }
      return await (this.handlers.get(call.operation.name) as OperationHandler)(call);
    };
    const key = call.headers.get('idempotency-key');
    return key === undefined ? work() : this.replays.once(call, key, entry, work);
  }
}
