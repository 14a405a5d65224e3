import { ApiCallOptions } from '../api/ApiCallOptions';
import { SessionOps } from '../api/SessionOps.generated';
import { checked } from '../api/ErrorEnvelope';
import { isAbsent } from '../api/Failures';
import { CancelToken } from '../base/CancelToken';
import { checkOptionalText, checkText } from '../base/Demand';
import { ErrorHook, guarded, report, watchResult } from '../base/Hooks';
import { TansrError, toError } from '../base/TansrError';
import { JsonNode } from '../json/JsonNode';
import { Bridges } from './bridges/Bridges';
import { SessionBridges } from './bridges/SessionBridges';
import { promptBody } from './client/Bodies';
import { checkMessageBlocks } from './client/Content';
import { InputSubmission } from './client/InputSubmission';
import { ContentBlock, SessionHistory } from './client/MessageTypes';
import { SessionMeta } from './client/MetaTypes';
import { InputCapabilities, InputReceipt, InputResult } from './client/ResultTypes';
import { TansrAgentClient } from './client/TansrAgentClient';
import { FirstTokenTimer } from './FirstTokenTimer';
import { HistoryPager } from './history/HistoryPager';
import { HistoryRead, HistorySource } from './history/HistorySource';
import { WholeHistory } from './history/WholeHistory';
import { Owner } from './Owner';
import { Readiness } from './Readiness';
import { Driver } from './recovery/Driver';
import { SessionHost, SessionParts } from './recovery/SessionParts';
import { AgentSessionOptions, Settings } from './SessionOptions';
import { SessionState } from './SessionState';
import { Write, Writes } from './Writes';

/** What a chat, which keeps its own transcript, puts in place of a session's defaults. */
export interface SessionExtras {
  /** Replaces the read of the whole history, and `onHistory`. */
  history: HistorySource;
  /** Called before each wait that follows a failure. */
  onRetry: (error: TansrError, delayMs: number) => void;
}

type FrameCallback = (eventName: string, data: JsonNode, seq: number) => Object | void;

/**
 * One remote session on this device: its events, in order and once each across every kind of disconnect, its tool
 * calls and dialogs, and the user's messages. Callbacks may throw, and may call back into the session.
 */
export class AgentSession {
  /** The id that was given. The session never swaps it for another. */
  readonly sessionId: string;
  /** Tools, permission requests and questions. */
  readonly bridges: SessionBridges;
  /** Each event. `eventName` is its type, and starts with `server.` for a control frame. `seq` is -1 for a gap. */
  onFrame?: (eventName: string, data: JsonNode, seq: number) => void;
  /** Replace what you show with this history. The frames that follow continue it. */
  onHistory?: (history: SessionHistory) => void;
  /** Each change of `state`. */
  onState?: (state: SessionState) => void;
  /** The session was dormant or had ended, and has been resumed. `onHistory` follows. */
  onResume?: () => void;
  /** What your callbacks and tools threw, and faults that do not stop the session, such as a refused reply. */
  onError?: ErrorHook;
  private readonly parts: SessionParts;
  private readonly writes: Writes;
  private readonly recovery: Driver;
  private readonly firstToken: FirstTokenTimer;
  private readonly report: ErrorHook = (error: Error) => report(error, this.onError);
  private announced: SessionState = 'idle';

