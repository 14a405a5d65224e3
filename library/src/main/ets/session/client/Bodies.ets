// The request bodies of the session family. Each refuses what the service would refuse.
import { SessionFamily } from '../../api/ApiRequest';
import { VISIBLE_WORD } from '../../api/Fields';
import { checkList, checkNotBlank, checkOptionalFlag, checkOptionalInteger } from '../../base/Demand';
import { checkOptionalPositive, checkOptionalText, checkText, checkWord, demand, MIB } from '../../base/Demand';
import { JsonNode } from '../../json/JsonNode';
import { isJsonObject, JsonObject, JsonValue } from '../../json/StrictJson';
import { randomId } from '../../platform/Random';
import { audioDataUri, checkMessageBlocks, checkToolReply, MAX_MESSAGE_MIB, MAX_UPLOAD_MIB } from './Content';
import { InputSubmission } from './InputSubmission';
import { ContentBlock } from './MessageTypes';
import { ApprovalCredential, CompactOptions, CreateSessionOptions, PermissionDecision } from './RequestTypes';
import { QuestionAnswer, RestoreOptions, SpeakOptions, TranscribeOptions } from './RequestTypes';
import { checkSize, closedObject, jsonBody, jsonCopy } from './Rules';
import { checkToolDeclarations, wireDeclaration } from './ToolDeclarations';

type Body = Record<string, JsonValue | undefined>;

const NAMES = ['model', 'profile', 'capabilitiesProfile', 'cwd'];
const CREATE_KEYS = NAMES.concat(
  'prompt labels budget thinking tools clientTools endUser resume fork requestId'.split(' '),
);
const REQUEST_ID = new RegExp('^[A-Za-z0-9_-]{1,128}$');
const MAX_LIST = 65536;

function checkOrigin(options: CreateSessionOptions, family: SessionFamily): void {
  demand(options.resume === undefined || options.fork === undefined, 'Give resume or fork, not both.');
  if (options.resume !== undefined) {
    checkText(options.resume?.sessionId, 'resume.sessionId');
  }
  if (options.fork !== undefined) {
    demand(family === 'sdk1', 'An sdk2-offload-v1 session cannot be forked.');
    checkText(options.fork?.sessionId, 'fork.sessionId');
    checkText(options.fork.checkpointId, 'fork.checkpointId');
  }
  if (options.requestId !== undefined) {
    demand(family !== 'sdk1' && options.resume === undefined, 'Only a new sdk2-offload-v1 session takes a requestId.');
    demand(REQUEST_ID.test(options.requestId), 'requestId must be 1 to 128 letters, digits, "_" or "-".');
  }
}

export function createBody(options: CreateSessionOptions, family: SessionFamily): Uint8Array {
  demand(!JsonNode.wrap(options).has('system'), 'A device cannot set the system prompt; configure it on the service.');
  const given = closedObject(options, 'createSession', CREATE_KEYS);
  const body: Body = {};
  for (const key of CREATE_KEYS) {
    demand(given[key] !== null, `${key} is null; leave it out instead.`);
    body[key] = given[key];
  }
  NAMES.forEach((key: string) => checkOptionalText(given[key], key));
  if (options.prompt !== undefined) {
    checkNotBlank(options.prompt, 'prompt', MIB);
  }
  if (options.labels !== undefined) {
    demand(isJsonObject(options.labels), 'labels must be a Record of strings.');
    Object.values(jsonCopy(options.labels, 'labels').as<JsonObject>()).forEach((label: JsonValue) =>
      checkText(label, 'Each label', 0),
    );
  }
  checkOptionalPositive(options.budget?.maxUsd, 'budget.maxUsd');
  checkOptionalInteger(options.budget?.maxTokens, 'budget.maxTokens', 1);
  checkOptionalInteger(options.thinking?.budget, 'thinking.budget', 1);
  checkList(options.tools ?? [], 'tools', 0, MAX_LIST);
  options.tools?.forEach((name: string) => checkText(name, 'Each of tools'));
  demand(
    options.endUser === undefined || VISIBLE_WORD.test(options.endUser.id ?? ''),
    'endUser.id must be 1 to 128 visible ASCII characters.',
  );
  checkOrigin(options, family);
  if (options.clientTools !== undefined) {
    body['clientTools'] = checkToolDeclarations(options.clientTools).map(wireDeclaration);
  }
  if (family !== 'sdk1' && options.resume === undefined) {
    body['requestId'] = options.requestId ?? randomId();
  }
  return jsonBody(body);
}

export function promptBody(text: string): Uint8Array {
  checkNotBlank(text, 'The message', MAX_MESSAGE_MIB * MIB);
  return jsonBody<Body>({ 'prompt': text }, MAX_MESSAGE_MIB);
}

