// Media in a tool's output. It is recognised by its shape, never by the tool's name.
import { JsonNode } from '../json/JsonNode';
import { isJsonObject, JsonObject, JsonValue } from '../json/StrictJson';
import { SpeechAudio } from '../session/client/ResultTypes';

/** Generated images or videos. A hosted URL lasts about a day; an image may also be a `data:` URI. */
export interface VisualArtifact {
  kind: 'image' | 'video';
  model: string;
  urls: string[];
}

/** Synthesised speech. */
export interface SpeechArtifact {
  kind: 'speech';
  model: string;
  audio: SpeechAudio;
}

/** The text of a recording. */
export interface TranscriptArtifact {
  kind: 'transcript';
  model: string;
  text: string;
}

/** Media that a tool produced. */
export type MediaArtifact = VisualArtifact | SpeechArtifact | TranscriptArtifact;

const NO_FIELDS: JsonObject = {};

/** The members of a plain object or a `JsonNode`; none for any other value. */
export function fieldsOf(value: JsonValue | undefined): JsonObject {
  const raw = value instanceof JsonNode ? value.raw : value;
  return isJsonObject(raw) ? (raw as JsonObject) : NO_FIELDS;
}

export function entriesOf(value: JsonValue | undefined): JsonObject[] {
  return Array.isArray(value) ? (value as JsonValue[]).map((item: JsonValue) => fieldsOf(item)) : [];
}

export function isFilled(value: JsonValue | undefined): boolean {
  return typeof value === 'string' && value !== '';
}

function hasSound(audio: JsonObject): boolean {
  return isFilled(audio['url']) || isFilled(audio['b64']);
}

/**
 * Whether a tool's output (`part.result`, or a `JsonNode`) may be shown as a success: no error code, no empty media.
 */
export function isRenderableArtifact(data: JsonValue | undefined): boolean {
  const fields = fieldsOf(data);
  if ((fields['errorCode'] ?? '') !== '') {
    return false;
  }
  if (fields['images'] !== undefined || fields['videos'] !== undefined) {
    const entries = entriesOf(fields['images']).concat(entriesOf(fields['videos']));
    if (!entries.some((entry: JsonObject) => isFilled(entry['url']) || isFilled(entry['path']))) {
      return false;
    }
  }
  return fields['audio'] === undefined || hasSound(fieldsOf(fields['audio']));
}

/** The media in a tool's output (`part.result`), or `undefined` if it holds none or is an error receipt. */
export function mediaArtifact(data: JsonValue | undefined): MediaArtifact | undefined {
  const fields = fieldsOf(data);
  const model = fields['model'];
  if (typeof model !== 'string' || (fields['errorCode'] ?? '') !== '') {
    return undefined;
  }
  for (const key of ['images', 'videos']) {
    const urls = entriesOf(fields[key])
      .map((entry: JsonObject) => entry['url'] as string)
      .filter(isFilled);
    if (urls.length > 0) {
      const visual: VisualArtifact = { kind: key === 'images' ? 'image' : 'video', model: model, urls: urls };
      return visual;
    }
  }
  const audio = fieldsOf(fields['audio']);
  if (typeof audio['mime'] === 'string' && hasSound(audio)) {
    const speech: SpeechArtifact = { kind: 'speech', model: model, audio: fields['audio'] as SpeechAudio };
    return speech;
  }
  const text = fields['text'];
  if (typeof text !== 'string' || ['images', 'videos', 'results', 'audio'].some((key) => fields[key] !== undefined)) {
    return undefined;
  }
  const transcript: TranscriptArtifact = { kind: 'transcript', model: model, text: text };
  return transcript;
}
