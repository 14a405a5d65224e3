// Generated from scripts/contract/shapes/archive.ts. Do not edit.
import { JsonObject, JsonValue } from '../../json/StrictJson';
import { Protocol, Sdk2Scope, isDigest, isId, isLegacyId, isProtocol, isSdk2Scope, isSequence } from
  '../client/CommonShapes.generated';
import { Check, Shape, faultAt, faultOf, fitsBoolean, fitsChoice, fitsInteger, fitsKeys, fitsList, fitsObject,
  fitsPattern, fitsSet, fitsText, hasBase64Form, hasDateTimeForm } from '../client/Shape';

const CHOICES_1: string[] = ['archive-transfer-v1', 'context-materials-v1'];
const CHOICES_2: string[] = ['split-receipts-v1'];
const CHOICES_3: string[] = ['active', 'backpressured', 'closing', 'closed'];
const KEYS_4: string[] = ['requestId', 'operationEpoch'];
const KEYS_5: string[] = ['historyEpoch', 'deletionGeneration', 'projectionRevision'];
const KEYS_6: string[] = ['sessionId', 'generations', 'sourceSnapshotDigest'];
const KEYS_7: string[] = ['id', 'issuedAt', 'expiresAt', 'state'];
const CHOICES_8: string[] = ['active'];
const KEYS_9: string[] = ['controlBytes', 'recordBytes', 'pageRecords', 'pageBytes', 'attachmentBytes', 'chunkBytes',
  'materialConcurrent', 'materialQueue', 'materialCandidates', 'materialBytes', 'materialDeadlineMs', 'pendingRecords',
  'pendingBytes', 'inflightReserveBytes', 'offlineMs', 'eventRetentionMs', 'eventRetentionFrames',
  'eventRetentionBytes', 'terminalReceiptRetentionMs', 'epochLifetimeMs', 'materialChunkBytes'];
const KEYS_10: string[] = ['protocol', 'availability', 'capabilities', 'limits', 'operationEpoch', 'archiveAckFormats'];
const CHOICES_11: string[] = ['legacy-complete'];
const KEYS_12: string[] = ['protocol', 'target', 'revision', 'bindingId', 'operationEpoch'];
const KEYS_13: string[] = ['strategy', 'sourceId', 'durability', 'delivery', 'sessionAvailability', 'ackFormat'];
const CHOICES_14: string[] = ['single-authorized-source'];
const CHOICES_15: string[] = ['source-ack-with-durable-spool'];
const CHOICES_16: string[] = ['required'];
const KEYS_17: string[] = ['protocol', 'request', 'target', 'expectedRevision', 'requiredCapabilities',
  'optionalCapabilities', 'archive'];
const KEYS_18: string[] = ['capability', 'reason'];
const CHOICES_19: string[] = ['unsupported_capability', 'not_authorized'];
const KEYS_20: string[] = ['protocol', 'bindingId', 'scope', 'target', 'revision', 'state', 'sourceId',
  'acceptedCapabilities', 'rejectedCapabilities', 'availability', 'operationEpoch', 'limits', 'archiveAckFormat'];
const KEYS_21: string[] = ['protocol', 'bindingId', 'request', 'expectedRevision', 'generations'];
const KEYS_22: string[] = ['artifactId', 'sourceId', 'bytes', 'sha256', 'mediaType'];
const PATTERN_23 = new RegExp('^[A-Za-z0-9][A-Za-z0-9!#$&^_.+/-]*$');
const KEYS_24: string[] = ['fromSequence', 'throughSequence', 'headDigest'];
const KEYS_25: string[] = ['firstSeq', 'lastSeq'];
const KEYS_26: string[] = ['coverage', 'assemblerVersion', 'sourceHeadDigest'];
const KEYS_27: string[] = ['recordId', 'sequence', 'target', 'turnId', 'recordKind', 'turnState', 'predecessorDigest',
  'recordDigest', 'payload', 'payloadDigest', 'attachments', 'sourceEventRange', 'projection'];
const CHOICES_28: string[] = ['turn', 'projection', 'terminal'];
const CHOICES_29: string[] = ['completed', 'cancelled', 'incomplete'];
const KEYS_30: string[] = ['protocol', 'bindingId', 'generations', 'records', 'nextAfterSequence', 'complete',
  'publishedThroughSequence'];
const KEYS_31: string[] = ['protocol', 'bindingId', 'artifactId', 'sourceId', 'generations', 'offset', 'bytes',
  'totalBytes', 'sha256', 'chunkSha256', 'base64'];
const KEYS_32: string[] = ['protocol', 'bindingId', 'sourceId', 'sourceGeneration', 'revision', 'generations',
  'publishedThroughSequence', 'acknowledgedCoverage', 'releasableThroughSequence', 'pendingBytes', 'pendingRecords',
  'sessionPersistence', 'state'];
const CHOICES_33: string[] = ['unchanged'];
const KEYS_34: string[] = ['artifactId', 'sha256', 'state'];
const CHOICES_35: string[] = ['durably-stored'];
const KEYS_36: string[] = ['protocol', 'bindingId', 'sourceId', 'sourceGeneration', 'request', 'expectedRevision',
  'generations', 'coverage', 'ackFormat', 'payloads', 'attachments'];
const KEYS_37: string[] = ['protocol', 'bindingId', 'request', 'operation', 'semanticDigest', 'state', 'revision',
  'outcomeRef'];
const CHOICES_38: string[] = ['binding-create', 'archive-ack', 'material-response', 'binding-close'];
const CHOICES_39: string[] = ['accepted', 'completed', 'rejected'];
const KEYS_40: string[] = ['protocol', 'bindingId', 'previous', 'request'];
const KEYS_41: string[] = ['protocol', 'bindingId', 'previous', 'request', 'next', 'receipt'];
const KEYS_42: string[] = ['recordId', 'digest', 'payload', 'attachments'];
const KEYS_43: string[] = ['protocol', 'bindingId', 'materialRequestId', 'sourceId', 'sourceGeneration', 'target',
  'requestedRecords', 'purpose', 'maxBytes', 'remainingTtlMs', 'chunkBytes'];