export function blocksBody(blocks: ContentBlock[]): Uint8Array {
  return jsonBody<Body>({ 'blocks': checkMessageBlocks(blocks) }, MAX_MESSAGE_MIB);
}

export function toolResultBody(reply: JsonNode): Uint8Array {
  return jsonBody(checkToolReply(reply), MAX_MESSAGE_MIB);
}

export function decisionBody(decision: PermissionDecision): Uint8Array {
  checkText(decision.digest, 'digest');
  checkWord(decision.verdict, 'verdict', ['allow', 'deny']);
  checkWord(decision.reason ?? 'expired_on_arrival', 'reason', ['expired_on_arrival']);
  return jsonBody<Body>({ 'digest': decision.digest, 'verdict': decision.verdict, 'reason': decision.reason });
}

export function answersBody(answers: QuestionAnswer[]): Uint8Array {
  checkList(answers, 'answers', 1, MAX_LIST);
  const copies = answers.map((answer: QuestionAnswer): QuestionAnswer => {
    checkText(answer?.questionId, 'questionId');
    const selected = answer.selectedOptionIds ?? [];
    checkList(selected, 'selectedOptionIds', 0, MAX_LIST);
    selected.forEach((id: string) => checkText(id, 'Each of selectedOptionIds'));
    checkOptionalText(answer.freeText, 'freeText', 0, 16384);
    return { questionId: answer.questionId, selectedOptionIds: selected, freeText: answer.freeText };
  });
  return jsonBody<Body>({ 'answers': copies });
}

export function inputBody(input: InputSubmission): Uint8Array {
  demand(input instanceof InputSubmission, 'Make the input with InputSubmission.create or InputSubmission.parse.');
  return jsonBody<Body>({
    'inputId': input.inputId,
    'target': input.target,
    'ack': input.ack,
    'content': input.content,
  });
}

function checkLabel(label: string | undefined): void {
  checkOptionalText(label, 'label', 0, 120);
}

export function labelBody(label: string | undefined): Uint8Array {
  checkLabel(label);
  return jsonBody<Body>({ 'label': label });
}

export function importBody(bytes: Uint8Array, label: string | undefined): Uint8Array {
  demand(bytes instanceof Uint8Array && bytes.length > 0, 'The checkpoint must be the bytes of an export.');
  checkSize(bytes.length, 'The checkpoint', MAX_UPLOAD_MIB);
  checkLabel(label);
  return bytes;
}

export function compactBody(options: CompactOptions): Uint8Array {
  checkOptionalText(options.instructions, 'instructions', 0, 4096);
  if (options.checkpoint !== undefined && typeof options.checkpoint !== 'boolean') {
    checkLabel(closedObject(options.checkpoint, 'checkpoint', ['label'])['label'] as string | undefined);
  }
  return jsonBody<Body>({ 'instructions': options.instructions, 'checkpoint': options.checkpoint });
}

export function restoreBody(options: RestoreOptions): Uint8Array {
  checkOptionalFlag(options.checkpoint, 'checkpoint');
  return jsonBody<Body>({ 'checkpoint': options.checkpoint });
}

export function cwdBody(cwd: string): Uint8Array {
  checkText(cwd, 'cwd');
  return jsonBody<Body>({ 'cwd': cwd });
}

export function approvalBody(credential: ApprovalCredential): Uint8Array {
  checkText(credential.digest, 'digest');
  checkWord(credential.verdict, 'verdict', ['approve', 'deny']);
  checkText(credential.approver, 'approver');
  return jsonBody<Body>({
    'digest': credential.digest,
    'verdict': credential.verdict,
    'approver': credential.approver,
  });
}

export function transcribeBody(
  mime: string,
  base64: string,
  model: string | undefined,
  language: string | undefined,
  options: TranscribeOptions,
): Uint8Array {
  checkOptionalText(model, 'model');
  checkOptionalText(language, 'language', 2, 16);
  checkOptionalText(options.prompt, 'prompt', 0, 2048);
  checkOptionalFlag(options.diarize, 'diarize');
  const body: Body = {
    'audio': audioDataUri(mime, base64),
    'model': model,
    'language': language,
    'diarize': options.diarize,
    'prompt': options.prompt,
  };
  return jsonBody(body, MAX_UPLOAD_MIB);
}

export function speakBody(
  text: string,
  model: string | undefined,
  voice: string | undefined,
  format: string | undefined,
  options: SpeakOptions,
): Uint8Array {
  checkNotBlank(text, 'The text to speak', 20000);
  checkOptionalText(model, 'model');
  checkOptionalText(voice, 'voice', 1, 64);
  if (format !== undefined) {
    checkWord(format, 'format', ['wav', 'mp3']);
  }
  checkOptionalPositive(options.speed, 'speed');
  return jsonBody<Body>({ 'input': text, 'model': model, 'voice': voice, 'format': format, 'speed': options.speed });
}
