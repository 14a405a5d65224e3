import { CancelToken } from '../base/CancelToken';
import { Clock } from '../base/Clock';
import { checkText, demand } from '../base/Demand';
import { ErrorHook, guarded, report } from '../base/Hooks';
import { HttpTransport } from '../http/HttpTransport';
import { JsonNode } from '../json/JsonNode';
import { AppContext } from '../platform/Lifecycle';
import { CloseReason, PermissionRequest, PlatformWarning, QuestionRequest } from '../session/bridges/SessionBridges';
import { SessionBridges } from '../session/bridges/SessionBridges';
import { Tool } from '../session/bridges/Tool';
import { ImageBlock } from '../session/client/MessageTypes';
import { CreateSessionOptions, QuestionAnswer } from '../session/client/RequestTypes';
import { TansrAgentClient } from '../session/client/TansrAgentClient';
import { ChatCompanion, CompanionHost } from '../session/Companion';
import { ImagePart, TextMode, ThinkingMode } from '../view/ViewTypes';
import { ChatGroup, groupOf } from './ChatGroup';
import { checkCreateOptions, ChatParts } from './ChatParts';
import { AgentChatOptions } from './ChatOptions';
import { ChatChange, ChatNotice, ChatRow, ChatState, SendResult, TurnEnd } from './ChatTypes';
import { Conversation } from './Conversation';
import { Feed } from './feed/Feed';
import { generatedPicture } from './seat/generatedPicture';
import { Listeners } from './feed/Listeners';
import { carryOver, Composer, mayBeGone } from './seat/Composer';
import { Target } from './seat/Arrival';
import { Seat } from './seat/Seat';
import { branch, closeSession, exportMarkdown, inConversation, interrupt, openAtOnce, unwatched } from './seat/calls';

/**
 * A whole chat for one user: the saved session, its messages as list rows, sending, tools, approvals and the app's
 * lifecycle. No promise that it returns has to be awaited.
 */
export class AgentChat implements CompanionHost {
  /** For what the chat does not cover: metadata, checkpoints, audio. */
  readonly client: TansrAgentClient;
  /** Those that the client uses, for downloads and timers of your own. */
  readonly transport: HttpTransport;
  readonly clock: Clock;
  /** Those of the options. */
  readonly tools: Tool[];
  /** Always the same array. It is brought up to date just before each `onChange`; do not write to it. */
  readonly rows: ChatRow[];
  /** Called at most once per `updateMs`, and always after the last change. An open, a send or a stop ends with one. */
  onChange?: (change: ChatChange) => void;
  /** For a dialog: a request awaits `approve` or `deny`, set or not. The next `onChange` has it in `approvals`. */
  onApproval?: (request: PermissionRequest) => Object | void;
  /** For a dialog: a request awaits `answer`. Both may be async; their results are ignored. */
  onQuestion?: (request: QuestionRequest) => Object | void;
  /** Close the dialog of this approval, question or waiting tool. */
  onRequestClosed?: (id: string, reason: CloseReason) => void;
  /** Called once for each turn, when `rows` shows its end. That includes a turn of a session that you have left. */
  onTurnEnd?: (end: TurnEnd, sessionId: string) => void;
  /** A notice from the service, which is never a failure. */
  onWarning?: (warning: PlatformWarning) => void;
  /** For a notification: a turn has ended or needs the user, in the background or in a session that you have left. */
  onAttention?: (notice: ChatNotice) => void;
  /** What your callbacks and tools threw, and faults that do not stop the chat, such as a failed save. */
  onError?: ErrorHook;
  protected readonly group: ChatGroup;
  protected seat: Seat;
  private readonly feed: Feed;
  private readonly listeners: Listeners<ChatChange>;
  private composer: Composer;
  private loadingOlder?: Promise<void>;
  /** Typed before the conversation was there. */
  private earlyDraft?: string;