const CHOICES_44: string[] = ['context-recall', 'projection-verification'];
const KEYS_45: string[] = ['uploadId'];
const KEYS_46: string[] = ['protocol', 'bindingId', 'materialRequestId', 'sourceId', 'sourceGeneration', 'target',
  'artifactId', 'offset', 'bytes', 'chunkSha256', 'base64'];
const KEYS_47: string[] = ['protocol', 'bindingId', 'materialRequestId', 'uploadId', 'artifact', 'state', 'chunkBytes',
  'receivedOffsets', 'receivedBytes', 'remainingTtlMs'];
const CHOICES_48: string[] = ['receiving', 'committed'];
const ITEM_49: Check = (item): boolean => fitsInteger(item, 0, 1048576);
const KEYS_50: string[] = ['protocol', 'bindingId', 'materialRequestId', 'sourceId', 'sourceGeneration', 'request',
  'target', 'results'];
const KEYS_51: string[] = ['protocol', 'bindingId', 'materialRequestId', 'state', 'revision', 'acceptedRecordIds',
  'reason'];
const CHOICES_52: string[] = ['pending', 'received', 'verified', 'core-consumed', 'rejected'];
const CHOICES_53: string[] = ['source_unavailable', 'stale_generation', 'invalid_coverage', 'request_expired',
  'material_rejected', 'forbidden', 'binding_closed'];
const KEYS_54: string[] = ['publishedThroughSequence'];
const KEYS_55: string[] = ['protocol', 'bindingId', 'eventId', 'cursor', 'revision', 'generations', 'eventType',
  'payload'];
const CHOICES_56: string[] = ['archive.records-available'];
const CHOICES_57: string[] = ['archive.status'];
const CHOICES_58: string[] = ['material.request'];
const CHOICES_59: string[] = ['material.status'];
const CHOICES_60: string[] = ['binding.status'];
const CHOICES_61: string[] = ['archive.records-available', 'archive.status', 'material.request', 'material.status',
  'binding.status'];

export type ArchiveCapability = 'archive-transfer-v1' | 'context-materials-v1';

export function isArchiveCapability(value: JsonValue | undefined): boolean {
  return fitsChoice(value, CHOICES_1);
}

export type ArchiveAckFormat = 'split-receipts-v1';

export function isArchiveAckFormat(value: JsonValue | undefined): boolean {
  return fitsChoice(value, CHOICES_2);
}

/** Reads and acks go on while `closing`. */
export type BindingState = 'active' | 'backpressured' | 'closing' | 'closed';

export function isBindingState(value: JsonValue | undefined): boolean {
  return fitsChoice(value, CHOICES_3);
}

export function isRecordSequence(value: JsonValue | undefined): boolean {
  const it = value as string;
  return isSequence(value) &&
    ((it !== '0') || faultOf('must not be 0'));
}

export const RecordSequenceShape: Shape<string> = new Shape<string>('RecordSequence', isRecordSequence);

/** Names one write for good. Save it before the first send. */
export interface RequestIdentity {
  requestId: string;
  operationEpoch: string;
}

export function isRequestIdentity(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.requestId) || faultAt('requestId')) &&
    (isId(fields.operationEpoch) || faultAt('operationEpoch')) &&
    fitsKeys(fields, 2, KEYS_4);
}

export const RequestIdentityShape: Shape<RequestIdentity> = new Shape<RequestIdentity>('RequestIdentity',
  isRequestIdentity);

/** Which life of a session an archive belongs to. */
export interface Generations {
  historyEpoch: string;
  deletionGeneration: string;
  projectionRevision: string;
}

export function isGenerations(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isLegacyId(fields.historyEpoch) || faultAt('historyEpoch')) &&
    (isSequence(fields.deletionGeneration) || faultAt('deletionGeneration')) &&
    (isSequence(fields.projectionRevision) || faultAt('projectionRevision')) &&
    fitsKeys(fields, 3, KEYS_5);
}

/** The session that is archived. */
export interface ArchiveTarget {
  sessionId: string;
  generations: Generations;
  sourceSnapshotDigest: string;
}

export function isArchiveTarget(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isLegacyId(fields.sessionId) || faultAt('sessionId')) &&
    (isGenerations(fields.generations) || faultAt('generations')) &&
    (isDigest(fields.sourceSnapshotDigest) || faultAt('sourceSnapshotDigest')) &&
    fitsKeys(fields, 3, KEYS_6);
}

/** A period in which the service admits writes. */
export interface EpochView {
  id: string;
  issuedAt: string;
  expiresAt: string;
  state: 'active';
}

export function isEpochView(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.id) || faultAt('id')) &&
    ((fitsText(fields.issuedAt, 0, Infinity) && hasDateTimeForm(fields.issuedAt)) || faultAt('issuedAt')) &&
    ((fitsText(fields.expiresAt, 0, Infinity) && hasDateTimeForm(fields.expiresAt)) || faultAt('expiresAt')) &&
    (fitsChoice(fields.state, CHOICES_8) || faultAt('state')) &&
    fitsKeys(fields, 4, KEYS_7);
}

/** The service's limits on archive traffic. */
export interface ArchiveLimits {
  controlBytes: number;
  recordBytes: number;
  pageRecords: number;
  pageBytes: number;
  attachmentBytes: number;
  chunkBytes: number;
  materialConcurrent: number;
  materialQueue: number;
  materialCandidates: number;
  materialBytes: number;
  materialDeadlineMs: number;
  pendingRecords: number;
  pendingBytes: number;
  inflightReserveBytes: number;
  offlineMs: number;
  eventRetentionMs: number;
  eventRetentionFrames: number;
  eventRetentionBytes: number;
  terminalReceiptRetentionMs: number;
  epochLifetimeMs: number;
  materialChunkBytes: number;
}

