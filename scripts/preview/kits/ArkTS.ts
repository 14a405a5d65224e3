/** The helpers' plain behaviour. Their bad habits are played on Node, where the SDK is tested. */
import { strict } from '../../host/kits/strict';
import { fromBase64, toBase64 } from '../wire';

export const util = strict('util', {
  Type: { BASIC: 0 },
  generateRandomUUID: () => crypto.randomUUID(),
  TextDecoder: {
    create(encoding: string, options?: { fatal?: boolean }) {
      const decoder = new TextDecoder(encoding, { fatal: options?.fatal, ignoreBOM: true });
      return { decodeToString: (bytes: Uint8Array, how?: TextDecodeOptions) => decoder.decode(bytes, how) };
    },
  },
  TextEncoder: class {
    encodeInto = (text: string) => (text === '' ? undefined : new TextEncoder().encode(text));
  },
  Base64Helper: class {
    encodeToStringSync = toBase64;
    decodeSync = fromBase64;
  },
});

export const url = strict('url', { URL: { parseURL: (text: string) => new URL(text) } });
