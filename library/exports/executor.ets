export { canonicalJson, parseCanonical } from '../src/main/ets/json/Canonical';
export { CanonicalError } from '../src/main/ets/json/CanonicalRules';
