import { isUtf8 } from 'node:buffer';
import { businessError, strict } from '../strict';

interface DecoderOptions {
  fatal?: boolean;
  ignoreBOM?: boolean;
}

function requireUtf8(encoding: string): void {
  if (!/^utf-?8$/i.test(encoding)) {
    throw new Error(`The encoding ${encoding} is not implemented by the Node stand-in.`);
  }
}

/** How many bytes at the end are the valid start of a character that is still to be finished. */
function unfinishedTail(bytes: Uint8Array): number {
  for (let count = 1; count <= 3 && count <= bytes.length; count++) {
    const lead = bytes[bytes.length - count];
    if (lead < 0x80 || lead > 0xbf) {
      const size = lead < 0xc2 || lead > 0xf4 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
      const second = bytes[bytes.length - count + 1];
      const lowest = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
      const highest = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
      return count < size && (count === 1 || (second >= lowest && second <= highest)) ? count : 0;
    }
  }
  return 0;
}

export class TextDecoder {
  readonly encoding = 'utf-8';
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  private held: Uint8Array | undefined = undefined;

  private constructor(options: DecoderOptions = {}) {
    this.fatal = options.fatal ?? false;
    this.ignoreBOM = options.ignoreBOM ?? false;
  }

  static create(encoding = 'utf-8', options?: DecoderOptions): TextDecoder {
    requireUtf8(encoding);
    return new TextDecoder(options);
  }

  decodeToString(input: Uint8Array, options?: { stream?: boolean }): string {
    if (!(input instanceof Uint8Array)) {
      throw businessError('401', 'Parameter error. The type of Parameter must be Uint8Array.');
    }
    // Empty input does not flush what is held.
    if (input.length === 0) {
      return '';
    }
    const bytes =
      this.held === undefined
        ? Buffer.from(input.buffer, input.byteOffset, input.length)
        : Buffer.concat([this.held, input]);
    const end = bytes.length - (options?.stream === true ? unfinishedTail(bytes) : 0);
    this.held = end === bytes.length ? undefined : new Uint8Array(bytes.subarray(end));
    if (this.fatal && !isUtf8(bytes.subarray(0, end))) {
      this.held = undefined;
      throw businessError('401', 'Parameter error. Please check if the decode data matches the encoding format.');
    }
    const text = bytes.toString('utf8', 0, end);
    // The reverse of the web's option, and applied to every call.
    return this.ignoreBOM && text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
  }
}

const encoder = new globalThis.TextEncoder();

export class TextEncoder {
  readonly encoding = 'utf-8';

  constructor(encoding = 'utf-8') {
    requireUtf8(encoding);
  }

  static create(encoding?: string): TextEncoder {
    return new TextEncoder(encoding);
  }

  /** Undefined for an empty string. Otherwise a view that is shorter than its buffer, which ends in a NUL. */
  encodeInto(input = ''): Uint8Array | undefined {
    if (typeof input !== 'string') {
      throw businessError('401', 'Parameter error. The type of Parameter must be string.');
    }
    if (input.length === 0) {
      return undefined;
    }
    const bytes = new Uint8Array(new ArrayBuffer(Buffer.byteLength(input) + 1));
    return bytes.subarray(0, encoder.encodeInto(input, bytes).written);
  }
}

strict('util.TextDecoder', TextDecoder.prototype);
strict('util.TextEncoder', TextEncoder.prototype);
