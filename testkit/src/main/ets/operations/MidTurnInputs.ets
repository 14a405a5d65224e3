import { StoredBlock } from '../agent/Script';
import { ServiceCall } from '../extension/Extension';
import { MAX_TEXT, readBlocks, textIn } from '../sessions/Content';
import { Receipt, TurnInputs } from '../sessions/Inputs';
import { Session } from '../sessions/Session';
import { Body } from '../wire/Body';
import { JsonFields, fields } from '../wire/Json';
import { Reply } from '../wire/Reply';
import { ServiceError, demand } from '../wire/ServiceError';
import { Backend, answer } from './Backend';

function refusal(code: string, status: number, message: string): ServiceError {
  const detail: JsonFields = { 'outcome': code === 'turn_closed' ? 'closed' : 'rejected' };
  return new ServiceError(code, message, { status: status, detail: detail });
}

/** Receipts are kept for the running turn and the one before. */
function inputsOf(session: Session, historyEpoch: string, turnId: string): TurnInputs | undefined {
  return [session.turn?.inputs, session.lastInputs].find(
    (inputs: TurnInputs | undefined) => inputs?.historyEpoch === historyEpoch && inputs.turnId === turnId,
  );
}

function readText(body: Body): string {
  const content = body.object('content');
  demand(content.has('text') !== content.has('blocks'), 'content takes text or blocks.');
  if (body.optionalWord('ack', ['memory', 'durable']) === 'durable') {
    throw refusal('durable_unsupported', 422, 'Inputs are acknowledged in memory only.');
  }
  if (content.has('text')) {
    return content.text('text', 1, MAX_TEXT);
  }
  const blocks = readBlocks(content, 'blocks', 1, MAX_TEXT);
  if (blocks.some((block: StoredBlock) => block.t !== 'text')) {
    throw refusal('content_unsupported', 422, 'An input holds only text.');
  }
  return textIn(blocks);
}

export function inputCapabilities(backend: Backend, call: ServiceCall): Reply {
  const session = backend.store.active(call);
  const target = fields({ 'historyEpoch': session.historyEpoch, 'turnId': session.turnId });
  return answer(backend, 200, {
    'version': 1,
    'text': true,
    'textBlocks': true,
    'image': false,
    'memoryAck': true,
    'durableAck': false,
    'receiptRetention': 'current-and-last-turn',
    'target': session.turn === undefined ? null : target,
  });
}

function accept(backend: Backend, session: Session, body: Body): Receipt {
  const inputId = body.text('inputId', 1, 128);
  const historyEpoch = body.object('target').text('historyEpoch', 1, 128);
  const inputs = inputsOf(session, historyEpoch, body.object('target').text('turnId', 1, 128));
  const text = readText(body);
  const earlier = inputs?.find(inputId);
  if (earlier !== undefined) {
    if (earlier.text !== text) {
      throw refusal('input_conflict', 409, 'That inputId was used with other text.');
    }
    return earlier.receipt;
  }
  if (historyEpoch !== session.historyEpoch) {
    throw refusal('epoch_mismatch', 409, 'The history has changed.');
  }
  if (inputs === undefined || inputs !== session.turn?.inputs) {
    const other = inputs === undefined && session.turn !== undefined;
    throw refusal(other ? 'turn_mismatch' : 'turn_closed', 409, 'That turn is not running.');
  }
  if (inputs.all.length >= backend.world.limits.inputsPerTurn) {
    throw refusal('injection_limit', 429, 'This turn takes no more inputs.');
  }
  backend.world.records.effect('input', session.sessionId, text, inputId);
  return inputs.add(inputId, text, 'strict');
}

export function submitInput(backend: Backend, call: ServiceCall): Reply {
  const receipt = accept(backend, backend.store.active(call), new Body(call.json));
  return answer(backend, 202, { 'outcome': 'accepted', 'receipt': receipt });
}

export function inputStatus(backend: Backend, call: ServiceCall): Reply {
  const session = backend.store.active(call);
  const historyEpoch = call.query.get('historyEpoch') ?? '';
  const turnId = call.query.get('turnId') ?? '';
  demand(historyEpoch !== '' && turnId !== '', 'The query needs historyEpoch and turnId.');
  const input = inputsOf(session, historyEpoch, turnId)?.find(call.params[1]);
  if (input === undefined) {
    throw new ServiceError('input_not_found', 'No receipt is held for that input.', { status: 404 });
  }
  return answer(backend, 200, { 'receipt': input.receipt });
}
