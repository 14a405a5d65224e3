import { ApiContractError, ApiFacadeError } from '../../api/ApiErrors';
import { TansrError } from '../../base/TansrError';
import { encodeCanonical } from '../../json/Canonical';
import { MAX_CONTROL_BYTES } from '../../json/CanonicalRules';
import { JsonValue } from '../../json/StrictJson';
import { Shape } from './Shape';

/** Refuses a request before it is sent, unless the rule holds. */
export function demandRequest(holds: boolean, message: string): void {
  if (!holds) {
    throw new ApiFacadeError('validation_failed', message, 'not_sent');
  }
}

/** Refuses a request before it is sent, unless the value has the shape. `label` names it in the message. */
export function demandShape<T>(shape: Shape<T>, value: T, label?: string): void {
  const fault = shape.faultIn(value as JsonValue, label);
  demandRequest(fault === undefined, `${fault}.`);
}

/** Refuses a well-formed reply that is not the answer to our request. `fault` ends the sentence "The reply ...". */
export function demandReply(holds: boolean, fault: string, code: string = 'reply_mismatch'): void {
  if (!holds) {
    throw new ApiFacadeError(code, `The reply ${fault}, so it was discarded.`);
  }
}

export function canonicalBody(value: JsonValue, maxBytes: number = MAX_CONTROL_BYTES): Uint8Array {
  try {
    return encodeCanonical(value, maxBytes);
  } catch (thrown) {
    const cause = thrown as TansrError;
    const code = cause.code === 'bytes_exceeded' ? 'payload_too_large' : 'validation_failed';
    const error = new ApiFacadeError(code, `The request cannot be sent. ${cause.message}`, 'not_sent');
    error.cause = cause;
    throw error;
  }
}

/** The canonical bytes of a request, once it has its shape. */
export function requestBody<T>(shape: Shape<T>, value: T, maxBytes?: number): Uint8Array {
  demandShape(shape, value);
  return canonicalBody(value as JsonValue, maxBytes);
}

/** What the service sent, once it parses and has its shape. */
export function received<T>(shape: Shape<T>, parse: () => JsonValue): T {
  try {
    return shape.check(parse(), 'invalid_body');
  } catch (thrown) {
    const cause = thrown as TansrError;
    throw cause instanceof ApiContractError
      ? cause
      : new ApiContractError(cause.code, `The service sent something that the contract forbids. ${cause.message}`);
  }
}
