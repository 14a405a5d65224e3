// The closed vocabularies of the unified error envelope.

export const UNIFIED_CODES = [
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

export const RETRY_ACTIONS = ['none', 'same-request', 'query-status', 'rebind', 'refresh', 'rediscover'];
