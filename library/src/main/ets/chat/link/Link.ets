// A conversation's link to its session: creating it, reading it without a resume, subscribing, and one more try after
// a 401. Once it has an id it keeps it: no failure leads to another session.
import { ApiCallOptions } from '../../api/ApiCallOptions';
import { isAbsent } from '../../api/Failures';
import { CancelToken, childToken, unlessCancelled } from '../../base/CancelToken';
import { Clock } from '../../base/Clock';
import { ErrorHook, guarded } from '../../base/Hooks';
import { Retry } from '../../base/Retry';
import { TansrError } from '../../base/TansrError';
import { TaskQueue } from '../../base/TaskQueue';
import { sleep, withTimeLimit } from '../../base/Timers';
import { AgentSession, chatSession } from '../../session/AgentSession';
import { Tool } from '../../session/bridges/Tool';
import { SessionMeta } from '../../session/client/MetaTypes';
import { CreateSessionOptions } from '../../session/client/RequestTypes';
import { TansrAgentClient } from '../../session/client/TansrAgentClient';
import { ChatCompanion } from '../../session/Companion';
import { HistoryPager } from '../../session/history/HistoryPager';
import { HistorySource } from '../../session/history/HistorySource';
import { Owner } from '../../session/Owner';
import { FrameListener, replayEvents } from '../../session/recovery/replayEvents';
import { Settings } from '../../session/SessionOptions';
import { SessionState } from '../../session/SessionState';
import { ChatParts } from '../ChatParts';
import { ChatRetry } from '../ChatTypes';
import { Creation } from './Creation';
import { isUnauthorized, willPass, withFreshTicket } from './failures';

// A fresh ticket that is refused again this soon has not merely expired.
const RENEWAL_GAP_MS = 10000;
const SUBSCRIBED: SessionState[] = ['connecting', 'live', 'retrying', 'recovering'];

export interface LinkHost {
  /** Stores the id of a session that has just been created. Nothing of it is shown before. */
  adopt: (sessionId: string) => Promise<void>;
  /** A resume would lose something that the dormant session can still tell. */
  wantsLastLook: () => boolean;
  /** No history can add anything to what the stream has shown. */
  isSettled: () => boolean;
  /** The session is not active. With `resumes`, it is about to be resumed. */
  onDormant: (meta: SessionMeta, resumes: boolean, cancel: CancelToken) => Promise<void>;
  /** The service no longer has the session. */
  onGone: () => void;
  history: HistorySource;
  /** Sets the callbacks of a session that has just been made. */
  wire: (session: AgentSession) => void;
  onChange: () => void;
  onError: ErrorHook;
}

export class Link {
  parts: ChatParts;
  sessionId?: string;
  session?: AgentSession;
  /** Fires when no chat wants the link any more. */
  run: CancelToken = new CancelToken();
  /** Set while the session waits to try again. */
  retry?: ChatRetry;
  /** For a session that is still to be created. */
  create?: CreateSessionOptions;
  readonly creation: Creation = new Creation((key: string, cancel: CancelToken) => this.createSession(key, cancel));
  private readonly endUserId?: string;
  private readonly host: LinkHost;
  private readonly waiters: Set<() => void> = new Set<() => void>();
  private queue: TaskQueue = new TaskQueue();
  /** Ends the reading of a session that the service has closed. */
  private lastRead: CancelToken = new CancelToken();
  private ownPager?: HistoryPager;
  /** When a ticket was last renewed after a 401, and whether that has led to a live link. */
  private renewedMs: number = -Infinity;
  private renewal: 'proven' | 'untried' = 'proven';
  private told: ChatCompanion[] = [];

  constructor(parts: ChatParts, sessionId: string | undefined, endUserId: string | undefined, host: LinkHost) {
    this.parts = parts;
    this.sessionId = sessionId;
    this.endUserId = endUserId;
    this.host = host;
    this.run.cancel();
  }

  /** The session's id, for what can only happen once there is one. */
  get id(): string {
    return this.sessionId ?? '';
  }

  get client(): TansrAgentClient {
    return this.parts.client;
  }

  get settings(): Settings {
    return this.parts.settings;
  }

  get clock(): Clock {
    return this.settings.clock;
  }

  get state(): SessionState {
    return this.session?.state ?? 'idle';
  }

  get isSubscribed(): boolean {
    return SUBSCRIBED.includes(this.state);
  }

  get pager(): HistoryPager {
    this.ownPager = this.ownPager ?? new HistoryPager(this.client, this.id, this.settings);
    return this.ownPager;
  }