  /** Sends nothing until `open()` or `send()`. Throws `validation_failed` for a bad option. */
  constructor(options: AgentChatOptions) {
    const onError: ErrorHook = (error: Error): void => this.report(error);
    const shared = groupOf(options);
    this.group = shared ?? new ChatGroup(new ChatParts(options, onError, Infinity, 0), onError);
    const parts = this.group.parts;
    this.client = parts.client;
    this.transport = parts.transport;
    this.clock = parts.settings.clock;
    this.tools = options.tools ?? [];
    this.listeners = new Listeners<ChatChange>(onError);
    this.seat = this.newSeat({ name: options.name ?? '', isSaved: true });
    this.feed = new Feed(this.seat);
    this.rows = this.feed.rows;
    this.composer = new Composer(this.seat, this.rows);
    this.group.forgotten.onCancel(() => {
      this.seat.pacer.request();
      this.seat.pacer.flush();
    });
  }

  /** The connection, the approvals and everything else beside the rows, as of the last `onChange`. */
  get state(): ChatState {
    return this.feed.state;
  }

  /** Unset until a new chat's session has been created. */
  get sessionId(): string | undefined {
    return this.group.forgotten.cancelled ? undefined : this.seat.sessionId;
  }

  /** Calls `listener` after each `onChange`, until the returned function is called. */
  subscribe(listener: (change: ChatChange) => void): () => void {
    return this.listeners.add(listener);
  }

  /**
   * Opens the saved session, or creates and saves one, and resolves when `rows` holds the conversation. Stored rows
   * show at once, and are enough if the service cannot be reached. After a failure it tries the same session again;
   * only `newSession()` gives that one up.
   */
  open(): Promise<void> {
    return this.seat.mode === 'closed' ? this.newSession() : unwatched(openAtOnce(this.seat, true));
  }

  /**
   * Switches to another of the user's sessions, which becomes the saved one once it has opened. A dormant one is only
   * read, until the first message or `resume()`.
   */
  openSession(sessionId: string): Promise<void> {
    return unwatched(this.switchTo({ name: this.seat.target.name, isSaved: this.seat.target.isSaved, sessionId }));
  }

  /** Switches to a new session, made with `options.create` unless `create` is given. The old one is not closed. */
  newSession(create?: CreateSessionOptions): Promise<void> {
    return unwatched(
      this.switchTo({ name: this.seat.target.name, isSaved: this.seat.target.isSaved, isNew: true, create }),
    );
  }

  /** Makes the session active, as audio and an executor need it, and creates it if there is none yet. */
  resume(): Promise<void> {
    return unwatched(this.seat.open(true).then(() => this.seat.pacer.flush()));
  }

  /** Reconnects after `stop()` or a failure. It does nothing once the chat is closed or disposed. */
  start(): void {
    if (this.seat.mode !== 'closed') {
      void unwatched(openAtOnce(this.seat, this.seat.resumesByDefault));
    }
  }

  /** Disconnects. The session and its running turn go on; to stop the answer, call `interrupt()`. */
  stop(): void {
    this.group.stopLeft(this.seat);
    this.seat.halt(this.seat.mode === 'closed' ? 'closed' : 'stopped');
  }

  /**
   * Disconnects in the background, once a running turn has ended, and connects again in the foreground. It lasts until
   * disposal, or until the returned function is called.
   */
  bindLifecycle(context: AppContext): () => void {
    return this.group.bindLifecycle(context);
  }

  /** For `ChatArchive` and `ChatExecutor`, which call it themselves. */
  join(companion: ChatCompanion): () => void {
    return this.group.join(companion);
  }

  /**
   * Shows the message at once and sends it, opening the chat if need be. During an answer it joins the running turn.
   * It never rejects: the result, and the row, say what became of it. With an empty `key` it got no row, and is yours.
   */
  send(text: string, images: ImageBlock[] = []): Promise<SendResult> {
    return this.composer.send(text, images);
  }

  /**
   * Sends a `failed` message again. An `unknown` one is never doubled: it is repeated only while the service would
   * recognise it, and otherwise looked up. If that settles nothing, its row gets `mayDuplicate`.
   */
  retry(key: string): Promise<SendResult> {
    return this.composer.retry(key, false);
  }

  /** Sends a `failed` or `unknown` message as a new one. An `unknown` one may then arrive twice. */
  sendAgain(key: string): Promise<SendResult> {
    return this.composer.retry(key, true);
  }

  /** Removes a `queued`, `failed` or `unknown` message; false for any other row. One that did arrive comes back. */
  discard(key: string): boolean {
    return this.composer.discard(key);
  }

