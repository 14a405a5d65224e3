import { ServiceCall } from '../extension/Extension';
import { RECORDING_TYPES, SPEECH_MODEL, TRANSCRIPTION_MODEL, VOICES, weightOf } from '../media/MediaHost';
import { Body } from '../wire/Body';
import { looksLikeBase64 } from '../wire/Bytes';
import { Reply } from '../wire/Reply';
import { ServiceError } from '../wire/ServiceError';
import { Backend, answer } from './Backend';

const AUDIO_HEAD = new RegExp('^data:(audio/[a-z0-9.+-]+)((?:;[a-z]+=[^;,]+)*);base64,');

function requireOn(on: boolean, what: string): void {
  if (!on) {
    throw new ServiceError('capability_disabled', `${what} is switched off.`);
  }
}

/** The platform's own refusals are missing from the error map, and so arrive as `internal_error`. */
function platformRule(holds: boolean, code: string, message: string): void {
  if (!holds) {
    throw new ServiceError(code, message, { status: 400 });
  }
}

/** It hears no sound: every recording gives the same sentence. */
export function transcribe(backend: Backend, call: ServiceCall): Reply {
  const world = backend.world;
  const session = backend.store.active(call);
  const body = new Body(call.json);
  const audio = body.text('audio');
  const head = AUDIO_HEAD.exec(audio.slice(0, 256));
  const plain = head !== null && (head[2] === '' || world.switches.audioMimeParameters === 'accept');
  body.check('audio', plain && looksLikeBase64(audio.slice(head?.[0].length)), 'a data:audio/...;base64 URI');
  const language = body.optionalText('language', 2, 16) ?? 'en';
  const model = body.optionalText('model') ?? TRANSCRIPTION_MODEL;
  body.optionalFlag('diarize');
  body.optionalText('prompt', 0, 2048);
  requireOn(world.features.speechToText, 'Transcription');
  platformRule(model === TRANSCRIPTION_MODEL, 'asr_not_configured', 'There is no such model.');
  platformRule(RECORDING_TYPES.includes(head?.[1] ?? ''), 'asr_format_unsupported', 'The model does not read that.');
  world.records.effect('paid', session.sessionId, 'transcription');
  const text = language.toLowerCase().startsWith('zh') ? '订单 DEMO-001 到哪里了？' : 'Where is order DEMO-001?';
  return answer(backend, 200, { 'model': model, 'text': text, 'language': language });
}

/** Like some real models, it answers with WAV whatever format was asked for. */
export function speak(backend: Backend, call: ServiceCall): Reply {
  const world = backend.world;
  const session = backend.store.active(call);
  const body = new Body(call.json);
  const input = body.text('input', 1, 20000);
  body.check('input', input.trim() !== '', 'more than white space');
  const model = body.optionalText('model') ?? SPEECH_MODEL;
  const voice = body.optionalText('voice', 1, 64) ?? VOICES[0];
  body.optionalWord('format', ['wav', 'mp3']);
  body.optionalPositive('speed');
  requireOn(world.features.textToSpeech, 'Speech');
  platformRule(model === SPEECH_MODEL && VOICES.includes(voice), 'tts_not_configured', 'No such model or voice.');
  platformRule(weightOf(input) <= world.limits.speechChars, 'tts_input_too_long', 'The text is over maxChars.');
  return answer(backend, 200, backend.media.generate('speech', input, session.sessionId));
}
