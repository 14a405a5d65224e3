// What the replies of the session family must hold. Ids are compared, so another session's reply is never taken.
import { AgentError, ApiContractError, ApiError } from '../../api/ApiErrors';
import { ApiReply } from '../../api/ApiReply';
import { SessionFamily } from '../../api/ApiRequest';
import { Check, Fields, integerFrom, isFlag, isId, isNumber, isText, listOf, nullable } from '../../api/Fields';
import { oneOf, readFields, shape } from '../../api/Fields';
import { isJsonObject, JsonObject, JsonValue } from '../../json/StrictJson';
import { InputSubmission } from './InputSubmission';
import { HistoryPage } from './MessageTypes';
import { SessionList, SessionMeta } from './MetaTypes';
import { InputRefused, SpeechResult } from './ResultTypes';

const isSeq = integerFrom(-1);
const isCount = integerFrom(0);
const INPUT_REFUSALS = new RegExp(
  '^((turn|epoch)_mismatch|turn_closed|input_conflict|injection_limit|.*_unsupported)$',
);

export function reading<T>(fields: Fields): (reply: ApiReply) => T {
  return (reply: ApiReply): T => readFields<T>(reply.json().raw, fields, 'The reply');
}

function isSession(sessionId: string | undefined): Check {
  return sessionId === undefined ? isId : oneOf([sessionId]);
}

/** An offload session says so in each reply about it. */
function ofFamily(family: SessionFamily, fields: Fields): Fields {
  fields['contract'] = (value: JsonValue | undefined) => (value === 'sdk2-offload-v1') === (family !== 'sdk1');
  if (family !== 'sdk1') {
    fields['availability'] = oneOf(['source-required']);
  }
  return fields;
}

export function createdFields(family: SessionFamily, resumedId: string | undefined): Fields {
  return ofFamily(family, { 'sessionId': isSession(resumedId), 'resumed': isFlag, 'lastSeq': isSeq });
}

function metaFields(sessionId: string | undefined): Fields {
  return {
    'sessionId': isSession(sessionId),
    'endUserId': isId,
    'status': isId,
    'live': isFlag,
    'lastSeq': isSeq,
    'createdAt': isText,
    'lastActivityAt': isText,
  };
}

/** An observation that is null or of the wrong kind is unknown; it must not cost the whole reply. */
function withoutUnusable(meta: SessionMeta): SessionMeta {
  const given = meta as Object as JsonObject;
  const kept: JsonObject = {};
  for (const key of Object.keys(given)) {
    const isObservation = key === 'context' || key === 'media' || key === 'applicationPrompt';
    if (key !== '__proto__' && (isObservation ? isJsonObject(given[key]) : key !== 'title' || isText(given[key]))) {
      kept[key] = given[key];
    }
  }
  return kept as Object as SessionMeta;
}

export function readMeta(reply: ApiReply, family: SessionFamily, sessionId: string): SessionMeta {
  return withoutUnusable(reading<SessionMeta>(ofFamily(family, metaFields(sessionId)))(reply));
}

export function readList(reply: ApiReply): SessionList {
  const list = reading<SessionList>({ 'sessions': listOf(shape(metaFields(undefined))), 'total': isCount })(reply);
  return { sessions: list.sessions.map(withoutUnusable), total: list.total };
}

function isMessage(value: JsonValue | undefined): boolean {
  const blocks = (value as JsonObject | undefined)?.['blocks'];
  return Array.isArray(blocks) && isText((value as JsonObject)['role']) && (blocks as JsonValue[]).every(isJsonObject);
}

export function historyFields(sessionId: string): Fields {
  return { 'sessionId': isSession(sessionId), 'lastSeq': isSeq, 'messages': listOf(isMessage) };
}

/** `countedAt` is the offset of a read with `limit: 0`, whose reply need have no position but `total`. */
export function readPage(reply: ApiReply, sessionId: string, countedAt: number | undefined): HistoryPage {
  const page = reading<HistoryPage>(historyFields(sessionId))(reply);
  if (countedAt !== undefined) {
    page.offset = page.offset ?? Math.min(countedAt, page.total);
    page.nextOffset = page.nextOffset ?? page.offset;
  }
  return readFields<HistoryPage>(page, { 'total': isCount, 'offset': isCount, 'nextOffset': isCount }, 'The page');
}

/** An app would keep an empty export as a backup. */
export function readExport(reply: ApiReply): Uint8Array {
  if (reply.bytes.length === 0) {
    throw new ApiContractError('invalid_body', 'The export is empty.');
  }
  return reply.bytes;
}

export function receiptFields(sessionId: string, input: InputSubmission): Fields {
  return {
    'receipt': shape({
      'inputId': oneOf([input.inputId]),
      'sessionId': isSession(sessionId),
      'historyEpoch': oneOf([input.target.historyEpoch]),
      'turnId': oneOf([input.target.turnId]),
      'ordinal': isNumber,
      'revision': isNumber,
      'state': isId,
    }),
  };
}

/** These refusals arrive under any unified code, `internal_error` included; only the domain code tells them. */
export function inputRefusal(error: ApiError): InputRefused | undefined {
  const code = error.domainCode ?? '';
  const stated = error.detail?.stringAt('outcome');
  if (stated === 'closed' || stated === 'rejected') {
    return { outcome: stated, code: code === '' ? error.code : code };
  }
  return INPUT_REFUSALS.test(code)
    ? { outcome: code === 'turn_closed' ? 'closed' : 'rejected', code: code }
    : undefined;
}

export const FAMILIES: Fields = {
  'protocol': oneOf(['sdk2-ext-v1']),
  'contracts': listOf(shape({ 'contract': isId, 'availability': isId })),
};
export const ACCEPTED: Fields = { 'accepted': oneOf([true]) };
export const APPROVED: Fields = { 'result': oneOf(['accepted']) };
export const CWD_CHANGE: Fields = { 'cwd': isText, 'from': isText };
export const COMPACTED: Fields = { 'status': oneOf(['compacted', 'rejected', 'failed']) };
export const RESTORED: Fields = { 'checkpointId': isId, 'fromMessages': isCount, 'toMessages': isCount };
export const TRANSCRIPT: Fields = { 'model': isText, 'text': isText };

export const CHECKPOINT: Fields = {
  'checkpointId': isId,
  'sessionId': isId,
  'createdAt': isText,
  'messageCount': isCount,
  'trigger': isText,
};
export const CHECKPOINTS: Fields = { 'checkpoints': listOf(shape(CHECKPOINT)) };

const SPEECH: Fields = {
  'model': isText,
  'billedChars': isNumber,
  'audio': shape({ 'mime': isText, 'format': isText }),
};

/** A receipt may have an `errorCode` in place of `audio`. That is the model's failure, not a broken contract. */
export function readSpeech(reply: ApiReply): SpeechResult {
  const receipt = reply.json();
  if (receipt.has('errorCode') && !isJsonObject(receipt.get('audio')?.raw)) {
    const error = new AgentError(
      'speech_unusable',
      'The receipt (see `detail`) holds no sound. It may have been paid for.',
    );
    error.detail = receipt;
    throw error;
  }
  return readFields<SpeechResult>(receipt.raw, SPEECH, 'The reply');
}

export const INPUT_CAPABILITIES: Fields = {
  'text': isFlag,
  'textBlocks': isFlag,
  'memoryAck': isFlag,
  'durableAck': isFlag,
  'target': nullable(shape({ 'historyEpoch': isId, 'turnId': isId })),
};
