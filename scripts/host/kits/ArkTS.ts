import { randomUUID } from 'node:crypto';
import { Base64Helper, Type } from './arkts/base64';
import { TextDecoder, TextEncoder } from './arkts/text';
import { URL } from './arkts/url';
import { strict } from './strict';

export const util = strict('util', {
  TextDecoder,
  TextEncoder,
  Base64Helper,
  Type,
  generateRandomUUID: (): string => randomUUID(),
});

export const url = strict('url', { URL });