  begin(): void {
    if (this.run.cancelled) {
      this.run = new CancelToken();
      this.queue = new TaskQueue();
    }
  }

  /**
   * Resolves once the transcript has caught up and, if the session is active, it takes writes. Without `resumes` a
   * dormant session stays so, and none is created.
   */
  async connect(resumes: boolean): Promise<void> {
    const run = this.run;
    const isJoining = this.isSubscribed;
    this.lastRead.cancel();
    if (!isJoining) {
      this.renewedMs = -Infinity;
      this.renewal = 'proven';
      await this.queue.run(() => this.withRenewal(() => this.subscribe(resumes, run)));
    }
    run.throwIfCancelled();
    const session = this.session;
    if (session !== undefined && (resumes || this.isSubscribed)) {
      await session.ready(run).catch((error: Error): Promise<void> => {
        // The session ended just as this chat joined another's link to it.
        if (isJoining && resumes && this.state === 'closed') {
          return this.connect(true);
        }
        if (!isUnauthorized(error) || !this.isSubscribed) {
          throw error;
        }
        return session.ready(run);
      });
    }
  }

  /** For a session that the service has closed unheard. If this fails, the session goes on trying by itself. */
  async resume(): Promise<void> {
    const run = this.run;
    this.session?.stop();
    await this.connect(true).finally(() =>
      this.state === 'idle' && !run.cancelled ? this.session?.start() : undefined,
    );
  }

  /** `byApp`: the app has asked for it, and the chat has not merely let go. */
  stop(byApp: boolean): void {
    for (const companion of byApp ? this.told : []) {
      guarded(() => companion.onStop?.(this.id), this.host.onError);
    }
    this.run.cancel();
    this.retry = undefined;
    this.session?.stop();
    this.tellCompanions();
  }

  /** Stops, and closes the dialogs. The next connection starts from the history. */
  dropSession(): void {
    const session = this.session;
    if (session !== undefined) {
      session.bridges.keepDialogs = false;
      session.stop();
    }
    this.lastRead.cancel();
    this.session = undefined;
    this.ownPager = undefined;
    this.tellCompanions();
  }

  /** Goes on with another chat's options. A session that is kept knows which calls it has run, and gets new tools. */
  handOver(parts: ChatParts, keepsSession: boolean): void {
    if (!keepsSession) {
      this.dropSession();
    }
    this.parts = parts;
    parts.tools.forEach((tool: Tool) => this.session?.bridges.addTool(tool));
    this.tellCompanions();
  }

  meta(cancel: CancelToken): Promise<SessionMeta> {
    return this.within(cancel, async (limit: CancelToken) =>
      new Owner(this.endUserId).check(await this.client.meta(this.id, limit)),
    );
  }

  /** False also if the service cannot be asked. */
  isGone(cancel: CancelToken): Promise<boolean> {
    return this.meta(cancel).then(() => false, isAbsent);
  }

  /** One look at the events in this range, as far as the service still has them. */
  async replay(
    from: number,
    to: number,
    onFrame: FrameListener,
    cancel: CancelToken,
    exclude?: string[],
  ): Promise<void> {
    const parts = this.parts;
    if (from < to) {
      await replayEvents(parts.client, this.id, parts.settings, from, to, onFrame, cancel, exclude);
    }
  }

  /** Gives up a request that the service does not answer. */
  within<T>(cancel: CancelToken, request: (limit: CancelToken) => Promise<T>): Promise<T> {
    return withTimeLimit(this.clock, this.settings.silenceMs, cancel, request);
  }

  /** Resolves to whether `test` has come to hold in time. It is tried again at each `poke`. */
  async until(test: () => boolean, limitMs: number, cancel: CancelToken): Promise<boolean> {
    if (!test()) {
      const wakes = (wake: () => void): (() => void) => this.watch(() => (test() ? wake() : undefined));
      await sleep(this.clock, limitMs, cancel, wakes);
    }
    cancel.throwIfCancelled();
    return test();
  }

  /** Calls `listener` at each `poke`, until the returned function is called. */
  watch(listener: () => void): () => void {
    this.waiters.add(listener);
    return (): void => {
      this.waiters.delete(listener);
    };
  }

  /** Something has happened that may end a wait. */
  poke(): void {
    if (this.waiters.size > 0) {
      this.waiters.forEach((waiter: () => void) => waiter());
    }
  }

