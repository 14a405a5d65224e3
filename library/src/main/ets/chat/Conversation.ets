// The one owner of a session on this device: its transcript, outbox, link and dialogs, wired together. Every chat that
// shows the session is a listener of it.
import { CancelToken } from '../base/CancelToken';
import { ErrorHook } from '../base/Hooks';
import { TansrError } from '../base/TansrError';
import { JsonNode } from '../json/JsonNode';
import { randomId } from '../platform/Random';
import { AgentSession } from '../session/AgentSession';
import { SessionMeta } from '../session/client/MetaTypes';
import { ViewState } from '../view/ViewTypes';
import { ChatParts } from './ChatParts';
import { Dialogs, DialogListener } from './Dialogs';
import { Edits } from './Edits';
import { History } from './history/History';
import { Settler } from './history/Settler';
import { hasCode } from './link/failures';
import { Link } from './link/Link';
import { Outbox } from './outbox/Outbox';
import { Outgoing } from './outbox/Outgoing';
import { Queue } from './outbox/Queue';
import { Sender } from './outbox/Sender';
import { Batch, ChatId, ChatStorage, sessionOf } from './store/ChatStorage';
import { Records } from './Records';
import { Saver } from './store/Saver';
import { Entry } from './transcript/Entry';
import { isShared } from './transcript/otherDevices';
import { Transcript } from './transcript/Transcript';
import { CLOSED_TURN, FORGOTTEN_END } from './transcript/turnEnd';
import { Turn } from './Turn';
import { Turns } from './Turns';

export interface ConversationListener extends DialogListener {
  readonly parts: ChatParts;
  /** It wants the link. */
  readonly isRunning: boolean;
  /** It has failed to connect, and will try again. */
  readonly isRetrying: boolean;
  /** By the app. */
  readonly isStopped: boolean;
  /** The name under which a session that is created for it becomes the current one. */
  readonly savesAs: string | undefined;
  onChange(onlyText?: boolean): void;
  onTurnEnd(turn: Turn): void;
  /** The session that it was using has been let go of, and it must connect again. */
  reconnect(): void;
  /** The store no longer has the conversation. With `error`, it is not to be opened again. */
  onDrop(error: TansrError | undefined): void;
}

export interface ConversationHome {
  readonly storage: ChatStorage;
  readonly endUserId: string | undefined;
  /** Call when its id has changed from `before`, and with no listener left. */
  refile(conversation: Conversation, before: ChatId): void;
  noteActivity(conversation: Conversation, ended: Turn | undefined): void;
}

export class Conversation {
  id: ChatId;
  listeners: ConversationListener[] = [];
  readonly transcript: Transcript;
  readonly outbox: Outbox;
  readonly turns: Turns;
  readonly link: Link;
  readonly history: History;
  readonly settler: Settler;
  readonly sender: Sender;
  readonly queue: Queue;
  readonly edits: Edits;
  readonly dialogs: Dialogs;
  readonly records: Records;
  readonly saver: Saver;
  private readonly home: ConversationHome;
  private readonly onError: ErrorHook = (error: Error) =>
    this.listeners[this.listeners.length - 1]?.hooks.onError(error);
  private loading?: Promise<void>;
  /** The change that the listeners and the saver have been told of, and that none has looked at yet. */
  private untaken: 'none' | 'text' | 'any' = 'none';
  /** The kind of change that the view is making. */
  private making: 'text' | 'any' = 'any';

