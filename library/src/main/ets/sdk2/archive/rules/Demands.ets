import { TansrError } from '../../../base/TansrError';

/** Throws a `TansrError` unless the rule holds. */
export function demand(holds: boolean, code: string, message: string): void {
  if (!holds) {
    throw new TansrError(code, message);
  }
}

/** For data that contradicts itself or the chain. */
export function demandIntact(holds: boolean, message: string): void {
  demand(holds, 'integrity_mismatch', message);
}

/** For data that must be of this user, session and source. */
export function demandOurs(holds: boolean, what: string): void {
  if (!holds) {
    throw new TansrError('identity_mismatch', `${what} belongs to another user, session, generation or source.`);
  }
}

export function demandWithin(amount: number, limit: number, limitName: string): void {
  if (amount > limit) {
    throw new TansrError('capacity_exceeded', `This needs ${amount} where ${limitName} allows ${limit}.`);
  }
}
