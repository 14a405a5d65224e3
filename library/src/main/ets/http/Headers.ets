import { TansrError } from '../base/TansrError';

const NAME = new RegExp("^[!#$%&'*+.^_`|~0-9A-Za-z-]+$");
const UNSAFE_VALUE = new RegExp('[^\\t\\x20-\\x7E]');

/** Throws `invalid_header` unless the header can be sent as it is. The value, often a credential, is never quoted. */
export function checkHeader(name: string, value: string): void {
  if (!NAME.test(name)) {
    throw new TansrError('invalid_header', 'A header name is empty or has a character that HTTP forbids.', 'not_sent');
  }
  if (UNSAFE_VALUE.test(value)) {
    const fault = value.includes('\r') || value.includes('\n') ? 'a line break (CR or LF)' : 'a character';
    throw new TansrError('invalid_header', `The ${name} header has ${fault} that is not printable ASCII.`, 'not_sent');
  }
}

/** The lower-case media type of a response, without its parameters; empty if there is none. */
export function mediaType(headers: Map<string, string>): string {
  return (headers.get('content-type') ?? '').split(';')[0].trim().toLowerCase();
}