  constructor(id: ChatId, parts: ChatParts, home: ConversationHome) {
    const changed = (): void => this.changed();
    const save = (): Promise<void> => this.saver.flush();
    this.id = id;
    this.home = home;
    this.transcript = new Transcript(randomId().slice(0, 13), changed);
    this.outbox = new Outbox(this.transcript, changed);
    const onEnd = (turn: Turn, repeated: boolean): void => this.takeTurnEnd(turn, repeated);
    const clock = parts.settings.clock;
    this.turns = new Turns(
      this.transcript,
      this.outbox,
      {
        clock,
        shownSeq: () => this.history.position.seenBefore ?? Infinity,
        onChange: changed,
        onViewChange: (): void => this.changed(this.making),
        onEnd,
      },
      parts.textMode,
      parts.thinkingMode,
    );
    this.link = new Link(parts, sessionOf(id), home.endUserId, {
      adopt: (sessionId: string) => this.adopt(sessionId),
      wantsLastLook: () => this.settler.awaitsEnd,
      isSettled: () => this.settler.isSettled,
      onDormant: async (meta: SessionMeta, resumes: boolean, cancel: CancelToken): Promise<void> =>
        resumes ? this.settler.lookForEnd(meta, cancel) : this.settler.readDormant(meta, cancel),
      onGone: (): void => {
        this.turns.close(FORGOTTEN_END);
        this.review();
      },
      history: (meta: SessionMeta, cancel: CancelToken) => this.settler.read(meta, cancel),
      wire: (session: AgentSession) => this.wire(session),
      onChange: () => this.review(),
      onError: this.onError,
    });
    this.history = new History(this.transcript, this.outbox, home.storage, {
      id: () => this.id,
      pager: () => this.link.pager,
      settings: () => this.link.settings,
      pageSize: () => Math.max(1, ...this.listeners.map((listener: ConversationListener) => listener.parts.pageSize)),
      showsThinking: () => this.link.parts.thinkingMode !== 'off',
      flush: () => this.saver.flushQuietly(),
      unwritten: () => this.saver.unwritten(),
      markEnds: (entries: Entry[]) => this.records.ends.mark(entries),
      isLive: () => this.link.state === 'live',
      isAlone: () => this.turns.areAllOwn && !isShared(this.transcript.entries),
    });
    this.settler = new Settler(this.link, this.history, this.transcript, this.outbox, this.turns, {
      onSettled: (hidesTurns: boolean): void => {
        this.edits.noteHistory(hidesTurns);
        this.takeOutcome();
      },
      whenQuiet: (cancel: CancelToken) => this.edits.checkpoint(cancel),
    });
    this.sender = new Sender(this.link, this.outbox, this.history, this.turns, this.settler, {
      save,
      beforeFirstPost: (cancel: CancelToken) => this.edits.checkpointFirst(cancel),
      outdated: () => this.records.outdated,
      onDone: () => this.takeOutcome(),
    });
    this.queue = new Queue(this.link, this.outbox, this.turns, this.sender);
    this.edits = new Edits(this.link, this.transcript, this.history, this.settler, {
      isIdle: () => this.turns.open === undefined && !this.outbox.isAhead,
      hasOpenTurn: () => this.settler.awaitsEnd,
      isOwnTurn: () => this.outbox.unstarted.length > 0 || this.turns.areAllOwn,
      onChange: changed,
      save,
    });
    this.dialogs = new Dialogs(this.link, () => this.listeners);
    this.records = new Records(home.storage, this.transcript, this.outbox, this.turns, this.history, this.edits);
    const snapshot = (): Batch => {
      this.pull();
      return { id: this.id, record: this.records.take(), rows: [], removedKeys: [], pictures: [] };
    };
    this.saver = new Saver(home.storage, this.transcript, {
      clock: () => this.link.clock,
      snapshot,
      onError: this.onError,
    });
  }

  get storage(): ChatStorage {
    return this.home.storage;
  }

  /** The transcript has been compared with the session's history, now or in an earlier run. */
  get isKnown(): boolean {
    return this.history.position.mark !== undefined;
  }

  get isShown(): boolean {
    return this.listeners.some((listener: ConversationListener) => listener.isShown);
  }

  /** A message is on its way or being answered, or the user is being asked something. */
  get isBusy(): boolean {
    const state = this.link.state;
    const isOpen = this.turns.open !== undefined || this.outbox.awaitsAnswer || this.dialogs.isWaiting;
    const mayGoOn =
      this.link.session === undefined
        ? this.turns.open !== undefined && this.listeners.some((listener: ConversationListener) => listener.isRetrying)
        : state !== 'closed' && state !== 'failed';
    return this.sender.isWorking || (isOpen && mayGoOn);
  }

  /** Resolves once the newest stored rows are in the transcript. */
  load(): Promise<void> {
    this.loading = this.loading ?? this.readStore();
    return this.loading;
  }

  /** Brings the transcript up to date with the stream. */
  pull(): ViewState {
    // Whoever was told of the view's change will find the transcript's.
    this.untaken = 'any';
    const view = this.turns.pull();
    this.untaken = 'none';
    return view;
  }

  add(listener: ConversationListener): void {
    this.listeners = this.listeners.concat([listener]);
    this.noteListeners();
  }

  /** `signedOut`: its client is of no more use. */
  remove(listener: ConversationListener, signedOut: boolean): void {
    const link = this.link;
    this.listeners = this.listeners.filter((each: ConversationListener) => each !== listener);
    const heir: ConversationListener | undefined = this.listeners.find((each) => each.isRunning) ?? this.listeners[0];
    this.noteListeners();
    if (heir === undefined) {
      this.end(false);
    } else if (!this.listeners.some((each: ConversationListener) => each.parts === link.parts)) {
      link.handOver(heir.parts, !signedOut && (link.isSubscribed || this.turns.open !== undefined));
      heir.reconnect();
    }
  }

  /** Call when a listener has started, stopped, come on screen or left it. */
  noteListeners(): void {
    const link = this.link;
    const running = this.listeners.filter((listener: ConversationListener) => listener.isRunning);
    if (running.length === 0) {
      link.stop(this.listeners.some((listener: ConversationListener) => listener.isStopped));
      this.saver.eager = true;
      void this.saver.flushQuietly();
    } else if (link.run.cancelled) {
      if (running[0].parts !== link.parts) {
        link.handOver(running[0].parts, this.turns.open !== undefined);
      }
      link.begin();
      this.saver.eager = false;
    }
    this.review();
  }