  /** Replaces an `editable` message, and all that followed it, with new words. What tools did is not undone. */
  edit(key: string, text: string): Promise<SendResult> {
    return this.composer.edit(key ?? '', typeof text === 'string' ? text : '');
  }

  /** Asks for the last answer again, in its place. It needs `state.canRegenerate`. */
  regenerate(): Promise<SendResult> {
    return this.composer.edit(undefined, undefined);
  }

  /** Makes a new session of all that came before an `editable` message, and resolves to its id. This chat stays. */
  branch(key: string): Promise<string> {
    return branch(this.seat, key);
  }

  /** Keeps what the user is typing for this session, also across a cold start. `send` does not clear it. */
  setDraft(text: string): void {
    demand(typeof text === 'string', 'setDraft takes a string.');
    const seat = this.seat;
    if (seat.conversation !== undefined) {
      seat.conversation.setDraft(text);
    } else if (seat.mode !== 'ended') {
      this.earlyDraft = text;
      seat.pacer.request();
      void unwatched(seat.arrive());
    }
  }

  /** Adds a page of older rows at the top, from the store or else from the service. A second call joins the first. */
  loadOlder(): Promise<void> {
    this.loadingOlder =
      this.loadingOlder ??
      unwatched(
        inConversation(this.seat, (conversation, cancel) =>
          conversation.loadOlder(this.group.parts.pageSize, cancel),
        ).finally(() => (this.loadingOlder = undefined)),
      );
    return this.loadingOlder;
  }

  /** Loads older rows until the row of a search hit is among them. False if the chat has no such row. */
  reveal(key: string): Promise<boolean> {
    return inConversation(this.seat, (conversation: Conversation) => conversation.history.reveal(key));
  }

  /**
   * A picture with its data. Rejects with `image_unavailable` if neither the store nor the service still has it. Given
   * the link of a generated picture, it downloads that once and stores it; it then fails as `downloadMedia` does.
   */
  loadImage(part: ImagePart | string): Promise<ImagePart> {
    return inConversation(this.seat, (conversation: Conversation, cancel: CancelToken): Promise<ImagePart> => {
      if (typeof part === 'string') {
        return generatedPicture(this.seat, conversation, part, cancel);
      }
      demand(part?.type === 'image', 'loadImage takes an image part of a row, or a link.');
      return conversation.history.loadPicture(part, cancel);
    });
  }

  /** The whole conversation as Markdown, without thinking. It loads all the older rows first. */
  exportMarkdown(): Promise<string> {
    return exportMarkdown(this.seat);
  }

  /** Stops the answer, and gives up a message that the service is slow to take. The chat stays connected. */
  interrupt(): Promise<void> {
    return unwatched(interrupt(this.seat, this.composer));
  }

  /** Allows a tool call of `state.approvals`. Resolves to false if the request was already over. */
  approve(id: string): Promise<boolean> {
    return this.bridges?.answerPermission(id, 'allow') ?? Promise.resolve(false);
  }

  /** Refuses a tool call of `state.approvals`. Resolves to false if the request was already over. */
  deny(id: string): Promise<boolean> {
    return this.bridges?.answerPermission(id, 'deny') ?? Promise.resolve(false);
  }

  /** Answers a request of `state.questions`. Resolves to false if it was already over. */
  answer(id: string, answers: QuestionAnswer[]): Promise<boolean> {
    return this.bridges?.answerQuestion(id, answers) ?? Promise.resolve(false);
  }

  /** Gives a call of `state.waitingTools` its result. Resolves to false if it was already over. */
  submitToolResult(callId: string, result: string | JsonNode): Promise<boolean> {
    return this.bridges?.submitToolResult(callId, result) ?? Promise.resolve(false);
  }

  /** Changes how text and thinking appear, from the next block on. `off` also removes the thinking that is shown. */
  setDelivery(textMode: TextMode, thinkingMode: ThinkingMode = this.group.parts.thinkingMode): void {
    this.group.parts.setModes(textMode, thinkingMode);
    this.seat.conversation?.turns.setDelivery(textMode, thinkingMode);
  }

  /** Compares the rows with the service's history again. The chat does so by itself after each turn. */
  reload(): void {
    const link = this.seat.conversation?.link;
    link?.session?.reload();
    if (this.seat.isRunning && link?.state === 'idle') {
      this.start();
    }
  }

