// Generated from scripts/contract/shapes/terminal.ts. Do not edit.
import { JsonObject, JsonValue } from '../../json/StrictJson';
import { Sdk2Scope, isDigest, isId, isLegacyId, isSdk2Scope, isSequence } from '../client/CommonShapes.generated';
import { ExecutionBinding, ExecutionStatus, isExecutionBinding, isExecutionStatus } from
  '../client/ExecutionShapes.generated';
import { Shape, faultAt, fitsBoolean, fitsChoice, fitsInteger, fitsKeys, fitsList, fitsObject, fitsPattern, fitsSet,
  fitsText, hasBase64Form } from '../client/Shape';

const CHOICES_1: string[] = ['sdk1', 'sdk2-offload-v1'];
const KEYS_2: string[] = ['sessionContract', 'sessionId'];
const KEYS_3: string[] = ['operationId', 'requestDigest'];
const CHOICES_4: string[] = ['execution-stream-v1', 'execution-background-v1', 'memory-lifecycle-v1',
  'session-configuration-v1'];
const KEYS_5: string[] = ['feature', 'supported', 'installed', 'authorization', 'device'];
const CHOICES_6: string[] = ['allowed', 'denied', 'unconfirmed'];
const CHOICES_7: string[] = ['available', 'unavailable', 'not-required', 'unconfirmed'];
const KEYS_8: string[] = ['maxControlBytes', 'maxBlockBytes', 'maxBatchBytes', 'maxPendingBytes', 'maxRetainedBytes'];
const KEYS_9: string[] = ['contract', 'schemaRevision', 'schemaSha256', 'sessionContracts', 'features', 'limits'];
const CHOICES_10: string[] = ['terminal-services-v1'];
const CHOICES_11: string[] = ['2026-09-26.candidate-7'];
const KEYS_12: string[] = ['contract', 'requestId', 'session', 'executionBinding', 'required', 'optional'];
const CHOICES_13: string[] = ['session-events', 'tool-output'];
const KEYS_14: string[] = ['contract', 'requestId', 'session', 'executionBinding', 'scope', 'accepted', 'unavailable',
  'outputAuthority', 'limits'];
const KEYS_15: string[] = ['budget'];
const KEYS_16: string[] = ['revision', 'model', 'thinking'];
const KEYS_17: string[] = ['model', 'thinking'];
const KEYS_18: string[] = ['contract', 'requestId', 'session', 'expectedRevision', 'changes'];
const KEYS_19: string[] = ['contract', 'session', 'configuration'];
const KEYS_20: string[] = ['contract', 'requestId', 'session', 'status', 'configuration'];
const CHOICES_21: string[] = ['changed', 'replayed'];
const PATTERN_22 = new RegExp('^[ -~\\u0080-\\uffff]*$');
const KEYS_23: string[] = ['kind', 'domain', 'sourceId', 'sourceGeneration', 'applicationScopeId', 'endUserId'];
const CHOICES_24: string[] = ['server-managed', 'client-managed', 'developer-managed'];
const KEYS_25: string[] = ['identity', 'revision', 'deletionGeneration', 'available'];
const KEYS_26: string[] = ['kind', 'text'];
const CHOICES_27: string[] = ['pin'];
const KEYS_28: string[] = ['kind'];
const CHOICES_29: string[] = ['remember'];
const KEYS_30: string[] = ['kind', 'topic'];
const CHOICES_31: string[] = ['forget'];
const CHOICES_32: string[] = ['pin', 'remember', 'forget'];
const KEYS_33: string[] = ['contract', 'session', 'requestId', 'operationId', 'sourceId', 'sourceGeneration',
  'expectedRevision', 'command'];
const KEYS_34: string[] = ['requestId', 'operationId', 'sourceId', 'sourceGeneration', 'expectedRevision', 'status',
  'publishedRevision', 'errorCode', 'executionComplete', 'durable', 'consumed'];
