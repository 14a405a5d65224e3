// Generated from scripts/contract/shapes/execution.ts. Do not edit.
import { JsonObject, JsonValue } from '../../json/StrictJson';
import { Protocol, Sdk2Scope, isDigest, isId, isLegacyId, isProtocol, isSdk2Scope, isSequence } from
  './CommonShapes.generated';
import { Check, Shape, faultAt, fitsBoolean, fitsChoice, fitsInteger, fitsKeys, fitsList, fitsObject, fitsPattern,
  fitsSet, fitsText, hasBase64Form, hasDateTimeForm } from './Shape';

const CHOICES_1: string[] = ['fs.inspect', 'fs.read', 'fs.write', 'fs.mkdir', 'fs.list', 'process.exec', 'tool.invoke'];
const KEYS_2: string[] = ['platform', 'arch', 'language', 'runtimeVersion', 'adapterVersion'];
const CHOICES_3: string[] = ['windows', 'linux', 'macos', 'android', 'ios', 'harmony'];
const KEYS_4: string[] = ['workspaceId', 'revision'];
const KEYS_5: string[] = ['name', 'definitionDigest'];
const KEYS_6: string[] = ['id', 'revision', 'hostShell'];
const CHOICES_7: string[] = ['posix', 'powershell'];
const KEYS_8: string[] = ['executorId', 'connectionId', 'connectionRevision', 'workspaceId', 'workspaceRevision',
  'interpreter'];
const KEYS_9: string[] = ['bindingId', 'revision', 'target'];
const KEYS_10: string[] = ['name', 'executionKind', 'available', 'unavailableReason'];
const CHOICES_11: string[] = ['managed-service', 'bound-device'];
const KEYS_12: string[] = ['protocol', 'sessionId', 'platform', 'requestedTools'];
const ITEM_13: Check = (item): boolean => fitsText(item, 1, 128);
const KEYS_14: string[] = ['protocol', 'sessionId', 'platform', 'capabilityRevision', 'effectiveTools', 'binding'];
const KEYS_15: string[] = ['protocol', 'executorId', 'platform', 'workspaces', 'operations', 'tools', 'interpreter'];
const KEYS_16: string[] = ['protocol', 'executorId', 'connectionId', 'connectionRevision', 'expiresAt',
  'heartbeatAfterMs'];
const KEYS_17: string[] = ['protocol', 'executorId', 'connectionId'];
const KEYS_18: string[] = ['protocol', 'sessionId', 'executorId', 'connectionId', 'workspaceId',
  'expectedCapabilityRevision'];
const KEYS_19: string[] = ['path', 'followLinks'];
const KEYS_20: string[] = ['operation', 'args'];
const CHOICES_21: string[] = ['fs.inspect'];
const KEYS_22: string[] = ['path', 'offset', 'length'];
const CHOICES_23: string[] = ['fs.read'];
const KEYS_24: string[] = ['path', 'expectedHash', 'bytesBase64'];
const CHOICES_25: string[] = ['fs.write'];
const KEYS_26: string[] = ['path'];
const CHOICES_27: string[] = ['fs.mkdir'];
const CHOICES_28: string[] = ['fs.list'];
const KEYS_29: string[] = ['command', 'cwd', 'timeoutMs', 'maxOutputBytes', 'interpreter'];
const CHOICES_30: string[] = ['process.exec'];
const KEYS_31: string[] = ['name', 'definitionDigest', 'argsJson'];
const CHOICES_32: string[] = ['tool.invoke'];
const KEYS_33: string[] = ['kind', 'size', 'mtimeMs', 'realpath'];
const CHOICES_34: string[] = ['file', 'directory', 'symlink'];
const PATTERN_35 = new RegExp('^(0|[1-9][0-9]*)(\\.[0-9]+)?$');
const KEYS_36: string[] = ['bytesBase64'];
const KEYS_37: string[] = ['hash'];
const KEYS_38: string[] = [];
const KEYS_39: string[] = ['name', 'kind'];
const KEYS_40: string[] = ['entries'];
const KEYS_41: string[] = ['stdout', 'stderr', 'exitCode', 'signalName', 'durationMs', 'timedOut', 'aborted'];
const PATTERN_42 = new RegExp('^(0|-?[1-9][0-9]*)$');
const KEYS_43: string[] = ['resultJson'];
const KEYS_44: string[] = ['protocol', 'operationId', 'sessionId', 'scope', 'binding', 'toolName', 'request', 'digest',
  'expiresAt'];
