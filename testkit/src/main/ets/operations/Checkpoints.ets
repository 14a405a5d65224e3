import { StoredBlock, StoredMessage } from '../agent/Script';
import { ServiceCall } from '../extension/Extension';
import { Checkpoint, CheckpointMeta, Session } from '../sessions/Session';
import { Body } from '../wire/Body';
import { bytesOf, bytesOfBase64, sha256Hex } from '../wire/Bytes';
import { JsonFields, fields, isRecord, parseJson } from '../wire/Json';
import { Reply } from '../wire/Reply';
import { ServiceError, demand } from '../wire/ServiceError';
import { Backend, answer } from './Backend';

const FORMAT = 'tansr-checkpoint/1';
const MAX_LABEL = 120;

interface ExportedCheckpoint {
  messages: StoredMessage[];
  digest: string;
}

interface Exported {
  format: string;
  checkpoint?: ExportedCheckpoint;
  attachments?: JsonFields;
}

function wired(backend: Backend, session: Session): Session {
  if (!backend.world.features.checkpoints) {
    throw new ServiceError('checkpoints_not_wired', 'This service keeps no checkpoints.');
  }
  return session;
}

function named(session: Session, call: ServiceCall): Checkpoint {
  const found = session.checkpoints.find((known: Checkpoint) => known.meta.checkpointId === call.params[1]);
  if (found === undefined) {
    throw new ServiceError('checkpoint_not_found', 'This session has no such checkpoint.');
  }
  return found;
}

function take(
  backend: Backend,
  session: Session,
  trigger: string,
  label?: string,
  from?: StoredMessage[],
): CheckpointMeta {
  const world = backend.world;
  const messages = from ?? session.messages;
  const id = world.opaqueId('ckpt');
  const meta: CheckpointMeta = {
    checkpointId: id,
    sessionId: session.sessionId,
    createdAt: world.timestamp(world.epochMs()),
    messageCount: messages.length,
    cwd: session.cwd,
    trigger: trigger,
    label: label,
  };
  session.checkpoints.push({ meta: meta, messages: messages });
  world.records.effect('checkpoint', session.sessionId, trigger, id);
  const event: JsonFields = { 'checkpointId': id, 'trigger': trigger, 'label': label, 'messageCount': messages.length };
  session.log.emit('session.checkpointed', event);
  return meta;
}

function rewrite(backend: Backend, session: Session, messages: StoredMessage[], type: string, event: JsonFields): void {
  session.messages = messages;
  session.log.emit(type, event);
  session.anchor = backend.world.switches.rewriteMovesAnchor ? session.lastSeq : session.anchor;
}

export function listCheckpoints(backend: Backend, call: ServiceCall): Reply {
  const checkpoints = wired(backend, backend.store.active(call)).checkpoints;
  return answer(backend, 200, { 'checkpoints': checkpoints.map((checkpoint: Checkpoint) => checkpoint.meta) });
}

export function createCheckpoint(backend: Backend, call: ServiceCall): Reply {
  const session = wired(backend, backend.store.idle(call));
  return Reply.json(201, take(backend, session, 'manual', new Body(call.json).optionalText('label', 0, MAX_LABEL)));
}

export function deleteCheckpoint(backend: Backend, call: ServiceCall): Reply {
  const session = wired(backend, backend.store.idle(call));
  session.checkpoints.splice(session.checkpoints.indexOf(named(session, call)), 1);
  return new Reply(204, '');
}

export function restoreCheckpoint(backend: Backend, call: ServiceCall): Reply {
  const session = wired(backend, backend.store.idle(call));
  const checkpoint = named(session, call);
  const keeps = new Body(call.json).optionalFlag('checkpoint') ?? true;
  const before = keeps ? take(backend, session, 'pre_restore') : undefined;
  const result: JsonFields = {
    'checkpointId': checkpoint.meta.checkpointId,
    'fromMessages': session.messages.length,
    'toMessages': checkpoint.messages.length,
  };
  session.historyEpoch = backend.world.opaqueId('epoch');
  rewrite(backend, session, checkpoint.messages, 'session.restored', result);
  backend.world.records.effect('restore', session.sessionId);
  result['status'] = 'restored';
  result['preRestoreCheckpointId'] = before?.checkpointId;
  return answer(backend, 200, result);
}