const CHOICES_35: string[] = ['pending', 'unknown', 'committed', 'failed'];
const CHOICES_36: string[] = ['operation_failed', 'commit_unknown'];
const KEYS_37: string[] = ['contract', 'session', 'memory'];
const KEYS_38: string[] = ['contract', 'session', 'receipt'];
const KEYS_39: string[] = ['contract', 'session', 'execution'];
const KEYS_40: string[] = ['contract', 'eventId', 'type', 'executorId', 'connectionId', 'operation'];
const CHOICES_41: string[] = ['operations-available', 'operation-cancelled', 'reconcile-required'];
const CHOICES_42: string[] = ['stdout', 'stderr'];
const CHOICES_43: string[] = ['utf-8', 'binary'];
const KEYS_44: string[] = ['seq', 'byteOffset', 'channel', 'encoding', 'byteLength', 'payloadDigest', 'base64'];
const KEYS_45: string[] = ['lastSeq', 'totalBytes', 'payloadDigest', 'truncated'];
const KEYS_46: string[] = ['contract', 'session', 'operation', 'executorId', 'connectionId', 'blocks', 'seal'];
const KEYS_47: string[] = ['contract', 'operation', 'state', 'acceptedThrough', 'durableThrough', 'retainedFrom',
  'nextByteOffset', 'seal'];
const CHOICES_48: string[] = ['available', 'receiving', 'complete', 'truncated', 'gap', 'unavailable'];
const KEYS_49: string[] = ['contract', 'type', 'operation', 'block'];
const CHOICES_50: string[] = ['output.block'];
const KEYS_51: string[] = ['contract', 'type', 'status'];
const CHOICES_52: string[] = ['output.status'];
const CHOICES_53: string[] = ['output.block', 'output.status'];
const KEYS_54: string[] = ['contract', 'session', 'toolCallId', 'operation', 'outputAuthority'];

/** The family of a session. */
export type SessionContract = 'sdk1' | 'sdk2-offload-v1';

export function isSessionContract(value: JsonValue | undefined): boolean {
  return fitsChoice(value, CHOICES_1);
}

/** A session and its family. */
export interface SessionReference {
  sessionContract: SessionContract;
  sessionId: string;
}

export function isSessionReference(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isSessionContract(fields.sessionContract) || faultAt('sessionContract')) &&
    (isLegacyId(fields.sessionId) || faultAt('sessionId')) &&
    fitsKeys(fields, 2, KEYS_2);
}

/** An operation and its digest. */
export interface OperationReference {
  operationId: string;
  requestDigest: string;
}

export function isOperationReference(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.operationId) || faultAt('operationId')) &&
    (isDigest(fields.requestDigest) || faultAt('requestDigest')) &&
    fitsKeys(fields, 2, KEYS_3);
}

export const OperationReferenceShape: Shape<OperationReference> = new Shape<OperationReference>('OperationReference',
  isOperationReference);

/** A part of the terminal service. */
export type TerminalFeature = 'execution-stream-v1' | 'execution-background-v1' | 'memory-lifecycle-v1' |
  'session-configuration-v1';

export function isTerminalFeature(value: JsonValue | undefined): boolean {
  return fitsChoice(value, CHOICES_4);
}

/** The state of one feature. `unconfirmed` is normal, and grants nothing. */
export interface FeatureAvailability {
  feature: TerminalFeature;
  supported: boolean;
  installed: boolean;
  authorization: 'allowed' | 'denied' | 'unconfirmed';
  device: 'available' | 'unavailable' | 'not-required' | 'unconfirmed';
}

export function isFeatureAvailability(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isTerminalFeature(fields.feature) || faultAt('feature')) &&
    (fitsBoolean(fields.supported) || faultAt('supported')) &&
    (fitsBoolean(fields.installed) || faultAt('installed')) &&
    (fitsChoice(fields.authorization, CHOICES_6) || faultAt('authorization')) &&
    (fitsChoice(fields.device, CHOICES_7) || faultAt('device')) &&
    fitsKeys(fields, 5, KEYS_5);
}