const KEYS_45: string[] = ['protocol', 'executorId', 'connectionId', 'operations'];
const KEYS_46: string[] = ['protocol', 'executorId', 'connectionId', 'operationId', 'digest', 'status', 'result',
  'errorCode'];
const CHOICES_47: string[] = ['completed', 'failed', 'unknown'];
const KEYS_48: string[] = ['protocol', 'operation', 'status', 'receipt'];
const CHOICES_49: string[] = ['pending', 'completed', 'failed', 'unknown'];
const KEYS_50: string[] = ['authorizationRevision', 'policyTools', 'platformCapabilities', 'executionProfile'];
const CHOICES_51: string[] = ['imageGen', 'videoGen', 'webSearch', 'speechToText', 'textToSpeech'];
const ITEM_52: Check = (item): boolean => fitsChoice(item, CHOICES_51);
const CHOICES_53: string[] = ['legacy', 'bound-device-v1'];
const KEYS_54: string[] = ['executorId', 'connectionId', 'connectionRevision', 'platform', 'operations', 'workspaces'];
const KEYS_55: string[] = ['protocol', 'sessionId', 'revision', 'clientPlatform', 'application', 'requestedTools',
  'executor', 'effectiveTools', 'binding'];

/** What a device can be asked to do. */
export type ResourceKind = 'fs.inspect' | 'fs.read' | 'fs.write' | 'fs.mkdir' | 'fs.list' | 'process.exec' |
  'tool.invoke';

export function isResourceKind(value: JsonValue | undefined): boolean {
  return fitsChoice(value, CHOICES_1);
}

/** What the device says about itself. */
export interface ClientPlatform {
  platform: 'windows' | 'linux' | 'macos' | 'android' | 'ios' | 'harmony';
  arch: string;
  language: string;
  runtimeVersion: string;
  adapterVersion: string;
}

export function isClientPlatform(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.platform, CHOICES_3) || faultAt('platform')) &&
    (fitsText(fields.arch, 1, 64) || faultAt('arch')) &&
    (fitsText(fields.language, 1, 64) || faultAt('language')) &&
    (fitsText(fields.runtimeVersion, 1, 128) || faultAt('runtimeVersion')) &&
    (fitsText(fields.adapterVersion, 1, 128) || faultAt('adapterVersion')) &&
    fitsKeys(fields, 5, KEYS_2);
}

/** A logical name for where operations run; never a path. */
export interface ExecutorWorkspace {
  workspaceId: string;
  revision: string;
}

export function isExecutorWorkspace(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.workspaceId) || faultAt('workspaceId')) &&
    (isSequence(fields.revision) || faultAt('revision')) &&
    fitsKeys(fields, 2, KEYS_4);
}

/** A tool that the device runs, with the digest of its declaration. */
export interface RegisteredTool {
  name: string;
  definitionDigest: string;
}

export function isRegisteredTool(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsText(fields.name, 1, 128) || faultAt('name')) &&
    (isDigest(fields.definitionDigest) || faultAt('definitionDigest')) &&
    fitsKeys(fields, 2, KEYS_5);
}

/** The shell behind `process.exec`. */
export interface ExecutionInterpreter {
  id: string;
  revision: string;
  hostShell: 'posix' | 'powershell';
}

export function isExecutionInterpreter(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.id) || faultAt('id')) &&
    (isId(fields.revision) || faultAt('revision')) &&
    (fitsChoice(fields.hostShell, CHOICES_7) || faultAt('hostShell')) &&
    fitsKeys(fields, 3, KEYS_6);
}

/** The connection and workspace that a session sends its operations to. */
export interface ExecutionTarget {
  executorId: string;
  connectionId: string;
  connectionRevision: string;
  workspaceId: string;
  workspaceRevision: string;
  interpreter?: ExecutionInterpreter;
}

export function isExecutionTarget(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.executorId) || faultAt('executorId')) &&
    (isId(fields.connectionId) || faultAt('connectionId')) &&
    (isSequence(fields.connectionRevision) || faultAt('connectionRevision')) &&
    (isId(fields.workspaceId) || faultAt('workspaceId')) &&
    (isSequence(fields.workspaceRevision) || faultAt('workspaceRevision')) &&
    (fields.interpreter === undefined || isExecutionInterpreter(fields.interpreter) || faultAt('interpreter')) &&
    fitsKeys(fields, 5, KEYS_8);
}

/** The tie between a session and a device. */
export interface ExecutionBinding {
  bindingId: string;
  revision: string;
  target: ExecutionTarget;
}

