import { World } from '../settings/World';
import { Body } from '../wire/Body';
import { bytesOf } from '../wire/Bytes';
import { JsonFields, isRecord } from '../wire/Json';
import { ServiceError, demand } from '../wire/ServiceError';

/** Names that a client tool may not take. */
const SERVER_TOOLS = ['AskUser', 'WebSearch', 'WebFetch', 'Http', 'ImageGen', 'VideoGen', 'TextToSpeech', 'TodoWrite'];
const NAME = new RegExp('^[A-Za-z][A-Za-z0-9_]{0,63}$');
const EFFECTS = ['irreversible', 'financial', 'external', 'affects-others'];

function checkSpec(spec: Body, depth: number): void {
  demand(depth <= 8, 'Parameters nest at most 8 deep.');
  spec.only(['type', 'description', 'optional', 'items', 'properties']);
  spec.word('type', ['string', 'number', 'boolean', 'array', 'object']);
  spec.optionalText('description', 0, 2048);
  spec.optionalFlag('optional');
  if (spec.has('items')) {
    checkSpec(spec.object('items'), depth + 1);
  }
  checkSpecs(spec.optionalObject('properties'), depth + 1);
}

function checkSpecs(specs: Body | undefined, depth: number): void {
  if (specs !== undefined) {
    Object.keys(specs.raw).forEach((name: string) => checkSpec(specs.object(name), depth));
  }
}

function checkDeclaration(tool: Body): void {
  tool.only(['name', 'description', 'parameters', 'readOnly', 'effects', 'timeoutMs']);
  const name = tool.text('name');
  tool.check('name', NAME.test(name) && !SERVER_TOOLS.includes(name), 'an identifier that no server tool has');
  tool.text('description', 1, 2048);
  tool.optionalFlag('readOnly');
  tool.optionalInteger('timeoutMs', 1000, 600000);
  checkSpecs(tool.optionalObject('parameters'), 1);
  tool.check('parameters', bytesOf(JSON.stringify(tool.raw['parameters'] ?? null)).length <= 32768, 'at most 32 KiB');
  const effects = tool.has('effects') ? tool.texts('effects', 4) : [];
  const known = effects.every(
    (effect: string, at: number) => EFFECTS.includes(effect) && effects.indexOf(effect) === at,
  );
  tool.check('effects', known, `different words of ${EFFECTS.join(', ')}`);
}

/** The `clientTools` of a create or a resume, if it has that key. */
export function readDeclarations(body: Body, world: World): JsonFields[] | undefined {
  if (!body.has('clientTools')) {
    return undefined;
  }
  const tools = body.objects('clientTools', 0, 32);
  tools.forEach(checkDeclaration);
  const names = new Set<string>(tools.map((tool: Body) => tool.text('name')));
  demand(names.size === tools.length || world.switches.duplicateToolNames === 'accept', 'Two tools share a name.');
  if (tools.length > 0 && !world.features.clientTools) {
    throw new ServiceError('capability_disabled', 'Client tools are switched off.');
  }
  return tools.map((tool: Body) => tool.raw);
}

function fitsSpec(value: Object | null | undefined, spec: JsonFields): boolean {
  if (value === undefined) {
    return spec['optional'] === true;
  }
  if (spec['type'] === 'array') {
    const items = spec['items'] as JsonFields | undefined;
    const fits = (item: Object): boolean => items === undefined || fitsSpec(item, items);
    return Array.isArray(value) && (value as Object[]).every(fits);
  }
  if (spec['type'] === 'object') {
    return isRecord(value) && fitsParameters(value as JsonFields, spec['properties'] as JsonFields | undefined);
  }
  return typeof value === spec['type'];
}

export function fitsParameters(args: JsonFields, specs: JsonFields = {}): boolean {
  return Object.keys(specs).every((name: string) => fitsSpec(args[name], specs[name] as JsonFields));
}
