import { ApiCallOptions } from '../../api/ApiCallOptions';
import { ApiError } from '../../api/ApiErrors';
import { ApiOperation } from '../../api/ApiOperation';
import { ApiOps } from '../../api/ApiOps.generated';
import { ApiQuery } from '../../api/ApiPath';
import { ApiReply } from '../../api/ApiReply';
import { ApiCall } from '../../api/ApiRequest';
import { StreamSink } from '../../api/Exchange';
import { Fields } from '../../api/Fields';
import { CancelToken } from '../../base/CancelToken';
import { JsonNode } from '../../json/JsonNode';
import { answersBody, approvalBody, blocksBody, checkLabel, compactBody, createBody, cwdBody } from './Bodies';
import { decisionBody, inputBody, labelBody, promptBody, restoreBody, speakBody } from './Bodies';
import { toolResultBody, transcribeBody } from './Bodies';
import { MAX_UPLOAD_MIB } from './Content';
import { DiscoveryClient } from './DiscoveryClient';
import { InputSubmission } from './InputSubmission';
import { ContentBlock, HistoryPage, SessionHistory } from './MessageTypes';
import { SessionList, SessionMeta } from './MetaTypes';
import { ACCEPTED, APPROVED, CHECKPOINT, CHECKPOINTS, COMPACTED, createdFields, CWD_CHANGE } from './Replies';
import { historyFields, INPUT_CAPABILITIES, inputRefusal, readList, readMeta, readPage } from './Replies';
import { readExport, readSpeech, receiptFields, RESTORED, TRANSCRIPT } from './Replies';
import { ApprovalCredential, CompactOptions, CreateSessionOptions, ObserveOptions, PageRange } from './RequestTypes';
import { PermissionDecision, QuestionAnswer, RestoreOptions, SpeakOptions, TranscribeOptions } from './RequestTypes';
import { ToolDeclaration } from './RequestTypes';
import { Checkpoint, CompactResult, CreatedSession, CwdChange, InputAccepted } from './ResultTypes';
import { InputCapabilities, InputReceipt, InputResult, RestoreResult, SpeechResult, Transcript } from './ResultTypes';
import { checkList, checkOptionalInteger, checkSize, demand } from './Rules';
import { checkToolDeclarations } from './ToolDeclarations';

const EVENT_PREFIX = new RegExp('^[a-z][a-z0-9_]*$');
const REMEMBERED_CREATIONS = 32;

/**
 * The session service's operations, one typed method each. It never sends a request again: a failed
 * write rejects with an `ApiError` whose `outcome` says whether it may have happened. What the service would refuse
 * is refused as `validation_failed`, before a credential is fetched.
 */
export class TansrAgentClient extends DiscoveryClient {
  private readonly creations: Map<string, ToolDeclaration[]> = new Map<string, ToolDeclaration[]>();