/** The caps on a request and on tool output, in bytes. */
export interface TerminalLimits {
  maxControlBytes: number;
  maxBlockBytes: number;
  maxBatchBytes: number;
  maxPendingBytes: number;
  maxRetainedBytes: number;
}

export function isTerminalLimits(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsInteger(fields.maxControlBytes, 1, 262144) || faultAt('maxControlBytes')) &&
    (fitsInteger(fields.maxBlockBytes, 1, 16384) || faultAt('maxBlockBytes')) &&
    (fitsInteger(fields.maxBatchBytes, 1, 65536) || faultAt('maxBatchBytes')) &&
    (fitsInteger(fields.maxPendingBytes, 1, 2097152) || faultAt('maxPendingBytes')) &&
    (fitsInteger(fields.maxRetainedBytes, 1, 8388608) || faultAt('maxRetainedBytes')) &&
    fitsKeys(fields, 5, KEYS_8);
}

/** What the terminal service of a deployment offers. */
export interface TerminalCapabilities {
  contract: 'terminal-services-v1';
  schemaRevision: '2026-09-26.candidate-7';
  schemaSha256: string;
  sessionContracts: SessionContract[];
  features: FeatureAvailability[];
  limits: TerminalLimits;
}

export function isTerminalCapabilities(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (fitsChoice(fields.schemaRevision, CHOICES_11) || faultAt('schemaRevision')) &&
    (isDigest(fields.schemaSha256) || faultAt('schemaSha256')) &&
    (fitsSet(fields.sessionContracts, 1, 2, isSessionContract) || faultAt('sessionContracts')) &&
    (fitsList(fields.features, 4, 4, isFeatureAvailability) || faultAt('features')) &&
    (isTerminalLimits(fields.limits) || faultAt('limits')) &&
    fitsKeys(fields, 6, KEYS_9);
}

export const TerminalCapabilitiesShape: Shape<TerminalCapabilities> = new
  Shape<TerminalCapabilities>('TerminalCapabilities', isTerminalCapabilities);

export interface TerminalBindingRequest {
  contract: 'terminal-services-v1';
  requestId: string;
  session: SessionReference;
  executionBinding: ExecutionBinding | null;
  required: TerminalFeature[];
  optional: TerminalFeature[];
}

export function isTerminalBindingRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (isId(fields.requestId) || faultAt('requestId')) &&
    (isSessionReference(fields.session) || faultAt('session')) &&
    ((fields.executionBinding === null || isExecutionBinding(fields.executionBinding)) || faultAt('executionBinding'))
      &&
    (fitsSet(fields.required, 0, 4, isTerminalFeature) || faultAt('required')) &&
    (fitsSet(fields.optional, 0, 4, isTerminalFeature) || faultAt('optional')) &&
    fitsKeys(fields, 6, KEYS_12);
}

export const TerminalBindingRequestShape: Shape<TerminalBindingRequest> = new
  Shape<TerminalBindingRequest>('TerminalBindingRequest', isTerminalBindingRequest);

/** The one source to show tool output from. */
export type OutputAuthority = 'session-events' | 'tool-output';

export function isOutputAuthority(value: JsonValue | undefined): boolean {
  return fitsChoice(value, CHOICES_13);
}

/** The features that a session has agreed on with the terminal service. */
export interface TerminalBinding {
  contract: 'terminal-services-v1';
  requestId: string;
  session: SessionReference;
  executionBinding: ExecutionBinding | null;
  scope: Sdk2Scope;
  accepted: TerminalFeature[];
  unavailable: FeatureAvailability[];
  outputAuthority: OutputAuthority;
  limits: TerminalLimits;
}

