// One chat's place at one conversation, and whether it wants the link.
//
//   new       Never opened. A send opens it.
//   running   Wants the link. While `finishing`, only until the work is done.
//   paused    Let go by itself, in the background or after it was left. It runs again when it is wanted.
//   stopped   By the app, until the app starts it.
//   closed    The app has ended its session.
//   ended     Disposed, removed or erased.
import { CancelToken, unlessCancelled } from '../../base/CancelToken';
import { TansrError } from '../../base/TansrError';
import { SessionState } from '../../session/SessionState';
import { ChatParts } from '../ChatParts';
import { TurnEnd } from '../ChatTypes';
import { Conversation, ConversationListener } from '../Conversation';
import { ChatHooks } from '../Dialogs';
import { Pacer } from '../feed/Pacer';
import { disposedError, hasCode } from '../link/failures';
import { Turn } from '../Turn';
import { UserChats } from '../UserChats';
import { Arrival, Target } from './Arrival';
import { Attempts } from './Attempts';

export type SeatMode = 'new' | 'running' | 'paused' | 'stopped' | 'closed' | 'ended';
/** `left`: another chat is on screen. `abandoned`: nobody will come back to it. */
export type SeatPlace = 'shown' | 'left' | 'abandoned';

export interface SeatHost {
  readonly parts: ChatParts;
  readonly inBackground: boolean;
  chats(cancel: CancelToken): Promise<UserChats>;
  /** The seat may have stopped working, or has ended. */
  noteSeat(seat: Seat): void;
}

function ignore(): void {}

export class Seat implements ConversationListener {
  readonly parts: ChatParts;
  readonly target: Target;
  readonly hooks: ChatHooks;
  readonly pacer: Pacer;
  readonly arrival: Arrival;
  readonly attempts: Attempts;
  readonly ended: CancelToken = new CancelToken();
  /** Fires when it stops running. */
  run: CancelToken = new CancelToken();
  mode: SeatMode = 'new';
  /** Fires when the mode changes. */
  moved: CancelToken = new CancelToken();
  place: SeatPlace = 'shown';
  /** Work that waits for the conversation to be found. */
  calls: number = 0;
  private readonly host: SeatHost;
  private resumes: boolean = false;
  private finishing: boolean = false;
  private endedTurns: Turn[] = [];

  constructor(host: SeatHost, target: Target, hooks: ChatHooks) {
    this.host = host;
    this.parts = host.parts;
    this.target = target;
    this.hooks = hooks;
    this.arrival = new Arrival(target, this);
    this.attempts = new Attempts(
      host.parts,
      () => this.reconnect(),
      () => this.onChange(),
    );
    this.pacer = new Pacer(host.parts.settings.clock, host.parts.updateMs, (onlyText: boolean) =>
      onlyText ? this.hooks.publish(true) : this.publish(),
    );
    this.pacer.eager = true;
    this.run.cancel();
  }

  get conversation(): Conversation | undefined {
    return this.arrival.conversation;
  }

  get sessionId(): string | undefined {
    return this.conversation?.link.sessionId ?? this.target.sessionId;
  }

  get isRunning(): boolean {
    return this.mode === 'running';
  }

  get isRetrying(): boolean {
    return this.isRunning && this.attempts.retry !== undefined;
  }

  get isStopped(): boolean {
    return this.mode === 'stopped';
  }

  get isShown(): boolean {
    return this.place === 'shown' && this.mode !== 'ended';
  }

  get savesAs(): string | undefined {
    return this.target.isSaved && this.place === 'shown' ? this.target.name : undefined;
  }

  /** A turn or a request would suffer if it let go now, or the app has yet to hear that a turn has ended. */
  get isWorking(): boolean {
    return this.isRunning && (this.calls + this.endedTurns.length > 0 || this.conversation?.isBusy === true);
  }

  /** A write may run it: neither the app nor the background has stopped it. */
  get mayRun(): boolean {
    return this.mode === 'new' || this.isRunning || (this.mode === 'paused' && !this.host.inBackground);
  }

  /** Starting it again makes its session active, unless it was only being read. */
  get resumesByDefault(): boolean {
    return this.target.isSaved && (this.resumes || this.target.sessionId === undefined);
  }

  get failure(): TansrError | undefined {
    return this.attempts.failure ?? this.conversation?.link.session?.failure;
  }

  get hasLostSession(): boolean {
    return hasCode(this.failure, 'not_found');
  }

  get connection(): SessionState {
    const link = this.conversation?.link;
    if (!this.isRunning) {
      return this.mode === 'closed' ? 'closed' : this.attempts.failure === undefined ? 'idle' : 'failed';
    }
    return link?.isSubscribed === true ? link.state : (this.attempts.state ?? link?.state ?? 'idle');
  }

  /** Resolves once the conversation's stored rows are in. It needs no network if the user is named. */
  arrive(): Promise<Conversation> {
    return this.arrival.find(() => this.host.chats(this.ended), this.ended);
  }

  /** Runs, and resolves once the transcript has caught up. With `resumes` the session is made active, or created. */
  async open(resumes: boolean): Promise<void> {
    this.begin(resumes);
    try {
      await this.attempt(this.parts.pageSize === Infinity);
    } catch (thrown) {
      // A glance at another app is no failure: the opening goes on when the user returns.
      if (this.mode === 'paused' && this.isShown) {
        await new Promise<void>((resolve: () => void) => this.moved.onCancel(resolve));
        if (this.isRunning) {
          return this.open(resumes);
        }
      }
      throw thrown as Error;
    }
  }

