// cryptoFramework over node:crypto: SHA-256, secure random bytes and AES-256-GCM.
import { createCipheriv, createDecipheriv, createHash, randomFillSync } from 'node:crypto';
import type { CipherGCM, DecipherGCM } from 'node:crypto';
import { businessError, strict } from './strict';

interface DataBlob {
  data: Uint8Array;
}

interface GcmParamsSpec {
  algName: string;
  iv: DataBlob;
  aad: DataBlob;
  authTag: DataBlob;
}

const CryptoMode = { ENCRYPT_MODE: 0, DECRYPT_MODE: 1 };
const OPERATION_FAILED = 17630001;

function bytesOf(blob: DataBlob | undefined): Uint8Array {
  if (!(blob?.data instanceof Uint8Array)) {
    throw businessError(401, 'Expected a DataBlob.');
  }
  return blob.data;
}

/** The kit answers with a plain Uint8Array, and with null when there is no output. */
function output(...parts: Buffer[]): DataBlob | null {
  const data = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    data.set(part, offset);
    offset += part.length;
  }
  return offset === 0 ? null : { data };
}

function only(actual: string, implemented: string): void {
  if (actual !== implemented) {
    throw new Error(`The cryptoFramework stand-in implements ${implemented}, not ${actual}.`);
  }
}

class Md {
  private readonly hash = createHash('sha256');

  updateSync(input: DataBlob): void {
    this.hash.update(bytesOf(input));
  }

  digestSync(): DataBlob {
    return { data: new Uint8Array(this.hash.digest()) };
  }
}

class SymKey {
  constructor(readonly bytes: Uint8Array) {}

  /** As on a device, a wiped key goes on working, as a key of zeros. */
  clearMem(): void {
    this.bytes.fill(0);
  }
}

class Cipher {
  private encrypting?: CipherGCM;
  private decrypting?: DecipherGCM;

  initSync(mode: number, key: SymKey, params: GcmParamsSpec): void {
    if (params.algName !== 'GcmParamsSpec' || bytesOf(params.authTag).length !== 16) {
      throw businessError(401, 'GCM needs a GcmParamsSpec with a 16-byte tag.');
    }
    this.encrypting = this.decrypting = undefined;
    if (mode === CryptoMode.ENCRYPT_MODE) {
      this.encrypting = createCipheriv('aes-256-gcm', key.bytes, bytesOf(params.iv)).setAAD(bytesOf(params.aad));
    } else {
      this.decrypting = createDecipheriv('aes-256-gcm', key.bytes, bytesOf(params.iv)).setAAD(bytesOf(params.aad));
      this.decrypting.setAuthTag(params.authTag.data);
    }
  }

  doFinalSync(input: DataBlob | null): DataBlob | null {
    const bytes = input === null ? new Uint8Array(0) : bytesOf(input);
    const { encrypting, decrypting } = this;
    this.encrypting = this.decrypting = undefined;
    if (encrypting) {
      return output(encrypting.update(bytes), encrypting.final(), encrypting.getAuthTag());
    }
    try {
      return output(decrypting!.update(bytes), decrypting!.final());
    } catch {
      throw businessError(OPERATION_FAILED, 'doFinal failed.');
    }
  }
}

export const cryptoFramework = strict('cryptoFramework', {
  CryptoMode,
  createMd(algorithm: string): Md {
    only(algorithm, 'SHA256');
    return new Md();
  },
  createRandom: () => ({
    generateRandomSync(count: number): DataBlob {
      if (!Number.isInteger(count) || count < 1) {
        throw businessError(401, 'The length must be at least 1.');
      }
      return { data: randomFillSync(new Uint8Array(count)) };
    },
  }),
  createSymKeyGenerator(algorithm: string) {
    only(algorithm, 'AES256');
    return {
      convertKeySync(key: DataBlob): SymKey {
        if (bytesOf(key).length !== 32) {
          throw businessError(401, 'An AES-256 key has 32 bytes.');
        }
        return new SymKey(Uint8Array.from(key.data));
      },
    };
  },
  createCipher(transformation: string): Cipher {
    only(transformation, 'AES256|GCM|NoPadding');
    return new Cipher();
  },
});
strict('Md', Md.prototype);
strict('SymKey', SymKey.prototype);
strict('Cipher', Cipher.prototype);