  /**
   * With `verifiedEndUserId`, from your login, a session of any other user fails before anything of it is shown.
   * `maxFrameChars` caps one event: 16 Mi characters by default, 32 Mi at most.
   */
  constructor(
    client: TansrAgentClient,
    sessionId: string,
    verifiedEndUserId?: string,
    options?: AgentSessionOptions,
    maxFrameChars?: number,
  ) {
    checkText(sessionId, 'sessionId');
    checkOptionalText(verifiedEndUserId, 'verifiedEndUserId');
    const settings = new Settings(options ?? {}, client.api.clock, maxFrameChars);
    const fail = (error: TansrError): void => this.recovery.dispatch({ kind: 'failed', error });
    const bridges = new Bridges(client, sessionId, settings, { report: this.report, fail });
    this.sessionId = sessionId;
    this.bridges = bridges;
    this.firstToken = new FirstTokenTimer(client, sessionId);
    this.writes = new Writes(
      (cancel: CancelToken) => this.whenReady(cancel),
      () => this.recovery.dispatch({ kind: 'message_refused' }),
    );
    this.parts = {
      client,
      sessionId,
      settings,
      bridges,
      writes: this.writes,
      owner: new Owner(verifiedEndUserId),
      readiness: new Readiness(client, sessionId, settings),
      host: this.host(client.api.diagnose !== undefined),
      history: this.ownHistory(new WholeHistory(new HistoryPager(client, sessionId, settings))),
    };
    this.recovery = new Driver(this.parts);
  }

  /** Whether it is connected, and if not, what it is doing about that. */
  get state(): SessionState {
    return this.recovery.state.connection;
  }

  /** Why the state is `failed`; otherwise `undefined`. */
  get failure(): TansrError | undefined {
    return this.recovery.state.failure;
  }

  /** Changes whenever the service may have restarted, and so forgotten its idempotency keys. */
  get continuity(): number {
    return this.recovery.state.continuity;
  }

  /** Subscribes, resuming the remote session if need be. Does nothing while running; also the way out of `failed`. */
  start(): void {
    this.recovery.dispatch({ kind: 'start' });
  }

  /** Ends the subscription, the running tools, the dialogs and the writes in flight. The remote session goes on. */
  stop(): void {
    this.firstToken.stop();
    this.recovery.dispatch({ kind: 'stop' });
  }

  /** Stops, then ends the remote session. If that fails it rejects, and the state stays `idle`. */
  async close(cancel?: CancelToken): Promise<void> {
    this.stop();
    await this.parts.client.closeSession(this.sessionId, cancel);
    this.recovery.dispatch({ kind: 'closed_by_app' });
  }

  /** Reads the history again, as to see what was sent from another device. When stopped, at the next start. */
  reload(): void {
    this.recovery.dispatch({ kind: 'reload' });
  }

  /** Resolves once the owner is checked, any resume is done and the first history is delivered. Writes await it. */
  ready(cancel?: CancelToken): Promise<void> {
    return this.writes.run<void>(() => Promise.resolve(), cancel);
  }

  /** Sends a user message, once. It resolves on acceptance; on failure the error's `outcome` says what became of it. */
  async send(text: string, options?: ApiCallOptions, cancel?: CancelToken): Promise<void> {
    if (this.parts.readiness.isHeld) {
      checked(SessionOps.sessionMessageSend, () => promptBody(text));
    }
    await this.post((attempt: CancelToken) => this.parts.client.send(this.sessionId, text, attempt, options), cancel);
  }

  /** Sends text and images, as `send` does. The service refuses them while a turn runs. */
  async sendBlocks(blocks: ContentBlock[], options?: ApiCallOptions, cancel?: CancelToken): Promise<void> {
    const copy = checked(SessionOps.sessionMessageSend, () => checkMessageBlocks(blocks));
    await this.post(
      (attempt: CancelToken) => this.parts.client.sendBlocks(this.sessionId, copy, attempt, options),
      cancel,
    );
  }

  /** Stops the running turn, if there is one. The subscription stays. */
  async interrupt(cancel?: CancelToken): Promise<void> {
    const write = async (attempt: CancelToken): Promise<void> => {
      try {
        await this.parts.client.interrupt(this.sessionId, attempt);
      } catch (thrown) {
        // A session that has ended has no turn to stop.
        if (!isAbsent(thrown as Error)) {
          throw thrown as Error;
        }
      }
    };
    await this.writes.run<void>(write, cancel);
  }

  /** The session's status, models, context and media catalogue. */
  async meta(cancel?: CancelToken): Promise<SessionMeta> {
    return this.parts.owner.check(await this.parts.client.meta(this.sessionId, cancel));
  }

