import {
  AuthProvider,
  CancelToken,
  Clock,
  Credential,
  CredentialIssuer,
  HttpRequest,
  HttpTransport,
  ResponseSink,
  systemClock,
} from '@tansr/harmony';
import { orderAssistant } from './agent/OrderAssistant';
import { AgentScript, StoredMessage } from './agent/Script';
import { ExtensionHost, HostedSession, OperationHandler, ServiceExtension, ServiceScope } from './extension/Extension';
import { Discovery } from './facade/Discovery';
import { Facade } from './facade/Facade';
import { LocalLogin } from './login/LocalLogin';
import { Tickets } from './login/Tickets';
import { MediaHost } from './media/MediaHost';
import { ApprovalChallenge, Challenges } from './operations/Challenges';
import { sessionHandlers } from './operations/SessionFamily';
import { announceCompaction, announceMicrocompaction, checkpointsOf, keepsCheckpoints } from './sessions/Rewrites';
import { restore, storeRewrite, takeCheckpoint } from './sessions/Rewrites';
import { SavedSession, savedOf } from './sessions/Saved';
import { Checkpoint, Session, Shortening } from './sessions/Session';
import { SessionStore } from './sessions/SessionStore';
import { Turns } from './sessions/Turns';
import { Effect, EffectKind, LoggedRequest } from './settings/Records';
import { ServiceFeatures, ServiceLimits } from './settings/Settings';
import { ServiceSwitches } from './settings/Switches';
import { World } from './settings/World';
import { Connection, cancelled, unreachable } from './wire/Connection';
import { overlay } from './wire/Json';
import { EventStream } from './wire/Reply';
import { Target } from './wire/Target';

/** With none of these, the service runs in real time and its agent is `orderAssistant`. */
export interface LocalServiceOptions {
  /** The device's clock by default. */
  clock?: Clock;
  /** `orderAssistant` by default. */
  script?: AgentScript;
  /** The name of the real model that `script` calls. Sessions then report it, and no usage is estimated. */
  model?: string;
  /** What `save()` gave in an earlier run. These sessions start dormant, as after a restart. */
  saved?: SavedSession[];
  switches?: Partial<ServiceSwitches>;
  limits?: Partial<ServiceLimits>;
  features?: Partial<ServiceFeatures>;
  extensions?: ServiceExtension[];
  /** Tokens and media links derive from it. It is fixed by default, so that runs repeat; a server needs its own. */
  secret?: string;
  /** False keeps no `requests` and `effects`, for a service that runs for long. */
  record?: boolean;
}

const YEAR_MS = 365 * 86400000;

/**
 * The session service with a scripted agent, in this process. Pass it wherever an `HttpTransport` goes, with `baseUrl`
 * and `auth()`. It opens no socket and calls no model.
 */
export class LocalService implements HttpTransport {
  /** The origin to give a client. Any other works too, but for `loginUrl`. */
  readonly baseUrl: string = 'http://127.0.0.1:8788';
  /** Requests to this origin reach the developer login. */
  readonly loginUrl: string = 'http://127.0.0.1:8787';
  readonly login: LocalLogin;
  /** Can be changed at any time. */
  readonly switches: ServiceSwitches;
  /** Can be changed at any time. */
  readonly limits: ServiceLimits;
  /** Can be changed at any time. */
  readonly features: ServiceFeatures;
  /** Every request to the API or for media, oldest first. */
  readonly requests: LoggedRequest[];
  /** Everything that took effect, oldest first. */
  readonly effects: Effect[];
  private readonly world: World;
  private readonly tickets: Tickets;
  private readonly media: MediaHost;
  private readonly turns: Turns;
  private readonly store: SessionStore;
  private readonly challenges: Challenges;
  private readonly facade: Facade;
  private readonly connections: Set<Connection> = new Set<Connection>();
  private downUntilMs: number = -Infinity;

