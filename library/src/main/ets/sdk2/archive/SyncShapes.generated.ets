// Generated from scripts/contract/shapes/archiveSync.ts. Do not edit.
import { JsonObject, JsonValue } from '../../json/StrictJson';
import { ArchiveAckRequest, ArchivePage, ArchiveRecord, ArchiveStatus, ArtifactRef, BindingView, Generations,
  MutationReceipt, RequestIdentity, isArchiveAckRequest, isArchivePage, isArchiveRecord, isArchiveStatus, isArtifactRef,
  isBindingView, isGenerations, isMutationReceipt, isRecordSequence, isRequestIdentity } from
  './ArchiveShapes.generated';
import { isDigest, isId, isLegacyId, isSequence } from '../client/CommonShapes.generated';
import { Shape, faultAt, fitsAnything, fitsBoolean, fitsChoice, fitsInteger, fitsKeys, fitsList, fitsObject, fitsSet,
  fitsText, hasBase64Form } from '../client/Shape';

const KEYS_1: string[] = ['applicationScopeId', 'endUserId'];
const KEYS_2: string[] = ['sessionId', 'generations'];
const KEYS_3: string[] = ['scope', 'bindingId', 'target', 'sourceId', 'sourceGeneration'];
const KEYS_4: string[] = ['maxRecords', 'maxArtifacts', 'maxStoredBytes', 'maxBatchBytes'];
const KEYS_5: string[] = ['replicationId', 'role'];
const CHOICES_6: string[] = ['primary', 'replica'];
const KEYS_7: string[] = ['replica', 'receiver', 'limits'];
const KEYS_8: string[] = ['sequence', 'recordDigest'];
const KEYS_9: string[] = ['binding', 'status', 'page', 'request'];
const KEYS_10: string[] = ['ack', 'receipt'];
const KEYS_11: string[] = ['sourceId', 'sourceGeneration', 'fromSequence', 'throughSequence', 'headDigest', 'complete'];
const KEYS_12: string[] = ['records', 'bytes', 'missingRecordIds', 'nextFromSequence', 'sourceCoverage'];
const KEYS_13: string[] = ['recordId', 'sequence', 'recordDigest'];
const KEYS_14: string[] = ['format', 'identity', 'requestId', 'previousRevision', 'revision', 'records'];
const CHOICES_15: string[] = ['archive-retention-v1'];
const KEYS_16: string[] = ['format', 'identity', 'retentionRevision', 'checkpoint', 'ack', 'receipt', 'tombstones'];
const CHOICES_17: string[] = ['archive-sync-v1'];
const KEYS_18: string[] = ['ref', 'offset', 'base64'];
const KEYS_19: string[] = ['format', 'identity', 'method', 'value'];

export interface ArchiveIdentityScope {
  applicationScopeId: string;
  endUserId: string;
}

export function isArchiveIdentityScope(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.applicationScopeId) || faultAt('applicationScopeId')) &&
    (isLegacyId(fields.endUserId) || faultAt('endUserId')) &&
    fitsKeys(fields, 2, KEYS_1);
}

export interface ArchiveIdentityTarget {
  sessionId: string;
  generations: Generations;
}

export function isArchiveIdentityTarget(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isLegacyId(fields.sessionId) || faultAt('sessionId')) &&
    (isGenerations(fields.generations) || faultAt('generations')) &&
    fitsKeys(fields, 2, KEYS_2);
}

/** Whose archive a store holds, and of what. It is fixed for the life of the store. */
export interface ArchiveIdentity {
  scope: ArchiveIdentityScope;
  bindingId: string;
  target: ArchiveIdentityTarget;
  sourceId: string;
  sourceGeneration: string;
}

export function isArchiveIdentity(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isArchiveIdentityScope(fields.scope) || faultAt('scope')) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isArchiveIdentityTarget(fields.target) || faultAt('target')) &&
    (isId(fields.sourceId) || faultAt('sourceId')) &&
    (isId(fields.sourceGeneration) || faultAt('sourceGeneration')) &&
    fitsKeys(fields, 5, KEYS_3);
}

export const ArchiveIdentityShape: Shape<ArchiveIdentity> = new Shape<ArchiveIdentity>('ArchiveIdentity',
  isArchiveIdentity);

/** How much a store may hold. Past a limit it refuses; it never evicts. */
export interface ArchiveStoreLimits {
  maxRecords: number;
  maxArtifacts: number;
  maxStoredBytes: number;
  maxBatchBytes: number;
}

export function isArchiveStoreLimits(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsInteger(fields.maxRecords, 1, 1000000) || faultAt('maxRecords')) &&
    (fitsInteger(fields.maxArtifacts, 1, 1000000) || faultAt('maxArtifacts')) &&
    (fitsInteger(fields.maxStoredBytes, 1, 1073741824) || faultAt('maxStoredBytes')) &&
    (fitsInteger(fields.maxBatchBytes, 1, 67108864) || faultAt('maxBatchBytes')) &&
    fitsKeys(fields, 4, KEYS_4);
}

