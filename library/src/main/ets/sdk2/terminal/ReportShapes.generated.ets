// Generated from scripts/contract/shapes/terminalReports.ts. Do not edit.
import { JsonObject, JsonValue } from '../../json/StrictJson';
import { isSequence } from '../client/CommonShapes.generated';
import { Check, Shape, faultAt, fitsBoolean, fitsChoice, fitsInteger, fitsKeys, fitsList, fitsMap, fitsObject, fitsText
  } from '../client/Shape';
import { OutputCorrelation, SessionReference, isOutputCorrelation, isSessionReference } from
  './TerminalShapes.generated';

const KEYS_1: string[] = ['contract', 'session', 'epochStartSeq', 'state', 'closeRequested', 'executionEnded',
  'errorCode'];
const CHOICES_2: string[] = ['terminal-observation-v1'];
const CHOICES_3: string[] = ['active', 'accepted', 'draining', 'completed', 'failed', 'unknown'];
const CHOICES_4: string[] = ['close_failed', 'publication_failed', 'settlement_failed', 'settlement_unavailable'];
const KEYS_5: string[] = ['contract', 'session', 'correlations', 'truncated'];
const KEYS_6: string[] = ['handle', 'displayName', 'manufacturer', 'family'];
const KEYS_7: string[] = ['state', 'enforcement'];
const CHOICES_8: string[] = ['not_exposed'];
const CHOICES_9: string[] = ['gateway'];
const KEYS_10: string[] = ['read', 'write', 'edit', 'glob', 'grep', 'list', 'shell', 'process', 'skills', 'mcp',
  'customTools', 'webFetch', 'webSearch', 'http', 'todoWrite', 'askUser', 'agent'];
const KEYS_11: string[] = ['imageGen', 'videoGen', 'webSearch', 'speechToText', 'textToSpeech'];
const KEYS_12: string[] = ['read', 'write', 'edit', 'glob', 'grep', 'list', 'shell', 'process', 'skills', 'mcp',
  'customTools'];
const KEYS_13: string[] = ['tools'];
const KEYS_14: string[] = ['version', 'boundDevice'];
const CHOICES_15: string[] = ['bound-device-v1'];
const KEYS_16: string[] = ['tools', 'platform', 'execution'];
const KEYS_17: string[] = ['contract', 'session', 'models', 'aliases', 'quota', 'capabilities'];
const CHOICES_18: string[] = ['terminal-profile-v1'];
const ITEM_19: Check = (item): boolean => fitsText(item, 1, 512);
const KEYS_20: string[] = ['window', 'endUserId', 'requests', 'inTokens', 'outTokens', 'cacheRTokens', 'cacheWTokens'];
const CHOICES_21: string[] = ['1d'];
const KEYS_22: string[] = ['contract', 'session', 'usage', 'quota'];

/** Whether a session has really finished. Only `completed` says so. */
export interface SessionResources {
  contract: 'terminal-observation-v1';
  session: SessionReference;
  /** Another value means another incarnation of the session. */
  epochStartSeq: string;
  state: 'active' | 'accepted' | 'draining' | 'completed' | 'failed' | 'unknown';
  closeRequested: boolean;
  executionEnded: boolean;
  errorCode: 'close_failed' | 'publication_failed' | 'settlement_failed' | 'settlement_unavailable' | null;
}

export function isSessionResources(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_2) || faultAt('contract')) &&
    (isSessionReference(fields.session) || faultAt('session')) &&
    (isSequence(fields.epochStartSeq) || faultAt('epochStartSeq')) &&
    (fitsChoice(fields.state, CHOICES_3) || faultAt('state')) &&
    (fitsBoolean(fields.closeRequested) || faultAt('closeRequested')) &&
    (fitsBoolean(fields.executionEnded) || faultAt('executionEnded')) &&
    ((fields.errorCode === null || fitsChoice(fields.errorCode, CHOICES_4)) || faultAt('errorCode')) &&
    fitsKeys(fields, 7, KEYS_1);
}

export const SessionResourcesShape: Shape<SessionResources> = new Shape<SessionResources>('SessionResources',
  isSessionResources);

/** The operations behind tool calls; at most 32. */
export interface OutputCorrelations {
  contract: 'terminal-observation-v1';
  session: SessionReference;
  correlations: OutputCorrelation[];
  truncated: boolean;
}

export function isOutputCorrelations(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_2) || faultAt('contract')) &&
    (isSessionReference(fields.session) || faultAt('session')) &&
    (fitsList(fields.correlations, 0, 32, isOutputCorrelation) || faultAt('correlations')) &&
    (fitsBoolean(fields.truncated) || faultAt('truncated')) &&
    fitsKeys(fields, 4, KEYS_5);
}