export function isArchiveLimits(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsInteger(fields.controlBytes, 1024, 262144) || faultAt('controlBytes')) &&
    (fitsInteger(fields.recordBytes, 1024, 262144) || faultAt('recordBytes')) &&
    (fitsInteger(fields.pageRecords, 1, 128) || faultAt('pageRecords')) &&
    (fitsInteger(fields.pageBytes, 1024, 1048576) || faultAt('pageBytes')) &&
    (fitsInteger(fields.attachmentBytes, 1024, 33554432) || faultAt('attachmentBytes')) &&
    (fitsInteger(fields.chunkBytes, 1024, 262144) || faultAt('chunkBytes')) &&
    (fitsInteger(fields.materialConcurrent, 1, 2) || faultAt('materialConcurrent')) &&
    (fitsInteger(fields.materialQueue, 1, 16) || faultAt('materialQueue')) &&
    (fitsInteger(fields.materialCandidates, 1, 32) || faultAt('materialCandidates')) &&
    (fitsInteger(fields.materialBytes, 1024, 1048576) || faultAt('materialBytes')) &&
    (fitsInteger(fields.materialDeadlineMs, 1000, 30000) || faultAt('materialDeadlineMs')) &&
    (fitsInteger(fields.pendingRecords, 1, 4096) || faultAt('pendingRecords')) &&
    (fitsInteger(fields.pendingBytes, 1048576, 67108864) || faultAt('pendingBytes')) &&
    (fitsInteger(fields.inflightReserveBytes, 1048576, 16777216) || faultAt('inflightReserveBytes')) &&
    (fitsInteger(fields.offlineMs, 1000, 86400000) || faultAt('offlineMs')) &&
    (fitsInteger(fields.eventRetentionMs, 1000, 600000) || faultAt('eventRetentionMs')) &&
    (fitsInteger(fields.eventRetentionFrames, 1, 4096) || faultAt('eventRetentionFrames')) &&
    (fitsInteger(fields.eventRetentionBytes, 1024, 8388608) || faultAt('eventRetentionBytes')) &&
    (fitsInteger(fields.terminalReceiptRetentionMs, 60000, 604800000) || faultAt('terminalReceiptRetentionMs')) &&
    (fitsInteger(fields.epochLifetimeMs, 60000, 86400000) || faultAt('epochLifetimeMs')) &&
    (fitsInteger(fields.materialChunkBytes, 1, 65536) || faultAt('materialChunkBytes')) &&
    fitsKeys(fields, 21, KEYS_9);
}

/** What the service offers for archiving. */
export interface ArchiveCapabilities {
  protocol: Protocol;
  availability: 'legacy-complete';
  capabilities: ArchiveCapability[];
  limits: ArchiveLimits;
  operationEpoch: EpochView;
  archiveAckFormats: ArchiveAckFormat[];
}

export function isArchiveCapabilities(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  const it = value as ArchiveCapabilities;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (fitsChoice(fields.availability, CHOICES_11) || faultAt('availability')) &&
    (fitsSet(fields.capabilities, 1, 2, isArchiveCapability) || faultAt('capabilities')) &&
    (isArchiveLimits(fields.limits) || faultAt('limits')) &&
    (isEpochView(fields.operationEpoch) || faultAt('operationEpoch')) &&
    (fitsSet(fields.archiveAckFormats, 0, 1, isArchiveAckFormat) || faultAt('archiveAckFormats')) &&
    fitsKeys(fields, 6, KEYS_10) &&
    ((it.capabilities.includes('archive-transfer-v1') === it.archiveAckFormats.length > 0) || faultOf('must name an ack format exactly when it offers transfer'));
}

export const ArchiveCapabilitiesShape: Shape<ArchiveCapabilities> = new
  Shape<ArchiveCapabilities>('ArchiveCapabilities', isArchiveCapabilities);

/** A session's one slot for a binding. */
export interface BindingTargetView {
  protocol: Protocol;
  target: ArchiveTarget;
  revision: string;
  bindingId: string | null;
  operationEpoch: EpochView | null;
}

export function isBindingTargetView(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isArchiveTarget(fields.target) || faultAt('target')) &&
    (isSequence(fields.revision) || faultAt('revision')) &&
    ((fields.bindingId === null || isId(fields.bindingId)) || faultAt('bindingId')) &&
    ((fields.operationEpoch === null || isEpochView(fields.operationEpoch)) || faultAt('operationEpoch')) &&
    fitsKeys(fields, 5, KEYS_12);
}

export const BindingTargetViewShape: Shape<BindingTargetView> = new Shape<BindingTargetView>('BindingTargetView',
  isBindingTargetView);

export interface BindingCreateRequestArchive {
  strategy: 'single-authorized-source';
  sourceId: string;
  durability: 'source-ack-with-durable-spool';
  delivery: 'required';
  sessionAvailability: 'legacy-complete';
  ackFormat: ArchiveAckFormat;
}

export function isBindingCreateRequestArchive(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.strategy, CHOICES_14) || faultAt('strategy')) &&
    (isId(fields.sourceId) || faultAt('sourceId')) &&
    (fitsChoice(fields.durability, CHOICES_15) || faultAt('durability')) &&
    (fitsChoice(fields.delivery, CHOICES_16) || faultAt('delivery')) &&
    (fitsChoice(fields.sessionAvailability, CHOICES_11) || faultAt('sessionAvailability')) &&
    (isArchiveAckFormat(fields.ackFormat) || faultAt('ackFormat')) &&
    fitsKeys(fields, 6, KEYS_13);
}

/** Asks to join a session to a source. */
export interface BindingCreateRequest {
  protocol: Protocol;
  request: RequestIdentity;
  target: ArchiveTarget;
  expectedRevision: string;
  requiredCapabilities: ArchiveCapability[];
  optionalCapabilities: ArchiveCapability[];
  archive: BindingCreateRequestArchive;
}

export function isBindingCreateRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  const it = value as BindingCreateRequest;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isRequestIdentity(fields.request) || faultAt('request')) &&
    (isArchiveTarget(fields.target) || faultAt('target')) &&
    (isSequence(fields.expectedRevision) || faultAt('expectedRevision')) &&
    (fitsSet(fields.requiredCapabilities, 1, 2, isArchiveCapability) || faultAt('requiredCapabilities')) &&
    (fitsSet(fields.optionalCapabilities, 0, 2, isArchiveCapability) || faultAt('optionalCapabilities')) &&
    (isBindingCreateRequestArchive(fields.archive) || faultAt('archive')) &&
    fitsKeys(fields, 7, KEYS_17) &&
    ((!it.requiredCapabilities.some((name) => it.optionalCapabilities.includes(name))) || faultOf('must not list a capability as both required and optional'));
}

