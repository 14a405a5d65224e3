import { readdirSync } from 'node:fs';
import { type Family, Shape, shapeOf } from './dsl';

export interface Definition {
  name: string;
  family: Family;
  /** Objects and unions inside it are replaced by references to definitions of their own. */
  shape: Shape;
  /** False for what was written inline: a nested object, or a variant of a union. */
  listed: boolean;
}

export interface Table {
  families: Map<string, Family>;
  definitions: Map<string, Definition>;
}

const FOLDER = new URL('../shapes/', import.meta.url);

function define(table: Table, family: Family, name: string, shape: Shape, listed: boolean): void {
  const nest = (inner: Shape, suffix: string): Shape => {
    if (inner.form.kind !== 'object' && inner.form.kind !== 'union' && inner.rules.length === 0) {
      return flatten(inner, suffix);
    }
    define(table, family, name + suffix, inner, false);
    return new Shape({ kind: 'named', name: name + suffix }, inner.doc);
  };
  const flatten = ({ form, doc, rules }: Shape, suffix: string): Shape => {
    if (form.kind === 'object') {
      const fields = form.fields.map((field) => ({
        ...field,
        shape: nest(field.shape, field.key[0].toUpperCase() + field.key.slice(1)),
      }));
      return new Shape({ ...form, fields }, doc, rules);
    }
    if (form.kind === 'union') {
      Object.entries(form.variants).forEach(([variant, inner]) => define(table, family, variant, inner, false));
    }
    const flat =
      form.kind === 'list'
        ? { ...form, item: nest(form.item, `${suffix}Item`) }
        : form.kind === 'map'
          ? { ...form, value: nest(form.value, `${suffix}Value`) }
          : form.kind === 'either'
            ? { ...form, choices: form.choices.map((choice) => nest(choice, suffix || 'Value')) }
            : form;
    return new Shape(flat, doc, rules);
  };
  const definition = { name, family, shape: flatten(shape, ''), listed };
  if (table.definitions.has(name)) {
    throw new Error(`The shape ${name} is defined twice. Names are shared by all families.`);
  }
  table.definitions.set(name, definition);
}

/** Every family in ../shapes, under its file's name. */
export async function loadTable(): Promise<Table> {
  const table: Table = { families: new Map(), definitions: new Map() };
  for (const file of readdirSync(FOLDER).sort()) {
    const { default: family } = (await import(new URL(file, FOLDER).href)) as { default: Family };
    table.families.set(file.replace(/\.ts$/, ''), family);
    Object.entries(family.shapes).forEach(([name, spec]) => define(table, family, name, shapeOf(spec), true));
  }
  return table;
}

export function definitionOf(table: Table, name: string): Definition {
  const definition = table.definitions.get(name);
  if (definition === undefined) {
    throw new Error(`No family defines the shape ${name}.`);
  }
  return definition;
}