export const OutputCorrelationsShape: Shape<OutputCorrelations> = new Shape<OutputCorrelations>('OutputCorrelations',
  isOutputCorrelations);

/** A model that the user may choose. */
export interface CatalogModel {
  handle: string;
  displayName: string;
  manufacturer: string | null;
  family: string | null;
}

export function isCatalogModel(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsText(fields.handle, 1, 512) || faultAt('handle')) &&
    (fitsText(fields.displayName, 1, 512) || faultAt('displayName')) &&
    ((fields.manufacturer === null || fitsText(fields.manufacturer, 1, 512)) || faultAt('manufacturer')) &&
    ((fields.family === null || fitsText(fields.family, 1, 512)) || faultAt('family')) &&
    fitsKeys(fields, 4, KEYS_6);
}

/** The quota is not shown to devices, which does not mean that there is none. */
export interface ProfileQuota {
  state: 'not_exposed';
  enforcement: 'gateway';
}

export function isProfileQuota(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.state, CHOICES_8) || faultAt('state')) &&
    (fitsChoice(fields.enforcement, CHOICES_9) || faultAt('enforcement')) &&
    fitsKeys(fields, 2, KEYS_7);
}

/** The tools that the application has switched on. */
export interface ToolSwitches {
  read: boolean;
  write: boolean;
  edit: boolean;
  glob: boolean;
  grep: boolean;
  list: boolean;
  shell: boolean;
  process: boolean;
  skills: boolean;
  mcp: boolean;
  customTools: boolean;
  webFetch: boolean;
  webSearch: boolean;
  http: boolean;
  todoWrite: boolean;
  askUser: boolean;
  agent: boolean;
}

export function isToolSwitches(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsBoolean(fields.read) || faultAt('read')) &&
    (fitsBoolean(fields.write) || faultAt('write')) &&
    (fitsBoolean(fields.edit) || faultAt('edit')) &&
    (fitsBoolean(fields.glob) || faultAt('glob')) &&
    (fitsBoolean(fields.grep) || faultAt('grep')) &&
    (fitsBoolean(fields.list) || faultAt('list')) &&
    (fitsBoolean(fields.shell) || faultAt('shell')) &&
    (fitsBoolean(fields.process) || faultAt('process')) &&
    (fitsBoolean(fields.skills) || faultAt('skills')) &&
    (fitsBoolean(fields.mcp) || faultAt('mcp')) &&
    (fitsBoolean(fields.customTools) || faultAt('customTools')) &&
    (fitsBoolean(fields.webFetch) || faultAt('webFetch')) &&
    (fitsBoolean(fields.webSearch) || faultAt('webSearch')) &&
    (fitsBoolean(fields.http) || faultAt('http')) &&
    (fitsBoolean(fields.todoWrite) || faultAt('todoWrite')) &&
    (fitsBoolean(fields.askUser) || faultAt('askUser')) &&
    (fitsBoolean(fields.agent) || faultAt('agent')) &&
    fitsKeys(fields, 17, KEYS_10);
}

/** The platform services that the application has switched on. */
export interface PlatformSwitches {
  imageGen: boolean;
  videoGen: boolean;
  webSearch: boolean;
  speechToText: boolean;
  textToSpeech: boolean;
}

export function isPlatformSwitches(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsBoolean(fields.imageGen) || faultAt('imageGen')) &&
    (fitsBoolean(fields.videoGen) || faultAt('videoGen')) &&
    (fitsBoolean(fields.webSearch) || faultAt('webSearch')) &&
    (fitsBoolean(fields.speechToText) || faultAt('speechToText')) &&
    (fitsBoolean(fields.textToSpeech) || faultAt('textToSpeech')) &&
    fitsKeys(fields, 5, KEYS_11);
}

/** The tools that may run on a bound device. */
export interface DeviceToolSwitches {
  read?: boolean;
  write?: boolean;
  edit?: boolean;
  glob?: boolean;
  grep?: boolean;
  list?: boolean;
  shell?: boolean;
  process?: boolean;
  skills?: boolean;
  mcp?: boolean;
  customTools?: boolean;
}

export function isDeviceToolSwitches(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fields.read === undefined || fitsBoolean(fields.read) || faultAt('read')) &&
    (fields.write === undefined || fitsBoolean(fields.write) || faultAt('write')) &&
    (fields.edit === undefined || fitsBoolean(fields.edit) || faultAt('edit')) &&
    (fields.glob === undefined || fitsBoolean(fields.glob) || faultAt('glob')) &&
    (fields.grep === undefined || fitsBoolean(fields.grep) || faultAt('grep')) &&
    (fields.list === undefined || fitsBoolean(fields.list) || faultAt('list')) &&
    (fields.shell === undefined || fitsBoolean(fields.shell) || faultAt('shell')) &&
    (fields.process === undefined || fitsBoolean(fields.process) || faultAt('process')) &&
    (fields.skills === undefined || fitsBoolean(fields.skills) || faultAt('skills')) &&
    (fields.mcp === undefined || fitsBoolean(fields.mcp) || faultAt('mcp')) &&
    (fields.customTools === undefined || fitsBoolean(fields.customTools) || faultAt('customTools')) &&
    fitsKeys(fields, 0, KEYS_12);
}