export function isExecutionBinding(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.bindingId) || faultAt('bindingId')) &&
    (isSequence(fields.revision) || faultAt('revision')) &&
    (isExecutionTarget(fields.target) || faultAt('target')) &&
    fitsKeys(fields, 3, KEYS_9);
}

/** A tool of a session, and whether the agent can use it now. */
export interface EffectiveTool {
  name: string;
  executionKind: 'managed-service' | 'bound-device';
  available: boolean;
  unavailableReason: string | null;
}

export function isEffectiveTool(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsText(fields.name, 1, 128) || faultAt('name')) &&
    (fitsChoice(fields.executionKind, CHOICES_11) || faultAt('executionKind')) &&
    (fitsBoolean(fields.available) || faultAt('available')) &&
    ((fields.unavailableReason === null || fitsText(fields.unavailableReason, 1, 128)) || faultAt('unavailableReason'))
      &&
    fitsKeys(fields, 4, KEYS_10);
}

/** Tells a session which platform it serves. */
export interface SessionInitializeRequest {
  protocol: Protocol;
  sessionId: string;
  platform: ClientPlatform;
  /** Narrows the tools. Absent leaves them all; empty leaves none. */
  requestedTools?: string[];
}

export function isSessionInitializeRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isLegacyId(fields.sessionId) || faultAt('sessionId')) &&
    (isClientPlatform(fields.platform) || faultAt('platform')) &&
    (fields.requestedTools === undefined || fitsList(fields.requestedTools, 0, 128, ITEM_13) ||
      faultAt('requestedTools')) &&
    fitsKeys(fields, 3, KEYS_12);
}

export const SessionInitializeRequestShape: Shape<SessionInitializeRequest> = new
  Shape<SessionInitializeRequest>('SessionInitializeRequest', isSessionInitializeRequest);

/** The tools of a session, and the device bound to it. */
export interface SessionExecutionCapabilities {
  protocol: Protocol;
  sessionId: string;
  platform: ClientPlatform | null;
  capabilityRevision: string;
  effectiveTools: EffectiveTool[];
  binding: ExecutionBinding | null;
}

export function isSessionExecutionCapabilities(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isLegacyId(fields.sessionId) || faultAt('sessionId')) &&
    ((fields.platform === null || isClientPlatform(fields.platform)) || faultAt('platform')) &&
    (isDigest(fields.capabilityRevision) || faultAt('capabilityRevision')) &&
    (fitsList(fields.effectiveTools, 0, 128, isEffectiveTool) || faultAt('effectiveTools')) &&
    ((fields.binding === null || isExecutionBinding(fields.binding)) || faultAt('binding')) &&
    fitsKeys(fields, 6, KEYS_14);
}

export const SessionExecutionCapabilitiesShape: Shape<SessionExecutionCapabilities> = new
  Shape<SessionExecutionCapabilities>('SessionExecutionCapabilities', isSessionExecutionCapabilities);

/** What a device offers to run. */
export interface ExecutorRegistrationRequest {
  protocol: Protocol;
  executorId: string;
  platform: ClientPlatform;
  workspaces: ExecutorWorkspace[];
  operations: ResourceKind[];
  tools?: RegisteredTool[];
  interpreter?: ExecutionInterpreter;
}

export function isExecutorRegistrationRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.executorId) || faultAt('executorId')) &&
    (isClientPlatform(fields.platform) || faultAt('platform')) &&
    (fitsList(fields.workspaces, 0, 32, isExecutorWorkspace) || faultAt('workspaces')) &&
    (fitsSet(fields.operations, 0, 7, isResourceKind) || faultAt('operations')) &&
    (fields.tools === undefined || fitsList(fields.tools, 0, 64, isRegisteredTool) || faultAt('tools')) &&
    (fields.interpreter === undefined || isExecutionInterpreter(fields.interpreter) || faultAt('interpreter')) &&
    fitsKeys(fields, 5, KEYS_15);
}

export const ExecutorRegistrationRequestShape: Shape<ExecutorRegistrationRequest> = new
  Shape<ExecutorRegistrationRequest>('ExecutorRegistrationRequest', isExecutorRegistrationRequest);

/** A lease, which heartbeats extend. */
export interface ExecutorConnection {
  protocol: Protocol;
  executorId: string;
  connectionId: string;
  connectionRevision: string;
  expiresAt: string;
  heartbeatAfterMs: number;
}