export const BindingCreateRequestShape: Shape<BindingCreateRequest> = new
  Shape<BindingCreateRequest>('BindingCreateRequest', isBindingCreateRequest);

export interface BindingViewRejectedCapabilitiesItem {
  capability: ArchiveCapability;
  reason: 'unsupported_capability' | 'not_authorized';
}

export function isBindingViewRejectedCapabilitiesItem(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isArchiveCapability(fields.capability) || faultAt('capability')) &&
    (fitsChoice(fields.reason, CHOICES_19) || faultAt('reason')) &&
    fitsKeys(fields, 2, KEYS_18);
}

/** The tie between one session and the source that stores it. */
export interface BindingView {
  protocol: Protocol;
  bindingId: string;
  scope: Sdk2Scope;
  target: ArchiveTarget;
  revision: string;
  state: BindingState;
  sourceId: string;
  acceptedCapabilities: ArchiveCapability[];
  rejectedCapabilities: BindingViewRejectedCapabilitiesItem[];
  availability: 'legacy-complete';
  /** Null while the service admits no new write. */
  operationEpoch: EpochView | null;
  limits: ArchiveLimits;
  archiveAckFormat: ArchiveAckFormat | null;
}

export function isBindingView(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  const it = value as BindingView;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isSdk2Scope(fields.scope) || faultAt('scope')) &&
    (isArchiveTarget(fields.target) || faultAt('target')) &&
    (isSequence(fields.revision) || faultAt('revision')) &&
    (isBindingState(fields.state) || faultAt('state')) &&
    (isId(fields.sourceId) || faultAt('sourceId')) &&
    (fitsSet(fields.acceptedCapabilities, 1, 2, isArchiveCapability) || faultAt('acceptedCapabilities')) &&
    (fitsList(fields.rejectedCapabilities, 0, 2, isBindingViewRejectedCapabilitiesItem) ||
      faultAt('rejectedCapabilities')) &&
    (fitsChoice(fields.availability, CHOICES_11) || faultAt('availability')) &&
    ((fields.operationEpoch === null || isEpochView(fields.operationEpoch)) || faultAt('operationEpoch')) &&
    (isArchiveLimits(fields.limits) || faultAt('limits')) &&
    ((fields.archiveAckFormat === null || isArchiveAckFormat(fields.archiveAckFormat)) || faultAt('archiveAckFormat'))
      &&
    fitsKeys(fields, 13, KEYS_20) &&
    ((it.acceptedCapabilities.includes('archive-transfer-v1') === (it.archiveAckFormat !== null)) || faultOf('must name an ack format exactly when transfer is accepted'));
}

export const BindingViewShape: Shape<BindingView> = new Shape<BindingView>('BindingView', isBindingView);

/** Stops the capture. It deletes nothing. */
export interface BindingCloseRequest {
  protocol: Protocol;
  bindingId: string;
  request: RequestIdentity;
  expectedRevision: string;
  generations: Generations;
}

export function isBindingCloseRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isRequestIdentity(fields.request) || faultAt('request')) &&
    (isSequence(fields.expectedRevision) || faultAt('expectedRevision')) &&
    (isGenerations(fields.generations) || faultAt('generations')) &&
    fitsKeys(fields, 5, KEYS_21);
}

export const BindingCloseRequestShape: Shape<BindingCloseRequest> = new
  Shape<BindingCloseRequest>('BindingCloseRequest', isBindingCloseRequest);

/** Names a body: the payload of a record, or an attachment. */
export interface ArtifactRef {
  artifactId: string;
  sourceId: string;
  bytes: number;
  sha256: string;
  mediaType: string;
}

export function isArtifactRef(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.artifactId) || faultAt('artifactId')) &&
    (isId(fields.sourceId) || faultAt('sourceId')) &&
    (fitsInteger(fields.bytes, 1, 33554432) || faultAt('bytes')) &&
    (isDigest(fields.sha256) || faultAt('sha256')) &&
    ((fitsText(fields.mediaType, 1, 128) && fitsPattern(fields.mediaType, PATTERN_23)) || faultAt('mediaType')) &&
    fitsKeys(fields, 5, KEYS_22);
}

export const ArtifactRefShape: Shape<ArtifactRef> = new Shape<ArtifactRef>('ArtifactRef', isArtifactRef);

/** A run of records, both ends included, and the digest of the last. */
export interface ArchiveCoverage {
  fromSequence: string;
  throughSequence: string;
  headDigest: string;
}

export function isArchiveCoverage(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isRecordSequence(fields.fromSequence) || faultAt('fromSequence')) &&
    (isRecordSequence(fields.throughSequence) || faultAt('throughSequence')) &&
    (isDigest(fields.headDigest) || faultAt('headDigest')) &&
    fitsKeys(fields, 3, KEYS_24);
}

export interface ArchiveRecordSourceEventRange {
  firstSeq: number;
  lastSeq: number;
}

export function isArchiveRecordSourceEventRange(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsInteger(fields.firstSeq, 0, 9007199254740991) || faultAt('firstSeq')) &&
    (fitsInteger(fields.lastSeq, 0, 9007199254740991) || faultAt('lastSeq')) &&
    fitsKeys(fields, 2, KEYS_25);
}

export interface ArchiveRecordProjection {
  coverage: ArchiveCoverage;
  assemblerVersion: string;
  sourceHeadDigest: string;
}

export function isArchiveRecordProjection(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isArchiveCoverage(fields.coverage) || faultAt('coverage')) &&
    (isId(fields.assemblerVersion) || faultAt('assemblerVersion')) &&
    (isDigest(fields.sourceHeadDigest) || faultAt('sourceHeadDigest')) &&
    fitsKeys(fields, 3, KEYS_26);
}