/** What the agent may do on the device that serves its session. */
export interface BoundDeviceSwitches {
  tools: DeviceToolSwitches;
}

export function isBoundDeviceSwitches(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isDeviceToolSwitches(fields.tools) || faultAt('tools')) &&
    fitsKeys(fields, 1, KEYS_13);
}

/** What the application allows an executor to run. */
export interface ExecutionSwitches {
  version: 'bound-device-v1';
  boundDevice: BoundDeviceSwitches;
}

export function isExecutionSwitches(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.version, CHOICES_15) || faultAt('version')) &&
    (isBoundDeviceSwitches(fields.boundDevice) || faultAt('boundDevice')) &&
    fitsKeys(fields, 2, KEYS_14);
}

/** What the application has switched on. These are not rights to execute. */
export interface ApplicationSwitches {
  tools: ToolSwitches;
  platform: PlatformSwitches;
  execution?: ExecutionSwitches;
}

export function isApplicationSwitches(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (isToolSwitches(fields.tools) || faultAt('tools')) &&
    (isPlatformSwitches(fields.platform) || faultAt('platform')) &&
    (fields.execution === undefined || isExecutionSwitches(fields.execution) || faultAt('execution')) &&
    fitsKeys(fields, 2, KEYS_16);
}

/** The models and aliases that the user may choose. */
export interface ModelCatalog {
  contract: 'terminal-profile-v1';
  session: SessionReference;
  models: CatalogModel[];
  aliases: Record<string, string>;
  quota: ProfileQuota;
  capabilities: ApplicationSwitches;
}

export function isModelCatalog(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_18) || faultAt('contract')) &&
    (isSessionReference(fields.session) || faultAt('session')) &&
    (fitsList(fields.models, 0, 1024, isCatalogModel) || faultAt('models')) &&
    (fitsMap(fields.aliases, 1024, ITEM_19, ITEM_19) || faultAt('aliases')) &&
    (isProfileQuota(fields.quota) || faultAt('quota')) &&
    (isApplicationSwitches(fields.capabilities) || faultAt('capabilities')) &&
    fitsKeys(fields, 6, KEYS_17);
}

export const ModelCatalogShape: Shape<ModelCatalog> = new Shape<ModelCatalog>('ModelCatalog', isModelCatalog);

/** The user's own counters for one day. */
export interface DailyUsage {
  window: '1d';
  endUserId: string;
  requests: number;
  inTokens: number;
  outTokens: number;
  cacheRTokens: number;
  cacheWTokens: number;
}

export function isDailyUsage(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.window, CHOICES_21) || faultAt('window')) &&
    (fitsText(fields.endUserId, 1, 512) || faultAt('endUserId')) &&
    (fitsInteger(fields.requests, 0, 9007199254740991) || faultAt('requests')) &&
    (fitsInteger(fields.inTokens, 0, 9007199254740991) || faultAt('inTokens')) &&
    (fitsInteger(fields.outTokens, 0, 9007199254740991) || faultAt('outTokens')) &&
    (fitsInteger(fields.cacheRTokens, 0, 9007199254740991) || faultAt('cacheRTokens')) &&
    (fitsInteger(fields.cacheWTokens, 0, 9007199254740991) || faultAt('cacheWTokens')) &&
    fitsKeys(fields, 7, KEYS_20);
}

/** The user's requests and tokens of one day. */
export interface UsageReport {
  contract: 'terminal-profile-v1';
  session: SessionReference;
  usage: DailyUsage;
  quota: ProfileQuota;
}

export function isUsageReport(value: JsonValue | undefined): boolean {
  const fields = value as JsonObject;
  return fitsObject(value) &&
    (fitsChoice(fields.contract, CHOICES_18) || faultAt('contract')) &&
    (isSessionReference(fields.session) || faultAt('session')) &&
    (isDailyUsage(fields.usage) || faultAt('usage')) &&
    (isProfileQuota(fields.quota) || faultAt('quota')) &&
    fitsKeys(fields, 4, KEYS_22);
}

export const UsageReportShape: Shape<UsageReport> = new Shape<UsageReport>('UsageReport', isUsageReport);
