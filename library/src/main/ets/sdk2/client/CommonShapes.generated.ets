// Generated from scripts/contract/shapes/common.ts. Do not edit.
import { JsonObject, JsonValue } from '../../json/StrictJson';
import { Shape, faultAt, fitsChoice, fitsKeys, fitsObject, fitsPattern, fitsText, hasSequenceForm } from './Shape';

const CHOICES_1: string[] = ['sdk2-ext-v1'];
const PATTERN_2 = new RegExp('^[A-Za-z0-9][A-Za-z0-9._~-]*$');
const PATTERN_3 = new RegExp('^[a-f0-9]*$');
const KEYS_4: string[] = ['applicationScopeId', 'endUserId', 'authorizationRevision'];

export type Protocol = 'sdk2-ext-v1';

export function isProtocol(value: JsonValue | undefined): boolean {
  return fitsChoice(value, CHOICES_1);
}

export function isId(value: JsonValue | undefined): boolean {
  return (fitsText(value, 1, 128) && fitsPattern(value, PATTERN_2));
}

export const IdShape: Shape<string> = new Shape<string>('Id', isId);

export function isLegacyId(value: JsonValue | undefined): boolean {
  return fitsText(value, 1, 512);
}

export const LegacyIdShape: Shape<string> = new Shape<string>('LegacyId', isLegacyId);

export function isSequence(value: JsonValue | undefined): boolean {
  return (fitsText(value, 1, 19) && hasSequenceForm(value));
}

export const SequenceShape: Shape<string> = new Shape<string>('Sequence', isSequence);

export function isDigest(value: JsonValue | undefined): boolean {
  return (fitsText(value, 64, 64) && fitsPattern(value, PATTERN_3));
}

/** Who is signed in, as the service knows them. It is never sent, only compared with replies. */
export interface Sdk2Scope {
  applicationScopeId: string;
  endUserId: string;
  /** A decimal string that changes when the rights of the user do. */
  authorizationRevision: string;
}

export function isSdk2Scope(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.applicationScopeId) || faultAt('applicationScopeId')) &&
    (isLegacyId(fields.endUserId) || faultAt('endUserId')) &&
    (isSequence(fields.authorizationRevision) || faultAt('authorizationRevision')) &&
    fitsKeys(fields, 3, KEYS_4);
}

export const Sdk2ScopeShape: Shape<Sdk2Scope> = new Shape<Sdk2Scope>('Sdk2Scope', isSdk2Scope);