  /** Adds older rows: up to `count` from the store, or else a page from the service. */
  async loadOlder(count: number, cancel: CancelToken): Promise<void> {
    const history = this.history;
    if (history.hasStored) {
      await history.showStored(count);
    } else {
      await history.showUnread(cancel).catch(async (error: Error): Promise<void> => {
        if (!hasCode(error, 'history_changed')) {
          throw error;
        }
        await this.link.connect(false);
        await this.settler.catchUp(cancel);
        await history.showUnread(cancel);
      });
      // Page by page, or a quick scroll would leave thousands of rows to one write.
      await this.saver.flushQuietly();
    }
    this.edits.markRows();
  }

  setDraft(text: string): void {
    if (text !== this.records.draft) {
      this.records.draft = text;
      this.changed();
    }
  }

  /** Puts a message at the end of the outbox. With `queueMs` it may wait for that long. */
  append(message: Outgoing, queueMs: number): void {
    const nowMs = this.link.clock.epochMs();
    this.turns.pull();
    this.outbox.append(message, queueMs > 0 ? nowMs + queueMs : undefined);
  }

  /** For a session that the app has closed. */
  noteClosed(): void {
    this.records.closings++;
    this.outbox.messages.forEach((message: Outgoing) => this.records.withdraw(message));
    this.setDraft('');
    this.turns.close(CLOSED_TURN);
  }

  /** Lets go of everything, and writes nothing more. */
  drop(error: TansrError | undefined): void {
    const listeners = this.listeners;
    this.listeners = [];
    this.end(true);
    listeners.forEach((listener: ConversationListener) => listener.onDrop(error));
  }

  /** Acts on a change of the link, the outbox or the dialogs. */
  review(): void {
    this.link.poke();
    this.settler.looks.goOn();
    this.queue.review();
    this.dialogs.offer();
    this.listeners.forEach((listener: ConversationListener) => listener.onChange());
    this.home.noteActivity(this, undefined);
  }

  private end(discard: boolean): void {
    this.saver.close(discard);
    this.link.stop(false);
    this.link.dropSession();
    this.queue.review();
    this.home.refile(this, this.id);
    this.home.noteActivity(this, undefined);
  }

  private async readStore(): Promise<void> {
    await this.records.restore(this.id);
    this.untaken = 'none';
    this.saver.begin(this.transcript.unsaved.size > 0 && this.storage.keepsRows);
    this.edits.markRows();
    this.review();
  }

  private async adopt(sessionId: string): Promise<void> {
    const before = this.id;
    const id = `${this.link.settings.observeOnly ? 'o' : 's'}:${sessionId}`;
    const name = this.listeners.find((listener: ConversationListener) => listener.savesAs !== undefined)?.savesAs;
    await this.home.storage.adopt(before, id, name, (): void => {
      this.id = id;
      this.link.sessionId = sessionId;
      this.home.refile(this, before);
    });
    this.changed();
  }

  private wire(session: AgentSession): void {
    const bridges = session.bridges;
    this.dialogs.wire(bridges);
    bridges.onPendingChange = (): void => this.review();
    bridges.onApprovalExpired = (toolCallId: string): void => this.turns.noteExpired(toolCallId);
    session.onResume = (): void => this.settler.noteResume();
    session.onFrame = (name: string, data: JsonNode, seq: number): void => this.takeFrame(name, data, seq);
  }

  private takeFrame(name: string, data: JsonNode, seq: number): void {
    const position = this.history.position;
    const turns = this.turns;
    if (seq > position.seen) {
      position.seen = seq;
    }
    // Nearly every frame is a delta of a turn that is being followed.
    if (turns.showing && (name === 'msg.text.delta' || name === 'msg.thinking.delta')) {
      turns.view.consume(data);
      // The first delta after any other event may end a compaction, and so change the status.
      this.making = 'text';
      return;
    }
    this.making = 'any';
    this.settler.noteFrame(name, data, seq);
    if (!name.startsWith('server.')) {
      const before = turns.open;
      turns.take(name, data, seq);
      if (turns.open !== before) {
        this.home.noteActivity(this, undefined);
      }
    }
    this.link.poke();
  }

  private takeTurnEnd(turn: Turn, repeated: boolean): void {
    this.settler.noteTurnEnd();
    if (!repeated) {
      this.records.noteActivity(this.link.clock.epochMs());
      this.listeners.forEach((listener: ConversationListener) => listener.onTurnEnd(turn));
      this.home.noteActivity(this, turn);
    }
    this.changed();
    // Once the frames that came with it are in, and not in the middle of a rebuild.
    void Promise.resolve().then(() => {
      this.queue.review();
      return this.saver.flushQuietly();
    });
  }

  /** A message or a history has been dealt with. */
  private takeOutcome(): void {
    this.edits.markRows();
    this.changed();
    void Promise.resolve().then(() => this.review());
  }

  /** Something has changed that is stored too. */
  private changed(kind: 'text' | 'any' = 'any'): void {
    if (this.untaken !== kind && this.untaken !== 'any') {
      this.untaken = kind;
      this.saver.request(kind === 'text');
      for (let at = 0; at < this.listeners.length; at++) {
        this.listeners[at].onChange(kind === 'text');
      }
    }
  }
}
