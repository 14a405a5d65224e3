import { validationFailed } from './ApiErrors';
import { ApiOperation } from './ApiOperation';

/** The service refuses a larger body that carries `Idempotency-Key` or `If-Match`. */
export const MAX_KEYED_BODY_BYTES = 1024 * 1024;
export const HEX_64 = new RegExp('^[0-9a-f]{64}$');

const KEY = new RegExp('^[\\x21-\\x7E]{1,128}$');
const REVISION = new RegExp('^("?)(0|[1-9][0-9]{0,18})\\1$');
const DATE_TIME = new RegExp('^(\\d{4}-\\d\\d-\\d\\d)T\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)$');

/** The optional contract headers of one call. A malformed or misplaced value fails the call before it is sent. */
export class ApiCallOptions {
  /** Makes a write repeatable for about 10 minutes: 1 to 128 visible ASCII characters. */
  readonly idempotencyKey?: string;
  /** The revision that a write expects, as `7` or `"7"`. */
  readonly ifMatch?: string;
  /** After this time the service does not start the request: a `Date`, or an RFC 3339 date-time. */
  readonly deadline?: string | Date;
  /** The `closureId` that a write below a session expects. */
  readonly closureId?: string;

  constructor(idempotencyKey?: string, ifMatch?: string, deadline?: string | Date, closureId?: string) {
    this.idempotencyKey = idempotencyKey;
    this.ifMatch = ifMatch;
    this.deadline = deadline;
    this.closureId = closureId;
  }
}

function deadlineMs(deadline: string | Date): number {
  if (typeof deadline !== 'string') {
    return deadline.getTime();
  }
  const text = deadline.toUpperCase();
  const day = DATE_TIME.exec(text)?.[1];
  const midnight = new Date(`${day ?? ''}T00:00:00Z`);
  // Date rolls 30 February over into March.
  return day !== undefined && midnight.getUTCDate() === Number(day.slice(8)) ? Date.parse(text) : NaN;
}

function demand(holds: boolean, message: string): void {
  if (!holds) {
    throw validationFailed(message);
  }
}

/** Checks the options against the operation and adds their headers. */
export function applyCallOptions(
  options: ApiCallOptions,
  operation: ApiOperation,
  epochMs: number,
  headers: Map<string, string>,
): void {
  if (options.idempotencyKey !== undefined) {
    demand(KEY.test(options.idempotencyKey), 'idempotencyKey must be 1 to 128 visible ASCII characters.');
    demand(operation.kind === 'write', `${operation.name} is not a write, so it takes no idempotencyKey.`);
    headers.set('idempotency-key', options.idempotencyKey);
  }
  if (options.ifMatch !== undefined) {
    const revision = REVISION.exec(options.ifMatch)?.[2] ?? '';
    demand(revision !== '', 'ifMatch must be a decimal revision, such as 7 or "7"; not a weak tag and not *.');
    demand(operation.takesRevision, `${operation.name} takes no ifMatch.`);
    headers.set('if-match', `"${revision}"`);
  }
  if (options.deadline !== undefined) {
    const atMs = deadlineMs(options.deadline);
    const utc = Number.isNaN(atMs) ? '' : new Date(atMs).toISOString();
    demand(DATE_TIME.test(utc), 'deadline must be an RFC 3339 date-time, such as 2030-01-31T08:00:00Z.');
    demand(atMs > epochMs, 'deadline has already passed.');
    headers.set('deadline', utc);
  }
  if (options.closureId !== undefined) {
    demand(HEX_64.test(options.closureId), 'closureId must be 64 lower-case hexadecimal digits.');
    demand(operation.takesClosure, `${operation.name} takes no closureId.`);
    headers.set('tansr-closure-id', options.closureId);
  }
}
