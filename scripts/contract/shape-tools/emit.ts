// Each validator is one expression of direct calls, which is what an interpreter runs fastest. Why a value failed is
// recorded only when it does (see Shape.ets in the library).
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder, ROOT } from '../../support/files';
import { posix } from 'node:path';
import type { Family, Form, Literal, Shape } from './dsl';
import { type Definition, definitionOf, loadTable, type Table } from './table';

const RUNTIME = 'library/src/main/ets/sdk2/client/Shape';
const JSON_TYPES = 'library/src/main/ets/json/StrictJson';
const WIDTH = 120;
const FORMAT_CHECKS = { base64: 'hasBase64Form', 'date-time': 'hasDateTimeForm', sequence: 'hasSequenceForm' };

function quote(value: Literal): string {
  return typeof value === 'number' ? String(value) : `'${value.replace(/['\\]/g, '\\$&')}'`;
}

function wrap(line: string, indent: string): string {
  const cut = line.length <= WIDTH ? -1 : line.lastIndexOf(' ', WIDTH);
  const insideText = (at: number): boolean => line.slice(0, at).split("'").length % 2 === 0 && !indent.includes('*');
  const safe = cut > 0 && insideText(cut) ? line.lastIndexOf(" '", cut) : cut;
  return safe <= indent.length ? line : `${line.slice(0, safe)}\n${wrap(indent + line.slice(safe + 1), indent)}`;
}

function comment(text: string, indent = ''): string {
  const line = `${indent}/** ${text} */`;
  return line.length <= WIDTH ? line : `${indent}/**\n${wrap(`${indent} * ${text}`, `${indent} * `)}\n${indent} */`;
}

class FamilyWriter {
  private readonly imports = new Map<string, Set<string>>();
  private readonly constants = new Map<string, string>();

  constructor(
    private readonly table: Table,
    private readonly family: Family,
  ) {}

  write(source: string): string {
    const own = [...this.table.definitions.values()].filter((definition) => definition.family === this.family);
    const body = own.flatMap((each) => [this.declaration(each), this.validator(each), this.handle(each)]);
    const imports = [...this.imports].sort().map(([file, names]) => {
      const path = posix.relative(posix.dirname(this.family.output), file).replace(/^(?!\.)/, './');
      return wrap(`import { ${[...names].sort().join(', ')} } from '${path}';`, '  ');
    });
    const constants = [...this.constants].map(([value, name]) => wrap(`const ${name}${value};`, '  '));
    const head = [`// Generated from scripts/contract/shapes/${source}.ts. Do not edit.`, ...imports];
    return `${[head.join('\n'), constants.join('\n'), ...body].filter(Boolean).join('\n\n')}\n`;
  }

  private use(name: string, file = RUNTIME): string {
    if (`${file}.ets` !== this.family.output) {
      this.imports.set(file, (this.imports.get(file) ?? new Set<string>()).add(name));
    }
    return name;
  }

  private useFrom({ family }: Definition, name: string): string {
    return this.use(name, family.output.replace(/\.ets$/, ''));
  }

  private constant(prefix: string, typeAndValue: string): string {
    const name = this.constants.get(typeAndValue) ?? `${prefix}_${this.constants.size + 1}`;
    this.constants.set(typeAndValue, name);
    return name;
  }

  /** Strings and numbers with limits are written as `string` and `number`, not under their shape's name. */
  private hasOwnType({ form }: Shape): boolean {
    return form.kind === 'named'
      ? this.hasOwnType(definitionOf(this.table, form.name).shape)
      : !['text', 'int', 'bool'].includes(form.kind);
  }

  private type({ form }: Shape): string {
    switch (form.kind) {
      case 'named': {
        const target = definitionOf(this.table, form.name);
        return this.hasOwnType(target.shape) ? this.useFrom(target, form.name) : this.type(target.shape);
      }
      case 'literals':
        return typeof form.values[0] === 'number' ? 'number' : form.values.map(quote).join(' | ');
      case 'list':
        return `${this.type(form.item).replace(/^.* \| .*$/, '($&)')}[]`;
      case 'map':
        return `Record<string, ${this.type(form.value)}>`;
      case 'either':
        return form.choices
          .map((choice) => this.type(choice))
          .reverse()
          .join(' | ');
      case 'union':
        return Object.keys(form.variants).join(' | ');
      case 'anything':
        return this.use('JsonValue', JSON_TYPES);
      case 'anyObject':
      case 'object':
        return this.use('JsonObject', JSON_TYPES);
      default:
        return { text: 'string', int: 'number', bool: 'boolean', null: 'null' }[form.kind];
    }
  }

  private declaration({ name, shape }: Definition): string {
    const heading = shape.doc === undefined ? [] : [comment(shape.doc)];
    if (shape.form.kind !== 'object') {
      return this.hasOwnType(shape)
        ? [...heading, wrap(`export type ${name} = ${this.type(shape)};`, '  ')].join('\n')
        : '';
    }
    const fields = shape.form.fields.flatMap((field) => [
      ...(field.shape.doc === undefined ? [] : [comment(field.shape.doc, '  ')]),
      wrap(`  ${field.key}${field.optional ? '?' : ''}: ${this.type(field.shape)};`, '    '),
    ]);
    return [...heading, `export interface ${name} {`, ...fields, '}'].join('\n');
  }

  private predicate(shape: Shape): string {
    return shape.form.kind === 'named'
      ? this.useFrom(definitionOf(this.table, shape.form.name), `is${shape.form.name}`)
      : this.constant('ITEM', `: ${this.use('Check')} = (item): boolean => ${this.check(shape, 'item')}`);
  }