/** One link of the chain, usually one turn. Its content is in the bodies that it names. */
export interface ArchiveRecord {
  recordId: string;
  sequence: string;
  target: ArchiveTarget;
  turnId: string;
  recordKind: 'turn' | 'projection' | 'terminal';
  turnState: 'completed' | 'cancelled' | 'incomplete';
  predecessorDigest: string;
  recordDigest: string;
  payload: ArtifactRef;
  payloadDigest: string;
  attachments: ArtifactRef[];
  sourceEventRange?: ArchiveRecordSourceEventRange;
  projection?: ArchiveRecordProjection;
}

export function isArchiveRecord(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  const it = value as ArchiveRecord;
  return fitsObject(value) &&
    (isId(fields.recordId) || faultAt('recordId')) &&
    (isRecordSequence(fields.sequence) || faultAt('sequence')) &&
    (isArchiveTarget(fields.target) || faultAt('target')) &&
    (isLegacyId(fields.turnId) || faultAt('turnId')) &&
    (fitsChoice(fields.recordKind, CHOICES_28) || faultAt('recordKind')) &&
    (fitsChoice(fields.turnState, CHOICES_29) || faultAt('turnState')) &&
    (isDigest(fields.predecessorDigest) || faultAt('predecessorDigest')) &&
    (isDigest(fields.recordDigest) || faultAt('recordDigest')) &&
    (isArtifactRef(fields.payload) || faultAt('payload')) &&
    (isDigest(fields.payloadDigest) || faultAt('payloadDigest')) &&
    (fitsList(fields.attachments, 0, 128, isArtifactRef) || faultAt('attachments')) &&
    (fields.sourceEventRange === undefined || isArchiveRecordSourceEventRange(fields.sourceEventRange) ||
      faultAt('sourceEventRange')) &&
    (fields.projection === undefined || isArchiveRecordProjection(fields.projection) || faultAt('projection')) &&
    fitsKeys(fields, 11, KEYS_27) &&
    (((it.recordKind ===
      'projection') === (it.projection !== undefined)) || faultOf('must have a projection exactly when it is of that kind'));
}

/** Consecutive records, as the service hands them over. */
export interface ArchivePage {
  protocol: Protocol;
  bindingId: string;
  generations: Generations;
  records: ArchiveRecord[];
  nextAfterSequence: string | null;
  complete: boolean;
  publishedThroughSequence: string | null;
}

export function isArchivePage(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isGenerations(fields.generations) || faultAt('generations')) &&
    (fitsList(fields.records, 0, 128, isArchiveRecord) || faultAt('records')) &&
    ((fields.nextAfterSequence === null || isSequence(fields.nextAfterSequence)) || faultAt('nextAfterSequence')) &&
    (fitsBoolean(fields.complete) || faultAt('complete')) &&
    ((fields.publishedThroughSequence === null || isSequence(fields.publishedThroughSequence)) ||
      faultAt('publishedThroughSequence')) &&
    fitsKeys(fields, 7, KEYS_30);
}

export const ArchivePageShape: Shape<ArchivePage> = new Shape<ArchivePage>('ArchivePage', isArchivePage);

/** A piece of a body. */
export interface ArtifactChunk {
  protocol: Protocol;
  bindingId: string;
  artifactId: string;
  sourceId: string;
  generations: Generations;
  offset: number;
  bytes: number;
  totalBytes: number;
  sha256: string;
  chunkSha256: string;
  base64: string;
}

export function isArtifactChunk(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isId(fields.artifactId) || faultAt('artifactId')) &&
    (isId(fields.sourceId) || faultAt('sourceId')) &&
    (isGenerations(fields.generations) || faultAt('generations')) &&
    (fitsInteger(fields.offset, 0, 33554431) || faultAt('offset')) &&
    (fitsInteger(fields.bytes, 1, 262144) || faultAt('bytes')) &&
    (fitsInteger(fields.totalBytes, 1, 33554432) || faultAt('totalBytes')) &&
    (isDigest(fields.sha256) || faultAt('sha256')) &&
    (isDigest(fields.chunkSha256) || faultAt('chunkSha256')) &&
    ((fitsText(fields.base64, 4, 349528) && hasBase64Form(fields.base64)) || faultAt('base64')) &&
    fitsKeys(fields, 11, KEYS_31);
}

export const ArtifactChunkShape: Shape<ArtifactChunk> = new Shape<ArtifactChunk>('ArtifactChunk', isArtifactChunk);

/** How far the service has published, and how far the source has acknowledged. */
export interface ArchiveStatus {
  protocol: Protocol;
  bindingId: string;
  sourceId: string;
  sourceGeneration: string;
  revision: string;
  generations: Generations;
  publishedThroughSequence: string | null;
  acknowledgedCoverage: ArchiveCoverage | null;
  releasableThroughSequence: string | null;
  pendingBytes: number;
  pendingRecords: number;
  sessionPersistence: 'unchanged';
  state: BindingState;
}

export function isArchiveStatus(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isId(fields.sourceId) || faultAt('sourceId')) &&
    (isId(fields.sourceGeneration) || faultAt('sourceGeneration')) &&
    (isSequence(fields.revision) || faultAt('revision')) &&
    (isGenerations(fields.generations) || faultAt('generations')) &&
    ((fields.publishedThroughSequence === null || isSequence(fields.publishedThroughSequence)) ||
      faultAt('publishedThroughSequence')) &&
    ((fields.acknowledgedCoverage === null || isArchiveCoverage(fields.acknowledgedCoverage)) ||
      faultAt('acknowledgedCoverage')) &&
    ((fields.releasableThroughSequence === null || isSequence(fields.releasableThroughSequence)) ||
      faultAt('releasableThroughSequence')) &&
    (fitsInteger(fields.pendingBytes, 0, 67108864) || faultAt('pendingBytes')) &&
    (fitsInteger(fields.pendingRecords, 0, 4096) || faultAt('pendingRecords')) &&
    (fitsChoice(fields.sessionPersistence, CHOICES_33) || faultAt('sessionPersistence')) &&
    (isBindingState(fields.state) || faultAt('state')) &&
    fitsKeys(fields, 13, KEYS_32);
}

