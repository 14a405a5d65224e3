import { ServiceCall } from '../../extension/Extension';
import { fields, JsonFields } from '../../wire/Json';
import { Reply } from '../../wire/Reply';
import { ServiceError } from '../../wire/ServiceError';
import { canonicalReply, refuseUnless, same } from './Ledger';
import { RemoteArchiveStore } from './RemoteArchiveStore';

const FORMAT = 'archive-sync-v1';
const READS = 'head coverage identity records body-chunk sync-page retention retention-page'.split(' ');
const METHODS = READS.concat('receive confirm pending operation apply-retention reconcile'.split(' '));
const STATUS_OF_CODE = new Map<string, number>()
  .set('invalid_input', 400)
  .set('context_changed', 403)
  .set('identity_mismatch', 403)
  .set('capacity_exceeded', 429)
  .set('integrity_mismatch', 409)
  .set('pending_ack', 409)
  .set('receipt_mismatch', 409);

/** `archive.sync`, whose errors keep their own envelope. */
export function answerSync(call: ServiceCall, store: RemoteArchiveStore | undefined): Reply {
  const method = call.json['method'] as string;
  const reply: JsonFields = { 'format': FORMAT, 'identity': null, 'method': 'unknown' };
  try {
    const framed = same(Object.keys(call.json), ['format', 'identity', 'method', 'value']);
    refuseUnless(framed && call.json['format'] === FORMAT && METHODS.includes(method), 'invalid_input');
    refuseUnless(store !== undefined && same(store.identity, call.json['identity']), 'identity_mismatch');
    reply['identity'] = store!.identity;
    reply['method'] = method;
    const shared = store!.readers.has(call.endUserId) && READS.includes(method);
    refuseUnless(shared || store!.identity.scope.endUserId === call.endUserId, 'context_changed');
    reply['value'] = store!.answer(method, call.json['value'] ?? null);
    return canonicalReply(reply);
  } catch (thrown) {
    const own = thrown instanceof ServiceError ? thrown.domainCode.replace('validation_failed', 'invalid_input') : '';
    reply['error'] = fields({ 'code': STATUS_OF_CODE.has(own) ? own : 'storage_error' });
    return canonicalReply(reply, STATUS_OF_CODE.get(own) ?? 409);
  }
}
