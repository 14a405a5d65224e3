import { ApiContractError } from '../../api/ApiErrors';
import { isJsonObject, JsonObject, JsonValue, parseStrict } from '../../json/StrictJson';
import { DeltaPattern, SHORT_FRAME_CHARS } from './DeltaPattern';

export function brokenFrame(fault: string): ApiContractError {
  return new ApiContractError('invalid_frame', `An event ${fault}.`);
}

/** How much longer the escapes in valid JSON are than the characters that they stand for. */
function escapeChars(json: string): number {
  let chars = 0;
  for (let slash = json.indexOf('\\'); slash >= 0; slash = json.indexOf('\\', slash + 2)) {
    chars += json[slash + 1] === 'u' ? 5 : 1;
  }
  return chars;
}

/**
 * A delta, parsed natively, if its length proves it strict JSON; otherwise `undefined`. It adds up the shortest
 * spelling of the members that a delta may have, in any order. If that and the escapes are the whole text, no room
 * is left for a repeated key, or for anything else. A member takes its key, its value and six characters, or four for
 * a number.
 */
export function parseDelta(data: string): JsonObject | undefined {
  if (data.length > SHORT_FRAME_CHARS || !data.includes('.delta"')) {
    return undefined;
  }
  let event: JsonObject;
  try {
    event = JSON.parse(data) as JsonObject;
  } catch (thrown) {
    return undefined;
  }
  const text = event['text'] ?? event['chunk'];
  const seq = event['seq'];
  const ts = event['ts'];
  // A multiple of 1000 has a shorter spelling, with an exponent.
  if (typeof text !== 'string' || typeof seq !== 'number' || typeof ts !== 'number' || seq % 1000 === 0) {
    return undefined;
  }
  if (!Number.isSafeInteger(seq) || ts < 1e12 || ts >= 1e13 || ts % 1000 === 0) {
    return undefined;
  }
  const type = event['type'];
  const sessionId = event['sessionId'];
  const turnId = event['turnId'];
  const version = event['v'];
  const source = event['source'];
  const toolCallId = event['toolCallId'];
  const index = event['index'];
  const room =
    data.length -
    (event['text'] === text ? 37 : 38) - // The braces, `ts`, and the keys of `seq` and of the text
    `${seq}`.length -
    (typeof type === 'string' ? type.length + 10 : 0) -
    (typeof sessionId === 'string' ? sessionId.length + 15 : 0) -
    (typeof turnId === 'string' ? turnId.length + 12 : 0) -
    (typeof version === 'string' ? version.length + 7 : 0) -
    (typeof source === 'string' ? source.length + 12 : 0) -
    (typeof toolCallId === 'string' ? toolCallId.length + 16 : 0) -
    (typeof index === 'number' ? (index < 10 ? 10 : 11) : 0);
  return room === text.length || room === text.length + escapeChars(data) ? event : undefined;
}

function parseObject(data: string): JsonObject {
  let value: JsonValue;
  try {
    value = parseStrict(data);
  } catch (thrown) {
    throw new ApiContractError('invalid_json', `An event cannot be read. ${(thrown as Error).message}`);
  }
  if (!isJsonObject(value)) {
    throw brokenFrame('is not a JSON object');
  }
  return value as JsonObject;
}

/** A frame's data. `seq` is its id, or -1. An event that names another number or session is a protocol error. */
export function decodeEvent(data: string, seq: number, sessionId: string): JsonObject {
  const event = parseDelta(data) ?? parseObject(data);
  if (seq >= 0 && (event['seq'] ?? seq) !== seq) {
    throw brokenFrame('has a seq that differs from its id');
  }
  if ((event['sessionId'] ?? sessionId) !== sessionId) {
    throw brokenFrame('belongs to another session');
  }
  return event;
}

// Where frames never repeat a pattern, one is tried only this often.
const PATTERN_TRIES = 8;
const FRAMES_BETWEEN_TRIES = 256;

/** Decodes the numbered frames of one connection as `decodeEvent` does, and a run of deltas faster. */
export class EventDecoder {
  private readonly sessionId: string;
  private pattern: DeltaPattern | undefined = undefined;
  private misses: number = 0;
  private missedSeq: number = 0;

  constructor(sessionId: string) {
    this.sessionId = sessionId;
  }

  decode(data: string, seq: number): JsonObject {
    return this.pattern?.read(data, seq) ?? this.decodeAndLearn(data, seq);
  }

  private decodeAndLearn(data: string, seq: number): JsonObject {
    const event = decodeEvent(data, seq, this.sessionId);
    // The frames since the last miss were read by the pattern.
    this.misses = seq > this.missedSeq + 1 && this.pattern !== undefined ? 0 : this.misses;
    this.missedSeq = seq;
    if (event['text'] !== undefined) {
      const worthTrying = this.misses++ < PATTERN_TRIES || this.misses % FRAMES_BETWEEN_TRIES === 0;
      this.pattern = worthTrying ? DeltaPattern.of(data, event) : undefined;
    }
    return event;
  }
}
