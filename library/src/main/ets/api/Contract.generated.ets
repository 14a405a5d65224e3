// Generated from scripts/contract by `npm run generate`. Do not edit.

/** The contract that the service names in its `tansr-contract` header. */
export const API_CONTRACT: string = 'unified-v1';
/** The manifest revision that this SDK was generated from. */
export const API_MANIFEST_REVISION: number = 7;
/** What every request path starts with. */
export const API_PREFIX: string = '/api';

/** The 19 codes of the unified error envelope. */
export enum UnifiedCode {
  InvalidRequest = 'invalid_request',
  ProtocolMismatch = 'protocol_mismatch',
  NotCanonical = 'not_canonical',
  Unauthorized = 'unauthorized',
  Forbidden = 'forbidden',
  NotFound = 'not_found',
  CapabilityUnavailable = 'capability_unavailable',
  MethodNotAllowed = 'method_not_allowed',
  Conflict = 'conflict',
  StaleGeneration = 'stale_generation',
  Gap = 'gap',
  Gone = 'gone',
  PreconditionFailed = 'precondition_failed',
  PayloadTooLarge = 'payload_too_large',
  Rejected = 'rejected',
  CapacityExceeded = 'capacity_exceeded',
  InternalError = 'internal_error',
  UpstreamUnavailable = 'upstream_unavailable',
  ResultUnknown = 'result_unknown',
}

/** What the service advises after an error. The SDK never repeats a write on this advice by itself. */
export enum UnifiedRetryAction {
  None = 'none',
  SameRequest = 'same-request',
  QueryStatus = 'query-status',
  Rebind = 'rebind',
  Refresh = 'refresh',
  Rediscover = 'rediscover',
}

export const UNIFIED_CODES: string[] = [
  'invalid_request',
  'protocol_mismatch',
  'not_canonical',
  'unauthorized',
  'forbidden',
  'not_found',
  'capability_unavailable',
  'method_not_allowed',
  'conflict',
  'stale_generation',
  'gap',
  'gone',
  'precondition_failed',
  'payload_too_large',
  'rejected',
  'capacity_exceeded',
  'internal_error',
  'upstream_unavailable',
  'result_unknown',
];

export const RETRY_ACTIONS: string[] = [
  'none',
  'same-request',
  'query-status',
  'rebind',
  'refresh',
  'rediscover',
];

export const API_DOMAINS: string[] = [
  'discovery',
  'session',
  'execution',
  'archive',
  'archive-sync',
  'cache',
  'terminal',
  'terminal-observation',
  'terminal-profile',
];