  private textCheck(form: Extract<Form, { kind: 'text' }>, value: string): string {
    const checks = [`${this.use('fitsText')}(${value}, ${form.min}, ${form.max})`];
    if (form.pattern !== undefined) {
      const pattern = this.constant('PATTERN', ` = new RegExp(${quote(form.pattern.source)})`);
      checks.push(`${this.use('fitsPattern')}(${value}, ${pattern})`);
    }
    if (form.format !== undefined) {
      checks.push(`${this.use(FORMAT_CHECKS[form.format])}(${value})`);
    }
    return checks.length === 1 ? checks[0] : `(${checks.join(' && ')})`;
  }

  private check(shape: Shape, value: string): string {
    const { form } = shape;
    const call = (name: string, ...rest: Literal[]): string => `${this.use(name)}(${[value, ...rest].join(', ')})`;
    switch (form.kind) {
      case 'text':
        return this.textCheck(form, value);
      case 'int':
        return call('fitsInteger', form.min, form.max);
      case 'literals': {
        const type = typeof form.values[0];
        return call('fitsChoice', this.constant('CHOICES', `: ${type}[] = [${form.values.map(quote).join(', ')}]`));
      }
      case 'list':
        return call(form.unique ? 'fitsSet' : 'fitsList', form.min, form.max, this.predicate(form.item));
      case 'map':
        return call('fitsMap', form.max, this.predicate(form.key), this.predicate(form.value));
      case 'either':
        return `(${form.choices.map((choice) => this.check(choice, value)).join(' || ')})`;
      case 'null':
        return `${value} === null`;
      case 'bool':
        return call('fitsBoolean');
      case 'anything':
        return call('fitsAnything');
      case 'named':
        return `${this.predicate(shape)}(${value})`;
      default:
        return call('fitsObject');
    }
  }

  private fieldChecks({ fields }: Extract<Form, { kind: 'object' }>): string[] {
    const keys = this.constant('KEYS', `: string[] = [${fields.map((field) => quote(field.key)).join(', ')}]`);
    const required = fields.filter((field) => !field.optional).length;
    return [
      ...fields.map(({ key, optional, shape }) => {
        const absent = optional ? `fields.${key} === undefined || ` : '';
        return `(${absent}${this.check(shape, `fields.${key}`)} || ${this.use('faultAt')}('${key}'))`;
      }),
      `${this.use('fitsKeys')}(fields, ${required}, ${keys})`,
    ];
  }

  private variantCheck({ tag, variants }: Extract<Form, { kind: 'union' }>): string {
    const tags: Literal[] = [];
    const branches = Object.entries(variants).map(([name, { form }]) => {
      const marker = form.kind === 'object' ? form.fields.find((field) => field.key === tag)?.shape.form : undefined;
      if (marker?.kind !== 'literals') {
        throw new Error(`The variant ${name} needs a field ${tag} made with is().`);
      }
      tags.push(...marker.values);
      return `${marker.values.map((each) => `fields.${tag} === ${quote(each)}`).join(' || ')} ? is${name}(value) :`;
    });
    const known = this.constant('CHOICES', `: string[] = [${tags.map(quote).join(', ')}]`);
    const refusal = `${this.use('fitsChoice')}(fields.${tag}, ${known}) || ${this.use('faultAt')}('${tag}')`;
    return `(${[...branches, refusal].join('\n      ')})`;
  }

  private validator({ name, shape }: Definition): string {
    const { form, rules } = shape;
    const hasFields = form.kind === 'object' || form.kind === 'union';
    const checks = [
      this.check(shape, 'value'),
      ...(form.kind === 'object' ? this.fieldChecks(form) : form.kind === 'union' ? [this.variantCheck(form)] : []),
      ...rules.map(({ holds, otherwise }) => `((${holds}) || ${this.use('faultOf')}(${quote(otherwise)}))`),
    ];
    const returned = `  return ${checks.join(' &&\n    ')};`.split('\n').map((line) => wrap(line, '      '));
    return [
      `export function is${name}(value: ${this.use('JsonValue', JSON_TYPES)} | undefined): boolean {`,
      ...(hasFields ? [`  const fields = value as ${this.use('JsonObject', JSON_TYPES)};`] : []),
      ...(rules.length > 0 ? [`  const it = value as ${this.hasOwnType(shape) ? name : this.type(shape)};`] : []),
      ...returned,
      '}',
    ].join('\n');
  }

  private handle({ name, shape, listed }: Definition): string {
    const type = this.hasOwnType(shape) ? name : this.type(shape);
    const line = `export const ${name}Shape: Shape<${type}> = new Shape<${type}>('${name}', is${name});`;
    return listed && usedHandles().has(`${name}Shape`) && this.use('Shape') ? wrap(line, '  ') : '';
  }
}

let handles: Set<string> | undefined;

/** Each handle is made when the library loads, so only those that its code names are written. */
function usedHandles(): Set<string> {
  const isWritten = (file: string): boolean => file.endsWith('.ets') && !file.endsWith('.generated.ets');
  handles ??= new Set(
    filesUnder(join(ROOT, 'library/src'))
      .filter(isWritten)
      .flatMap((file) => readFileSync(file, 'utf8').match(/\b\w+Shape\b/g) ?? []),
  );
  return handles;
}

/** The ArkTS of the named families, or of all, by path from the repository's root. */
export async function shapeFiles(only: string[] = []): Promise<Map<string, string>> {
  const table = await loadTable();
  const unknown = only.find((name) => !table.families.has(name));
  if (unknown !== undefined) {
    throw new Error(`There is no family ${unknown}. Choose from: ${[...table.families.keys()].join(', ')}.`);
  }
  const chosen = [...table.families].filter(([name]) => only.length === 0 || only.includes(name));
  return new Map(chosen.map(([name, family]) => [family.output, new FamilyWriter(table, family).write(name)]));
}
