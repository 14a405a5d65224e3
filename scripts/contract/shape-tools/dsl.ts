// The vocabulary of the wire-shape tables in ../shapes. In a table, a string names another shape (of any family), and
// a plain object is a closed JSON object whose optional keys end in `?`.

export type Literal = string | number;
export type TextFormat = 'base64' | 'date-time' | 'sequence';

/** A condition across fields: an ArkTS expression over `it`, the value with its generated type. */
export interface Rule {
  holds: string;
  otherwise: string;
}

export interface Field {
  key: string;
  optional: boolean;
  shape: Shape;
}

export type Form =
  | { kind: 'named'; name: string }
  | { kind: 'text'; min: number; max: number; pattern?: RegExp; format?: TextFormat }
  | { kind: 'int'; min: number; max: number }
  | { kind: 'bool' | 'null' | 'anything' | 'anyObject' }
  | { kind: 'literals'; values: Literal[] }
  | { kind: 'list'; item: Shape; min: number; max: number; unique: boolean }
  | { kind: 'map'; key: Shape; value: Shape; max: number }
  | { kind: 'object'; fields: Field[] }
  | { kind: 'either'; choices: Shape[] }
  | { kind: 'union'; tag: string; variants: Record<string, Shape> };

export class Shape {
  constructor(
    readonly form: Form,
    readonly doc?: string,
    readonly rules: Rule[] = [],
  ) {}
}

export type Spec = Shape | string | { [key: string]: Spec };

export interface Family {
  /** The generated file, from the repository's root. */
  output: string;
  /** The vendor's schemas, without `.schema.json`. A shape is held to the first that defines its name. */
  schemas: string[];
  /** Where the vendor's name differs: `Name`, `schema#Name`, or null if the vendor has no definition for it alone. */
  vendorNames?: Record<string, string | null>;
  shapes: Record<string, Spec>;
}

export function shapeOf(spec: Spec): Shape {
  if (spec instanceof Shape) {
    return spec;
  }
  if (typeof spec === 'string') {
    return new Shape({ kind: 'named', name: spec });
  }
  const fields = Object.entries(spec).map(([key, field]) => ({
    key: key.replace(/\?$/, ''),
    optional: key.endsWith('?'),
    shape: shapeOf(field),
  }));
  return new Shape({ kind: 'object', fields });
}

export const bool = new Shape({ kind: 'bool' });
export const anything = new Shape({ kind: 'anything' });
export const anyObject = new Shape({ kind: 'anyObject' });
export const dateTime = new Shape({ kind: 'text', min: 0, max: Infinity, format: 'date-time' });
/** A decimal string from 0 to 2^63 - 1. */
export const sequence = new Shape({ kind: 'text', min: 1, max: 19, format: 'sequence' });

/** A string of `min` to `max` code points. */
export function text(min: number, max: number, pattern?: RegExp): Shape {
  return new Shape({ kind: 'text', min, max, pattern });
}

/** Padded Base64 of `min` to `max` characters. */
export function base64(min: number, max: number): Shape {
  return new Shape({ kind: 'text', min, max, format: 'base64' });
}

export function int(min: number, max = Number.MAX_SAFE_INTEGER): Shape {
  return new Shape({ kind: 'int', min, max });
}

/** A constant, or one of several. */
export function is(...values: Literal[]): Shape {
  return new Shape({ kind: 'literals', values });
}

export function list(item: Spec, min: number, max: number): Shape {
  return new Shape({ kind: 'list', item: shapeOf(item), min, max, unique: false });
}

/** A list without repeats. */
export function set(item: Spec, min: number, max: number): Shape {
  return new Shape({ kind: 'list', item: shapeOf(item), min, max, unique: true });
}

/** An object with at most `max` keys of the sender's choosing. */
export function map(key: Spec, value: Spec, max: number): Shape {
  return new Shape({ kind: 'map', key: shapeOf(key), value: shapeOf(value), max });
}

export function either(...choices: Spec[]): Shape {
  return new Shape({ kind: 'either', choices: choices.map(shapeOf) });
}

export function nullable(spec: Spec): Shape {
  return either(new Shape({ kind: 'null' }), spec);
}

/** Objects told apart by the literal field `tag`. Each variant becomes an interface of the given name. */
export function union(tag: string, variants: Record<string, Spec>): Shape {
  const shapes = Object.entries(variants).map(([name, spec]) => [name, shapeOf(spec)] as const);
  return new Shape({ kind: 'union', tag, variants: Object.fromEntries(shapes) });
}

/** The shape with a doc comment; for a named shape or a field. */
export function doc(comment: string, spec: Spec): Shape {
  const shape = shapeOf(spec);
  return new Shape(shape.form, comment, shape.rules);
}

/** The shape with further conditions. It must be a named shape or an object. */
export function where(spec: Spec, ...rules: Rule[]): Shape {
  const shape = shapeOf(spec);
  return new Shape(shape.form, shape.doc, [...shape.rules, ...rules]);
}

/** `otherwise` ends the sentence "The value ...", as in `rule("it !== '0'", 'must not be 0')`. */
export function rule(holds: string, otherwise: string): Rule {
  return { holds, otherwise };
}
