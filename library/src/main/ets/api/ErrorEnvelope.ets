import { causedBy, TansrError, WriteOutcome } from '../base/TansrError';
import { JsonNode } from '../json/JsonNode';
import { isJsonObject, JsonObject, JsonValue } from '../json/StrictJson';
import { AgentError, ApiContractError, ApiError, ApiFacadeError } from './ApiErrors';
import { ApiOperation } from './ApiOperation';
import { API_CONTRACT, RETRY_ACTIONS, UNIFIED_CODES, UnifiedCode, UnifiedRetryAction } from './Contract.generated';
import { Fields, integerFrom, isText, matching, nullable, oneOf, optional, shape, VISIBLE_WORD } from './Fields';

interface Envelope {
  traceId: string;
  requestId: string | null;
  code: UnifiedCode;
  status: number;
  retryAction: UnifiedRetryAction;
  retryAfterMs?: number;
  message: string;
  detail?: JsonObject;
}

const TRACE_ID = new RegExp('^[A-Za-z0-9._-]{1,128}$');
const CODE_WORD = new RegExp('^[a-z][a-z0-9_]{0,63}$');
const ENVELOPE: Fields = {
  'contract': oneOf([API_CONTRACT]),
  'traceId': matching(TRACE_ID),
  'requestId': nullable(matching(VISIBLE_WORD)),
  'code': matching(CODE_WORD),
  'retryAction': isText,
  'retryAfterMs': optional(integerFrom(0)),
  'message': isText,
  'detail': optional(isJsonObject),
};
const isEnvelope = shape(ENVELOPE);
const SECONDS = new RegExp('^[0-9]{1,9}$');

const ADVICE = new Map<string, string>([
  ['session_ended', 'Resume the session, then send again.'],
  ['session_not_found', 'The service has no such session for this user; it may have been deleted. Start a new one.'],
  ['session_limit_exceeded', 'Close a session that is no longer needed.'],
  ['turn_running', 'Wait for the turn to end, or interrupt it.'],
  ['midturn_blocks_rejected', 'Wait for the turn to end, or send plain text.'],
  ['unauthorized', 'Renew the credential or sign in again.'],
  ['forbidden', 'Check that the signed-in user owns it and may do this.'],
  ['not_found', 'Check the id; it may have been deleted.'],
  ['gone', 'It has ended or expired.'],
  ['capability_unavailable', 'This deployment has the feature switched off or not installed.'],
  ['payload_too_large', 'Send less at once.'],
  ['same-request', 'Wait, then try again.'],
  ['query-status', 'Look up its status; do not send it again.'],
  ['rebind', 'Bind again.'],
  ['refresh', 'Read the resource again for its current revision.'],
  ['rediscover', "Read the session's capabilities again."],
]);

/** The error class of the surface that an operation belongs to. */
export function surfaceError(operation: ApiOperation, code: string, message: string): ApiError {
  return operation.domain === 'session' || operation.domain === 'discovery'
    ? new AgentError(code, message)
    : new ApiFacadeError(code, message);
}

/** The error as the class of the surface that was called. */
export function asApiError(operation: ApiOperation, error: Error): ApiError {
  if (error instanceof ApiError && error.code !== 'validation_failed') {
    return error;
  }
  const known = error instanceof TansrError ? error : causedBy(error, 'host_error', 'The reader threw (see `cause`).');
  const own = surfaceError(operation, known.code, known.message);
  own.outcome = known.outcome;
  own.cause = known.cause;
  return own;
}

/** Runs the checks that come before a call. What they throw is thrown as that call's own refusal. */
export function checked<T>(operation: ApiOperation, check: () => T): T {
  try {
    return check();
  } catch (thrown) {
    const error = asApiError(operation, thrown instanceof TansrError ? thrown : wrongType(thrown as Error));
    error.outcome = 'not_sent';
    throw error;
  }
}

export function wrongType(thrown: Error): TansrError {
  return causedBy(thrown, 'validation_failed', 'An argument is of the wrong type (see `cause`).');
}

/** The header is outside the gate, so anything may be in it. */
export function traceIdOf(headers: Map<string, string>): string | undefined {
  return TRACE_ID.exec(headers.get('x-request-id') ?? '')?.[0];
}

/** The wait that `retry-after` asks for. The service sends seconds; a proxy may send a date. */
export function retryAfterMsOf(headers: Map<string, string>, epochMs: number): number | undefined {
  const value = headers.get('retry-after') ?? '';
  // The answer's own date is on the same clock, and the device's may be far off.
  const nowMs = Date.parse(headers.get('date') ?? '') || epochMs;
  const waitMs = SECONDS.test(value) ? Number(value) * 1000 : value.endsWith('GMT') ? Date.parse(value) - nowMs : NaN;
  return waitMs >= 0 ? waitMs : undefined;
}

