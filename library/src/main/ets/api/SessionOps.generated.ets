// Generated from scripts/contract by `npm run generate`. Do not edit.
import { ApiOperation } from './ApiOperation';

export const ALL: ApiOperation[] = [];

/** The domain is the first word of the name, unless it is given. */
export function op(name: string, route: string, query: string = '', traits: string = '', domain?: string): ApiOperation {
  const operation = new ApiOperation(name, domain ?? name.split('.')[0], route, query, traits);
  ALL.push(operation);
  return operation;
}

/** The operations of a session and of discovery. They stand apart so that a plain chat loads no others. */
export class SessionOps {
  static readonly discoveryManifest: ApiOperation = op('discovery.manifest', 'GET /manifest');
  static readonly discoveryCapabilities: ApiOperation = op('discovery.capabilities', 'GET /capabilities');
  static readonly discoverySessionCapabilities: ApiOperation = op('discovery.session.capabilities', 'GET /sessions/:id/capabilities');
  static readonly sessionCapabilities: ApiOperation = op('session.capabilities', 'GET /capabilities/sessions', 'protocol=sdk2-ext-v1');
  static readonly sessionCreate: ApiOperation = op('session.create', 'POST /sessions');
  static readonly sessionList: ApiOperation = op('session.list', 'GET /sessions', 'limit offset');
  static readonly sessionGet: ApiOperation = op('session.get', 'GET /sessions/:id', 'include');
  static readonly sessionClose: ApiOperation = op('session.close', 'DELETE /sessions/:id');
  static readonly sessionMessageSend: ApiOperation = op('session.message.send', 'POST /sessions/:id/messages');
  static readonly sessionEventsObserve: ApiOperation = op('session.events.observe', 'GET /sessions/:id/events', 'exclude', 'stream');
  static readonly sessionInterrupt: ApiOperation = op('session.interrupt', 'POST /sessions/:id/interrupt');
  static readonly sessionHistoryRead: ApiOperation = op('session.history.read', 'GET /sessions/:id/history', 'offset limit');
  static readonly sessionToolResult: ApiOperation = op('session.tool.result', 'POST /sessions/:id/tool-results/:targetId');
  static readonly sessionPermissionDecide: ApiOperation = op('session.permission.decide', 'POST /sessions/:id/permission/:ticketId');
  static readonly sessionQuestionAnswer: ApiOperation = op('session.question.answer', 'POST /sessions/:id/questions/:ticketId');
  static readonly sessionCompact: ApiOperation = op('session.compact', 'POST /sessions/:id/compact');
  static readonly sessionCheckpointList: ApiOperation = op('session.checkpoint.list', 'GET /sessions/:id/checkpoints');
  static readonly sessionCheckpointCreate: ApiOperation = op('session.checkpoint.create', 'POST /sessions/:id/checkpoints');
  static readonly sessionCheckpointImport: ApiOperation = op('session.checkpoint.import', 'POST /sessions/:id/checkpoints/import', 'label', 'bytes');
  static readonly sessionCheckpointRestore: ApiOperation = op('session.checkpoint.restore', 'POST /sessions/:id/checkpoints/:targetId/restore');
  static readonly sessionCheckpointExport: ApiOperation = op('session.checkpoint.export', 'GET /sessions/:id/checkpoints/:targetId/export');
  static readonly sessionCheckpointDelete: ApiOperation = op('session.checkpoint.delete', 'DELETE /sessions/:id/checkpoints/:targetId');
  static readonly sessionCwdSet: ApiOperation = op('session.cwd.set', 'POST /sessions/:id/cwd');
  static readonly sessionAudioTranscribe: ApiOperation = op('session.audio.transcribe', 'POST /sessions/:id/audio/transcriptions');
  static readonly sessionAudioSpeak: ApiOperation = op('session.audio.speak', 'POST /sessions/:id/audio/speech');
  static readonly sessionInputCapabilities: ApiOperation = op('session.input.capabilities', 'GET /sessions/:id/input-capabilities');
  static readonly sessionInputSubmit: ApiOperation = op('session.input.submit', 'POST /sessions/:id/inputs');
  static readonly sessionInputStatus: ApiOperation = op('session.input.status', 'GET /sessions/:id/inputs/:targetId', 'historyEpoch turnId');
  static readonly approvalCredentialSubmit: ApiOperation = op('approval.credential.submit', 'POST /approvals/:id/credential', '', '', 'session');
}