export const ArchiveStatusShape: Shape<ArchiveStatus> = new Shape<ArchiveStatus>('ArchiveStatus', isArchiveStatus);

export interface ArchiveArtifactReceipt {
  artifactId: string;
  sha256: string;
  state: 'durably-stored';
}

export function isArchiveArtifactReceipt(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.artifactId) || faultAt('artifactId')) &&
    (isDigest(fields.sha256) || faultAt('sha256')) &&
    (fitsChoice(fields.state, CHOICES_35) || faultAt('state')) &&
    fitsKeys(fields, 3, KEYS_34);
}

/** Says that records are on disk. The service may then drop its copy. */
export interface ArchiveAckRequest {
  protocol: Protocol;
  bindingId: string;
  sourceId: string;
  sourceGeneration: string;
  request: RequestIdentity;
  expectedRevision: string;
  generations: Generations;
  coverage: ArchiveCoverage;
  ackFormat: ArchiveAckFormat;
  payloads: ArchiveArtifactReceipt[];
  attachments: ArchiveArtifactReceipt[];
}

export function isArchiveAckRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isId(fields.sourceId) || faultAt('sourceId')) &&
    (isId(fields.sourceGeneration) || faultAt('sourceGeneration')) &&
    (isRequestIdentity(fields.request) || faultAt('request')) &&
    (isSequence(fields.expectedRevision) || faultAt('expectedRevision')) &&
    (isGenerations(fields.generations) || faultAt('generations')) &&
    (isArchiveCoverage(fields.coverage) || faultAt('coverage')) &&
    (isArchiveAckFormat(fields.ackFormat) || faultAt('ackFormat')) &&
    (fitsSet(fields.payloads, 1, 128, isArchiveArtifactReceipt) || faultAt('payloads')) &&
    (fitsSet(fields.attachments, 0, 128, isArchiveArtifactReceipt) || faultAt('attachments')) &&
    fitsKeys(fields, 11, KEYS_36);
}

export const ArchiveAckRequestShape: Shape<ArchiveAckRequest> = new Shape<ArchiveAckRequest>('ArchiveAckRequest',
  isArchiveAckRequest);

/** The service's lasting answer to one write. */
export interface MutationReceipt {
  protocol: Protocol;
  bindingId: string;
  request: RequestIdentity;
  operation: 'binding-create' | 'archive-ack' | 'material-response' | 'binding-close';
  semanticDigest: string;
  state: 'accepted' | 'completed' | 'rejected';
  revision: string;
  outcomeRef: string;
}

export function isMutationReceipt(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  const it = value as MutationReceipt;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isRequestIdentity(fields.request) || faultAt('request')) &&
    (fitsChoice(fields.operation, CHOICES_38) || faultAt('operation')) &&
    (isDigest(fields.semanticDigest) || faultAt('semanticDigest')) &&
    (fitsChoice(fields.state, CHOICES_39) || faultAt('state')) &&
    (isSequence(fields.revision) || faultAt('revision')) &&
    (isId(fields.outcomeRef) || faultAt('outcomeRef')) &&
    fitsKeys(fields, 8, KEYS_37) &&
    ((it.operation !== 'binding-close' || it.state !==
      'accepted') || faultOf('must not leave a close merely accepted'));
}

export const MutationReceiptShape: Shape<MutationReceipt> = new Shape<MutationReceipt>('MutationReceipt',
  isMutationReceipt);

/** Asks to admit a stale ack at the current revision, under a new request id. */
export interface AckRebaseRequest {
  protocol: Protocol;
  bindingId: string;
  previous: ArchiveAckRequest;
  request: RequestIdentity;
}

export function isAckRebaseRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isArchiveAckRequest(fields.previous) || faultAt('previous')) &&
    (isRequestIdentity(fields.request) || faultAt('request')) &&
    fitsKeys(fields, 4, KEYS_40);
}

export const AckRebaseRequestShape: Shape<AckRebaseRequest> = new Shape<AckRebaseRequest>('AckRebaseRequest',
  isAckRebaseRequest);

/** The ack that the service admitted in place of a stale one, with its receipt. */
export interface AckRebaseReceipt {
  protocol: Protocol;
  bindingId: string;
  previous: ArchiveAckRequest;
  request: RequestIdentity;
  next: ArchiveAckRequest;
  receipt: MutationReceipt;
}

export function isAckRebaseReceipt(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isArchiveAckRequest(fields.previous) || faultAt('previous')) &&
    (isRequestIdentity(fields.request) || faultAt('request')) &&
    (isArchiveAckRequest(fields.next) || faultAt('next')) &&
    (isMutationReceipt(fields.receipt) || faultAt('receipt')) &&
    fitsKeys(fields, 6, KEYS_41);
}

export const AckRebaseReceiptShape: Shape<AckRebaseReceipt> = new Shape<AckRebaseReceipt>('AckRebaseReceipt',
  isAckRebaseReceipt);

export interface MaterialRequestRequestedRecordsItem {
  recordId: string;
  digest: string;
  payload: ArtifactRef;
  attachments: ArtifactRef[];
}

export function isMaterialRequestRequestedRecordsItem(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.recordId) || faultAt('recordId')) &&
    (isDigest(fields.digest) || faultAt('digest')) &&
    (isArtifactRef(fields.payload) || faultAt('payload')) &&
    (fitsSet(fields.attachments, 0, 32, isArtifactRef) || faultAt('attachments')) &&
    fitsKeys(fields, 4, KEYS_42);
}

/** The service asks for archived records back. */
export interface MaterialRequest {
  protocol: Protocol;
  bindingId: string;
  materialRequestId: string;
  sourceId: string;
  sourceGeneration: string;
  target: ArchiveTarget;
  requestedRecords: MaterialRequestRequestedRecordsItem[];
  purpose: 'context-recall' | 'projection-verification';
  maxBytes: number;
  remainingTtlMs: number;
  chunkBytes: number;
}