export function isExecutorConnection(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.executorId) || faultAt('executorId')) &&
    (isId(fields.connectionId) || faultAt('connectionId')) &&
    (isSequence(fields.connectionRevision) || faultAt('connectionRevision')) &&
    ((fitsText(fields.expiresAt, 0, Infinity) && hasDateTimeForm(fields.expiresAt)) || faultAt('expiresAt')) &&
    (fitsInteger(fields.heartbeatAfterMs, 1000, 30000) || faultAt('heartbeatAfterMs')) &&
    fitsKeys(fields, 6, KEYS_16);
}

export const ExecutorConnectionShape: Shape<ExecutorConnection> = new Shape<ExecutorConnection>('ExecutorConnection',
  isExecutorConnection);

export interface ExecutorHeartbeatRequest {
  protocol: Protocol;
  executorId: string;
  connectionId: string;
}

export function isExecutorHeartbeatRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.executorId) || faultAt('executorId')) &&
    (isId(fields.connectionId) || faultAt('connectionId')) &&
    fitsKeys(fields, 3, KEYS_17);
}

export const ExecutorHeartbeatRequestShape: Shape<ExecutorHeartbeatRequest> = new
  Shape<ExecutorHeartbeatRequest>('ExecutorHeartbeatRequest', isExecutorHeartbeatRequest);

/** Asks that the operations of a session go to this connection. */
export interface ExecutionBindingRequest {
  protocol: Protocol;
  sessionId: string;
  executorId: string;
  connectionId: string;
  workspaceId: string;
  expectedCapabilityRevision: string;
}

export function isExecutionBindingRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isLegacyId(fields.sessionId) || faultAt('sessionId')) &&
    (isId(fields.executorId) || faultAt('executorId')) &&
    (isId(fields.connectionId) || faultAt('connectionId')) &&
    (isId(fields.workspaceId) || faultAt('workspaceId')) &&
    (isDigest(fields.expectedCapabilityRevision) || faultAt('expectedCapabilityRevision')) &&
    fitsKeys(fields, 6, KEYS_18);
}

export const ExecutionBindingRequestShape: Shape<ExecutionBindingRequest> = new
  Shape<ExecutionBindingRequest>('ExecutionBindingRequest', isExecutionBindingRequest);

export interface FsInspectRequestArgs {
  path: string;
  followLinks: boolean;
}

export function isFsInspectRequestArgs(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsText(fields.path, 0, 4096) || faultAt('path')) &&
    (fitsBoolean(fields.followLinks) || faultAt('followLinks')) &&
    fitsKeys(fields, 2, KEYS_19);
}

export interface FsInspectRequest {
  operation: 'fs.inspect';
  args: FsInspectRequestArgs;
}

export function isFsInspectRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.operation, CHOICES_21) || faultAt('operation')) &&
    (isFsInspectRequestArgs(fields.args) || faultAt('args')) &&
    fitsKeys(fields, 2, KEYS_20);
}

export interface FsReadRequestArgs {
  path: string;
  offset: number;
  length: number;
}

export function isFsReadRequestArgs(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsText(fields.path, 0, 4096) || faultAt('path')) &&
    (fitsInteger(fields.offset, 0, 9007199254740991) || faultAt('offset')) &&
    (fitsInteger(fields.length, 1, 65536) || faultAt('length')) &&
    fitsKeys(fields, 3, KEYS_22);
}

export interface FsReadRequest {
  operation: 'fs.read';
  args: FsReadRequestArgs;
}

export function isFsReadRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.operation, CHOICES_23) || faultAt('operation')) &&
    (isFsReadRequestArgs(fields.args) || faultAt('args')) &&
    fitsKeys(fields, 2, KEYS_20);
}

export interface FsWriteRequestArgs {
  path: string;
  expectedHash: string | null;
  bytesBase64: string;
}

export function isFsWriteRequestArgs(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsText(fields.path, 0, 4096) || faultAt('path')) &&
    ((fields.expectedHash === null || isDigest(fields.expectedHash)) || faultAt('expectedHash')) &&
    ((fitsText(fields.bytesBase64, 0, 174764) && hasBase64Form(fields.bytesBase64)) || faultAt('bytesBase64')) &&
    fitsKeys(fields, 3, KEYS_24);
}

export interface FsWriteRequest {
  operation: 'fs.write';
  args: FsWriteRequestArgs;
}

export function isFsWriteRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.operation, CHOICES_25) || faultAt('operation')) &&
    (isFsWriteRequestArgs(fields.args) || faultAt('args')) &&
    fitsKeys(fields, 2, KEYS_20);
}

export interface FsMkdirRequestArgs {
  path: string;
}