  /** What mid-turn input the session takes, and the running turn to aim it at. */
  inputCapabilities(cancel?: CancelToken): Promise<InputCapabilities> {
    const read = (attempt: CancelToken) => this.parts.client.inputCapabilities(this.sessionId, attempt);
    return this.writes.run<InputCapabilities>(read, cancel);
  }

  /** Adds text to the running turn, once. Store the input first; if this rejects, look it up with `inputStatus`. */
  submitInput(input: InputSubmission, cancel?: CancelToken): Promise<InputResult> {
    const write = (attempt: CancelToken) => this.parts.client.submitInput(this.sessionId, input, attempt);
    return this.writes.run<InputResult>(write, cancel);
  }

  /** The receipt of an input. `undefined` means no record, which does not prove that it never ran. */
  inputStatus(input: InputSubmission, cancel?: CancelToken): Promise<InputReceipt | undefined> {
    const read = (attempt: CancelToken) => this.parts.client.inputStatus(this.sessionId, input, attempt);
    return this.writes.run<InputReceipt | undefined>(read, cancel);
  }

  /** For `chatSession`, before the first start. */
  protected extend(extras: SessionExtras): void {
    this.parts.history = extras.history;
    this.parts.onRetry = extras.onRetry;
    this.parts.skipsOversized = true;
  }

  private async post(write: Write<void>, cancel?: CancelToken): Promise<void> {
    this.firstToken.start();
    try {
      await this.writes.message(write, cancel);
    } catch (thrown) {
      this.firstToken.stop();
      throw thrown as Error;
    }
  }

  private ownHistory(whole: WholeHistory): HistorySource {
    return async (_meta: SessionMeta, cancel: CancelToken): Promise<HistoryRead> => {
      const history = await whole.read(cancel);
      const deliver = (): void => guarded(() => this.onHistory?.(history), this.report);
      return { lastSeq: history.lastSeq, total: history.messages.length, deliver };
    };
  }

  private host(timesFirstToken: boolean): SessionHost {
    const frame = (eventName: string, data: JsonNode, seq: number): void => {
      const callback: FrameCallback | undefined = this.onFrame;
      try {
        const result = callback?.(eventName, data, seq);
        if (result !== undefined) {
          watchResult(result, this.report);
        }
      } catch (thrown) {
        this.report(toError(thrown as Error));
      }
    };
    const timedFrame = (eventName: string, data: JsonNode, seq: number): void => {
      frame(eventName, data, seq);
      this.firstToken.hear(eventName);
    };
    return {
      frame: timesFirstToken ? timedFrame : frame,
      resumed: (): void => guarded(() => this.onResume?.(), this.report),
      announce: (): void => this.announce(),
      report: this.report,
    };
  }

  /** The app may have changed the state again from another callback, so this tells only the present one. */
  private announce(): void {
    const state = this.state;
    if (state !== this.announced) {
      this.announced = state;
      guarded(() => this.onState?.(state), this.report);
    }
  }

  private async whenReady(cancel: CancelToken): Promise<void> {
    const state = this.recovery.state;
    if (state.failure !== undefined) {
      throw state.failure;
    }
    if (state.isRunning) {
      await this.parts.readiness.wait(cancel);
    } else if (this.parts.owner.isKnown) {
      await this.meta(cancel);
    }
  }
}

class ChatSession extends AgentSession {
  extendedWith(extras: SessionExtras): AgentSession {
    this.extend(extras);
    return this;
  }
}

/** A session for a chat. It also takes an event over `maxFrameChars` as a gap, where a plain session fails. */
export function chatSession(
  client: TansrAgentClient,
  sessionId: string,
  verifiedEndUserId: string | undefined,
  options: AgentSessionOptions | undefined,
  maxFrameChars: number | undefined,
  extras: SessionExtras,
): AgentSession {
  return new ChatSession(client, sessionId, verifiedEndUserId, options, maxFrameChars).extendedWith(extras);
}