export function isMaterialRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isId(fields.materialRequestId) || faultAt('materialRequestId')) &&
    (isId(fields.sourceId) || faultAt('sourceId')) &&
    (isId(fields.sourceGeneration) || faultAt('sourceGeneration')) &&
    (isArchiveTarget(fields.target) || faultAt('target')) &&
    (fitsSet(fields.requestedRecords, 1, 32, isMaterialRequestRequestedRecordsItem) || faultAt('requestedRecords')) &&
    (fitsChoice(fields.purpose, CHOICES_44) || faultAt('purpose')) &&
    (fitsInteger(fields.maxBytes, 1024, 1048576) || faultAt('maxBytes')) &&
    (fitsInteger(fields.remainingTtlMs, 1, 30000) || faultAt('remainingTtlMs')) &&
    (fitsInteger(fields.chunkBytes, 1, 65536) || faultAt('chunkBytes')) &&
    fitsKeys(fields, 11, KEYS_43);
}

export interface MaterialUploadRef {
  uploadId: string;
}

export function isMaterialUploadRef(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.uploadId) || faultAt('uploadId')) &&
    fitsKeys(fields, 1, KEYS_45);
}

/** One slot of a body that the service asked for. */
export interface MaterialUploadChunkRequest {
  protocol: Protocol;
  bindingId: string;
  materialRequestId: string;
  sourceId: string;
  sourceGeneration: string;
  target: ArchiveTarget;
  artifactId: string;
  offset: number;
  bytes: number;
  chunkSha256: string;
  base64: string;
}

export function isMaterialUploadChunkRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isId(fields.materialRequestId) || faultAt('materialRequestId')) &&
    (isId(fields.sourceId) || faultAt('sourceId')) &&
    (isId(fields.sourceGeneration) || faultAt('sourceGeneration')) &&
    (isArchiveTarget(fields.target) || faultAt('target')) &&
    (isId(fields.artifactId) || faultAt('artifactId')) &&
    (fitsInteger(fields.offset, 0, 1048576) || faultAt('offset')) &&
    (fitsInteger(fields.bytes, 0, 65536) || faultAt('bytes')) &&
    (isDigest(fields.chunkSha256) || faultAt('chunkSha256')) &&
    ((fitsText(fields.base64, 0, 87384) && hasBase64Form(fields.base64)) || faultAt('base64')) &&
    fitsKeys(fields, 11, KEYS_46);
}

export const MaterialUploadChunkRequestShape: Shape<MaterialUploadChunkRequest> = new
  Shape<MaterialUploadChunkRequest>('MaterialUploadChunkRequest', isMaterialUploadChunkRequest);

/** Which slots of a body have arrived. */
export interface MaterialUploadStatus {
  protocol: Protocol;
  bindingId: string;
  materialRequestId: string;
  uploadId: string;
  artifact: ArtifactRef;
  state: 'receiving' | 'committed';
  chunkBytes: number;
  receivedOffsets: number[];
  receivedBytes: number;
  remainingTtlMs: number;
}

export function isMaterialUploadStatus(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isId(fields.materialRequestId) || faultAt('materialRequestId')) &&
    (isId(fields.uploadId) || faultAt('uploadId')) &&
    (isArtifactRef(fields.artifact) || faultAt('artifact')) &&
    (fitsChoice(fields.state, CHOICES_48) || faultAt('state')) &&
    (fitsInteger(fields.chunkBytes, 1, 65536) || faultAt('chunkBytes')) &&
    (fitsSet(fields.receivedOffsets, 1, 16, ITEM_49) || faultAt('receivedOffsets')) &&
    (fitsInteger(fields.receivedBytes, 0, 1048576) || faultAt('receivedBytes')) &&
    (fitsInteger(fields.remainingTtlMs, 1, 30000) || faultAt('remainingTtlMs')) &&
    fitsKeys(fields, 10, KEYS_47);
}

export const MaterialUploadStatusShape: Shape<MaterialUploadStatus> = new
  Shape<MaterialUploadStatus>('MaterialUploadStatus', isMaterialUploadStatus);

export interface MaterialResponseRequestResultsItem {
  recordId: string;
  digest: string;
  payload: MaterialUploadRef;
  attachments: MaterialUploadRef[];
}

export function isMaterialResponseRequestResultsItem(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.recordId) || faultAt('recordId')) &&
    (isDigest(fields.digest) || faultAt('digest')) &&
    (isMaterialUploadRef(fields.payload) || faultAt('payload')) &&
    (fitsSet(fields.attachments, 0, 32, isMaterialUploadRef) || faultAt('attachments')) &&
    fitsKeys(fields, 4, KEYS_42);
}

/** Answers a material request with the ids of its finished uploads. */
export interface MaterialResponseRequest {
  protocol: Protocol;
  bindingId: string;
  materialRequestId: string;
  sourceId: string;
  sourceGeneration: string;
  request: RequestIdentity;
  target: ArchiveTarget;
  results: MaterialResponseRequestResultsItem[];
}

export function isMaterialResponseRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isId(fields.materialRequestId) || faultAt('materialRequestId')) &&
    (isId(fields.sourceId) || faultAt('sourceId')) &&
    (isId(fields.sourceGeneration) || faultAt('sourceGeneration')) &&
    (isRequestIdentity(fields.request) || faultAt('request')) &&
    (isArchiveTarget(fields.target) || faultAt('target')) &&
    (fitsList(fields.results, 1, 32, isMaterialResponseRequestResultsItem) || faultAt('results')) &&
    fitsKeys(fields, 8, KEYS_50);
}

export const MaterialResponseRequestShape: Shape<MaterialResponseRequest> = new
  Shape<MaterialResponseRequest>('MaterialResponseRequest', isMaterialResponseRequest);

/** Where a material request stands. `received` does not mean used. */
export interface MaterialReceipt {
  protocol: Protocol;
  bindingId: string;
  materialRequestId: string;
  state: 'pending' | 'received' | 'verified' | 'core-consumed' | 'rejected';
  revision: string;
  acceptedRecordIds: string[];
  reason?: 'source_unavailable' | 'stale_generation' | 'invalid_coverage' | 'request_expired' | 'material_rejected' |
    'forbidden' | 'binding_closed';
}