export const ArchiveStoreLimitsShape: Shape<ArchiveStoreLimits> = new Shape<ArchiveStoreLimits>('ArchiveStoreLimits',
  isArchiveStoreLimits);

/** Marks a store as one of a pair. */
export interface ArchiveReplicaRole {
  replicationId: string;
  role: 'primary' | 'replica';
}

export function isArchiveReplicaRole(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.replicationId) || faultAt('replicationId')) &&
    (fitsChoice(fields.role, CHOICES_6) || faultAt('role')) &&
    fitsKeys(fields, 2, KEYS_5);
}

/** What a store was created as. */
export interface ArchiveReplicaIdentity {
  replica: ArchiveReplicaRole | null;
  receiver: ArchiveIdentity;
  limits: ArchiveStoreLimits;
}

export function isArchiveReplicaIdentity(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    ((fields.replica === null || isArchiveReplicaRole(fields.replica)) || faultAt('replica')) &&
    (isArchiveIdentity(fields.receiver) || faultAt('receiver')) &&
    (isArchiveStoreLimits(fields.limits) || faultAt('limits')) &&
    fitsKeys(fields, 3, KEYS_7);
}

export const ArchiveReplicaIdentityShape: Shape<ArchiveReplicaIdentity> = new
  Shape<ArchiveReplicaIdentity>('ArchiveReplicaIdentity', isArchiveReplicaIdentity);

/** The last record of a store. */
export interface ArchiveHead {
  sequence: string;
  recordDigest: string;
}

export function isArchiveHead(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isRecordSequence(fields.sequence) || faultAt('sequence')) &&
    (isDigest(fields.recordDigest) || faultAt('recordDigest')) &&
    fitsKeys(fields, 2, KEYS_8);
}

export const ArchiveHeadShape: Shape<ArchiveHead> = new Shape<ArchiveHead>('ArchiveHead', isArchiveHead);

/** A page, what the service said when it was read, and the identity of its ack. */
export interface ArchiveCheckpoint {
  binding: BindingView;
  status: ArchiveStatus;
  page: ArchivePage;
  request: RequestIdentity;
}

export function isArchiveCheckpoint(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isBindingView(fields.binding) || faultAt('binding')) &&
    (isArchiveStatus(fields.status) || faultAt('status')) &&
    (isArchivePage(fields.page) || faultAt('page')) &&
    (isRequestIdentity(fields.request) || faultAt('request')) &&
    fitsKeys(fields, 4, KEYS_9);
}

export const ArchiveCheckpointShape: Shape<ArchiveCheckpoint> = new Shape<ArchiveCheckpoint>('ArchiveCheckpoint',
  isArchiveCheckpoint);

/** A stored ack, and its receipt once confirmed. */
export interface ArchiveOperation {
  ack: ArchiveAckRequest;
  receipt: MutationReceipt | null;
}

export function isArchiveOperation(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isArchiveAckRequest(fields.ack) || faultAt('ack')) &&
    ((fields.receipt === null || isMutationReceipt(fields.receipt)) || faultAt('receipt')) &&
    fitsKeys(fields, 2, KEYS_10);
}

export const ArchiveOperationShape: Shape<ArchiveOperation> = new Shape<ArchiveOperation>('ArchiveOperation',
  isArchiveOperation);

/** A run of stored records. Its three bounds are null when there is none. */
export interface SourceCoverage {
  sourceId: string;
  sourceGeneration: string;
  fromSequence: string | null;
  throughSequence: string | null;
  headDigest: string | null;
  complete: boolean;
}

export function isSourceCoverage(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.sourceId) || faultAt('sourceId')) &&
    (isId(fields.sourceGeneration) || faultAt('sourceGeneration')) &&
    ((fields.fromSequence === null || isRecordSequence(fields.fromSequence)) || faultAt('fromSequence')) &&
    ((fields.throughSequence === null || isRecordSequence(fields.throughSequence)) || faultAt('throughSequence')) &&
    ((fields.headDigest === null || isDigest(fields.headDigest)) || faultAt('headDigest')) &&
    (fitsBoolean(fields.complete) || faultAt('complete')) &&
    fitsKeys(fields, 6, KEYS_11);
}

export const SourceCoverageShape: Shape<SourceCoverage> = new Shape<SourceCoverage>('SourceCoverage', isSourceCoverage);

/** One page of a query: what was found, what was not, and where to go on. */
export interface ArchiveRecords {
  records: ArchiveRecord[];
  bytes: number;
  missingRecordIds: string[];
  /** Where a range goes on, or null at its end. */
  nextFromSequence: string | null;
  sourceCoverage: SourceCoverage;
}