  constructor(options: LocalServiceOptions = {}) {
    const past = (options.saved ?? []).reduce((sum: number, saved: SavedSession) => sum + saved.lastSeq + 1, 0);
    const world = new World(options.clock ?? systemClock, options.secret ?? 'local', options.extensions ?? [], past);
    this.world = world;
    world.model = options.model;
    this.switches = overlay(world.switches, options.switches);
    this.limits = overlay(world.limits, options.limits);
    this.features = overlay(world.features, options.features);
    this.requests = world.records.requests;
    this.effects = world.records.effects;
    world.records.enabled = options.record ?? true;
    this.tickets = new Tickets(world);
    this.login = new LocalLogin(world, this.tickets);
    this.media = new MediaHost(world);
    this.turns = new Turns(world, this.media, options.script ?? orderAssistant);
    this.store = new SessionStore(world, this.turns);
    options.saved?.forEach((saved: SavedSession) => this.store.load(saved));
    const challenges = new Challenges(world);
    this.challenges = challenges;
    const handlers = sessionHandlers({ world, challenges, store: this.store, turns: this.turns, media: this.media });
    const discovery = new Discovery(world, handlers, (endUserId: string, sessionId: string) => {
      const session = this.store.find(sessionId);
      return session?.endUserId === endUserId ? session : undefined;
    });
    this.facade = new Facade(world, this.tickets, handlers, discovery);
    const host: ExtensionHost = {
      clock: world,
      sessionOf: (endUserId: string, sessionId: string) => this.store.own(endUserId, sessionId),
      scopeOf: (endUserId: string) => world.scopeOf(endUserId),
      newId: (prefix: string) => world.newId(prefix),
    };
    for (const extension of world.extensions) {
      extension.attach?.(host);
      extension.handlers.forEach((handler: OperationHandler, name: string) => handlers.set(name, handler));
    }
  }

  /** The name of the model that answers; undefined for a scripted agent. */
  get model(): string | undefined {
    return this.world.model;
  }

  /** The script of the turns that start from now on. */
  get script(): AgentScript {
    return this.turns.script;
  }

  set script(script: AgentScript) {
    this.turns.script = script;
  }

  /** The origin of the media links that are made from now on. */
  get mediaUrl(): string {
    return this.media.origin;
  }

  set mediaUrl(origin: string) {
    this.media.origin = origin;
  }

  /** How many requests and streams are open. */
  get openConnections(): number {
    return this.connections.size;
  }

  /** How many timers the service holds. With no turn running and no stream open, none. */
  get pendingTimers(): number {
    return this.world.timers.pending;
  }

  /** Answers a request. Nothing happens before this returns, and a request that was sent cannot be called back. */
  async send(request: HttpRequest, sink: ResponseSink, cancel: CancelToken): Promise<void> {
    if (cancel.cancelled || this.world.nowMs() < this.downUntilMs) {
      throw cancel.cancelled ? cancelled(false) : unreachable();
    }
    const headers = new Map<string, string>();
    request.headers.forEach((value: string, name: string) => headers.set(name.toLowerCase(), value));
    const received = overlay<HttpRequest>({ method: '', url: '', headers: headers }, request);
    received.headers = headers;
    const connection = new Connection(sink, cancel, () => this.world.httpDate());
    this.connections.add(connection);
    try {
      await Promise.all([connection.done, Promise.resolve().then(() => this.serve(received, connection))]);
    } finally {
      this.connections.delete(connection);
    }
  }

  /** A bearer token for the user. Pass `token` to choose its text. */
  token(endUserId: string = 'u-alice', lifeMs: number = YEAR_MS, token?: string): string {
    return this.tickets.issue(endUserId, lifeMs, token).accessToken;
  }

  /** A provider of one long-lived token. */
  auth(endUserId: string = 'u-alice'): AuthProvider {
    const authorization = `Bearer ${this.token(endUserId)}`;
    return { headers: () => Promise.resolve(new Map<string, string>().set('authorization', authorization)) };
  }