  /** Creates a session, or with `resume` or `fork` continues or copies one. Store the id before you show anything. */
  async createSession(
    options: CreateSessionOptions = {},
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<CreatedSession> {
    const body = createBody(options, this.api.family);
    const resumedId = options.resume?.sessionId;
    if (this.api.family !== 'sdk1' && resumedId === undefined) {
      await this.confirmFamily(cancel);
    }
    const repeatable = resumedId !== undefined && options.prompt === undefined;
    const fields = createdFields(this.api.family, resumedId);
    const declared = checkToolDeclarations(options.clientTools ?? []);
    const request: ApiCall = { body, repeatable, options: call };
    const created = await this.read<CreatedSession>(ApiOps.sessionCreate, request, fields, cancel);
    // With the caller's own key or requestId, the answer may be a replay about a session from an earlier run.
    if (resumedId === undefined && options.requestId === undefined && call?.idempotencyKey === undefined) {
      this.creations.set(created.sessionId, declared);
      if (this.creations.size > REMEMBERED_CREATIONS) {
        this.creations.delete(Array.from(this.creations.keys())[0]);
      }
    }
    return created;
  }

  /**
   * For `AgentSession`: the `clientTools` of a session that this client has just created, given out once. It tells that
   * none of the session's tool calls can have run before.
   */
  takeCreation(sessionId: string): ToolDeclaration[] | undefined {
    const declared = this.creations.get(sessionId);
    this.creations.delete(sessionId);
    return declared;
  }

  /** A page of the signed-in user's sessions; `limit` is 1 to 200, and 50 by default. */
  async listSessions(page: PageRange = {}, cancel?: CancelToken): Promise<SessionList> {
    checkOptionalInteger(page.limit, 'limit', 1, 200);
    checkOptionalInteger(page.offset, 'offset', 0);
    const query: ApiQuery = { 'limit': page.limit ?? 50, 'offset': page.offset };
    return this.api.callFor(ApiOps.sessionList, { query }, readList, cancel);
  }

  /** The session's state, owner, models, context and media catalogue. */
  meta(sessionId: string, cancel?: CancelToken, include?: 'applicationPrompt'): Promise<SessionMeta> {
    const call: ApiCall = { params: [sessionId], query: { 'include': include } };
    return this.api.callFor(
      ApiOps.sessionGet,
      call,
      (reply: ApiReply) => readMeta(reply, this.api.family, sessionId),
      cancel,
    );
  }

  /** The whole history, as of one instant. */
  history(sessionId: string, cancel?: CancelToken): Promise<SessionHistory> {
    const fields = historyFields(sessionId);
    return this.read<SessionHistory>(ApiOps.sessionHistoryRead, { params: [sessionId] }, fields, cancel);
  }

  /** A part of the history, by message index. `limit: 0` gives only `total`. */
  async historyPage(sessionId: string, page: PageRange, cancel?: CancelToken): Promise<HistoryPage> {
    checkOptionalInteger(page.limit, 'limit', 0);
    checkOptionalInteger(page.offset, 'offset', 0);
    const call: ApiCall = { params: [sessionId], query: { 'offset': page.offset ?? 0, 'limit': page.limit } };
    const countedAt = page.limit === 0 ? (page.offset ?? 0) : undefined;
    const read = (reply: ApiReply): HistoryPage => readPage(reply, sessionId, countedAt);
    return this.api.callFor(ApiOps.sessionHistoryRead, call, read, cancel);
  }

  /** Sends a user message. It resolves on acceptance; the answer comes on the event stream. */
  async send(sessionId: string, text: string, cancel?: CancelToken, call?: ApiCallOptions): Promise<void> {
    await this.write<Object>(ApiOps.sessionMessageSend, [sessionId], promptBody(text), ACCEPTED, cancel, call);
  }

  /** Sends 1 to 64 text and image blocks, 20 MiB at most. The service refuses them during a turn. */
  async sendBlocks(
    sessionId: string,
    blocks: ContentBlock[],
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<void> {
    await this.write<Object>(ApiOps.sessionMessageSend, [sessionId], blocksBody(blocks), ACCEPTED, cancel, call);
  }

  /** Stops the running turn, if there is one. */
  async interrupt(sessionId: string, cancel?: CancelToken, call?: ApiCallOptions): Promise<void> {
    await this.write<Object>(ApiOps.sessionInterrupt, [sessionId], '{}', ACCEPTED, cancel, call);
  }

  /** Ends the session. The service keeps its history, and it can be resumed. */
  async closeSession(sessionId: string, cancel?: CancelToken, call?: ApiCallOptions): Promise<void> {
    await this.write<Object>(ApiOps.sessionClose, [sessionId], undefined, ACCEPTED, cancel, call);
  }

  /** The raw bytes of the events after `afterSeq` (-1: all that are buffered). Apps want `AgentSession` instead. */
  async observeEvents(
    sessionId: string,
    afterSeq: number,
    sink: StreamSink,
    cancel?: CancelToken,
    options: ObserveOptions = {},
  ): Promise<void> {
    const exclude = options.exclude ?? [];
    checkOptionalInteger(afterSeq, 'afterSeq', -1);
    checkList(exclude, 'exclude', 0, 16);
    demand(
      exclude.every((prefix: string) => EVENT_PREFIX.test(prefix)),
      'Each of exclude is a lower-case word, such as hook.',
    );
    const call: ApiCall = {
      params: [sessionId],
      query: { 'exclude': exclude.length === 0 ? undefined : exclude.join(',') },
      lastEventId: afterSeq >= 0 ? `${afterSeq}` : undefined,
      eventEnvelope: options.eventEnvelope,
    };
    await this.api.stream(ApiOps.sessionEventsObserve, call, sink, cancel);
  }

  /** Replies to a client tool call. The first reply wins, so it may be posted again. */
  async postToolResult(sessionId: string, callId: string, reply: JsonNode, cancel?: CancelToken): Promise<void> {
    await this.reply(ApiOps.sessionToolResult, [sessionId, callId], toolResultBody(reply), cancel);
  }

  /** Replies to a permission request. The first reply wins, so it may be posted again. */
  async decidePermission(
    sessionId: string,
    requestId: string,
    decision: PermissionDecision,
    cancel?: CancelToken,
  ): Promise<void> {
    await this.reply(ApiOps.sessionPermissionDecide, [sessionId, requestId], decisionBody(decision), cancel);
  }

  /** Replies to a question request. The first reply wins, so it may be posted again. */
  async answerQuestion(
    sessionId: string,
    requestId: string,
    answers: QuestionAnswer[],
    cancel?: CancelToken,
  ): Promise<void> {
    await this.reply(ApiOps.sessionQuestionAnswer, [sessionId, requestId], answersBody(answers), cancel);
  }

  /** Decides an approval challenge. */
  async submitApprovalCredential(
    challengeId: string,
    credential: ApprovalCredential,
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<void> {
    await this.write<Object>(
      ApiOps.approvalCredentialSubmit,
      [challengeId],
      approvalBody(credential),
      APPROVED,
      cancel,
      call,
    );
  }

  /** What mid-turn input the session takes, and the running turn to aim it at. */
  inputCapabilities(sessionId: string, cancel?: CancelToken): Promise<InputCapabilities> {
    return this.read<InputCapabilities>(
      ApiOps.sessionInputCapabilities,
      { params: [sessionId] },
      INPUT_CAPABILITIES,
      cancel,
    );
  }

  /** Adds text to the running turn. The input's own refusals are results; any other failure rejects. */
  async submitInput(
    sessionId: string,
    input: InputSubmission,
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<InputResult> {
    try {
      const body = inputBody(input);
      const fields = receiptFields(sessionId, input);
      const reply = await this.write<InputAccepted>(ApiOps.sessionInputSubmit, [sessionId], body, fields, cancel, call);
      return { outcome: 'accepted', receipt: reply.receipt };
    } catch (thrown) {
      const refusal = thrown instanceof ApiError ? inputRefusal(thrown) : undefined;
      if (refusal === undefined) {
        throw thrown as Error;
      }
      return refusal;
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
      return (await this.read<InputAccepted>(ApiOps.sessionInputStatus, call, receiptFields(sessionId, input), cancel))
        .receipt;
    } catch (thrown) {
      if (thrown instanceof ApiError && thrown.domainCode === 'input_not_found') {
        return undefined;
      }
      throw thrown as Error;
    }
  }

  /** Replaces the older history of an idle session with a summary. */
  async compact(
    sessionId: string,
    options: CompactOptions = {},
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<CompactResult> {
    return this.write<CompactResult>(ApiOps.sessionCompact, [sessionId], compactBody(options), COMPACTED, cancel, call);
  }

  /** The session's checkpoints, oldest first. */
  async listCheckpoints(sessionId: string, cancel?: CancelToken): Promise<Checkpoint[]> {
    const call: ApiCall = { params: [sessionId] };
    return (await this.read<Record<string, Checkpoint[]>>(ApiOps.sessionCheckpointList, call, CHECKPOINTS, cancel))[
      'checkpoints'
    ];
  }

  /** Saves the history of an idle session. */
  async createCheckpoint(
    sessionId: string,
    label?: string,
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<Checkpoint> {
    return this.write<Checkpoint>(
      ApiOps.sessionCheckpointCreate,
      [sessionId],
      labelBody(label),
      CHECKPOINT,
      cancel,
      call,
    );
  }

  /** Replaces the history of an idle session with a checkpoint's. */
  async restoreCheckpoint(
    sessionId: string,
    checkpointId: string,
    options: RestoreOptions = {},
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<RestoreResult> {
    const params = [sessionId, checkpointId];
    return this.write<RestoreResult>(
      ApiOps.sessionCheckpointRestore,
      params,
      restoreBody(options),
      RESTORED,
      cancel,
      call,
    );
  }

  /** Deletes a checkpoint of an idle session. */
  async deleteCheckpoint(
    sessionId: string,
    checkpointId: string,
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<void> {
    await this.api.call(ApiOps.sessionCheckpointDelete, { params: [sessionId, checkpointId], options: call }, cancel);
  }

  /** A checkpoint as opaque bytes, for `importCheckpoint`. */
  exportCheckpoint(sessionId: string, checkpointId: string, cancel?: CancelToken): Promise<Uint8Array> {
    return this.api.callFor(ApiOps.sessionCheckpointExport, { params: [sessionId, checkpointId] }, readExport, cancel);
  }

  /** Adds an exported checkpoint, of 32 MiB at most, to a session. The live history does not change. */
  async importCheckpoint(
    sessionId: string,
    bytes: Uint8Array,
    label?: string,
    cancel?: CancelToken,
    call?: ApiCallOptions,
  ): Promise<Checkpoint> {
    demand(bytes instanceof Uint8Array && bytes.length > 0, 'The checkpoint must be the bytes of an export.');
    checkSize(bytes.length, 'The checkpoint', MAX_UPLOAD_MIB);
    checkLabel(label);
    const request: ApiCall = { params: [sessionId], query: { 'label': label }, body: bytes, options: call };
    return this.read<Checkpoint>(ApiOps.sessionCheckpointImport, request, CHECKPOINT, cancel);
  }

  /** Changes the working directory of an idle session. It is a path on the service, never on the device. */
  async setCwd(sessionId: string, cwd: string, cancel?: CancelToken, call?: ApiCallOptions): Promise<CwdChange> {
    return this.write<CwdChange>(ApiOps.sessionCwdSet, [sessionId], cwdBody(cwd), CWD_CHANGE, cancel, call);
  }

  /** Transcribes a recording; this is paid for. `language` is 2 to 16 UTF-16 units and is sent as given. */
  async audioTranscribe(
    sessionId: string,
    mime: string,
    base64: string,
    model?: string,
    cancel?: CancelToken,
    language?: string,
    options: TranscribeOptions = {},
    call?: ApiCallOptions,
  ): Promise<Transcript> {
    const body = transcribeBody(mime, base64, model, language, options);
    return this.write<Transcript>(ApiOps.sessionAudioTranscribe, [sessionId], body, TRANSCRIPT, cancel, call);
  }

  /** Synthesises speech; this is paid for. `format` is `wav` or `mp3`. For long text, use `SpeechPlan`. */
  async audioSpeech(
    sessionId: string,
    text: string,
    model?: string,
    voice?: string,
    cancel?: CancelToken,
    format?: string,
    options: SpeakOptions = {},
    call?: ApiCallOptions,
  ): Promise<SpeechResult> {
    const body = speakBody(text, model, voice, format, options);
    return this.api.callFor(ApiOps.sessionAudioSpeak, { params: [sessionId], body, options: call }, readSpeech, cancel);
  }

  private write<T>(
    operation: ApiOperation,
    params: string[],
    body: string | Uint8Array | undefined,
    fields: Fields,
    cancel?: CancelToken,
    options?: ApiCallOptions,
  ): Promise<T> {
    return this.read<T>(operation, { params, body, options }, fields, cancel);
  }

  private reply(operation: ApiOperation, params: string[], body: Uint8Array, cancel?: CancelToken): Promise<Object> {
    return this.read<Object>(operation, { params, body, repeatable: true }, ACCEPTED, cancel);
  }
}