export function isTerminalBinding(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (isId(fields.requestId) || faultAt('requestId')) &&
    (isSessionReference(fields.session) || faultAt('session')) &&
    ((fields.executionBinding === null || isExecutionBinding(fields.executionBinding)) || faultAt('executionBinding'))
      &&
    (isSdk2Scope(fields.scope) || faultAt('scope')) &&
    (fitsSet(fields.accepted, 0, 4, isTerminalFeature) || faultAt('accepted')) &&
    (fitsList(fields.unavailable, 0, 4, isFeatureAvailability) || faultAt('unavailable')) &&
    (isOutputAuthority(fields.outputAuthority) || faultAt('outputAuthority')) &&
    (isTerminalLimits(fields.limits) || faultAt('limits')) &&
    fitsKeys(fields, 9, KEYS_14);
}

export const TerminalBindingShape: Shape<TerminalBinding> = new Shape<TerminalBinding>('TerminalBinding',
  isTerminalBinding);

/** How many tokens the model may think for. */
export interface ThinkingSetting {
  budget?: number;
}

export function isThinkingSetting(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fields.budget === undefined || fitsInteger(fields.budget, 0, 9007199254740991) || faultAt('budget')) &&
    fitsKeys(fields, 0, KEYS_15);
}

/** The model and the thinking of a session. */
export interface SessionConfiguration {
  revision: number;
  model: string | null;
  thinking: ThinkingSetting | null;
}

export function isSessionConfiguration(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsInteger(fields.revision, 0, 9007199254740991) || faultAt('revision')) &&
    ((fields.model === null || fitsText(fields.model, 1, 512)) || faultAt('model')) &&
    ((fields.thinking === null || isThinkingSetting(fields.thinking)) || faultAt('thinking')) &&
    fitsKeys(fields, 3, KEYS_16);
}

/** What to change; at least one of the two. */
export interface ConfigurationChanges {
  model?: string;
  thinking?: ThinkingSetting | null;
}

export function isConfigurationChanges(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fields.model === undefined || fitsText(fields.model, 1, 512) || faultAt('model')) &&
    (fields.thinking === undefined || (fields.thinking === null || isThinkingSetting(fields.thinking)) ||
      faultAt('thinking')) &&
    fitsKeys(fields, 0, KEYS_17);
}

export const ConfigurationChangesShape: Shape<ConfigurationChanges> = new
  Shape<ConfigurationChanges>('ConfigurationChanges', isConfigurationChanges);

/** A change of configuration. It is plain data: keep it, to replay it unchanged. */
export interface ConfigurationRequest {
  contract: 'terminal-services-v1';
  requestId: string;
  session: SessionReference;
  expectedRevision: number;
  changes: ConfigurationChanges;
}

export function isConfigurationRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (isId(fields.requestId) || faultAt('requestId')) &&
    (isSessionReference(fields.session) || faultAt('session')) &&
    (fitsInteger(fields.expectedRevision, 0, 9007199254740991) || faultAt('expectedRevision')) &&
    (isConfigurationChanges(fields.changes) || faultAt('changes')) &&
    fitsKeys(fields, 5, KEYS_18);
}

export const ConfigurationRequestShape: Shape<ConfigurationRequest> = new
  Shape<ConfigurationRequest>('ConfigurationRequest', isConfigurationRequest);

export interface ConfigurationResponse {
  contract: 'terminal-services-v1';
  session: SessionReference;
  configuration: SessionConfiguration;
}

export function isConfigurationResponse(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (isSessionReference(fields.session) || faultAt('session')) &&
    (isSessionConfiguration(fields.configuration) || faultAt('configuration')) &&
    fitsKeys(fields, 3, KEYS_19);
}

export const ConfigurationResponseShape: Shape<ConfigurationResponse> = new
  Shape<ConfigurationResponse>('ConfigurationResponse', isConfigurationResponse);