  /** Ends the session on the service, and forgets its id and its unsent text. The next `open()` creates one. */
  close(): Promise<void> {
    return unwatched(closeSession(this.group, this.seat));
  }

  /** Stops for good and lets go of the lifecycle. The session stays saved, for the next `AgentChat`. */
  dispose(): void {
    this.group.dispose();
  }

  /** Disposes, empties the rows and ends the auth provider. What is stored stays, where only this user finds it. */
  signOut(): void {
    this.group.signOut();
  }

  /** Deletes all of this user's chats from the device, and ends every chat that shows one. */
  erase(): Promise<void> {
    return unwatched(this.group.erase());
  }

  /** Where a list's chat sends what the app has set no hook for. */
  protected report(error: Error): void {
    report(error, this.onError);
  }

  protected notify(notice: ChatNotice): void {
    guarded(
      () => this.onAttention?.(notice),
      (error: Error) => this.report(error),
    );
  }

  /** Leaves the present conversation, which stays connected for as long as it works. */
  protected moveTo(target: Target): void {
    const old = this.seat;
    const from = old.conversation;
    this.seat = this.newSeat(target);
    this.composer = new Composer(this.seat, this.rows);
    this.loadingOlder = undefined;
    this.earlyDraft = undefined;
    this.seat.pacer.request();
    const isLost = old.hasLostSession;
    if (target.isNew === true && from !== undefined && (isLost || mayBeGone(from))) {
      this.seat.arrival.prepare = (to: Conversation): Promise<void> =>
        (isLost ? Promise.resolve(true) : from.link.isGone(old.ended))
          .then((isGone: boolean) => (isGone ? carryOver(from, to) : undefined))
          .finally(() => old.end(false));
      old.halt('stopped');
    } else {
      old.moveToPlace('abandoned');
    }
  }

  private get bridges(): SessionBridges | undefined {
    return this.seat.mode === 'ended' ? undefined : this.seat.conversation?.link.session?.bridges;
  }

  private async switchTo(target: Target): Promise<void> {
    this.group.checkAlive();
    if (target.isNew !== true) {
      checkText(target.sessionId, 'sessionId');
    }
    checkCreateOptions(target.create);
    const before = this.seat.target;
    // A new chat whose session could not be created is tried again, with its rows left on screen.
    const isSame = target.isNew !== true || (before.isNew === true && before.create === target.create);
    if (!isSame || target.sessionId !== this.sessionId || this.seat.mode === 'closed') {
      this.moveTo(target);
    }
    await openAtOnce(this.seat, target.isNew === true);
  }

  private newSeat(target: Target): Seat {
    const onError: ErrorHook = (error: Error): void => this.report(error);
    const seat: Seat = this.group.addSeat(target, {
      publish: (onlyText: boolean): void => (seat === this.seat ? this.publish(onlyText) : undefined),
      onApproval: (request: PermissionRequest): void => guarded(() => this.onApproval?.(request), onError),
      onQuestion: (request: QuestionRequest): void => guarded(() => this.onQuestion?.(request), onError),
      onRequestClosed: (id: string, reason: CloseReason): void =>
        guarded(() => this.onRequestClosed?.(id, reason), onError),
      onWarning: (warning: PlatformWarning): void => guarded(() => this.onWarning?.(warning), onError),
      onTurnEnd: (end: TurnEnd, sessionId: string): void => guarded(() => this.onTurnEnd?.(end, sessionId), onError),
      onAttention: (notice: ChatNotice): void => this.notify(notice),
      onError: onError,
    });
    return seat;
  }

  private publish(onlyText: boolean): void {
    const group = this.group;
    const conversation = group.forgotten.cancelled ? undefined : this.seat.conversation;
    if (this.earlyDraft !== undefined && (conversation !== undefined || group.forgotten.cancelled)) {
      conversation?.setDraft(this.earlyDraft);
      this.earlyDraft = undefined;
    }
    const change = onlyText
      ? this.feed.updateText()
      : this.feed.update(this.seat, conversation, this.earlyDraft ?? '', group.ending);
    if (change !== undefined) {
      this.listeners.tell(change, this.onChange);
    }
  }
}
