import { AgentSession, JsonNode, PermissionRequest, PermissionVerdict, QuestionAnswer } from '@tansr/harmony';
import { QuestionRequest, SessionHistory, SessionState, SessionView, TansrAgentClient } from '@tansr/harmony';
import { TansrError, Tool } from '@tansr/harmony';
import { Driver, Launch, ShownMessage } from './Driver';

const SAVED_ID = 'sessionId';

/** An app made of `AgentSession` and `SessionView`. It also checks what only such an app can see: each callback. */
class SessionDriver implements Driver {
  private readonly launch: Launch;
  private readonly view: SessionView = new SessionView('stream', 'stream');
  private readonly dialogs: Set<string> = new Set<string>();
  private session?: AgentSession;
  private stopped: boolean = false;
  private isRebuilding: boolean = true;
  private afterGap: boolean = false;
  private shownSeq: number = NaN;

  constructor(launch: Launch) {
    this.launch = launch;
  }

  async open(): Promise<void> {
    const launch = this.launch;
    const client = new TansrAgentClient(launch.baseUrl, launch.transport, launch.auth, { clock: launch.clock });
    const clientTools = launch.tools.map((tool: Tool) => tool.declaration);
    const sessionId = launch.storage.get(SAVED_ID) ?? (await client.createSession({ clientTools })).sessionId;
    launch.storage.set(SAVED_ID, sessionId);
    const session = new AgentSession(client, sessionId, launch.endUserId, launch.options);
    this.session = session;
    launch.tools.forEach((tool: Tool) => session.bridges.addTool(tool));
    session.onError = launch.onError;
    session.onState = (state: SessionState) => {
      this.isRebuilding = this.isRebuilding || state === 'recovering';
      this.heard(`state ${state}`, state !== 'idle');
    };
    session.onResume = () => {
      this.isRebuilding = true;
      this.heard('resumed', true);
    };
    session.onHistory = (history: SessionHistory) => {
      this.view.restoreHistory(history.messages);
      this.afterGap = false;
      // A history that completes the view does not interrupt the stream, so it never takes the position back.
      this.shownSeq = this.isRebuilding ? history.lastSeq : Math.max(this.shownSeq, history.lastSeq);
      this.isRebuilding = false;
      this.heard(`history at ${history.lastSeq}`, true);
    };
    session.onFrame = (eventName: string, data: JsonNode, seq: number) => this.frame(eventName, data, seq);
    // One app in five has no approval dialog.
    if (launch.dice.chance(0.8)) {
      session.bridges.onPermission = (request: PermissionRequest) => this.show(request.id);
    }
    session.bridges.onQuestion = (request: QuestionRequest) => this.show(request.id);
    session.bridges.onRequestClosed = (id: string, reason: string) => {
      if (!this.dialogs.delete(id)) {
        launch.violate(`G4: ${id} was closed, but was not on screen.`);
      }
      this.heard(`${id} ${reason}`, false);
    };
    session.start();
  }

  start(): void {
    this.stopped = false;
    this.session?.start();
  }

  stop(): void {
    this.session?.stop();
    this.stopped = this.state() === 'idle' || this.state() === 'closed';
    if (this.stopped && this.permissions().length + this.questions().length > 0) {
      this.launch.violate('G6: a request is pending after stop().');
    }
  }

  send(text: string): void {
    const session = this.session as AgentSession;
    const sending = async (): Promise<void> => {
      if (session.state === 'closed') {
        session.start();
      }
      if (!this.stopped) {
        await session.ready();
      }
      if (this.stopped) {
        throw new TansrError('cancelled', 'The app stopped meanwhile.', 'not_sent');
      }
      this.view.appendUserMessage(text);
      await session.send(text);
    };
    sending().then(
      () => this.launch.tell(text, 'accepted'),
      (error: TansrError) => this.launch.tell(text, error.outcome === 'unknown' ? 'unknown' : 'not_delivered'),
    );
  }

  interrupt(): void {
    this.session?.interrupt().catch((error: TansrError) => this.launch.trace(`interrupt: ${error.code}`));
  }

  answerPermission(id: string, verdict: PermissionVerdict): void {
    void this.session?.bridges.answerPermission(id, verdict);
  }

  answerQuestion(id: string, answers: QuestionAnswer[]): void {
    void this.session?.bridges.answerQuestion(id, answers);
  }

  fidget(): void {
    this.session?.start();
  }

  state(): SessionState {
    return this.session?.state ?? 'idle';
  }

  failure(): TansrError | undefined {
    return this.session?.failure;
  }

  messages(): ShownMessage[] {
    return this.view.state.messages.map((message): ShownMessage => ({ role: message.role, parts: message.parts }));
  }

  permissions(): PermissionRequest[] {
    return this.session?.bridges.pendingPermissions ?? [];
  }

  questions(): QuestionRequest[] {
    return this.session?.bridges.pendingQuestions ?? [];
  }

  private frame(eventName: string, data: JsonNode, seq: number): void {
    // The local service leaves no holes within an epoch.
    // But an idle session whose anchor stays out of reach goes on with its next turn, and no cursor promises no start.
    const goesOn =
      this.afterGap && seq > this.shownSeq && (eventName === 'turn.started' || eventName === 'session.ended');
    this.afterGap = seq < 0;
    this.isRebuilding = seq < 0;
    if (seq >= 0 && seq !== this.shownSeq + 1 && !goesOn && this.shownSeq !== -1) {
      this.launch.violate(`G1: event ${seq} was shown after ${this.shownSeq}.`);
    }
    this.shownSeq = seq >= 0 ? seq : this.shownSeq;
    if (!eventName.startsWith('server.')) {
      this.view.consume(data);
    }
    this.heard(eventName.startsWith('msg.') ? '' : `${seq} ${eventName}`, true);
  }

  private show(id: string): void {
    if (this.dialogs.has(id)) {
      this.launch.violate(`G4: ${id} was offered while it was on screen.`);
    }
    this.dialogs.add(id);
    this.heard(`${id} offered`, true);
  }

  private heard(line: string, needsRunning: boolean): void {
    if (line !== '') {
      this.launch.trace(line);
    }
    if (this.stopped && needsRunning && line !== 'state closed') {
      this.launch.violate(`G6: a callback came after stop(): ${line}`);
    }
    this.launch.misbehave();
  }
}

export function sessionDriver(launch: Launch): Driver {
  return new SessionDriver(launch);
}