  /** An issuer of short-lived tickets, for a `RefreshingAuthProvider`. */
  issuer(endUserId: string = 'u-alice', lifeMs: number = 300000): CredentialIssuer {
    return { issue: (): Promise<Credential> => Promise.resolve(this.tickets.issue(endUserId, lifeMs)) };
  }

  /** The sessions of all users, oldest first. */
  sessions(): HostedSession[] {
    return this.store.all();
  }

  /** The stored sessions and their checkpoints, for the `saved` option. A running turn is not among them. */
  save(): SavedSession[] {
    return this.store.all().map(savedOf);
  }

  /** One session. Throws if there is none with that id. */
  session(sessionId: string): HostedSession {
    return this.named(sessionId);
  }

  /** The requests for one operation, such as `session.message.send`. */
  requestsOf(operation: string): LoggedRequest[] {
    return this.requests.filter((request: LoggedRequest) => request.operation === operation);
  }

  /** The `detail` of each effect of one kind: `effectsOf('message')` is the texts that were accepted. */
  effectsOf(kind: EffectKind): string[] {
    return this.effects.filter((effect: Effect) => effect.kind === kind).map((effect: Effect) => effect.detail);
  }

  /** How many calls would have cost money: all, or those of `speech`, `transcription`, `image` or `video`. */
  paidCalls(kind?: string): number {
    return this.effectsOf('paid').filter((paid: string) => kind === undefined || paid === kind).length;
  }

  /** Makes the tokens issued so far invalid: those of one user, or all. Open streams go on. */
  expireTickets(endUserId?: string): void {
    this.tickets.expire(endUserId);
  }

  /** The user's SDK 2.0 scope as it is now, which a real login gives as `sdk2Scope`. */
  scopeOf(endUserId: string = 'u-alice'): ServiceScope {
    return this.world.scopeOf(endUserId);
  }

  /** Raises the user's `authorizationRevision`, which changes their scope and closures. */
  reviseAuthorization(endUserId: string = 'u-alice'): void {
    this.world.authorizations.set(endUserId, Number(this.world.scopeOf(endUserId).authorizationRevision) + 1);
  }

  /** Makes a dormant session with this history, last used `ageMs` ago, and gives its id. It is not one of the eight. */
  seedSession(messages: StoredMessage[], endUserId: string = 'u-alice', ageMs: number = 0): string {
    return this.store.seed(endUserId, messages, ageMs).sessionId;
  }

  /** Sends a message as another of the user's devices would. */
  sendAsUser(sessionId: string, prompt: string): void {
    const session = this.named(sessionId);
    if (session.state !== 'active') {
      throw new Error(`The session is ${session.state}, so it takes no message.`);
    }
    this.turns.send(session, prompt);
  }

  /** Folds older messages into a summary: at once, or during a turn before the model's next response. */
  compact(sessionId: string): void {
    this.shorten(this.named(sessionId), 'compact');
  }

  /** Replaces the tool results with stubs, at the same moment as `compact` would. */
  microcompact(sessionId: string): void {
    this.shorten(this.named(sessionId), 'microcompact');
  }

  /** Takes a checkpoint as another device would, and gives its id. Throws during a turn. */
  checkpoint(sessionId: string, label?: string): string {
    return takeCheckpoint(this.world, this.store.idle(this.named(sessionId)), 'manual', label).checkpointId;
  }

  /** Restores a checkpoint as another device would. Throws during a turn. */
  restore(sessionId: string, checkpointId: string): void {
    restore(this.world, this.store.idle(this.named(sessionId)), checkpointId, true);
  }

  /** The ids of a session's checkpoints, oldest first. */
  checkpointIds(sessionId: string): string[] {
    return checkpointsOf(this.world, this.named(sessionId)).map((known: Checkpoint) => known.meta.checkpointId);
  }

