import { ApiOperation } from '@tansr/harmony';
import { ServiceSwitches } from '../settings/Switches';
import { JsonFields, overlay } from '../wire/Json';
import { Reply } from '../wire/Reply';
import { ServiceError } from '../wire/ServiceError';
import { familyIdOf } from './Families';

interface CodeRule {
  code: string;
  /** The default first. */
  statuses: number[];
  action: string;
}

const RULES = new Map<string, CodeRule>();

function rule(code: string, statuses: number[], action: string, domainCodes: string[]): void {
  for (const word of `${code} ${domainCodes.join(' ')}`.trim().split(' ')) {
    RULES.set(word, { code: code, statuses: statuses, action: action });
  }
}

rule('invalid_request', [400, 408, 422], 'none', [
  'validation_failed invalid_json cwd_invalid checkpoint_import_invalid midturn_blocks_rejected invalid_coverage',
]);
rule('protocol_mismatch', [400], 'none', ['protocol_version_mismatch']);
rule('not_canonical', [400], 'none', []);
rule('unauthorized', [401], 'none', []);
rule('forbidden', [403], 'none', ['cwd_not_allowed']);
rule('not_found', [404], 'none', [
  'session_not_found call_not_found request_not_found checkpoint_not_found fork_source_not_found mapping_unavailable',
]);
rule('capability_unavailable', [404, 403], 'none', [
  'capability_disabled cwd_switch_unsupported platform_unavailable checkpoints_not_wired unsupported_capability',
]);
rule('method_not_allowed', [405], 'none', []);
rule('conflict', [409, 412], 'none', [
  'call_already_resolved request_already_resolved digest_mismatch turn_running session_mismatch resume_unavailable',
  'cwd_unavailable binding_conflict request_id_conflict stale_revision busy integrity_mismatch request_conflict',
  'revision_conflict',
]);
rule('stale_generation', [409], 'rebind', ['projection_stale context_transition_required']);
rule('gap', [409, 410], 'none', ['archive_gap stream_cursor_unknown stream_gap output_gap']);
rule('gone', [410], 'none', [
  'session_ended call_expired request_expired binding_closed receipt_expired stream_cursor_expired mapping_expired',
  'ticket_expired',
]);
rule('precondition_failed', [412], 'rediscover', []);
rule('payload_too_large', [413], 'none', []);
rule('rejected', [422], 'none', ['material_rejected']);
rule('capacity_exceeded', [429, 503], 'same-request', [
  'session_limit_exceeded rate_limited overloaded draining request_limit',
]);
rule('internal_error', [500], 'none', ['store_corrupted create_failed']);
rule('upstream_unavailable', [503], 'same-request', ['capability_unconfirmed epoch_unavailable source_unavailable']);
rule('result_unknown', [503], 'query-status', ['commit_unknown']);

const OWN_STATUS = new Map<string, number>()
  .set('midturn_blocks_rejected', 422)
  .set('cwd_not_allowed', 400)
  .set('capability_disabled', 403)
  .set('checkpoints_not_wired', 409)
  .set('session_ended', 409)
  .set('overloaded', 503)
  .set('draining', 503)
  .set('create_failed', 400);

const ACTION_OF_WORD = new Map<string, string>()
  .set('backoff', 'same-request')
  .set('reconcile', 'query-status')
  .set('refresh-projection', 'refresh')
  .set('discover', 'rediscover');

const STALE_REVISION = ['revision_conflict', 'stale_revision', 'binding_conflict'];

/** An error in the unified vocabulary. */
export class Refusal extends Error {
  readonly code: string;
  readonly detail: JsonFields | undefined;
  readonly headers: Map<string, string> = new Map<string, string>();
  status: number;
  action: string;
  /** The facade's own errors name no request. */
  requestId: string | null = null;
  retryAfterMs?: number;

  constructor(code: string, message: string, detail?: JsonFields, status?: number) {
    super(message);
    const known = RULES.get(code) as CodeRule;
    this.code = code;
    this.detail = detail;
    this.status = status ?? known.statuses[0];
    this.action = known.action;
  }

  reply(traceId: string, retryAfterInBody: boolean): Reply {
    const body: JsonFields = {
      'contract': 'unified-v1',
      'traceId': traceId,
      'requestId': this.requestId,
      'code': this.code,
      'status': this.status,
      'retryAction': this.action,
      'retryAfterMs': retryAfterInBody ? this.retryAfterMs : undefined,
      'message': this.message === '' ? this.code : this.message.slice(0, 1024),
      'detail': this.detail,
    };
    const reply = Reply.json(this.status, body);
    this.headers.forEach((value: string, name: string) => reply.headers.set(name, value));
    if (this.status === 401) {
      reply.withHeader('www-authenticate', 'Bearer');
    } else if (this.status === 429 || this.status === 503) {
      reply.withHeader('retry-after', `${Math.max(1, Math.ceil((this.retryAfterMs ?? 0) / 1000))}`);
    }
    return reply;
  }
}

/** Translates a domain's refusal, as the real facade's error map does. */
export function unify(
  error: ServiceError,
  operation: ApiOperation,
  headers: Map<string, string>,
  switches: ServiceSwitches,
): Refusal {
  // The session family alone has its own word for a malformed request.
  const renamed = error.domainCode === 'validation_failed' && operation.domain !== 'session';
  const domainCode = renamed ? 'invalid_request' : error.domainCode;
  const known = RULES.get(domainCode);
  const word = error.options.action;
  const own = error.options.status ?? OWN_STATUS.get(domainCode) ?? known?.statuses[0] ?? 500;
  const detail: JsonFields = {
    'domain': operation.domain,
    'family': familyIdOf(operation),
    'domainCode': domainCode,
    'domainStatus': own,
    'domainRetryAction': word ?? null,
  };
  const stale = headers.has('if-match') && STALE_REVISION.includes(domainCode);
  const code = stale ? 'precondition_failed' : (known?.code ?? 'internal_error');
  const refusal = new Refusal(code, error.message, overlay(detail, error.options.detail));
  if (stale) {
    detail['reason'] = 'if_match_stale';
    refusal.action = 'refresh';
  } else {
    const keeps = known === undefined ? switches.unlistedStatus === 'original' : known.statuses.includes(own);
    refusal.status = keeps ? own : refusal.status;
    refusal.action = word === undefined ? refusal.action : (ACTION_OF_WORD.get(word) ?? word);
  }
  refusal.requestId = headers.get('idempotency-key') ?? null;
  refusal.retryAfterMs = error.options.retryAfterMs ?? (refusal.action === 'same-request' ? 1000 : undefined);
  return refusal;
}
