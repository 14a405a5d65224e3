import { parseDateTime } from '../base/DateTime';
import { demand } from '../base/Demand';
import { ApiOperation } from './ApiOperation';
import { VISIBLE_WORD } from './Fields';

/** The service refuses a larger body that carries `Idempotency-Key` or `If-Match`. */
export const MAX_KEYED_BODY_BYTES = 1024 * 1024;
export const HEX_64 = new RegExp('^[0-9a-f]{64}$');

const REVISION = new RegExp('^("?)(0|[1-9][0-9]{0,18})\\1$');
// The year 10000, which RFC 3339 cannot write.
const END_OF_DATES_MS = 253402300800000;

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

  /** `null` skips a value, as `undefined` does. */
  constructor(
    idempotencyKey?: string | null,
    ifMatch?: string | null,
    deadline?: string | Date | null,
    closureId?: string | null,
  ) {
    this.idempotencyKey = idempotencyKey ?? undefined;
    this.ifMatch = ifMatch ?? undefined;
    this.deadline = deadline ?? undefined;
    this.closureId = closureId ?? undefined;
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
    demand(VISIBLE_WORD.test(options.idempotencyKey), 'idempotencyKey must be 1 to 128 visible ASCII characters.');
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
    const atMs = options.deadline instanceof Date ? options.deadline.getTime() : parseDateTime(options.deadline);
    demand(atMs < END_OF_DATES_MS, 'deadline must be a Date or an RFC 3339 date-time, such as 2030-01-31T08:00:00Z.');
    demand(atMs > epochMs, 'deadline has already passed.');
    headers.set('deadline', new Date(atMs).toISOString());
  }
  if (options.closureId !== undefined) {
    demand(HEX_64.test(options.closureId), 'closureId must be 64 lower-case hexadecimal digits.');
    demand(operation.takesClosure, `${operation.name} takes no closureId.`);
    headers.set('tansr-closure-id', options.closureId);
  }
}
