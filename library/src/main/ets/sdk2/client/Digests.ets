import { encodeCanonical } from '../../json/Canonical';
import { JsonObject, JsonValue } from '../../json/StrictJson';
import { sha256Hex } from '../../platform/Crypto';
import { encodeUtf8 } from '../../platform/Text';
import { Sdk2Scope } from './CommonShapes.generated';

const MAX_INPUT_BYTES = 1024 * 1024;
const prefixes = new Map<string, Uint8Array>();

/** SHA-256 of the domain's name, a zero byte and the bytes, so that no digest can stand in for another kind. */
function digestIn(domain: string, bytes: Uint8Array): string {
  const prefix = prefixes.get(domain) ?? encodeUtf8(`${domain}\0`);
  prefixes.set(domain, prefix);
  return sha256Hex(prefix, bytes);
}

function canonicalDigest(domain: string, value: JsonValue): string {
  return digestIn(domain, encodeCanonical(value, MAX_INPUT_BYTES));
}

function without(value: Object, omitted: string): JsonObject {
  const members = value as JsonObject;
  const rest: JsonObject = {};
  for (const key of Object.keys(members)) {
    if (key !== omitted) {
      rest[key] = members[key];
    }
  }
  return rest;
}

// Unlike canonical JSON, this leaves index keys in the numeric order that objects give them, as the service does.
function sortedDeclaration(value: JsonValue): JsonValue {
  if (typeof value !== 'object' || value === null) {
    return value;
  }
  if (Array.isArray(value)) {
    return (value as JsonValue[]).map(sortedDeclaration);
  }
  const members = value as JsonObject;
  const sorted: JsonObject = {};
  for (const key of Object.keys(members).sort()) {
    if (key !== '__proto__') {
      sorted[key] = sortedDeclaration(members[key]);
    }
  }
  return sorted;
}

/** The `digest` that an operation must carry. */
export function operationDigest(operation: Object): string {
  return canonicalDigest('tansr.sdk2.execution.v1', without(operation, 'digest'));
}

/** The `definitionDigest` of a tool declaration, exactly as it is sent in `clientTools`. */
export function definitionDigest(declaration: Object): string {
  return digestIn('tansr.sdk2.client-tool.v1', encodeUtf8(JSON.stringify(sortedDeclaration(declaration))));
}

/** The `payloadDigest` of an archive record's payload. */
export function payloadDigest(payload: Uint8Array): string {
  return digestIn('tansr.sdk2.payload.v1', payload);
}

/** The `semanticDigest` in the receipt for a request body. `operation` is a word such as `archive-ack`. */
export function semanticDigest(scope: Sdk2Scope, operation: string, body: Object): string {
  const input: JsonObject = {
    'operation': operation,
    'scope': [scope.applicationScopeId, scope.endUserId],
    'semantic': without(body, 'request'),
  };
  return canonicalDigest('tansr.sdk2.operation.v1', input);
}