function codeWord(node: JsonNode | undefined, key: string): string | undefined {
  const word = node?.stringAt(key) ?? '';
  return CODE_WORD.test(word) ? word : undefined;
}

// An app that followed this advice could do the same thing twice.
function advisesBlindReplay(envelope: Envelope): boolean {
  return envelope.code === UnifiedCode.ResultUnknown && envelope.retryAction === UnifiedRetryAction.SameRequest;
}

/** The error that a response of 400 or more, with the contract's headers, stands for. `mayAdd` lets new words pass. */
export function decodeErrorBody(operation: ApiOperation, status: number, body: JsonValue, mayAdd: boolean): ApiError {
  const envelope = body as Envelope;
  const unified = UNIFIED_CODES.includes(envelope?.code) ? envelope.code : undefined;
  const retryAction = RETRY_ACTIONS.includes(envelope?.retryAction) ? envelope.retryAction : undefined;
  const understood = mayAdd || (unified !== undefined && retryAction !== undefined);
  if (!isEnvelope(body) || !understood || envelope.status !== status || advisesBlindReplay(envelope)) {
    return (
      familyError(operation, status, JsonNode.wrap(body)) ??
      new ApiContractError('invalid_error_body', `The error response (HTTP ${status}) is not a unified envelope.`)
    );
  }
  const detail = envelope.detail === undefined ? undefined : JsonNode.wrap(envelope.detail);
  const domainCode = codeWord(detail, 'domainCode');
  const reason = codeWord(detail, 'reason');
  const causes = Array.from(new Set<string | undefined>([envelope.code, domainCode, reason]));
  const named = causes.filter((cause: string | undefined) => cause !== undefined).join(', ');
  const advice =
    ADVICE.get(domainCode ?? '') ??
    ADVICE.get(envelope.code) ??
    ADVICE.get(envelope.retryAction) ??
    'See serverMessage and detail.';
  const error = surfaceError(operation, envelope.code, `${operation.name} failed: HTTP ${status}, ${named}. ${advice}`);
  error.unified = unified;
  error.retryAction = retryAction;
  error.retryAfterMs = envelope.retryAfterMs;
  error.domainCode = domainCode;
  error.domainStatus = detail?.numberAt('domainStatus');
  error.traceId = envelope.traceId;
  error.requestId = envelope.requestId ?? undefined;
  error.serverMessage = envelope.message;
  error.detail = detail;
  return error;
}

/** `archive.sync` alone passes its family's own error body through. */
function familyError(operation: ApiOperation, status: number, body: JsonNode): ApiError | undefined {
  const code = codeWord(body.get('error') ?? body, 'code') ?? codeWord(body, 'error');
  if (operation.domain !== 'archive-sync' || code === undefined || body.has('contract')) {
    return undefined;
  }
  const error = surfaceError(operation, code, `${operation.name} failed: HTTP ${status}, ${code}.`);
  error.domainCode = code;
  error.detail = body;
  return error;
}

/** How a write travelled, which decides what a refusal proves. */
export type Protection = 'fresh' | 'keyed' | 'none';

/**
 * On a reused connection the HTTP stack may have sent the request twice, and the answer may be to the second copy. A
 * refusal then proves that nothing happened only if the first copy would have met it too.
 */
export function outcomeOfRefusal(error: ApiError, protection: Protection): WriteOutcome {
  const status = error.domainStatus ?? error.status ?? 500;
  const reason = error.detail?.stringAt('reason') ?? '';
  if (
    error.unified === undefined ||
    error.unified === UnifiedCode.ResultUnknown ||
    reason === 'idempotency_key_reused'
  ) {
    return 'unknown';
  }
  // A fault or a lost upstream can strike after the work was done.
  if (status >= 500 && error.unified !== UnifiedCode.CapacityExceeded) {
    return 'unknown';
  }
  if (protection === 'fresh' || status === 400 || status === 405 || status === 413) {
    return 'refused';
  }
  // With a key the service replays its first answer, unless the request is stopped before the key is looked up.
  const stoppedEarly =
    status === 401 ||
    status === 408 ||
    status === 503 ||
    error.detail?.has('closureId') === true ||
    (status === 429 && (error.domainCode ?? 'rate_limited') === 'rate_limited');
  return protection === 'keyed' && !stoppedEarly ? 'refused' : 'unknown';
}
