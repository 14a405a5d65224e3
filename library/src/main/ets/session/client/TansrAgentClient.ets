import { ApiCallOptions } from '../../api/ApiCallOptions';
import { ApiCaller, ApiClientOptions } from '../../api/ApiCaller';
import { AgentError, ApiError } from '../../api/ApiErrors';
import { ApiOperation } from '../../api/ApiOperation';
import { SessionOps } from '../../api/SessionOps.generated';
import { ApiQuery } from '../../api/ApiPath';
import { ApiReply } from '../../api/ApiReply';
import { ApiCall } from '../../api/ApiRequest';
import { ApiManifest, CapabilityClosure, DeploymentCapabilities } from '../../api/Discovery';
import { readCapabilities, readClosure, readManifest } from '../../api/Discovery';
import { checked } from '../../api/ErrorEnvelope';
import { StreamSink } from '../../api/Exchange';
import { AuthProvider } from '../../auth/AuthProvider';
import { CancelToken } from '../../base/CancelToken';
import { HttpTransport } from '../../http/HttpTransport';
import { JsonNode } from '../../json/JsonNode';
import * as bodies from './Bodies';
import { Creations } from './Creations';
import { InputSubmission } from './InputSubmission';
import { ContentBlock, HistoryPage, SessionHistory } from './MessageTypes';
import { SessionList, SessionMeta } from './MetaTypes';
import { eventsQuery, historyQuery, listQuery } from './Queries';
import * as replies from './Replies';
import { Reader } from './Replies';
import { ApprovalCredential, CompactOptions, CreateSessionOptions, ObserveOptions, PageRange } from './RequestTypes';
import { PermissionDecision, QuestionAnswer, RestoreOptions, SpeakOptions, TranscribeOptions } from './RequestTypes';
import { ToolDeclaration } from './RequestTypes';
import { Checkpoint, CompactResult, CreatedSession, CwdChange, FamilyOffer, InputCapabilities } from './ResultTypes';
import { InputReceipt, InputResult, RestoreResult, SpeechResult, Transcript } from './ResultTypes';
import { checkToolDeclarations } from './ToolDeclarations';

/**
 * The session service's operations, one typed method each. It never sends a request again: a failed write rejects with
 * an `ApiError` whose `outcome` says whether it may have happened. A bad argument is refused before anything is sent.
 */
export class TansrAgentClient {
  /** Calls any operation of `ApiOps` with this client's address and credentials. */
  readonly api: ApiCaller;
  private readonly creations: Creations = new Creations();

  constructor(baseUrl: string, transport: HttpTransport, auth: AuthProvider, options?: ApiClientOptions) {
    this.api = new ApiCaller(baseUrl, transport, auth, options);
  }

