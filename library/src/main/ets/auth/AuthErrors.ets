import { causedBy, TansrError } from '../base/TansrError';

interface KitError {
  code?: Object;
}

export function identityChanged(): TansrError {
  return new TansrError('identity_changed', 'The user signed out or changed. Make a new auth provider and client.');
}

/**
 * The failure of the app's own credential code. An error of the system's HTTP kits (rcp 1007900xxx, http 2300xxx) means
 * that the login service was out of reach, which passes; anything else needs the app's attention.
 */
export function credentialFailure(thrown: Object | null | undefined): TansrError {
  // A value that is not an Error has been wrapped on its way here.
  const cause = thrown instanceof TansrError && thrown.code === 'host_error' ? thrown.cause : thrown;
  if (cause instanceof TansrError) {
    return cause;
  }
  const kit = Math.floor(Number((cause as KitError | undefined)?.code) / 1000);
  return kit === 1007900 || kit === 2300
    ? causedBy(cause, 'network_error', 'The login service could not be reached. Check the network.')
    : causedBy(cause, 'auth_failed', 'The app could not supply a credential (see `cause`). Sign in again.');
}
