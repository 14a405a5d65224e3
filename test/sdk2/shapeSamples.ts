// Makes values from a JSON Schema: ordinary ones, and ones that sit on or just past each limit. It need not be exact,
// because Ajv and our validators judge every value themselves.
import type { Seeded } from '../../library/src/ohosTest/ets/support/Seeded';

export interface Schema {
  $ref?: string;
  type?: string;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  maxProperties?: number;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  format?: string;
  minimum?: number;
  maximum?: number;
}

const OTHER_KINDS = [null, true, false, 0, 1, -1, 1.5, '', '0', '1', 'a', [], [null], {}, { a: 1 }];
const ODD_TEXTS = [
  ...['00', '01', '-0', '-1', '1.5', '1.', '1e3', '1\n', ' 1', '9223372036854775807', '9223372036854775808'],
  ...['a b', 'a/b', '.a', 'a.b_c~d-e', 'a+b', 'a\0', 'a\x7f', 'a\x1f', '汉', '\ud83d', 'F'.repeat(64), 'g'.repeat(64)],
  ...['AA==', 'AAA=', 'AB==', 'A===', '====', 'AA=A', 'AA-_', 'AA==AAAA', 'AAA', 'AAA\n', '+/+/'],
];
const TIMES = [
  ...['2026-10-10T00:02:00.000Z', '2026-10-10t00:02:00z', '2026-10-10 00:02:00+08:00', '2026-10-10T00:02:00-0330'],
  ...['2026-10-10T00:02:00', '2026-10-10', '2026-02-29T00:00:00Z', '2028-02-29T00:00:00Z', '2100-02-29T00:00:00Z'],
  ...['2026-04-31T00:00:00Z', '2026-13-01T00:00:00Z', '2026-00-01T00:00:00Z', '2026-01-00T00:00:00Z'],
  ...['2026-12-31T23:59:60Z', '2026-12-31T07:59:60+08:00', '2026-12-31T12:00:60Z', '2026-12-31T24:00:00Z'],
  ...['2026-12-31T23:60:00Z', '2026-01-01T00:00:00+24:00', '2026-01-01T00:00:00+08', '0000-02-29T00:00:00.Z'],
];

function around(...limits: (number | undefined)[]): number[] {
  return limits.flatMap((limit) => (limit === undefined || limit === Infinity ? [] : [limit - 1, limit, limit + 1]));
}

export class Sampler {
  constructor(
    private readonly resolve: (name: string) => Schema,
    private readonly random: Seeded,
  ) {}

  /** A value that is likely to fit. */
  sample(given: Schema): unknown {
    const schema = this.plain(given);
    const choices = schema.anyOf ?? schema.oneOf;
    const literals = 'const' in schema ? [schema.const] : schema.enum;
    if (choices ?? literals) {
      return choices ? this.sample(this.random.pick(choices)) : this.random.pick(literals ?? []);
    }
    switch (schema.type) {
      case 'string':
        return this.text(schema);
      case 'integer':
        return Math.min((schema.minimum ?? 0) + this.random.below(100000), schema.maximum ?? Infinity);
      case 'boolean':
        return this.random.chance(0.5);
      case 'null':
        return null;
      case 'array':
        return this.items(schema, Math.min((schema.minItems ?? 0) + this.random.below(2), schema.maxItems ?? 1));
      case 'object':
        return schema.properties ? this.members(schema) : this.entries(schema, 2);
      default:
        return this.random.pick<unknown>(OTHER_KINDS);
    }
  }

  /** `base` with one change each. A named object inside is only swapped whole, since it has its own turn. */
  edges(given: Schema, base: unknown): unknown[] {
    const schema = this.plain(given);
    const fresh = (inner: Schema): unknown[] => this.innerEdges(inner, this.sample(inner));
    const found: unknown[] = [
      base,
      ...OTHER_KINDS,
      ...(schema.enum ?? []),
      ...('const' in schema ? [schema.const] : []),
    ];
    found.push(...(schema.anyOf ?? schema.oneOf ?? []).flatMap(fresh), ...around(schema.minimum, schema.maximum));
    if (schema.type === 'string') {
      const lengths = around(schema.minLength, schema.maxLength, schema.maxLength && schema.maxLength + 3);
      const runs = lengths.flatMap((length) => ['1', '😀'].map((unit) => unit.repeat(Math.max(length, 0))));
      found.push(...runs, ...(schema.format === 'date-time' ? TIMES : ODD_TEXTS));
    } else if (schema.items) {
      const items = base as unknown[];
      found.push(...around(schema.minItems, schema.maxItems).map((length) => this.items(schema, length)));
      const twin = this.sample(schema.items);
      const reversed = twin instanceof Object ? Object.fromEntries(Object.entries(twin).reverse()) : twin;
      found.push([twin, reversed], ...fresh(schema.items).map((item) => [item, ...items.slice(1)]));
    } else if (schema.properties) {
      const members = base as Record<string, unknown>;
      found.push({ ...members, surplus: 1 });
      for (const [key, inner] of Object.entries(schema.properties)) {
        const { [key]: _dropped, ...rest } = members;
        found.push(rest, { ...rest, surplus: 1 }, ...fresh(inner).map((value) => ({ ...rest, [key]: value })));
      }
    } else if (schema.propertyNames) {
      const value = schema.additionalProperties as Schema;
      found.push(...around(schema.maxProperties).map((size) => this.entries(schema, size)));
      found.push(...fresh(schema.propertyNames).map((key) => ({ [String(key)]: this.sample(value) })));
      found.push(...fresh(value).map((member) => ({ key: member })));
    }
    return found;
  }

  private innerEdges(schema: Schema, base: unknown): unknown[] {
    const isNamedObject = schema.$ref !== undefined && base instanceof Object && !Array.isArray(base);
    return isNamedObject
      ? [base, this.sample(schema), { ...base, surplus: 1 }, ...OTHER_KINDS]
      : this.edges(schema, base);
  }

  private plain(schema: Schema): Schema {
    const next = schema.$ref
      ? this.resolve(schema.$ref.replace(/.*\//, ''))
      : schema.type
        ? undefined
        : schema.allOf?.[0];
    return next ? this.plain(next) : schema;
  }

  private text({ format, pattern = '', minLength = 0, maxLength = 64 }: Schema): string {
    if (format === 'date-time') {
      return TIMES[0];
    }
    const length = pattern.includes('{64}') ? 64 : Math.max(minLength, Math.min(8, maxLength));
    return Array.from({ length }, () => 1 + this.random.below(9)).join('');
  }

  private items({ items = {} }: Schema, length: number): unknown[] {
    const choices = this.plain(items).enum;
    const start = this.random.below(7);
    return Array.from({ length }, (_, index) => choices?.[(start + index) % choices.length] ?? this.sample(items));
  }

  private members({ properties = {}, required = [] }: Schema): unknown {
    const present = Object.entries(properties).filter(([key]) => required.includes(key) || this.random.chance(0.5));
    return Object.fromEntries(present.map(([key, inner]) => [key, this.sample(inner)]));
  }

  private entries({ additionalProperties: value }: Schema, size: number): unknown {
    const entry = (index: number): [string, unknown] => [
      `k${index}`,
      this.sample(value instanceof Object ? value : {}),
    ];
    return Object.fromEntries(Array.from({ length: size }, (_, index) => entry(index)));
  }
}