/** A committed change. A replay gives the configuration that it first made. */
export interface ConfigurationCommitResponse {
  contract: 'terminal-services-v1';
  requestId: string;
  session: SessionReference;
  status: 'changed' | 'replayed';
  configuration: SessionConfiguration;
}

export function isConfigurationCommitResponse(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (isId(fields.requestId) || faultAt('requestId')) &&
    (isSessionReference(fields.session) || faultAt('session')) &&
    (fitsChoice(fields.status, CHOICES_21) || faultAt('status')) &&
    (isSessionConfiguration(fields.configuration) || faultAt('configuration')) &&
    fitsKeys(fields, 5, KEYS_20);
}

export const ConfigurationCommitResponseShape: Shape<ConfigurationCommitResponse> = new
  Shape<ConfigurationCommitResponse>('ConfigurationCommitResponse', isConfigurationCommitResponse);

export function isMemoryIdentifier(value: JsonValue | undefined): boolean {
  return (fitsText(value, 1, 256) && fitsPattern(value, PATTERN_22));
}

/** Where a user's memory is kept. */
export interface MemoryIdentity {
  kind: 'server-managed' | 'client-managed' | 'developer-managed';
  domain: string;
  sourceId: string;
  sourceGeneration: string;
  applicationScopeId: string;
  endUserId: string;
}

export function isMemoryIdentity(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.kind, CHOICES_24) || faultAt('kind')) &&
    (isMemoryIdentifier(fields.domain) || faultAt('domain')) &&
    (isMemoryIdentifier(fields.sourceId) || faultAt('sourceId')) &&
    (isSequence(fields.sourceGeneration) || faultAt('sourceGeneration')) &&
    (isId(fields.applicationScopeId) || faultAt('applicationScopeId')) &&
    (isLegacyId(fields.endUserId) || faultAt('endUserId')) &&
    fitsKeys(fields, 6, KEYS_23);
}

/** The state of a user's memory, without its text. Unavailable is not empty. */
export interface MemoryState {
  identity: MemoryIdentity;
  revision: string;
  deletionGeneration: string;
  available: boolean;
}

export function isMemoryState(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isMemoryIdentity(fields.identity) || faultAt('identity')) &&
    (isSequence(fields.revision) || faultAt('revision')) &&
    (isSequence(fields.deletionGeneration) || faultAt('deletionGeneration')) &&
    (fitsBoolean(fields.available) || faultAt('available')) &&
    fitsKeys(fields, 4, KEYS_25);
}

/** Keeps a text. */
export interface PinMemory {
  kind: 'pin';
  text: string;
}

export function isPinMemory(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.kind, CHOICES_27) || faultAt('kind')) &&
    (fitsText(fields.text, 1, 4096) || faultAt('text')) &&
    fitsKeys(fields, 2, KEYS_26);
}

/** Has the service draw memories from the session. */
export interface RememberSession {
  kind: 'remember';
}

export function isRememberSession(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.kind, CHOICES_29) || faultAt('kind')) &&
    fitsKeys(fields, 1, KEYS_28);
}

/** Deletes a topic, which is a memory file name. */
export interface ForgetMemory {
  kind: 'forget';
  topic: string;
}

export function isForgetMemory(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.kind, CHOICES_31) || faultAt('kind')) &&
    (isMemoryIdentifier(fields.topic) || faultAt('topic')) &&
    fitsKeys(fields, 2, KEYS_30);
}

/** What to do with memory. */
export type MemoryCommand = PinMemory | RememberSession | ForgetMemory;

export function isMemoryCommand(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fields.kind === 'pin' ? isPinMemory(value) :
      fields.kind === 'remember' ? isRememberSession(value) :
      fields.kind === 'forget' ? isForgetMemory(value) :
      fitsChoice(fields.kind, CHOICES_32) || faultAt('kind'));
}

export const MemoryCommandShape: Shape<MemoryCommand> = new Shape<MemoryCommand>('MemoryCommand', isMemoryCommand);