export function isMaterialReceipt(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  const it = value as MaterialReceipt;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isId(fields.materialRequestId) || faultAt('materialRequestId')) &&
    (fitsChoice(fields.state, CHOICES_52) || faultAt('state')) &&
    (isSequence(fields.revision) || faultAt('revision')) &&
    (fitsSet(fields.acceptedRecordIds, 0, 32, isId) || faultAt('acceptedRecordIds')) &&
    (fields.reason === undefined || fitsChoice(fields.reason, CHOICES_53) || faultAt('reason')) &&
    fitsKeys(fields, 6, KEYS_51) &&
    (((it.state === 'rejected') === (it.reason !== undefined)) || faultOf('must have a reason exactly when rejected'))
      &&
    ((it.state !== 'pending' || (it.revision ===
      '0' && it.acceptedRecordIds.length === 0)) || faultOf('must be empty while pending'));
}

export const MaterialReceiptShape: Shape<MaterialReceipt> = new Shape<MaterialReceipt>('MaterialReceipt',
  isMaterialReceipt);

export interface RecordsAvailableEventPayload {
  publishedThroughSequence: string;
}

export function isRecordsAvailableEventPayload(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isSequence(fields.publishedThroughSequence) || faultAt('publishedThroughSequence')) &&
    fitsKeys(fields, 1, KEYS_54);
}

export interface RecordsAvailableEvent {
  protocol: Protocol;
  bindingId: string;
  eventId: string;
  cursor: string;
  revision: string;
  generations: Generations;
  eventType: 'archive.records-available';
  payload: RecordsAvailableEventPayload;
}

export function isRecordsAvailableEvent(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isId(fields.eventId) || faultAt('eventId')) &&
    (isId(fields.cursor) || faultAt('cursor')) &&
    (isSequence(fields.revision) || faultAt('revision')) &&
    (isGenerations(fields.generations) || faultAt('generations')) &&
    (fitsChoice(fields.eventType, CHOICES_56) || faultAt('eventType')) &&
    (isRecordsAvailableEventPayload(fields.payload) || faultAt('payload')) &&
    fitsKeys(fields, 8, KEYS_55);
}

export interface ArchiveStatusEvent {
  protocol: Protocol;
  bindingId: string;
  eventId: string;
  cursor: string;
  revision: string;
  generations: Generations;
  eventType: 'archive.status';
  payload: ArchiveStatus;
}

export function isArchiveStatusEvent(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isId(fields.eventId) || faultAt('eventId')) &&
    (isId(fields.cursor) || faultAt('cursor')) &&
    (isSequence(fields.revision) || faultAt('revision')) &&
    (isGenerations(fields.generations) || faultAt('generations')) &&
    (fitsChoice(fields.eventType, CHOICES_57) || faultAt('eventType')) &&
    (isArchiveStatus(fields.payload) || faultAt('payload')) &&
    fitsKeys(fields, 8, KEYS_55);
}

export interface MaterialRequestEvent {
  protocol: Protocol;
  bindingId: string;
  eventId: string;
  cursor: string;
  revision: string;
  generations: Generations;
  eventType: 'material.request';
  payload: MaterialRequest;
}

export function isMaterialRequestEvent(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isId(fields.eventId) || faultAt('eventId')) &&
    (isId(fields.cursor) || faultAt('cursor')) &&
    (isSequence(fields.revision) || faultAt('revision')) &&
    (isGenerations(fields.generations) || faultAt('generations')) &&
    (fitsChoice(fields.eventType, CHOICES_58) || faultAt('eventType')) &&
    (isMaterialRequest(fields.payload) || faultAt('payload')) &&
    fitsKeys(fields, 8, KEYS_55);
}

export interface MaterialStatusEvent {
  protocol: Protocol;
  bindingId: string;
  eventId: string;
  cursor: string;
  revision: string;
  generations: Generations;
  eventType: 'material.status';
  payload: MaterialReceipt;
}

export function isMaterialStatusEvent(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isId(fields.eventId) || faultAt('eventId')) &&
    (isId(fields.cursor) || faultAt('cursor')) &&
    (isSequence(fields.revision) || faultAt('revision')) &&
    (isGenerations(fields.generations) || faultAt('generations')) &&
    (fitsChoice(fields.eventType, CHOICES_59) || faultAt('eventType')) &&
    (isMaterialReceipt(fields.payload) || faultAt('payload')) &&
    fitsKeys(fields, 8, KEYS_55);
}

export interface BindingStatusEvent {
  protocol: Protocol;
  bindingId: string;
  eventId: string;
  cursor: string;
  revision: string;
  generations: Generations;
  eventType: 'binding.status';
  payload: BindingView;
}

export function isBindingStatusEvent(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isId(fields.eventId) || faultAt('eventId')) &&
    (isId(fields.cursor) || faultAt('cursor')) &&
    (isSequence(fields.revision) || faultAt('revision')) &&
    (isGenerations(fields.generations) || faultAt('generations')) &&
    (fitsChoice(fields.eventType, CHOICES_60) || faultAt('eventType')) &&
    (isBindingView(fields.payload) || faultAt('payload')) &&
    fitsKeys(fields, 8, KEYS_55);
}

/** One frame of a binding's event stream. */
export type ArchiveEvent = RecordsAvailableEvent | ArchiveStatusEvent | MaterialRequestEvent | MaterialStatusEvent |
  BindingStatusEvent;

export function isArchiveEvent(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fields.eventType === 'archive.records-available' ? isRecordsAvailableEvent(value) :
      fields.eventType === 'archive.status' ? isArchiveStatusEvent(value) :
      fields.eventType === 'material.request' ? isMaterialRequestEvent(value) :
      fields.eventType === 'material.status' ? isMaterialStatusEvent(value) :
      fields.eventType === 'binding.status' ? isBindingStatusEvent(value) :
      fitsChoice(fields.eventType, CHOICES_61) || faultAt('eventType'));
}

export const ArchiveEventShape: Shape<ArchiveEvent> = new Shape<ArchiveEvent>('ArchiveEvent', isArchiveEvent);