  /** Creates a session, or with `resume` or `fork` continues or copies one. Store the id before you show anything. */
  async createSession(
    options: CreateSessionOptions = {},
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<CreatedSession> {
    const family = this.api.family;
    const body = checked(SessionOps.sessionCreate, () => bodies.createBody(options, family));
    const declared = checkToolDeclarations(options.clientTools ?? []);
    const resumedId = options.resume?.sessionId;
    if (family !== 'sdk1' && resumedId === undefined) {
      await this.confirmFamily(cancel);
    }
    const request: ApiCall = {
      body,
      repeatable: resumedId !== undefined && options.prompt === undefined,
      options: call,
    };
    const read = replies.createdReader(family, resumedId);
    const created = await this.api.callFor(SessionOps.sessionCreate, request, read, cancel);
    // With the caller's own key or requestId, the answer may be a replay about a session from an earlier run.
    if (resumedId === undefined && options.requestId === undefined && call?.idempotencyKey === undefined) {
      this.creations.add(created.sessionId, declared);
    }
    return created;
  }

  /** @internal The tools of a session that this client has just created, given out once. */
  takeCreation(sessionId: string): ToolDeclaration[] | undefined {
    return this.creations.take(sessionId);
  }

  /** A page of the signed-in user's sessions; `limit` is 1 to 200, and 50 by default. */
  async listSessions(page: PageRange = {}, cancel?: CancelToken): Promise<SessionList> {
    const query = checked(SessionOps.sessionList, () => listQuery(page));
    return this.api.callFor(SessionOps.sessionList, { query }, replies.readList, cancel);
  }

  /** The session's state, owner, models, context and media catalogue. */
  meta(sessionId: string, cancel?: CancelToken, include?: 'applicationPrompt'): Promise<SessionMeta> {
    const call: ApiCall = { params: [sessionId], query: { 'include': include } };
    return this.api.callFor(SessionOps.sessionGet, call, replies.metaReader(this.api.family, sessionId), cancel);
  }

  /** The whole history, as of one instant. */
  history(sessionId: string, cancel?: CancelToken): Promise<SessionHistory> {
    return this.read(SessionOps.sessionHistoryRead, [sessionId], replies.historyReader(sessionId), cancel);
  }

  /** A part of the history, by message index. `limit: 0` gives only `total`. `onBytes` hears the reply arrive. */
  async historyPage(
    sessionId: string,
    page: PageRange,
    cancel?: CancelToken,
    onBytes?: (count: number) => void,
  ): Promise<HistoryPage> {
    const query = checked(SessionOps.sessionHistoryRead, () => historyQuery(page));
    const countedAt = page.limit === 0 ? (page.offset ?? 0) : undefined;
    const read = (reply: ApiReply): HistoryPage => replies.readPage(reply, sessionId, countedAt);
    return this.api.callFor(SessionOps.sessionHistoryRead, { params: [sessionId], query, onBytes }, read, cancel);
  }

  /** Sends a user message. It resolves on acceptance; the answer comes on the event stream. */
  send(sessionId: string, text: string, cancel?: CancelToken, call?: ApiCallOptions): Promise<void> {
    const body = (): Uint8Array => bodies.promptBody(text);
    return this.write(SessionOps.sessionMessageSend, [sessionId], body, replies.readAccepted, cancel, call);
  }

  /** Sends 1 to 64 text and image blocks, 20 MiB at most. The service refuses them during a turn. */
  sendBlocks(sessionId: string, blocks: ContentBlock[], cancel?: CancelToken, call?: ApiCallOptions): Promise<void> {
    const body = (): Uint8Array => bodies.blocksBody(blocks);
    return this.write(SessionOps.sessionMessageSend, [sessionId], body, replies.readAccepted, cancel, call);
  }

  /** Stops the running turn, if there is one. */
  interrupt(sessionId: string, cancel?: CancelToken, call?: ApiCallOptions): Promise<void> {
    return this.write(SessionOps.sessionInterrupt, [sessionId], () => '{}', replies.readAccepted, cancel, call);
  }

  /** Ends the session. The service keeps its history, and it can be resumed. */
  closeSession(sessionId: string, cancel?: CancelToken, call?: ApiCallOptions): Promise<void> {
    return this.write(SessionOps.sessionClose, [sessionId], () => undefined, replies.readAccepted, cancel, call);
  }

  /** The raw bytes of the events after `afterSeq` (-1: all that are buffered). Apps want `AgentSession` instead. */
  async observeEvents(
    sessionId: string,
    afterSeq: number,
    sink: StreamSink,
    cancel?: CancelToken,
    options: ObserveOptions = {},
  ): Promise<void> {
    const query = checked(SessionOps.sessionEventsObserve, () => eventsQuery(afterSeq, options));
    const lastEventId = afterSeq >= 0 ? `${afterSeq}` : undefined;
    const call: ApiCall = { params: [sessionId], query, lastEventId, eventEnvelope: options.eventEnvelope };
    await this.api.stream(SessionOps.sessionEventsObserve, call, sink, cancel);
  }

  /** Replies to a client tool call. The first reply wins, so it may be posted again. */
  postToolResult(sessionId: string, callId: string, reply: JsonNode, cancel?: CancelToken): Promise<void> {
    return this.reply(SessionOps.sessionToolResult, [sessionId, callId], () => bodies.toolResultBody(reply), cancel);
  }

  /** Replies to a permission request. The first reply wins, so it may be posted again. */
  decidePermission(
    sessionId: string,
    requestId: string,
    decision: PermissionDecision,
    cancel?: CancelToken,
  ): Promise<void> {
    return this.reply(
      SessionOps.sessionPermissionDecide,
      [sessionId, requestId],
      () => bodies.decisionBody(decision),
      cancel,
    );
  }

  /** Replies to a question request. The first reply wins, so it may be posted again. */
  answerQuestion(sessionId: string, requestId: string, answers: QuestionAnswer[], cancel?: CancelToken): Promise<void> {
    return this.reply(
      SessionOps.sessionQuestionAnswer,
      [sessionId, requestId],
      () => bodies.answersBody(answers),
      cancel,
    );
  }

  /** Decides an approval challenge of the platform. For a permission request, use `decidePermission`. */
  submitApprovalCredential(
    challengeId: string,
    credential: ApprovalCredential,
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<void> {
    const body = (): Uint8Array => bodies.approvalBody(credential);
    return this.write(SessionOps.approvalCredentialSubmit, [challengeId], body, replies.readApproved, cancel, call);
  }

  /** What mid-turn input the session takes, and the running turn to aim it at. */
  inputCapabilities(sessionId: string, cancel?: CancelToken): Promise<InputCapabilities> {
    return this.read(SessionOps.sessionInputCapabilities, [sessionId], replies.readInputCapabilities, cancel);
  }

  /** Adds text to the running turn. The input's own refusals are results; any other failure rejects. */
  async submitInput(
    sessionId: string,
    input: InputSubmission,
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<InputResult> {
    const body = (): Uint8Array => bodies.inputBody(input);
    const read = (reply: ApiReply): InputReceipt => replies.receiptReader(sessionId, input)(reply);
    try {
      const receipt = await this.write(SessionOps.sessionInputSubmit, [sessionId], body, read, cancel, call);
      return { outcome: 'accepted', receipt };
    } catch (thrown) {
      return replies.inputRefusal(thrown as ApiError);
    }
  }

  /** The receipt of an input, by its original ids. `undefined` does not prove that it never ran. */
  async inputStatus(
    sessionId: string,
    input: InputSubmission,
    cancel?: CancelToken,
  ): Promise<InputReceipt | undefined> {
    const query: ApiQuery = { 'historyEpoch': input.target.historyEpoch, 'turnId': input.target.turnId };
    const call: ApiCall = { params: [sessionId, input.inputId], query };
    try {
      return await this.api.callFor(
        SessionOps.sessionInputStatus,
        call,
        replies.receiptReader(sessionId, input),
        cancel,
      );
    } catch (thrown) {
      if (thrown instanceof ApiError && thrown.domainCode === 'input_not_found') {
        return undefined;
      }
      throw thrown as Error;
    }
  }

  /** Replaces the older history of an idle session with a summary. */
  compact(
    sessionId: string,
    options: CompactOptions = {},
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<CompactResult> {
    const body = (): Uint8Array => bodies.compactBody(options);
    return this.write(SessionOps.sessionCompact, [sessionId], body, replies.readCompacted, cancel, call);
  }

  /** The session's checkpoints, oldest first. */
  listCheckpoints(sessionId: string, cancel?: CancelToken): Promise<Checkpoint[]> {
    return this.read(SessionOps.sessionCheckpointList, [sessionId], replies.readCheckpoints, cancel);
  }

  /** Saves the history of an idle session. */
  createCheckpoint(
    sessionId: string,
    label?: string,
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<Checkpoint> {
    const body = (): Uint8Array => bodies.labelBody(label);
    return this.write(SessionOps.sessionCheckpointCreate, [sessionId], body, replies.readCheckpoint, cancel, call);
  }

  /** Replaces the history of an idle session with a checkpoint's. */
  restoreCheckpoint(
    sessionId: string,
    id: string,
    options: RestoreOptions = {},
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<RestoreResult> {
    const body = (): Uint8Array => bodies.restoreBody(options);
    return this.write(SessionOps.sessionCheckpointRestore, [sessionId, id], body, replies.readRestored, cancel, call);
  }

  /** Frees a checkpoint for good. The session must be idle. */
  async deleteCheckpoint(sessionId: string, id: string, cancel?: CancelToken, call?: ApiCallOptions): Promise<void> {
    await this.api.call(SessionOps.sessionCheckpointDelete, { params: [sessionId, id], options: call }, cancel);
  }

  /** A checkpoint as opaque bytes, for `importCheckpoint`. */
  exportCheckpoint(sessionId: string, id: string, cancel?: CancelToken): Promise<Uint8Array> {
    return this.read(SessionOps.sessionCheckpointExport, [sessionId, id], replies.readExport, cancel);
  }

  /** Adds an exported checkpoint, of 32 MiB at most, to a session. The live history does not change. */
  async importCheckpoint(
    sessionId: string,
    bytes: Uint8Array,
    label?: string,
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<Checkpoint> {
    const body = checked(SessionOps.sessionCheckpointImport, () => bodies.importBody(bytes, label));
    const request: ApiCall = { params: [sessionId], query: { 'label': label }, body, options: call };
    return this.api.callFor(SessionOps.sessionCheckpointImport, request, replies.readCheckpoint, cancel);
  }

  /** Changes the working directory of an idle session. It is a path on the service, never on the device. */
  setCwd(sessionId: string, cwd: string, cancel?: CancelToken, call?: ApiCallOptions): Promise<CwdChange> {
    return this.write(
      SessionOps.sessionCwdSet,
      [sessionId],
      () => bodies.cwdBody(cwd),
      replies.readCwdChange,
      cancel,
      call,
    );
  }

  /** Transcribes a recording; this is paid for. `language` is 2 to 16 UTF-16 units and is sent as given. */
  audioTranscribe(
    sessionId: string,
    mime: string,
    base64: string,
    model?: string,
    cancel?: CancelToken,
    language?: string,
    options: TranscribeOptions = {},
    call?: ApiCallOptions,
  ): Promise<Transcript> {
    const body = (): Uint8Array => bodies.transcribeBody(mime, base64, model, language, options);
    return this.write(SessionOps.sessionAudioTranscribe, [sessionId], body, replies.readTranscript, cancel, call);
  }

  /** Synthesises speech; this is paid for. `format` is `wav` or `mp3`. For long text, use `SpeechPlan`. */
  audioSpeech(
    sessionId: string,
    text: string,
    model?: string,
    voice?: string,
    cancel?: CancelToken,
    format?: string,
    options: SpeakOptions = {},
    call?: ApiCallOptions,
  ): Promise<SpeechResult> {
    const body = (): Uint8Array => bodies.speakBody(text, model, voice, format, options);
    return this.write(SessionOps.sessionAudioSpeak, [sessionId], body, replies.readSpeech, cancel, call);
  }

  /** Every operation that the service knows, and its revision. */
  manifest(cancel?: CancelToken): Promise<ApiManifest> {
    return this.read(SessionOps.discoveryManifest, [], readManifest, cancel);
  }

  /** What the deployment has installed. */
  capabilities(cancel?: CancelToken): Promise<DeploymentCapabilities> {
    return this.read(SessionOps.discoveryCapabilities, [], readCapabilities, cancel);
  }

  /** What one session may do right now. */
  sessionCapabilities(sessionId: string, cancel?: CancelToken): Promise<CapabilityClosure> {
    return this.read(SessionOps.discoverySessionCapabilities, [sessionId], readClosure, cancel);
  }

  /** The kinds of session that the deployment can create. */
  sessionFamilies(cancel?: CancelToken): Promise<FamilyOffer[]> {
    return this.read(SessionOps.sessionCapabilities, [], replies.readFamilies, cancel);
  }

  /** Creates nothing unless the family is on offer; there is no falling back to `sdk1`. */
  private async confirmFamily(cancel?: CancelToken): Promise<void> {
    const offers = await this.sessionFamilies(cancel).catch((error: ApiError): FamilyOffer[] => {
      error.outcome = 'not_sent';
      throw error;
    });
    const family = this.api.family;
    if (!offers.some((offer: FamilyOffer) => offer.contract === family && offer.availability === 'source-required')) {
      throw new AgentError('family_unsupported', `The service does not offer ${family} sessions.`, 'not_sent');
    }
  }

  private read<T>(operation: ApiOperation, params: string[], read: Reader<T>, cancel?: CancelToken): Promise<T> {
    return this.api.callFor(operation, { params }, read, cancel);
  }

  private async write<T>(
    operation: ApiOperation,
    params: string[],
    body: () => string | Uint8Array | undefined,
    read: Reader<T>,
    cancel?: CancelToken,
    options?: ApiCallOptions,
  ): Promise<T> {
    return this.api.callFor(operation, { params, body: checked(operation, body), options }, read, cancel);
  }

  private async reply(
    operation: ApiOperation,
    params: string[],
    body: () => Uint8Array,
    cancel?: CancelToken,
  ): Promise<void> {
    const call: ApiCall = { params, body: checked(operation, body), repeatable: true };
    await this.api.callFor(operation, call, replies.readAccepted, cancel);
  }
}