/** A memory command. It is plain data: keep it, to look it up or replay it unchanged. */
export interface MemoryCommandRequest {
  contract: 'terminal-services-v1';
  session: SessionReference;
  requestId: string;
  operationId: string;
  sourceId: string;
  sourceGeneration: string;
  expectedRevision: string;
  command: MemoryCommand;
}

export function isMemoryCommandRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (isSessionReference(fields.session) || faultAt('session')) &&
    (isMemoryIdentifier(fields.requestId) || faultAt('requestId')) &&
    (isMemoryIdentifier(fields.operationId) || faultAt('operationId')) &&
    (isMemoryIdentifier(fields.sourceId) || faultAt('sourceId')) &&
    (isSequence(fields.sourceGeneration) || faultAt('sourceGeneration')) &&
    (isSequence(fields.expectedRevision) || faultAt('expectedRevision')) &&
    (isMemoryCommand(fields.command) || faultAt('command')) &&
    fitsKeys(fields, 8, KEYS_33);
}

export const MemoryCommandRequestShape: Shape<MemoryCommandRequest> = new
  Shape<MemoryCommandRequest>('MemoryCommandRequest', isMemoryCommandRequest);

/** What became of a memory command. `pending` and `unknown` are not failures. */
export interface MemoryReceipt {
  requestId: string;
  operationId: string;
  sourceId: string;
  sourceGeneration: string;
  expectedRevision: string;
  status: 'pending' | 'unknown' | 'committed' | 'failed';
  publishedRevision?: string;
  errorCode?: 'operation_failed' | 'commit_unknown';
  executionComplete: boolean;
  durable: boolean;
  consumed: boolean;
}

export function isMemoryReceipt(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isMemoryIdentifier(fields.requestId) || faultAt('requestId')) &&
    (isMemoryIdentifier(fields.operationId) || faultAt('operationId')) &&
    (isMemoryIdentifier(fields.sourceId) || faultAt('sourceId')) &&
    (isSequence(fields.sourceGeneration) || faultAt('sourceGeneration')) &&
    (isSequence(fields.expectedRevision) || faultAt('expectedRevision')) &&
    (fitsChoice(fields.status, CHOICES_35) || faultAt('status')) &&
    (fields.publishedRevision === undefined || isSequence(fields.publishedRevision) || faultAt('publishedRevision')) &&
    (fields.errorCode === undefined || fitsChoice(fields.errorCode, CHOICES_36) || faultAt('errorCode')) &&
    (fitsBoolean(fields.executionComplete) || faultAt('executionComplete')) &&
    (fitsBoolean(fields.durable) || faultAt('durable')) &&
    (fitsBoolean(fields.consumed) || faultAt('consumed')) &&
    fitsKeys(fields, 9, KEYS_34);
}

export interface MemoryStateResponse {
  contract: 'terminal-services-v1';
  session: SessionReference;
  memory: MemoryState;
}

export function isMemoryStateResponse(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (isSessionReference(fields.session) || faultAt('session')) &&
    (isMemoryState(fields.memory) || faultAt('memory')) &&
    fitsKeys(fields, 3, KEYS_37);
}

export const MemoryStateResponseShape: Shape<MemoryStateResponse> = new
  Shape<MemoryStateResponse>('MemoryStateResponse', isMemoryStateResponse);

export interface MemoryReceiptResponse {
  contract: 'terminal-services-v1';
  session: SessionReference;
  receipt: MemoryReceipt | null;
}

export function isMemoryReceiptResponse(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (isSessionReference(fields.session) || faultAt('session')) &&
    ((fields.receipt === null || isMemoryReceipt(fields.receipt)) || faultAt('receipt')) &&
    fitsKeys(fields, 3, KEYS_38);
}

export const MemoryReceiptResponseShape: Shape<MemoryReceiptResponse> = new
  Shape<MemoryReceiptResponse>('MemoryReceiptResponse', isMemoryReceiptResponse);

