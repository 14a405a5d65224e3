import { JsonFields, isRecord } from './Json';
import { demand } from './ServiceError';

/** Reads one object of a request body, and refuses what breaks a rule. `null` never stands for an absent key. */
export class Body {
  readonly raw: JsonFields;
  private readonly path: string;

  constructor(value: Object | null | undefined, path: string = 'body') {
    demand(isRecord(value), `${path} must be an object.`);
    this.raw = value as JsonFields;
    this.path = path;
  }

  has(key: string): boolean {
    return this.raw[key] !== undefined;
  }

  check(key: string, holds: boolean, rule: string): void {
    demand(holds, `${this.path}.${key} must be ${rule}.`);
  }

  only(keys: string[]): Body {
    const known = Object.keys(this.raw).every((key: string) => keys.includes(key));
    demand(known, `${this.path} takes only ${keys.join(', ')}.`);
    return this;
  }

  text(key: string, least: number = 1, most: number = Infinity): string {
    const value = this.raw[key];
    const fits = typeof value === 'string' && value.length >= least && value.length <= most;
    this.check(key, fits, `a string of ${least} to ${most} characters`);
    return value as string;
  }

  optionalText(key: string, least: number = 1, most: number = Infinity): string | undefined {
    return this.has(key) ? this.text(key, least, most) : undefined;
  }

  word(key: string, words: string[]): string {
    this.check(key, words.includes(this.raw[key] as string), `one of ${words.join(', ')}`);
    return this.raw[key] as string;
  }

  optionalWord(key: string, words: string[]): string | undefined {
    return this.has(key) ? this.word(key, words) : undefined;
  }

  optionalFlag(key: string): boolean | undefined {
    this.check(key, !this.has(key) || typeof this.raw[key] === 'boolean', 'true or false');
    return this.raw[key] as boolean | undefined;
  }

  optionalPositive(key: string): number | undefined {
    const value = this.raw[key];
    this.check(key, value === undefined || (typeof value === 'number' && value > 0), 'a number above 0');
    return value as number | undefined;
  }

  optionalInteger(key: string, least: number = 1, most: number = Infinity): number | undefined {
    const value = this.raw[key] as number | undefined;
    const fits = value === undefined || (Number.isInteger(value) && value >= least && value <= most);
    this.check(key, fits, `an integer from ${least} to ${most}`);
    return value;
  }

  object(key: string): Body {
    return new Body(this.raw[key], `${this.path}.${key}`);
  }

  optionalObject(key: string): Body | undefined {
    return this.has(key) ? this.object(key) : undefined;
  }

  objects(key: string, least: number, most: number = Infinity): Body[] {
    const list = this.list(key, least, most);
    return list.map((item: Object, index: number) => new Body(item, `${this.path}.${key}[${index}]`));
  }

  texts(key: string, most: number = Infinity): string[] {
    const list = this.list(key, 0, most);
    this.check(
      key,
      list.every((item: Object) => typeof item === 'string' && item !== ''),
      'a list of strings',
    );
    return list as string[];
  }

  private list(key: string, least: number, most: number): Object[] {
    const value = this.raw[key] as Object[];
    const fits = Array.isArray(value) && value.length >= least && value.length <= most;
    this.check(key, fits, `a list of ${least} to ${most} items`);
    return value;
  }
}
