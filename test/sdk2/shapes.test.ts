// Holds every shape of every family to the vendor's schemas. Values come from both sides, so that neither a field which
// we left out nor one which we made up can hide.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Seeded } from '../../library/src/ohosTest/ets/support/Seeded';
import type { Shape } from '../../scripts/contract/shape-tools/dsl';
import { definitionOf, type Definition, loadTable } from '../../scripts/contract/shape-tools/table';
import { readVendor, skipWithoutVendor, vendorValidator } from '../support/vendor';
import { Sampler, type Schema } from './shapeSamples';

type Checks = Record<string, (value: unknown) => boolean>;

const BASES = 2;
const SAMPLES = 40;
const table = await loadTable();
const vendorDefinitions = new Map<string, Record<string, Schema>>();

function definitionsIn(schema: string): Record<string, Schema> {
  if (!vendorDefinitions.has(schema)) {
    vendorDefinitions.set(
      schema,
      readVendor<{ definitions: Record<string, Schema> }>(`${schema}.schema.json`).definitions,
    );
  }
  return vendorDefinitions.get(schema) ?? {};
}

function asSchema({ form }: Shape): Schema {
  switch (form.kind) {
    case 'named': {
      const target = definitionOf(table, form.name);
      return target.listed ? { $ref: form.name } : asSchema(target.shape);
    }
    case 'text':
      return { type: 'string', minLength: form.min, maxLength: form.max, format: form.format };
    case 'int':
      return { type: 'integer', minimum: form.min, maximum: form.max };
    case 'literals':
      return { enum: form.values };
    case 'list':
      return { type: 'array', items: asSchema(form.item), minItems: form.min, maxItems: form.max };
    case 'map': {
      const [propertyNames, additionalProperties] = [form.key, form.value].map(asSchema);
      return { type: 'object', propertyNames, additionalProperties, maxProperties: form.max };
    }
    case 'object': {
      const properties = Object.fromEntries(form.fields.map(({ key, shape }) => [key, asSchema(shape)]));
      return { type: 'object', properties, required: form.fields.filter((f) => !f.optional).map((f) => f.key) };
    }
    case 'either':
      return { anyOf: form.choices.map(asSchema) };
    case 'union':
      return { anyOf: Object.keys(form.variants).map((name) => asSchema(definitionOf(table, name).shape)) };
    default:
      return { type: { bool: 'boolean', null: 'null', anyObject: 'object', anything: undefined }[form.kind] };
  }
}

function compare({ name, family, shape }: Definition, ours: (value: unknown) => boolean): void {
  const [theirName, named] = (family.vendorNames?.[name] ?? name).split('#').reverse();
  const schema = named ?? family.schemas.find((each) => theirName in definitionsIn(each));
  assert.ok(schema, `No schema of the family defines ${theirName}; see vendorNames.`);
  const theirs = vendorValidator(`${schema}.schema.json`, theirName);
  const sides: [Sampler, Schema][] = [
    [new Sampler((inner) => definitionsIn(schema)[inner], new Seeded(1)), definitionsIn(schema)[theirName]],
    [new Sampler((inner) => asSchema(definitionOf(table, inner).shape), new Seeded(2)), asSchema(shape)],
  ];
  const verdicts = new Set<boolean>();
  for (const [sampler, root] of sides) {
    const samples = Array.from({ length: SAMPLES }, () => sampler.sample(root));
    const bases = samples.filter((value) => theirs(value)).slice(0, BASES);
    for (const value of [...samples, ...bases.flatMap((base) => sampler.edges(root, base))]) {
      const verdict = theirs(value);
      verdicts.add(verdict);
      if (ours(value) !== verdict) {
        const shown = JSON.stringify(value).replace(/(.{1,2}?)\1{40,}/gu, (run, unit) => `${unit}*${[...run].length}`);
        assert.fail(`${name}: Ajv ${verdict ? 'accepts' : `refuses (${JSON.stringify(theirs.errors?.[0])})`} ${shown}`);
      }
    }
  }
  assert.equal(verdicts.size, 2, `${name} was not tried with both good and bad values.`);
}

for (const [familyName, family] of table.families) {
  test(`the ${familyName} shapes agree with Ajv over the vendor's schemas`, { skip: skipWithoutVendor }, async () => {
    const checks = (await import(new URL(`../../${family.output}`, import.meta.url).href)) as Checks;
    for (const name of Object.keys(family.shapes).filter((each) => family.vendorNames?.[each] !== null)) {
      compare(definitionOf(table, name), checks[`is${name}`]);
    }
  });
}
