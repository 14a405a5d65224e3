// Posts a reply until the service has it or the request is over. The first reply wins, so repeating one is harmless.
import { ApiError } from '../../api/ApiErrors';
import { CancelToken } from '../../base/CancelToken';
import { toError } from '../../base/TansrError';
import { Backoff } from '../recovery/Backoff';
import { isAbsent, isWorthRetrying } from '../recovery/Failures';
import { backOff, Patience } from '../recovery/Waiting';
import { Settings } from '../SessionOptions';
import { OpenRequest, Reply } from './OpenRequest';

const REFUSING_STATUSES = [400, 409, 413, 422];

function isOver(error: Error): boolean {
  return isAbsent(error) || (error instanceof ApiError && (error.domainCode ?? '').endsWith('_already_resolved'));
}

/** True if the fault lies in this reply and the request is still open, as opposed to a fault of the whole session. */
export function isRefusal(error: Error): boolean {
  return (
    error instanceof ApiError && (error.code === 'validation_failed' || REFUSING_STATUSES.includes(error.status ?? 0))
  );
}

/**
 * True if the service confirmed the reply. Only a stop aborts an attempt: the frame that closes a request often
 * overtakes the response to the reply that caused it.
 */
export async function deliver(
  request: OpenRequest,
  reply: Reply,
  settings: Settings,
  run: CancelToken,
): Promise<boolean> {
  const active = request.active;
  const backoff = new Backoff(settings);
  const patience = new Patience(settings);
  while (active !== undefined && !active.cancelled && request.remainingMs > 0) {
    try {
      await patience.within<void>(run, reply);
      return true;
    } catch (thrown) {
      const error = toError(thrown as Error);
      if (active.cancelled || run.cancelled || isOver(error)) {
        return false;
      }
      if (!isWorthRetrying(error)) {
        throw error;
      }
      await backOff(settings, backoff, error, active);
    }
  }
  return false;
}