export function isFsMkdirRequestArgs(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsText(fields.path, 0, 4096) || faultAt('path')) &&
    fitsKeys(fields, 1, KEYS_26);
}

export interface FsMkdirRequest {
  operation: 'fs.mkdir';
  args: FsMkdirRequestArgs;
}

export function isFsMkdirRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.operation, CHOICES_27) || faultAt('operation')) &&
    (isFsMkdirRequestArgs(fields.args) || faultAt('args')) &&
    fitsKeys(fields, 2, KEYS_20);
}

export interface FsListRequestArgs {
  path: string;
}

export function isFsListRequestArgs(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsText(fields.path, 0, 4096) || faultAt('path')) &&
    fitsKeys(fields, 1, KEYS_26);
}

export interface FsListRequest {
  operation: 'fs.list';
  args: FsListRequestArgs;
}

export function isFsListRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.operation, CHOICES_28) || faultAt('operation')) &&
    (isFsListRequestArgs(fields.args) || faultAt('args')) &&
    fitsKeys(fields, 2, KEYS_20);
}

export interface ProcessExecRequestArgs {
  command: string;
  cwd: string;
  timeoutMs: number;
  maxOutputBytes: number;
  interpreter: ExecutionInterpreter;
}

export function isProcessExecRequestArgs(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsText(fields.command, 1, 32768) || faultAt('command')) &&
    (fitsText(fields.cwd, 0, 4096) || faultAt('cwd')) &&
    (fitsInteger(fields.timeoutMs, 1, 120000) || faultAt('timeoutMs')) &&
    (fitsInteger(fields.maxOutputBytes, 1, 65536) || faultAt('maxOutputBytes')) &&
    (isExecutionInterpreter(fields.interpreter) || faultAt('interpreter')) &&
    fitsKeys(fields, 5, KEYS_29);
}

export interface ProcessExecRequest {
  operation: 'process.exec';
  args: ProcessExecRequestArgs;
}

export function isProcessExecRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.operation, CHOICES_30) || faultAt('operation')) &&
    (isProcessExecRequestArgs(fields.args) || faultAt('args')) &&
    fitsKeys(fields, 2, KEYS_20);
}

export interface ToolInvokeRequestArgs {
  name: string;
  definitionDigest: string;
  argsJson: string;
}

export function isToolInvokeRequestArgs(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsText(fields.name, 1, 128) || faultAt('name')) &&
    (isDigest(fields.definitionDigest) || faultAt('definitionDigest')) &&
    (fitsText(fields.argsJson, 1, 32768) || faultAt('argsJson')) &&
    fitsKeys(fields, 3, KEYS_31);
}

export interface ToolInvokeRequest {
  operation: 'tool.invoke';
  args: ToolInvokeRequestArgs;
}

export function isToolInvokeRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.operation, CHOICES_32) || faultAt('operation')) &&
    (isToolInvokeRequestArgs(fields.args) || faultAt('args')) &&
    fitsKeys(fields, 2, KEYS_20);
}

/** What an operation asks for. Paths are relative to the workspace. */
export type ResourceRequest = FsInspectRequest | FsReadRequest | FsWriteRequest | FsMkdirRequest | FsListRequest |
  ProcessExecRequest | ToolInvokeRequest;

export function isResourceRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fields.operation === 'fs.inspect' ? isFsInspectRequest(value) :
      fields.operation === 'fs.read' ? isFsReadRequest(value) :
      fields.operation === 'fs.write' ? isFsWriteRequest(value) :
      fields.operation === 'fs.mkdir' ? isFsMkdirRequest(value) :
      fields.operation === 'fs.list' ? isFsListRequest(value) :
      fields.operation === 'process.exec' ? isProcessExecRequest(value) :
      fields.operation === 'tool.invoke' ? isToolInvokeRequest(value) :
      fitsChoice(fields.operation, CHOICES_1) || faultAt('operation'));
}

export interface FsInspectResultArgs {
  kind: 'file' | 'directory' | 'symlink';
  size: number;
  mtimeMs: string;
  realpath: string;
}

export function isFsInspectResultArgs(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.kind, CHOICES_34) || faultAt('kind')) &&
    (fitsInteger(fields.size, 0, 9007199254740991) || faultAt('size')) &&
    ((fitsText(fields.mtimeMs, 1, 32) && fitsPattern(fields.mtimeMs, PATTERN_35)) || faultAt('mtimeMs')) &&
    (fitsText(fields.realpath, 0, 4096) || faultAt('realpath')) &&
    fitsKeys(fields, 4, KEYS_33);
}

