/** A URL taken apart. Nothing in it is decoded. */
export class Target {
  readonly origin: string;
  readonly path: string;
  readonly search: string;

  constructor(url: string) {
    const mark = url.indexOf('?');
    const address = mark < 0 ? url : url.slice(0, mark);
    const slash = address.indexOf('/', address.indexOf('//') + 2);
    this.origin = slash < 0 ? address : address.slice(0, slash);
    this.path = slash < 0 ? '/' : address.slice(slash);
    this.search = mark < 0 ? '' : url.slice(mark + 1);
  }

  /** The decoded query, or undefined if it repeats a key or cannot be decoded. */
  query(): Map<string, string> | undefined {
    const query = new Map<string, string>();
    for (const pair of this.search === '' ? [] : this.search.split('+').join(' ').split('&')) {
      const equals = pair.includes('=') ? pair.indexOf('=') : pair.length;
      const key = decoded(pair.slice(0, equals));
      const value = decoded(pair.slice(equals + 1));
      if (key === undefined || value === undefined || query.has(key)) {
        return undefined;
      }
      query.set(key, value);
    }
    return query;
  }
}

export function decoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch (thrown) {
    return undefined;
  }
}