/** Replaces the whole history with one summary. */
export function compact(backend: Backend, call: ServiceCall): Reply {
  const session = backend.store.idle(call);
  const body = new Body(call.json);
  body.optionalText('instructions', 0, 4096);
  const labelled = isRecord(call.json['checkpoint']);
  const label = labelled ? body.object('checkpoint').optionalText('label', 0, MAX_LABEL) : undefined;
  const asked = labelled || body.optionalFlag('checkpoint');
  const keeps = asked ?? backend.world.features.checkpoints;
  const count = (keeps ? wired(backend, session) : session).messages.length;
  if (count === 0) {
    return answer(backend, 200, { 'status': 'rejected', 'reason': 'empty_history' });
  }
  const compactionId = backend.world.opaqueId('compaction');
  const result: JsonFields = {
    'compactionId': compactionId,
    'removedRange': [0, count - 1],
    'checkpointId': keeps ? take(backend, session, 'pre_compaction', label).checkpointId : undefined,
  };
  const summary: StoredMessage = {
    role: 'user',
    blocks: [{ t: 'text', text: `A summary of ${count} earlier messages.` }],
    meta: { 'kind': 'compaction_summary', 'compactionId': compactionId },
  };
  rewrite(backend, session, [summary], 'session.compacted', result);
  backend.world.records.effect('compact', session.sessionId);
  result['status'] = 'compacted';
  return answer(backend, 200, result);
}

/** The messages with the data of each image exchanged. */
function withImages(messages: StoredMessage[], exchange: (data: string) => string): StoredMessage[] {
  return messages.map((message: StoredMessage): StoredMessage => {
    const blocks = message.blocks.map((block: StoredBlock): StoredBlock => {
      return block.t === 'image' ? { t: 'image', mime: block.mime, data: exchange(block.data ?? '') } : block;
    });
    return { role: message.role, blocks: blocks, meta: message.meta };
  });
}

function digestOf(messages: StoredMessage[]): string {
  return sha256Hex(bytesOf(JSON.stringify(messages)));
}

export function exportCheckpoint(backend: Backend, call: ServiceCall): Reply {
  const checkpoint = named(wired(backend, backend.store.active(call)), call);
  const attachments = fields({});
  const messages = withImages(checkpoint.messages, (data: string) => {
    const hash = sha256Hex(bytesOfBase64(data));
    attachments[hash] = data;
    return hash;
  });
  const exported: Exported = {
    format: FORMAT,
    checkpoint: { messages: messages, digest: digestOf(messages) },
    attachments: attachments,
  };
  return new Reply(200, JSON.stringify(exported), 'application/octet-stream');
}

function importedMessages(text: string): StoredMessage[] {
  try {
    const exported = parseJson(text) as Exported;
    const checkpoint = exported.checkpoint as ExportedCheckpoint;
    demand(exported.format === FORMAT && digestOf(checkpoint.messages) === checkpoint.digest, 'damaged');
    return withImages(checkpoint.messages, (hash: string) => {
      const data = exported.attachments?.[hash] as string;
      demand(sha256Hex(bytesOfBase64(data)) === hash, 'damaged');
      return data;
    });
  } catch (thrown) {
    throw new ServiceError('checkpoint_import_invalid', 'The bytes are not an exported checkpoint, or are damaged.');
  }
}

export function importCheckpoint(backend: Backend, call: ServiceCall): Reply {
  const session = wired(backend, backend.store.active(call));
  const label = call.query.get('label');
  demand(call.headers.get('content-type') === 'application/octet-stream', 'Send application/octet-stream.');
  demand((label?.length ?? 0) <= MAX_LABEL, `A label holds at most ${MAX_LABEL} characters.`);
  return Reply.json(201, take(backend, session, 'manual', label, importedMessages(call.text)));
}
