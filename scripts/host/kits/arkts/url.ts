import { businessError, strict } from '../strict';

/** Parses as the web does, like the kit: dot segments collapse, also as `%2e`, and a backslash is a slash. */
export class URL {
  readonly href: string;
  readonly origin: string;
  readonly protocol: string;
  readonly username: string;
  readonly password: string;
  readonly host: string;
  readonly hostname: string;
  readonly port: string;
  readonly pathname: string;
  readonly search: string;
  readonly hash: string;

  private constructor(parsed: globalThis.URL) {
    this.href = parsed.href;
    this.origin = parsed.origin;
    this.protocol = parsed.protocol;
    this.username = parsed.username;
    this.password = parsed.password;
    this.host = parsed.host;
    this.hostname = parsed.hostname;
    this.port = parsed.port;
    this.pathname = parsed.pathname;
    this.search = parsed.search;
    this.hash = parsed.hash;
  }

  static parseURL(text: string, base?: string | URL): URL {
    try {
      return new URL(new globalThis.URL(text, base?.toString()));
    } catch {
      throw businessError(10200002, 'Syntax Error. Invalid Url string');
    }
  }

  toString(): string {
    return this.href;
  }

  toJSON(): string {
    return this.href;
  }
}

strict('url.URL', URL.prototype);
