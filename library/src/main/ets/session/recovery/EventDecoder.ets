import { ApiContractError } from '../../api/ApiErrors';
import { isJsonObject, JsonObject, JsonValue, parseStrict } from '../../json/StrictJson';

export function brokenFrame(fault: string): ApiContractError {
  return new ApiContractError('invalid_frame', `An event ${fault}.`);
}

/** Turns the `data` of one session's frames into checked objects. */
export class EventDecoder {
  private readonly sessionId: string;

  constructor(sessionId: string) {
    this.sessionId = sessionId;
  }

  /** `seq` is the frame's id, or -1. An event that names another number or session is a protocol error. */
  decode(data: string, seq: number): JsonObject {
    let value: JsonValue;
    try {
      value = parseStrict(data);
    } catch (thrown) {
      throw new ApiContractError('invalid_json', `An event cannot be read. ${(thrown as Error).message}`);
    }
    if (!isJsonObject(value)) {
      throw brokenFrame('is not a JSON object');
    }
    const event = value as JsonObject;
    if (seq >= 0 && (event['seq'] ?? seq) !== seq) {
      throw brokenFrame('has a seq that differs from its id');
    }
    if ((event['sessionId'] ?? this.sessionId) !== this.sessionId) {
      throw brokenFrame('belongs to another session');
    }
    return event;
  }
}