export function isArchiveRecords(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsList(fields.records, 0, 128, isArchiveRecord) || faultAt('records')) &&
    (fitsInteger(fields.bytes, 0, 1048576) || faultAt('bytes')) &&
    (fitsSet(fields.missingRecordIds, 0, 128, isId) || faultAt('missingRecordIds')) &&
    ((fields.nextFromSequence === null || isRecordSequence(fields.nextFromSequence)) || faultAt('nextFromSequence')) &&
    (isSourceCoverage(fields.sourceCoverage) || faultAt('sourceCoverage')) &&
    fitsKeys(fields, 5, KEYS_12);
}

export const ArchiveRecordsShape: Shape<ArchiveRecords> = new Shape<ArchiveRecords>('ArchiveRecords', isArchiveRecords);

/** Names a deleted record. */
export interface ArchiveTombstone {
  recordId: string;
  sequence: string;
  recordDigest: string;
}

export function isArchiveTombstone(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.recordId) || faultAt('recordId')) &&
    (isRecordSequence(fields.sequence) || faultAt('sequence')) &&
    (isDigest(fields.recordDigest) || faultAt('recordDigest')) &&
    fitsKeys(fields, 3, KEYS_13);
}

/** One step of deletion, which erases the bodies of the records that it names. */
export interface ArchiveRetention {
  format: 'archive-retention-v1';
  identity: ArchiveIdentity;
  requestId: string;
  previousRevision: string;
  revision: string;
  records: ArchiveTombstone[];
}

export function isArchiveRetention(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.format, CHOICES_15) || faultAt('format')) &&
    (isArchiveIdentity(fields.identity) || faultAt('identity')) &&
    (isId(fields.requestId) || faultAt('requestId')) &&
    (isSequence(fields.previousRevision) || faultAt('previousRevision')) &&
    (isRecordSequence(fields.revision) || faultAt('revision')) &&
    (fitsList(fields.records, 1, 128, isArchiveTombstone) || faultAt('records')) &&
    fitsKeys(fields, 6, KEYS_14);
}

export const ArchiveRetentionShape: Shape<ArchiveRetention> = new Shape<ArchiveRetention>('ArchiveRetention',
  isArchiveRetention);

/** One confirmed batch, as a source hands it to a cache. */
export interface ArchiveSyncPage {
  format: 'archive-sync-v1';
  identity: ArchiveIdentity;
  retentionRevision: string;
  checkpoint: ArchiveCheckpoint;
  ack: ArchiveAckRequest;
  receipt: MutationReceipt;
  tombstones: ArchiveTombstone[];
}

export function isArchiveSyncPage(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.format, CHOICES_17) || faultAt('format')) &&
    (isArchiveIdentity(fields.identity) || faultAt('identity')) &&
    (isSequence(fields.retentionRevision) || faultAt('retentionRevision')) &&
    (isArchiveCheckpoint(fields.checkpoint) || faultAt('checkpoint')) &&
    (isArchiveAckRequest(fields.ack) || faultAt('ack')) &&
    (isMutationReceipt(fields.receipt) || faultAt('receipt')) &&
    (fitsList(fields.tombstones, 0, 128, isArchiveTombstone) || faultAt('tombstones')) &&
    fitsKeys(fields, 7, KEYS_16);
}

export const ArchiveSyncPageShape: Shape<ArchiveSyncPage> = new Shape<ArchiveSyncPage>('ArchiveSyncPage',
  isArchiveSyncPage);

export interface ArchiveBodyChunk {
  ref: ArtifactRef;
  offset: number;
  base64: string;
}

export function isArchiveBodyChunk(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isArtifactRef(fields.ref) || faultAt('ref')) &&
    (fitsInteger(fields.offset, 0, 33554431) || faultAt('offset')) &&
    ((fitsText(fields.base64, 4, 349528) && hasBase64Form(fields.base64)) || faultAt('base64')) &&
    fitsKeys(fields, 3, KEYS_18);
}

export const ArchiveBodyChunkShape: Shape<ArchiveBodyChunk> = new Shape<ArchiveBodyChunk>('ArchiveBodyChunk',
  isArchiveBodyChunk);

export interface ArchiveSyncReply {
  format: 'archive-sync-v1';
  identity: ArchiveIdentity;
  method: string;
  value: JsonValue;
}

export function isArchiveSyncReply(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.format, CHOICES_17) || faultAt('format')) &&
    (isArchiveIdentity(fields.identity) || faultAt('identity')) &&
    (isId(fields.method) || faultAt('method')) &&
    (fitsAnything(fields.value) || faultAt('value')) &&
    fitsKeys(fields, 4, KEYS_19);
}

export const ArchiveSyncReplyShape: Shape<ArchiveSyncReply> = new Shape<ArchiveSyncReply>('ArchiveSyncReply',
  isArchiveSyncReply);