  /** Ends the running turn, if any, with a reason such as `client_gone`, `budget_exceeded` or `max_turns`. */
  cutTurn(sessionId: string, reason: string): void {
    this.turns.interrupt(this.named(sessionId), reason);
  }

  /** Raises an approval challenge, which lasts as long as a permission request. Its `verdict` is filled in later. */
  challenge(endUserId: string = 'u-alice'): ApprovalChallenge {
    return this.challenges.raise(endUserId);
  }

  /** Ends a session, as the idle clean-up does. */
  endSession(sessionId: string): void {
    this.store.close(this.named(sessionId));
  }

  /** Ends a session and takes it out of memory, so that it needs a resume. */
  makeDormant(sessionId: string): void {
    const session = this.named(sessionId);
    this.store.close(session);
    this.store.unload(session);
  }

  /** Deletes a session, as a retention rule does. */
  deleteSession(sessionId: string): void {
    this.store.remove(this.named(sessionId));
  }

  /** Empties a session's replay buffer but for its newest `keep` frames, so that an older cursor meets a gap. */
  evictFrames(sessionId: string, keep: number = 0): void {
    this.named(sessionId).log.keepLast(keep);
  }

  /** Sends subscribers a gap in place of each of the next `count` frames, as a host does to slow readers. */
  shedFrames(sessionId: string, count: number = 1): void {
    this.named(sessionId).log.toShed = count;
  }

  /** Loses the stored answers of idempotency keys, so that a repeat is told `result_unknown`. */
  dropReceipts(): void {
    this.facade.replays.dropAnswers();
  }

  /** Shuts down in order: turns are aborted and stored, and streams get a longer `retry:` and end. */
  restart(downMs: number = 0): void {
    for (const session of this.store.all().filter((known: Session) => known.state === 'active')) {
      this.turns.interrupt(session, 'shutdown');
      session.commit?.flush();
      session.closedCleanly = true;
      session.log.forEachStream((stream: EventStream) => {
        stream.write(`retry: ${2 * this.limits.retryMs}\n\n`);
        stream.end();
      });
    }
    this.crash(downMs);
  }

  /** Dies and is back after `downMs`. Connections break; running turns and idempotency keys are lost. */
  crash(downMs: number = 0): void {
    this.connections.forEach((connection: Connection) => connection.abort());
    this.store.all().forEach((session: Session) => this.store.unload(session));
    this.facade.replays.forget();
    this.challenges.forget();
    this.world.timers.cancelAll();
    this.downUntilMs = this.world.nowMs() + downMs;
    this.world.extensions.forEach((extension: ServiceExtension) => extension.onRestart?.());
  }

  /** Stops for good, and leaves no timer or connection. */
  dispose(): void {
    this.crash(Infinity);
  }

  private named(sessionId: string): Session {
    const session = this.store.find(sessionId);
    if (session === undefined) {
      throw new Error(`The local service has no session ${sessionId}.`);
    }
    return session;
  }

  private shorten(session: Session, how: Shortening): void {
    if (session.turn !== undefined) {
      session.shortenings.push(how);
      return;
    }
    const world = this.world;
    session.commit?.flush();
    const rewrite =
      how === 'compact'
        ? announceCompaction(world, session, session.stored, 0, keepsCheckpoints(world, session))
        : announceMicrocompaction(world, session, session.stored, 0);
    storeRewrite(world, session, rewrite?.messages);
  }

  private async serve(request: HttpRequest, connection: Connection): Promise<void> {
    const target = new Target(request.url);
    if (connection.aborted) {
      return;
    }
    if (target.origin === this.loginUrl) {
      connection.respond(this.login.answer(request, target.path));
      return;
    }
    const entry = this.world.records.arrived(request, this.world.nowMs());
    if (!target.path.startsWith('/media/')) {
      await this.facade.serve(entry, target, connection);
      return;
    }
    const reply = this.media.serve(request.method, target, request.headers.get('range'));
    entry.operation = 'media';
    entry.status = reply.status;
    connection.respond(reply);
  }
}
