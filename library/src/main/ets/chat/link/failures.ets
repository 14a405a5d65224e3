// What a failure means for a chat.
import { ApiContractError, ApiError } from '../../api/ApiErrors';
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

/** A failure that is often only the network's: a login that throws, or a Wi-Fi sign-in page in place of the service. */
export function mayBeOffline(error: Error): boolean {
  const cause = (error as TansrError).cause ?? error;
  const reason = cause instanceof ApiContractError ? cause.reason : '';
  return hasCode(error, 'auth_failed') || reason === 'redirect' || reason.startsWith('missing_header');
}

/** It will pass without the app. A full set of sessions stays full. */
export function willPass(error: Error): boolean {
  return mayBeOffline(error) || (isWorthRetrying(error) && !hasCode(error, 'session_limit_exceeded'));
}

export function disposedError(): TansrError {
  return new TansrError('disposed', 'The chat was disposed or its user signed out. Make a new AgentChat.');
}
