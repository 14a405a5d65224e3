import { TansrError } from '../base/TansrError';
import { originOf } from './BaseUrl';

/** Where a request goes. The host is lower case; an IPv6 address keeps its brackets. */
export interface UrlTarget {
  secure: boolean;
  host: string;
}

/** Which hosts may be reached without TLS. */
export interface CleartextPolicy {
  loopback: boolean;
  privateNetwork: boolean;
}

const ORIGIN = new RegExp('^https?://[^/?#\\s]*(?=[/?#]|$)', 'i');
const HOST = new RegExp('//(\\[.*\\]|[^:]*)');

// Only plain dotted decimal counts: resolvers read a leading zero as octal, so 010.0.0.1 is a public address. A name
// other than localhost could resolve to anything.
const OCTET = '\\.(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])';
const LOOPBACK = new RegExp(`^(?:localhost|127(?:${OCTET}){3}|\\[[0:]*:0{0,3}1\\])$`);
const PRIVATE_V4 = `(?:10${OCTET}|172\\.(?:1[6-9]|2[0-9]|3[01])|192\\.168)(?:${OCTET}){2}`;
const PRIVATE = new RegExp(`^(?:${PRIVATE_V4}|\\[f[cd][0-9a-f]{2}:[0-9a-f:]*\\])$`);

/** Throws `invalid_url` unless the URL is HTTP or HTTPS with a plain host. It may be signed, so it is never quoted. */
export function targetOf(url: string): UrlTarget {
  const typed = ORIGIN.exec(url)?.[0] ?? '';
  try {
    const origin = originOf(typed);
    return { secure: origin.startsWith('https:'), host: HOST.exec(origin)?.[1] ?? '' };
  } catch (thrown) {
    const fault = typed.includes('@') ? 'holds a user name or password' : 'is not HTTP or HTTPS with a valid host';
    throw new TansrError('invalid_url', `The URL ${fault}.`, 'not_sent');
  }
}

function cleartextFault(host: string, policy: CleartextPolicy): string | undefined {
  if (LOOPBACK.test(host)) {
    return policy.loopback ? undefined : 'allowLoopbackHttp is off. Use https://';
  }
  if (PRIVATE.test(host)) {
    return policy.privateNetwork ? undefined : 'it is a private address. Use https://, or set allowPrivateNetworkHttp';
  }
  return 'it is neither loopback nor a private IP address. Use https://';
}

/** Throws `cleartext_refused` if the target would be reached without TLS against the policy. */
export function checkCleartext(target: UrlTarget, policy: CleartextPolicy): void {
  const fault = target.secure ? undefined : cleartextFault(target.host, policy);
  if (fault !== undefined) {
    throw new TansrError('cleartext_refused', `Plain HTTP to ${target.host} is refused: ${fault}.`, 'not_sent');
  }
}
