import { JsonFields } from './Json';

/** The optional parts of a `ServiceError`. */
export interface ServiceErrorOptions {
  /** The domain's own status, where it is not the default of the code. */
  status?: number;
  /** The family's own retry word, such as `backoff` or `rebind`. */
  action?: string;
  retryAfterMs?: number;
  /** Extra keys of the envelope's `detail`. */
  detail?: JsonFields;
}

/** A refusal in a domain's own words. Thrown by a handler, it reaches the client as the unified envelope. */
export class ServiceError extends Error {
  readonly domainCode: string;
  readonly options: ServiceErrorOptions;

  constructor(domainCode: string, message: string, options: ServiceErrorOptions = {}) {
    super(message);
    this.name = 'ServiceError';
    this.domainCode = domainCode;
    this.options = options;
  }
}

/** Refuses with `validation_failed` unless the rule holds. */
export function demand(holds: boolean, message: string): void {
  if (!holds) {
    throw new ServiceError('validation_failed', message);
  }
}
