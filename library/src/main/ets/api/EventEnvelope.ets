import { JsonNode } from '../json/JsonNode';
import { isJsonObject, JsonObject } from '../json/StrictJson';
import { API_CONTRACT, API_DOMAINS } from './Contract.generated';
import { Fields, isId, nullable, oneOf, readFields, shape } from './Fields';

/** The positions that an enveloped event reports. Only `eventCursor` goes in `Last-Event-ID`. */
export interface EventCursors {
  eventCursor: string | null;
  archiveCoverage: Record<string, string> | string | null;
  outputWatermark: string | null;
  materialConsumed: string | null;
  ackReceipt: string | null;
}

/** An event of a stream that was opened with `eventEnvelope`. */
export interface EventEnvelope {
  eventId: string | null;
  domain: string;
  type: string | null;
  cursorSet: EventCursors;
  /** `unknown` means: look up the status, and do not send again. */
  terminalStatus: 'accepted' | 'completed' | 'aborted' | 'unknown' | null;
  /** The domain's own event. */
  raw: JsonObject;
}

const isCursor = nullable(isId);
const isCoverage = shape({ 'fromSequence': isId, 'throughSequence': isId, 'headDigest': isId });

const ENVELOPE: Fields = {
  'contract': oneOf([API_CONTRACT]),
  'eventId': isCursor,
  'domain': oneOf(API_DOMAINS),
  'type': nullable(isId),
  'cursorSet': shape({
    'eventCursor': isCursor,
    'archiveCoverage': (value) => isCursor(value) || isCoverage(value),
    'outputWatermark': isCursor,
    'materialConsumed': isCursor,
    'ackReceipt': isCursor,
  }),
  'terminalStatus': oneOf([null, 'accepted', 'completed', 'aborted', 'unknown']),
  'raw': isJsonObject,
};

/** Reads the `data` of an enveloped event. Throws an `ApiContractError` if it is not one. */
export function readEventEnvelope(data: JsonNode): EventEnvelope {
  return readFields<EventEnvelope>(data.raw, ENVELOPE, 'The event envelope');
}