export interface ExecutionState {
  contract: 'terminal-services-v1';
  session: SessionReference;
  execution: ExecutionStatus;
}

export function isExecutionState(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (isSessionReference(fields.session) || faultAt('session')) &&
    (isExecutionStatus(fields.execution) || faultAt('execution')) &&
    fitsKeys(fields, 3, KEYS_39);
}

export const ExecutionStateShape: Shape<ExecutionState> = new Shape<ExecutionState>('ExecutionState', isExecutionState);

export interface ExecutorEvent {
  contract: 'terminal-services-v1';
  eventId: string;
  type: 'operations-available' | 'operation-cancelled' | 'reconcile-required';
  executorId: string;
  connectionId: string;
  operation: OperationReference | null;
}

export function isExecutorEvent(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (isSequence(fields.eventId) || faultAt('eventId')) &&
    (fitsChoice(fields.type, CHOICES_41) || faultAt('type')) &&
    (isId(fields.executorId) || faultAt('executorId')) &&
    (isId(fields.connectionId) || faultAt('connectionId')) &&
    ((fields.operation === null || isOperationReference(fields.operation)) || faultAt('operation')) &&
    fitsKeys(fields, 6, KEYS_40);
}

export const ExecutorEventShape: Shape<ExecutorEvent> = new Shape<ExecutorEvent>('ExecutorEvent', isExecutorEvent);

/** Where a piece of tool output was written. */
export type OutputChannel = 'stdout' | 'stderr';

export function isOutputChannel(value: JsonValue | undefined): boolean {
  return fitsChoice(value, CHOICES_42);
}

/** Whether tool output is text. */
export type OutputEncoding = 'utf-8' | 'binary';

export function isOutputEncoding(value: JsonValue | undefined): boolean {
  return fitsChoice(value, CHOICES_43);
}

export interface OutputBlock {
  seq: string;
  byteOffset: string;
  channel: OutputChannel;
  encoding: OutputEncoding;
  byteLength: number;
  payloadDigest: string;
  base64: string;
}

export function isOutputBlock(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isSequence(fields.seq) || faultAt('seq')) &&
    (isSequence(fields.byteOffset) || faultAt('byteOffset')) &&
    (isOutputChannel(fields.channel) || faultAt('channel')) &&
    (isOutputEncoding(fields.encoding) || faultAt('encoding')) &&
    (fitsInteger(fields.byteLength, 1, 16384) || faultAt('byteLength')) &&
    (isDigest(fields.payloadDigest) || faultAt('payloadDigest')) &&
    ((fitsText(fields.base64, 4, 21848) && hasBase64Form(fields.base64)) || faultAt('base64')) &&
    fitsKeys(fields, 7, KEYS_44);
}

/** The end of an operation's output, with the SHA-256 of all of it. */
export interface OutputSeal {
  lastSeq: string | null;
  totalBytes: string;
  payloadDigest: string;
  truncated: boolean;
}

export function isOutputSeal(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    ((fields.lastSeq === null || isSequence(fields.lastSeq)) || faultAt('lastSeq')) &&
    (isSequence(fields.totalBytes) || faultAt('totalBytes')) &&
    (isDigest(fields.payloadDigest) || faultAt('payloadDigest')) &&
    (fitsBoolean(fields.truncated) || faultAt('truncated')) &&
    fitsKeys(fields, 4, KEYS_45);
}

export interface OutputBatchRequest {
  contract: 'terminal-services-v1';
  session: SessionReference;
  operation: OperationReference;
  executorId: string;
  connectionId: string;
  blocks: OutputBlock[];
  seal: OutputSeal | null;
}

