const SPACE = new RegExp('[ \\t\\r\\n]*', 'y');
const SCALAR = new RegExp('true|false|null|-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][+-]?[0-9]+)?', 'y');
const STRING = new RegExp('"([ !#-\\[\\]-\\uFFFF]|\\\\["\\\\/bfnrt]|\\\\u[0-9a-fA-F]{4})*"', 'y');

/** The strict rules as a plain recursive descent, for the fast parser to be held against. */
export class ReferenceJson {
  private readonly text: string;
  private at: number = 0;

  private constructor(text: string) {
    this.text = text;
  }

  static accepts(text: string): boolean {
    const reader = new ReferenceJson(text);
    return reader.value(0) && reader.take(SPACE) !== undefined && reader.at === text.length;
  }

  private take(token: RegExp): string | undefined {
    token.lastIndex = this.at;
    const found = token.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private mark(character: string): boolean {
    this.take(SPACE);
    const found = this.text.charAt(this.at) === character;
    this.at += found ? 1 : 0;
    return found;
  }

  private sequence(close: string, item: () => boolean): boolean {
    if (this.mark(close)) {
      return true;
    }
    do {
      if (!item()) {
        return false;
      }
    } while (this.mark(','));
    return this.mark(close);
  }

  private value(depth: number): boolean {
    if (this.mark('[')) {
      return depth < 64 && this.sequence(']', () => this.value(depth + 1));
    }
    if (this.mark('{')) {
      const keys = new Set<string>();
      return depth < 64 && this.sequence('}', () => this.newKey(keys) && this.mark(':') && this.value(depth + 1));
    }
    const scalar = this.take(SCALAR);
    return scalar === undefined ? this.take(STRING) !== undefined : Math.abs(Number(scalar)) !== Infinity;
  }

  private newKey(keys: Set<string>): boolean {
    this.take(SPACE);
    const token = this.take(STRING);
    const known = keys.size;
    return token !== undefined && keys.add(JSON.parse(token) as string).size > known;
  }
}