  /** Tells each companion whether the chat is connected, if that has changed for it. `isReady`: it takes writes. */
  tellCompanions(isReady: boolean = false): void {
    const wanted = this.isSubscribed && !this.settings.observeOnly ? this.parts.companions : [];
    const isActive = isReady || this.told.length > 0 || this.state === 'live';
    const before = this.told;
    const tell = (companion: ChatCompanion, connected: boolean): void =>
      guarded(() => companion.onSession?.(this.id, connected), this.host.onError);
    this.told = isActive ? wanted : [];
    before.forEach((each: ChatCompanion) => (this.told.includes(each) ? undefined : tell(each, false)));
    this.told.forEach((each: ChatCompanion) => (before.includes(each) ? undefined : tell(each, true)));
  }

  private async subscribe(resumes: boolean, run: CancelToken): Promise<void> {
    run.throwIfCancelled();
    if (this.isSubscribed || (this.sessionId === undefined && !resumes)) {
      return;
    }
    if (this.sessionId === undefined) {
      const sessionId = await this.creation.sessionId(run);
      run.throwIfCancelled();
      await this.host.adopt(sessionId);
    } else if (!resumes || this.host.wantsLastLook()) {
      // A session that this replica does not know may still be resumed, so that is left to decide.
      const meta = await this.meta(run).catch((error: Error): undefined => {
        if (isAbsent(error) && resumes) {
          return undefined;
        }
        if (isAbsent(error)) {
          this.dropSession();
          this.host.onGone();
        }
        throw error;
      });
      if (meta !== undefined && (!meta.live || meta.status === 'ended')) {
        await this.host.onDormant(meta, resumes, run);
        if (!resumes) {
          // An earlier failure is over, now that the session has been read.
          if (this.state === 'failed') {
            this.session?.stop();
          }
          this.session?.reload();
          return;
        }
      }
    }
    run.throwIfCancelled();
    this.session = this.session ?? this.makeSession();
    this.session.start();
  }

  private async createSession(key: string, cancel: CancelToken): Promise<string> {
    const create = this.parts.createOptions(this.create, key);
    const call = new ApiCallOptions(key);
    return (await this.within(cancel, (limit) => this.client.createSession(create, limit, call))).sessionId;
  }

  private makeSession(): AgentSession {
    const parts = this.parts;
    const options = parts.options;
    const onRetry = (error: TansrError, delayMs: number): void => {
      this.retry = { error: error, atMs: parts.settings.clock.epochMs() + delayMs };
      this.host.onChange();
    };
    const session = chatSession(parts.client, this.id, this.endUserId, options.session, options.maxFrameChars, {
      history: this.host.history,
      onRetry,
    });
    parts.tools.forEach((tool: Tool) => session.bridges.addTool(tool));
    session.bridges.keepDialogs = true;
    session.onError = this.host.onError;
    session.onState = (): void => this.noteState(session);
    this.host.wire(session);
    return session;
  }

  /** The auth provider has already dropped a ticket that drew a 401. */
  private noteState(session: AgentSession): void {
    this.retry = session.state === 'live' || !this.isSubscribed ? undefined : this.retry;
    this.renewal = session.state === 'live' ? 'proven' : this.renewal;
    if (session.failure !== undefined && isAbsent(session.failure)) {
      this.host.onGone();
    }
    if (isUnauthorized(session.failure) && this.mayRenew()) {
      session.start();
    }
    this.tellCompanions();
    this.host.onChange();
    this.lastRead.cancel();
    if (this.state === 'closed' && !this.host.isSettled()) {
      this.readClosed();
    }
  }

  /** The stream has ended with the session, so only its history can settle what was left open. */
  private readClosed(): void {
    const cancel = childToken(this.run);
    const read = (): Promise<void> => this.queue.run(() => withFreshTicket(() => this.subscribe(false, cancel)));
    const policy = this.settings.retryPolicy();
    policy.isWorthRetrying = willPass;
    this.lastRead = cancel;
    new Retry(policy)
      .run(cancel, read)
      .catch((): void => {})
      .finally(() => cancel.cancel());
  }

  private withRenewal(attempt: () => Promise<void>): Promise<void> {
    const renewed = attempt().catch((error: Error): Promise<void> => {
      if (!isUnauthorized(error) || !this.mayRenew()) {
        throw error;
      }
      return attempt();
    });
    return unlessCancelled(renewed, this.run);
  }

  private mayRenew(): boolean {
    const nowMs = this.clock.nowMs();
    if (this.renewal === 'untried' || nowMs - this.renewedMs < RENEWAL_GAP_MS) {
      return false;
    }
    this.renewedMs = nowMs;
    this.renewal = 'untried';
    return true;
  }
}