export function isOutputBatchRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (isSessionReference(fields.session) || faultAt('session')) &&
    (isOperationReference(fields.operation) || faultAt('operation')) &&
    (isId(fields.executorId) || faultAt('executorId')) &&
    (isId(fields.connectionId) || faultAt('connectionId')) &&
    (fitsList(fields.blocks, 0, 32, isOutputBlock) || faultAt('blocks')) &&
    ((fields.seal === null || isOutputSeal(fields.seal)) || faultAt('seal')) &&
    fitsKeys(fields, 7, KEYS_46);
}

export const OutputBatchRequestShape: Shape<OutputBatchRequest> = new Shape<OutputBatchRequest>('OutputBatchRequest',
  isOutputBatchRequest);

/** How much of an operation's output the service has. It says nothing about success. */
export interface OutputStatus {
  contract: 'terminal-services-v1';
  operation: OperationReference;
  state: 'available' | 'receiving' | 'complete' | 'truncated' | 'gap' | 'unavailable';
  acceptedThrough: string | null;
  durableThrough: string | null;
  retainedFrom: string | null;
  nextByteOffset: string | null;
  seal: OutputSeal | null;
}

export function isOutputStatus(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (isOperationReference(fields.operation) || faultAt('operation')) &&
    (fitsChoice(fields.state, CHOICES_48) || faultAt('state')) &&
    ((fields.acceptedThrough === null || isSequence(fields.acceptedThrough)) || faultAt('acceptedThrough')) &&
    ((fields.durableThrough === null || isSequence(fields.durableThrough)) || faultAt('durableThrough')) &&
    ((fields.retainedFrom === null || isSequence(fields.retainedFrom)) || faultAt('retainedFrom')) &&
    ((fields.nextByteOffset === null || isSequence(fields.nextByteOffset)) || faultAt('nextByteOffset')) &&
    ((fields.seal === null || isOutputSeal(fields.seal)) || faultAt('seal')) &&
    fitsKeys(fields, 8, KEYS_47);
}

export const OutputStatusShape: Shape<OutputStatus> = new Shape<OutputStatus>('OutputStatus', isOutputStatus);

export interface OutputBlockEvent {
  contract: 'terminal-services-v1';
  type: 'output.block';
  operation: OperationReference;
  block: OutputBlock;
}

export function isOutputBlockEvent(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (fitsChoice(fields.type, CHOICES_50) || faultAt('type')) &&
    (isOperationReference(fields.operation) || faultAt('operation')) &&
    (isOutputBlock(fields.block) || faultAt('block')) &&
    fitsKeys(fields, 4, KEYS_49);
}

export interface OutputStatusEvent {
  contract: 'terminal-services-v1';
  type: 'output.status';
  status: OutputStatus;
}

export function isOutputStatusEvent(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (fitsChoice(fields.type, CHOICES_52) || faultAt('type')) &&
    (isOutputStatus(fields.status) || faultAt('status')) &&
    fitsKeys(fields, 3, KEYS_51);
}

export type OutputEvent = OutputBlockEvent | OutputStatusEvent;

export function isOutputEvent(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fields.type === 'output.block' ? isOutputBlockEvent(value) :
      fields.type === 'output.status' ? isOutputStatusEvent(value) :
      fitsChoice(fields.type, CHOICES_53) || faultAt('type'));
}

export const OutputEventShape: Shape<OutputEvent> = new Shape<OutputEvent>('OutputEvent', isOutputEvent);

/** The operation behind a tool call. */
export interface OutputCorrelation {
  contract: 'terminal-services-v1';
  session: SessionReference;
  toolCallId: string;
  operation: OperationReference;
  outputAuthority: OutputAuthority;
}

export function isOutputCorrelation(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_10) || faultAt('contract')) &&
    (isSessionReference(fields.session) || faultAt('session')) &&
    (isLegacyId(fields.toolCallId) || faultAt('toolCallId')) &&
    (isOperationReference(fields.operation) || faultAt('operation')) &&
    (isOutputAuthority(fields.outputAuthority) || faultAt('outputAuthority')) &&
    fitsKeys(fields, 5, KEYS_54);
}
