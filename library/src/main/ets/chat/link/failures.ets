// What a failure means for a chat.
import { ApiError } from '../../api/ApiErrors';
import { isWorthRetrying } from '../../api/Failures';
import { TansrError } from '../../base/TansrError';

export function isUnauthorized(error: Error | undefined): boolean {
  return error instanceof ApiError && error.status === 401;
}

/** Repeats a read once if its ticket was refused, which the auth provider has then dropped. */
export function withFreshTicket<T>(read: () => Promise<T>): Promise<T> {
  return read().catch((error: Error): Promise<T> => (isUnauthorized(error) ? read() : Promise.reject<T>(error)));
}

export function hasCode(error: Error | undefined, code: string): boolean {
  return (
    (error instanceof ApiError && error.domainCode === code) || (error instanceof TansrError && error.code === code)
  );
}

/** It will pass without the user. A login that throws is usually only offline; a full set of sessions stays full. */
export function willPass(error: Error): boolean {
  return hasCode(error, 'auth_failed') || (isWorthRetrying(error) && !hasCode(error, 'session_limit_exceeded'));
}

export function disposedError(): TansrError {
  return new TansrError('disposed', 'The chat was disposed or its user signed out. Make a new AgentChat.');
}