/** What lies at a path. `realpath` stays relative to the workspace. */
export interface FsInspectResult {
  operation: 'fs.inspect';
  args: FsInspectResultArgs;
}

export function isFsInspectResult(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.operation, CHOICES_21) || faultAt('operation')) &&
    (isFsInspectResultArgs(fields.args) || faultAt('args')) &&
    fitsKeys(fields, 2, KEYS_20);
}

export interface FsReadResultArgs {
  bytesBase64: string;
}

export function isFsReadResultArgs(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    ((fitsText(fields.bytesBase64, 0, 87384) && hasBase64Form(fields.bytesBase64)) || faultAt('bytesBase64')) &&
    fitsKeys(fields, 1, KEYS_36);
}

/** At most the `length` that was asked for. */
export interface FsReadResult {
  operation: 'fs.read';
  args: FsReadResultArgs;
}

export function isFsReadResult(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.operation, CHOICES_23) || faultAt('operation')) &&
    (isFsReadResultArgs(fields.args) || faultAt('args')) &&
    fitsKeys(fields, 2, KEYS_20);
}

export interface FsWriteResultArgs {
  hash: string;
}

export function isFsWriteResultArgs(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isDigest(fields.hash) || faultAt('hash')) &&
    fitsKeys(fields, 1, KEYS_37);
}

/** `hash` is the SHA-256 of the bytes that were written. */
export interface FsWriteResult {
  operation: 'fs.write';
  args: FsWriteResultArgs;
}

export function isFsWriteResult(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.operation, CHOICES_25) || faultAt('operation')) &&
    (isFsWriteResultArgs(fields.args) || faultAt('args')) &&
    fitsKeys(fields, 2, KEYS_20);
}

export interface FsMkdirResultArgs {
}

export function isFsMkdirResultArgs(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    fitsKeys(fields, 0, KEYS_38);
}

/** Says only that the folder now exists; its `args` are empty. */
export interface FsMkdirResult {
  operation: 'fs.mkdir';
  args: FsMkdirResultArgs;
}

export function isFsMkdirResult(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.operation, CHOICES_27) || faultAt('operation')) &&
    (isFsMkdirResultArgs(fields.args) || faultAt('args')) &&
    fitsKeys(fields, 2, KEYS_20);
}

export interface FsListResultArgsEntriesItem {
  name: string;
  kind: 'file' | 'directory' | 'symlink';
}

export function isFsListResultArgsEntriesItem(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsText(fields.name, 1, 255) || faultAt('name')) &&
    (fitsChoice(fields.kind, CHOICES_34) || faultAt('kind')) &&
    fitsKeys(fields, 2, KEYS_39);
}

export interface FsListResultArgs {
  entries: FsListResultArgsEntriesItem[];
}

export function isFsListResultArgs(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsList(fields.entries, 0, 501, isFsListResultArgsEntriesItem) || faultAt('entries')) &&
    fitsKeys(fields, 1, KEYS_40);
}

/** The entries of a folder, by plain names. */
export interface FsListResult {
  operation: 'fs.list';
  args: FsListResultArgs;
}

export function isFsListResult(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.operation, CHOICES_28) || faultAt('operation')) &&
    (isFsListResultArgs(fields.args) || faultAt('args')) &&
    fitsKeys(fields, 2, KEYS_20);
}

export interface ProcessExecResultArgs {
  stdout: string;
  stderr: string;
  exitCode: string | null;
  signalName: string | null;
  durationMs: number;
  timedOut: boolean;
  aborted: boolean;
}

export function isProcessExecResultArgs(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsText(fields.stdout, 0, 65536) || faultAt('stdout')) &&
    (fitsText(fields.stderr, 0, 65536) || faultAt('stderr')) &&
    ((fields.exitCode === null || (fitsText(fields.exitCode, 1, 11) && fitsPattern(fields.exitCode, PATTERN_42))) ||
      faultAt('exitCode')) &&
    ((fields.signalName === null || fitsText(fields.signalName, 1, 32)) || faultAt('signalName')) &&
    (fitsInteger(fields.durationMs, 0, 9007199254740991) || faultAt('durationMs')) &&
    (fitsBoolean(fields.timedOut) || faultAt('timedOut')) &&
    (fitsBoolean(fields.aborted) || faultAt('aborted')) &&
    fitsKeys(fields, 7, KEYS_41);
}

/** How a command ended. Its two outputs together stay within `maxOutputBytes`. */
export interface ProcessExecResult {
  operation: 'process.exec';
  args: ProcessExecResultArgs;
}

