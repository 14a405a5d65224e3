import { ApiError } from '../../../api/ApiErrors';
import { TansrError } from '../../../base/TansrError';
import { isWorthRetrying } from '../../../session/recovery/Failures';

const NOT_NOW = 'service_busy';

/** A state of the service that passes by itself. */
export function notNow(message: string, cause?: Error): TansrError {
  const error = new TansrError(NOT_NOW, message);
  error.cause = cause;
  return error;
}

export function passesByItself(error: Error): boolean {
  if (!(error instanceof TansrError)) {
    return false;
  }
  // A sync client names a lost connection in the words of a store, where a 429 means that the store is full.
  const lostAnswer = error.code === 'reconciliation_required' && error.cause !== undefined;
  const remoteIsFull = error instanceof ApiError && error.code === 'capacity_exceeded' && error.unified === undefined;
  return error.code === NOT_NOW || (!remoteIsFull && isWorthRetrying(lostAnswer ? error.cause! : error));
}

/** The service's own word for a refusal, if that is what the error is. */
export function refusalOf(error: Error): string | undefined {
  return error instanceof ApiError && error.unified !== undefined ? (error.domainCode ?? error.code) : undefined;
}

export function isConflict(error: Error): boolean {
  return error instanceof ApiError && (error.code === 'conflict' || error.code === 'precondition_failed');
}
