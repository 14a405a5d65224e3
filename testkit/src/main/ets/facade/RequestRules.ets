import { ApiOperation } from '@tansr/harmony';
import { World } from '../settings/World';
import { JsonFields, fields, isRecord, parseJson, sortedJson } from '../wire/Json';
import { ServiceError } from '../wire/ServiceError';
import { Target } from '../wire/Target';
import { familyOfDomain } from './Families';
import { Refusal } from './Refusal';

const MIB = 1024 * 1024;
const KEY = new RegExp('^[\\x21-\\x7E]{1,128}$');
const REVISION = new RegExp('^"(0|[1-9][0-9]{0,18})"$');
const HEX_64 = new RegExp('^[0-9a-f]{64}$');
const DATE_TIME = new RegExp('^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)$');
const TRACE_ID = new RegExp('^[A-Za-z0-9._-]{1,128}$');
const TRACE_PARENT = new RegExp('^[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}$');
const LARGE_BODY_MIB = new Map<string, number>()
  .set('session.message.send', 20)
  .set('session.tool.result', 20)
  .set('session.audio.transcribe', 32)
  .set('session.checkpoint.import', 32)
  .set('archive.sync', 88);

function refuseHeader(header: string, reason?: string, code: string = 'invalid_request', status?: number): Refusal {
  const detail: JsonFields = { 'header': header, 'reason': reason };
  return new Refusal(code, `The ${header} header cannot be accepted${reason ? ` (${reason})` : ''}.`, detail, status);
}

export function traceIdOf(headers: Map<string, string>, world: World): string {
  const given = headers.get('x-request-id') ?? '';
  const parent = headers.get('traceparent') ?? '';
  if (TRACE_ID.test(given)) {
    return given;
  }
  return TRACE_PARENT.test(parent) ? parent.slice(3, 35) : world.newId('trace');
}

export function checkQuery(operation: ApiOperation, target: Target): Map<string, string> {
  const query = target.query();
  if (query === undefined || Array.from(query.keys()).some((key: string) => !operation.query.has(key))) {
    throw new Refusal('invalid_request', `${operation.name} does not take this query.`);
  }
  return query;
}

/** The contract revision that the query must name. */
export function checkFixedQuery(operation: ApiOperation, query: Map<string, string>): void {
  operation.query.forEach((fixed: string | undefined, key: string) => {
    if (fixed !== undefined && query.get(key) !== fixed) {
      const code = query.has(key) ? 'protocol_version_mismatch' : 'invalid_request';
      throw new ServiceError(code, `The query needs ${key}=${fixed}.`);
    }
  });
}

export function familyOf(headers: Map<string, string>, world: World): string {
  const header = 'tansr-session-family';
  const family = headers.get(header) ?? (world.features.offload ? world.switches.preferredFamily : 'sdk1');
  if (family !== 'sdk1' && family !== 'sdk2-offload-v1') {
    throw refuseHeader(header);
  }
  if (family !== 'sdk1' && !world.features.offload) {
    throw refuseHeader(header, 'not_installed', 'capability_unavailable');
  }
  return family;
}

function checkHeader(headers: Map<string, string>, name: string, applies: boolean, form: RegExp, word?: string): void {
  const value = headers.get(name);
  if (value !== undefined && !(applies && form.test(value))) {
    throw refuseHeader(name, word === undefined ? undefined : `${word}_${applies ? 'invalid' : 'not_applicable'}`);
  }
}

export function checkHeaders(operation: ApiOperation, headers: Map<string, string>, world: World): void {
  if ((headers.get('tansr-event-envelope') ?? 'unified-v1') !== 'unified-v1') {
    throw refuseHeader('tansr-event-envelope');
  }
  checkHeader(headers, 'tansr-closure-id', operation.takesClosure, HEX_64);
  checkHeader(headers, 'idempotency-key', operation.kind === 'write', KEY, 'idempotency_key');
  checkHeader(headers, 'if-match', operation.takesRevision, REVISION, 'if_match');
  const deadline = headers.get('deadline');
  if (deadline !== undefined) {
    const zoneFits = deadline.endsWith('Z') || world.switches.offsetDeadlines === 'accept';
    if (!DATE_TIME.test(deadline) || !zoneFits || Number.isNaN(Date.parse(deadline))) {
      throw refuseHeader('deadline', 'deadline_invalid');
    }
    if (Date.parse(deadline) <= world.epochMs()) {
      throw refuseHeader('deadline', 'deadline_exceeded', 'invalid_request', 408);
    }
  }
}

export function checkSize(operation: ApiOperation, headers: Map<string, string>, bytes: number): void {
  if (bytes > 0 && operation.method === 'GET') {
    throw new Refusal('invalid_request', `${operation.name} takes no body.`);
  }
  const header = ['idempotency-key', 'if-match'].find((name: string) => headers.has(name));
  if (bytes > MIB && header !== undefined) {
    const detail: JsonFields = { 'reason': 'header_body_limit', 'header': header, 'limitBytes': MIB };
    throw new Refusal('payload_too_large', `With ${header}, a body holds at most 1 MiB.`, detail);
  }
  const capMib = LARGE_BODY_MIB.get(operation.name) ?? 1;
  if (bytes > capMib * MIB) {
    throw new ServiceError('payload_too_large', `This body holds at most ${capMib} MiB.`);
  }
}

function copyKey(operation: ApiOperation, key: string, body: JsonFields): void {
  const path = familyOfDomain(operation.domain).requestIdPath;
  // The execution bodies have no such slot, though their family names one.
  if (path === null || operation.domain === 'execution') {
    return;
  }
  if (path.length > 1 && !isRecord(body[path[0]])) {
    body[path[0]] = fields({});
  }
  const holder = path.length > 1 ? (body[path[0]] as JsonFields) : body;
  if ((holder['requestId'] ?? key) !== key) {
    throw refuseHeader('idempotency-key', 'idempotency_key_mismatch', 'conflict');
  }
  holder['requestId'] = key;
}

function copyRevision(operation: ApiOperation, digits: string, body: JsonFields): void {
  const revision: Object = operation.name === 'terminal.configuration.commit' ? Number(digits) : digits;
  if ((body['expectedRevision'] ?? revision) !== revision) {
    const refusal = refuseHeader('if-match', 'if_match_body_mismatch', 'precondition_failed');
    refusal.action = 'refresh';
    throw refusal;
  }
  body['expectedRevision'] = revision;
}

/** The body of a JSON operation, with what the headers add to it. */
export function readJson(
  operation: ApiOperation,
  headers: Map<string, string>,
  text: string,
  world: World,
): JsonFields {
  const ordinary = operation.domain === 'session';
  const needsNone = operation.method !== 'POST' || operation.takesBytes;
  const mayBeEmpty = operation.name === 'session.interrupt' || (ordinary && world.switches.emptyBody === 'accept');
  if (needsNone || (text === '' && mayBeEmpty)) {
    return {};
  }
  const body = parseJson(text) as JsonFields;
  if (!isRecord(body) || !(headers.get('content-type') ?? '').toLowerCase().startsWith('application/json')) {
    const code = ordinary ? 'invalid_json' : 'invalid_request';
    throw new ServiceError(code, 'The body must be a JSON object, sent as application/json.');
  }
  if (!ordinary && sortedJson(body) !== text) {
    throw new Refusal('not_canonical', 'The body must be canonical JSON.');
  }
  const key = headers.get('idempotency-key');
  const revision = headers.get('if-match');
  if (key !== undefined) {
    copyKey(operation, key, body);
  }
  if (revision !== undefined) {
    copyRevision(operation, revision.slice(1, -1), body);
  }
  return body;
}