  /** What a write waits for. It reconnects after a failure. */
  async ready(cancel: CancelToken): Promise<void> {
    if (!this.mayRun) {
      const next = this.mode === 'closed' ? 'closed. Call open() for a new session' : 'stopped. Call start()';
      throw new TansrError('stopped', `The chat is ${next}.`, 'not_sent');
    }
    this.begin(true);
    if (this.conversation?.link.state !== 'live') {
      await unlessCancelled(this.attempt(false), cancel);
    }
  }

  checkAlive(): void {
    if (this.mode === 'ended') {
      throw this.attempts.failure ?? disposedError();
    }
  }

  begin(resumes: boolean): void {
    this.checkAlive();
    this.resumes = resumes || (this.isRunning && this.resumes && this.target.isSaved);
    this.finishing = this.place !== 'shown';
    if (!this.isRunning) {
      this.run = new CancelToken();
      this.pacer.eager = false;
      this.moveTo('running');
    }
  }

  halt(mode: SeatMode): void {
    if (this.mode !== 'ended') {
      this.attempts.clear();
      this.pacer.eager = true;
      this.moveTo(mode);
      this.run.cancel();
      this.pacer.flush();
    }
  }

  /** Lets go as soon as there is no work. */
  finish(): void {
    this.finishing = true;
    this.review();
  }

  /** Goes on after a pause, if it is on screen or was cut short. */
  wake(): void {
    this.finishing = this.place !== 'shown';
    if (this.mode === 'paused' && (this.isShown || this.hasWork())) {
      this.open(this.resumesByDefault).catch(ignore);
    }
  }

  moveToPlace(place: SeatPlace): void {
    this.place = place;
    this.finishing = place !== 'shown';
    this.arrival.joined?.noteListeners();
    this.review();
  }

  /** `signedOut`: its client must not be used again. */
  end(signedOut: boolean): void {
    this.halt('ended');
    this.ended.cancel();
    this.arrival.leave(signedOut);
    this.host.noteSeat(this);
  }

  onChange(onlyText: boolean = false): void {
    this.pacer.request(onlyText);
  }

  onTurnEnd(turn: Turn): void {
    this.endedTurns.push(turn);
    this.pacer.request();
  }

  onNeedsAnswer(): void {
    this.notify('needs_answer', undefined);
  }

  reconnect(): void {
    if (this.isRunning) {
      this.attempt(this.parts.pageSize === Infinity).catch(ignore);
    }
  }

  onDrop(error: TansrError | undefined): void {
    this.arrival.forget();
    if (error === undefined) {
      this.halt(this.mode === 'new' ? 'new' : 'stopped');
    } else {
      this.end(false);
      this.attempts.failure = error;
    }
    this.pacer.request();
    this.pacer.flush();
  }

  private moveTo(mode: SeatMode): void {
    const moved = this.moved;
    this.mode = mode;
    this.moved = new CancelToken();
    this.arrival.joined?.noteListeners();
    this.pacer.request();
    moved.cancel();
  }

  private hasWork(): boolean {
    const conversation = this.conversation;
    return (
      conversation !== undefined &&
      (conversation.isBusy || conversation.settler.awaitsEnd || !conversation.queue.isEmpty)
    );
  }

  /** `all`: also reads all the older rows. */
  private attempt(all: boolean): Promise<void> {
    const run = this.run;
    return this.attempts.make(run, async (): Promise<void> => {
      const conversation = await unlessCancelled(this.arrive(), run);
      this.pacer.flush();
      const connecting = conversation.link.connect(this.resumes || !conversation.queue.isEmpty);
      await Promise.all([unlessCancelled(connecting, run), conversation.history.showStored(all ? Infinity : 0)]);
      await this.arrival.saveAsCurrent();
      while (all && conversation.history.hasOlder) {
        await conversation.loadOlder(Infinity, run);
      }
    });
  }

  private publish(): void {
    const failure = this.conversation?.link.session?.failure;
    if (failure !== undefined && this.attempts.state === undefined) {
      this.attempts.noteFailure(failure, this.run);
    }
    const cause = this.connection === 'failed' ? this.failure : undefined;
    if (hasCode(cause, 'not_found') || hasCode(cause, 'session_limit_exceeded')) {
      this.conversation?.queue.fail(cause as TansrError);
    }
    const ended = this.endedTurns;
    this.endedTurns = ended.length > 0 ? [] : ended;
    this.conversation?.pull();
    this.hooks.publish(false);
    for (let at = 0; at < ended.length && ended !== this.endedTurns; at++) {
      this.hooks.onTurnEnd(ended[at].end as TurnEnd, this.sessionId ?? '');
      this.notify('turn_ended', ended[at].end);
    }
    this.review();
  }

  private review(): void {
    const inBackground = this.host.inBackground;
    // Queued messages keep a chat that was left connected, but not the app awake.
    const hasQueue = !inBackground && this.isRunning && this.conversation?.queue.isEmpty === false;
    if (this.finishing && !this.isWorking && !hasQueue) {
      this.finishing = false;
      if (this.place === 'abandoned' && !(inBackground && this.hasWork())) {
        this.end(false);
      } else if (this.isRunning) {
        this.halt('paused');
      }
    }
    if (inBackground) {
      this.host.noteSeat(this);
    }
  }

  private notify(kind: 'turn_ended' | 'needs_answer', ended: TurnEnd | undefined): void {
    const conversation = this.conversation;
    if (conversation !== undefined && (this.host.inBackground || !conversation.isShown)) {
      const summary = conversation.records.summary();
      const sessionId = this.sessionId ?? '';
      this.hooks.onAttention({ sessionId, kind, title: summary.title, preview: summary.preview, ended });
    }
  }
}
