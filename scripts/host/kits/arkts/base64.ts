import { businessError, strict } from '../strict';

export const Type = strict('util.Type', { BASIC: 0, BASIC_URL_SAFE: 2 });

const OUTSIDE_BASIC = /[^A-Za-z0-9+/=]/;
const OUTSIDE_URL_SAFE = /[^A-Za-z0-9_=-]/;

const view = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

export class Base64Helper {
  encodeToStringSync(source: Uint8Array, type = Type.BASIC): string {
    if (!(source instanceof Uint8Array) || source.length === 0) {
      throw businessError('-1', 'There are no bytes to encode.');
    }
    return view(source).toString(type === Type.BASIC ? 'base64' : 'base64url');
  }

  decodeSync(source: Uint8Array | string, type = Type.BASIC): Uint8Array {
    // Well-formed text takes a native path, as on a device: without the JIT the checks below cost more than decoding.
    if (type === Type.BASIC && typeof source === 'string' && source !== '') {
      const bytes = Buffer.from(source, 'base64');
      if (bytes.toString('base64') === source) {
        return new Uint8Array(bytes);
      }
    }
    const text = typeof source === 'string' ? source.replace(/[\r\n]/g, '') : view(source).toString('latin1');
    if (text.length === 0) {
      throw businessError('-2', 'There is no text to decode.');
    }
    if ((type === Type.BASIC ? OUTSIDE_BASIC : OUTSIDE_URL_SAFE).test(text)) {
      throw businessError('-1', 'The input string contains unsupported characters.');
    }
    // The basic alphabet is read in whole groups, so unpadded input silently loses its last bytes.
    const groups = type === Type.BASIC ? text.slice(0, text.length - (text.length % 4)) : text;
    return new Uint8Array(Buffer.from(groups, 'base64'));
  }
}

strict('util.Base64Helper', Base64Helper.prototype);
