import { JsonObject, JsonValue } from '../json/StrictJson';
import { decodeBase64, isBase64, utf8Length } from '../platform/Text';
import { entriesOf, fieldsOf, isFilled, mediaArtifact } from './Artifacts';

const MAX_BYTES = 8 * 1024 * 1024;
const MAX_ITEMS = 16;
const MAX_URL_CHARS = 16384;
const HOSTED = new RegExp('^https?://[^\\x00-\\x20\\x7F/?#@\\\\]+([/?#][^\\x00-\\x1F\\x7F]*)?$', 'i');
const INLINE_IMAGE = new RegExp('^data:image/(png|jpeg|gif|webp);base64,');
// Each format's first bytes, read as Latin-1.
const SIGNATURES: Record<string, RegExp> = {
  'png': new RegExp('^\\x89PNG\\r\\n\\x1A\\n'),
  'jpeg': new RegExp('^\\xFF\\xD8\\xFF'),
  'gif': new RegExp('^GIF8[79]a'),
  'webp': new RegExp('^RIFF[\\s\\S]{4}WEBP'),
};

function isShort(value: JsonValue | undefined, most: number): boolean {
  return value === undefined || value === null || (typeof value === 'string' && value.length <= most);
}

function isAmount(value: JsonValue | undefined): boolean {
  return typeof value === 'number' && Number.isFinite(value) && value >= 0;
}

export function isHosted(url: JsonValue | undefined): boolean {
  return typeof url === 'string' && url.length <= MAX_URL_CHARS && HOSTED.test(url);
}

function isInlineImage(url: JsonValue | undefined): boolean {
  const head = typeof url === 'string' ? INLINE_IMAGE.exec(url) : null;
  const base64 = head === null ? '' : (url as string).slice(head[0].length);
  if (head === null || !isBase64(base64)) {
    return false;
  }
  return SIGNATURES[head[1]].test(String.fromCharCode(...Array.from(decodeBase64(base64.slice(0, 16)))));
}

function isSound(data: JsonObject): boolean {
  const audio = fieldsOf(data['audio']);
  const mime = audio['mime'] as string;
  const inline = audio['b64'];
  return (
    isAmount(data['billedChars']) &&
    isAmount(audio['durationMs'] ?? 0) &&
    isAmount(audio['sampleRate'] ?? 0) &&
    isShort(mime, 128) &&
    isShort(audio['format'], 64) &&
    ((audio['url'] ?? '') === '' || isHosted(audio['url'])) &&
    ((inline ?? '') === '' ||
      (isFilled(inline) && mime.toLowerCase().startsWith('audio/') && isBase64(inline as string)))
  );
}

function isVisual(data: JsonObject, kind: string): boolean {
  const items = entriesOf(data[`${kind}s`]);
  return (
    items.length <= MAX_ITEMS &&
    isAmount(data[`${kind}Count`]) &&
    (kind === 'image' || isAmount(data['billedSeconds'])) &&
    items.every((item: JsonObject) => isHosted(item['url']) || (kind === 'image' && isInlineImage(item['url'])))
  );
}

function fits(artifact: JsonObject): boolean {
  const text = JSON.stringify(artifact);
  // A UTF-16 unit is one to three bytes.
  return text.length * 3 <= MAX_BYTES || (text.length <= MAX_BYTES && utf8Length(text) <= MAX_BYTES);
}

/**
 * The media of a stored `tool_result` block, or of its `artifact`, as the live event carried it. `undefined` if there
 * is none, or it is unavailable, malformed or over 8 MiB; that never makes the tool call a failure.
 */
export function historyArtifactData(stored: JsonValue | undefined): JsonValue | undefined {
  const given = fieldsOf(stored);
  const artifact = given['t'] === 'tool_result' ? fieldsOf(given['artifact']) : given;
  const data = fieldsOf(artifact['data']);
  const kind = mediaArtifact(data)?.kind;
  const valid =
    artifact['v'] === 1 &&
    artifact['state'] === 'available' &&
    kind !== undefined &&
    kind !== 'transcript' &&
    kind === artifact['kind'] &&
    isShort(data['model'], 1024) &&
    isShort(data['taskId'], 4096) &&
    fits(artifact) &&
    (kind === 'speech' ? isSound(data) : isVisual(data, kind));
  return valid ? data : undefined;
}