export function isProcessExecResult(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.operation, CHOICES_30) || faultAt('operation')) &&
    (isProcessExecResultArgs(fields.args) || faultAt('args')) &&
    fitsKeys(fields, 2, KEYS_20);
}

export interface ToolInvokeResultArgs {
  resultJson: string;
}

export function isToolInvokeResultArgs(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsText(fields.resultJson, 1, 32768) || faultAt('resultJson')) &&
    fitsKeys(fields, 1, KEYS_43);
}

/** A tool's reply as JSON text, of at most 32 KiB. */
export interface ToolInvokeResult {
  operation: 'tool.invoke';
  args: ToolInvokeResultArgs;
}

export function isToolInvokeResult(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.operation, CHOICES_32) || faultAt('operation')) &&
    (isToolInvokeResultArgs(fields.args) || faultAt('args')) &&
    fitsKeys(fields, 2, KEYS_20);
}

/** What an operation gave. */
export type ResourceResult = FsInspectResult | FsReadResult | FsWriteResult | FsMkdirResult | FsListResult |
  ProcessExecResult | ToolInvokeResult;

export function isResourceResult(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fields.operation === 'fs.inspect' ? isFsInspectResult(value) :
      fields.operation === 'fs.read' ? isFsReadResult(value) :
      fields.operation === 'fs.write' ? isFsWriteResult(value) :
      fields.operation === 'fs.mkdir' ? isFsMkdirResult(value) :
      fields.operation === 'fs.list' ? isFsListResult(value) :
      fields.operation === 'process.exec' ? isProcessExecResult(value) :
      fields.operation === 'tool.invoke' ? isToolInvokeResult(value) :
      fitsChoice(fields.operation, CHOICES_1) || faultAt('operation'));
}

/** One piece of work for a device. */
export interface ExecutionOperation {
  protocol: Protocol;
  operationId: string;
  sessionId: string;
  scope: Sdk2Scope;
  binding: ExecutionBinding;
  toolName: string;
  request: ResourceRequest;
  /** Covers every other field. */
  digest: string;
  expiresAt: string;
}

export function isExecutionOperation(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.operationId) || faultAt('operationId')) &&
    (isLegacyId(fields.sessionId) || faultAt('sessionId')) &&
    (isSdk2Scope(fields.scope) || faultAt('scope')) &&
    (isExecutionBinding(fields.binding) || faultAt('binding')) &&
    (fitsText(fields.toolName, 1, 128) || faultAt('toolName')) &&
    (isResourceRequest(fields.request) || faultAt('request')) &&
    (isDigest(fields.digest) || faultAt('digest')) &&
    ((fitsText(fields.expiresAt, 0, Infinity) && hasDateTimeForm(fields.expiresAt)) || faultAt('expiresAt')) &&
    fitsKeys(fields, 9, KEYS_44);
}

export const ExecutionOperationShape: Shape<ExecutionOperation> = new Shape<ExecutionOperation>('ExecutionOperation',
  isExecutionOperation);

/** The operations that wait for a connection. */
export interface ExecutionBatch {
  protocol: Protocol;
  executorId: string;
  connectionId: string;
  operations: ExecutionOperation[];
}

export function isExecutionBatch(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.executorId) || faultAt('executorId')) &&
    (isId(fields.connectionId) || faultAt('connectionId')) &&
    (fitsList(fields.operations, 0, 16, isExecutionOperation) || faultAt('operations')) &&
    fitsKeys(fields, 4, KEYS_45);
}

export const ExecutionBatchShape: Shape<ExecutionBatch> = new Shape<ExecutionBatch>('ExecutionBatch', isExecutionBatch);

/** A receipt: the final word of the device on an operation. */
export interface ExecutionReceiptRequest {
  protocol: Protocol;
  executorId: string;
  connectionId: string;
  operationId: string;
  digest: string;
  /** `failed` promises that nothing happened; `unknown` does not. */
  status: 'completed' | 'failed' | 'unknown';
  result: ResourceResult | null;
  errorCode: string | null;
}

export function isExecutionReceiptRequest(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isId(fields.executorId) || faultAt('executorId')) &&
    (isId(fields.connectionId) || faultAt('connectionId')) &&
    (isId(fields.operationId) || faultAt('operationId')) &&
    (isDigest(fields.digest) || faultAt('digest')) &&
    (fitsChoice(fields.status, CHOICES_47) || faultAt('status')) &&
    ((fields.result === null || isResourceResult(fields.result)) || faultAt('result')) &&
    ((fields.errorCode === null || fitsText(fields.errorCode, 1, 128)) || faultAt('errorCode')) &&
    fitsKeys(fields, 8, KEYS_46);
}

export const ExecutionReceiptRequestShape: Shape<ExecutionReceiptRequest> = new
  Shape<ExecutionReceiptRequest>('ExecutionReceiptRequest', isExecutionReceiptRequest);

/** An operation as the service has it. */
export interface ExecutionStatus {
  protocol: Protocol;
  operation: ExecutionOperation;
  status: 'pending' | 'completed' | 'failed' | 'unknown';
  receipt: ExecutionReceiptRequest | null;
}

export function isExecutionStatus(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isExecutionOperation(fields.operation) || faultAt('operation')) &&
    (fitsChoice(fields.status, CHOICES_49) || faultAt('status')) &&
    ((fields.receipt === null || isExecutionReceiptRequest(fields.receipt)) || faultAt('receipt')) &&
    fitsKeys(fields, 4, KEYS_48);
}

export const ExecutionStatusShape: Shape<ExecutionStatus> = new Shape<ExecutionStatus>('ExecutionStatus',
  isExecutionStatus);

/** What the application allows. */
export interface ExecutionBoundaryApplication {
  authorizationRevision: string;
  policyTools: string[];
  platformCapabilities: ('imageGen' | 'videoGen' | 'webSearch' | 'speechToText' | 'textToSpeech')[];
  executionProfile: 'legacy' | 'bound-device-v1';
}

export function isExecutionBoundaryApplication(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isSequence(fields.authorizationRevision) || faultAt('authorizationRevision')) &&
    (fitsSet(fields.policyTools, 0, 128, ITEM_13) || faultAt('policyTools')) &&
    (fitsSet(fields.platformCapabilities, 0, 5, ITEM_52) || faultAt('platformCapabilities')) &&
    (fitsChoice(fields.executionProfile, CHOICES_53) || faultAt('executionProfile')) &&
    fitsKeys(fields, 4, KEYS_50);
}

/** What the bound device registered. */
export interface ExecutionBoundaryExecutor {
  executorId: string;
  connectionId: string;
  connectionRevision: string;
  platform: ClientPlatform;
  operations: ResourceKind[];
  workspaces: ExecutorWorkspace[];
}

export function isExecutionBoundaryExecutor(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isId(fields.executorId) || faultAt('executorId')) &&
    (isId(fields.connectionId) || faultAt('connectionId')) &&
    (isSequence(fields.connectionRevision) || faultAt('connectionRevision')) &&
    (isClientPlatform(fields.platform) || faultAt('platform')) &&
    (fitsSet(fields.operations, 0, 7, isResourceKind) || faultAt('operations')) &&
    (fitsList(fields.workspaces, 0, 32, isExecutorWorkspace) || faultAt('workspaces')) &&
    fitsKeys(fields, 6, KEYS_54);
}

/** Everything that decides the tools of a session; for diagnosis. */
export interface ExecutionBoundary {
  protocol: Protocol;
  sessionId: string;
  revision: string;
  clientPlatform: ClientPlatform | null;
  application: ExecutionBoundaryApplication;
  requestedTools: string[] | null;
  executor: ExecutionBoundaryExecutor | null;
  effectiveTools: EffectiveTool[];
  binding: ExecutionBinding | null;
}

export function isExecutionBoundary(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isProtocol(fields.protocol) || faultAt('protocol')) &&
    (isLegacyId(fields.sessionId) || faultAt('sessionId')) &&
    (isDigest(fields.revision) || faultAt('revision')) &&
    ((fields.clientPlatform === null || isClientPlatform(fields.clientPlatform)) || faultAt('clientPlatform')) &&
    (isExecutionBoundaryApplication(fields.application) || faultAt('application')) &&
    ((fields.requestedTools === null || fitsSet(fields.requestedTools, 0, 128, ITEM_13)) || faultAt('requestedTools'))
      &&
    ((fields.executor === null || isExecutionBoundaryExecutor(fields.executor)) || faultAt('executor')) &&
    (fitsList(fields.effectiveTools, 0, 128, isEffectiveTool) || faultAt('effectiveTools')) &&
    ((fields.binding === null || isExecutionBinding(fields.binding)) || faultAt('binding')) &&
    fitsKeys(fields, 9, KEYS_55);
}

export const ExecutionBoundaryShape: Shape<ExecutionBoundary> = new Shape<ExecutionBoundary>('ExecutionBoundary',
  isExecutionBoundary);
