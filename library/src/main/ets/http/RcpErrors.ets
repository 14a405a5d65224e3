import { ErrorCode } from '../base/ErrorCode';
import { TansrError } from '../base/TansrError';

/** How far a request can have got when RCP reports this error. */
type Stage = 'local' | 'connecting' | 'sent';

interface Failure {
  rcpCodes: number[];
  stage: Stage;
  code: ErrorCode;
  message: string;
}

interface KitError {
  code?: number | string;
}

// RCP's own codes are this plus libcurl's number.
const RCP = 1007900000;

function failure(rcpCodes: number[], stage: Stage, code: ErrorCode, message: string): Failure {
  return { rcpCodes, stage, code, message };
}

function networkFailure(rcpCodes: number[], stage: Stage, message: string): Failure {
  return failure(rcpCodes, stage, 'network_error', message);
}

const FAILURES: Failure[] = [
  failure([201], 'local', 'permission_denied', 'The app lacks ohos.permission.INTERNET. Declare it in module.json5'),
  failure([RCP + 3, 10200002], 'local', 'invalid_url', 'The system cannot read the URL'),
  failure([401, RCP + 401, RCP + 997, RCP + 998], 'local', 'validation_failed', 'The system refused the request'),
  failure([RCP + 77], 'local', 'validation_failed', 'The system cannot read certificateAuthorityPem'),
  failure([RCP + 201], 'local', 'cleartext_refused', "The app's network_config.json forbids plain HTTP"),
  networkFailure([RCP + 994], 'local', 'The app has too many RCP sessions open. Close those not in use'),
  networkFailure([RCP + 995, RCP + 996], 'local', "The device's proxy setting cannot be used"),
  networkFailure([RCP + 6], 'connecting', 'The host name was not found. Check the network and the URL'),
  networkFailure([RCP + 7], 'connecting', 'The host cannot be reached. Check the network and the URL'),
  networkFailure([RCP + 5, RCP + 97], 'connecting', "The device's proxy cannot be reached"),
  networkFailure([RCP + 35, RCP + 59], 'connecting', 'The TLS handshake failed. Check scheme and port'),
  failure(
    [RCP + 60, RCP + 90],
    'connecting',
    'certificate_rejected',
    "The server's certificate is untrusted, expired or for another host. For a private CA, set certificateAuthorityPem",
  ),
  failure([RCP + 28], 'sent', 'timeout', 'The request timed out. Check the network'),
  networkFailure([RCP + 18], 'sent', 'The response was cut short'),
  // The scheme was checked, so libcurl's "unsupported protocol" can only describe the answer.
  failure([RCP + 1, RCP + 8, RCP + 991], 'sent', 'invalid_response', 'The answer is not HTTP. Check the port'),
  failure([RCP + 61], 'sent', 'invalid_response', 'The system cannot decode the content encoding of the response'),
];
const LOST = networkFailure([], 'sent', 'The connection was lost. Check the network');

/**
 * The SDK's error for one of RCP's, whose own text can hold the URL and is dropped. A failure to connect proves that
 * nothing was sent only on a session that had no connection: RCP may have been reconnecting to send a second copy.
 */
export function fromRcpError(thrown: Object | undefined, mayHaveConnected: boolean): TansrError {
  const rcpCode = Number((thrown as KitError | undefined)?.code);
  const known = FAILURES.find((row: Failure) => row.rcpCodes.includes(rcpCode)) ?? LOST;
  const notSent = known.stage === 'local' || (known.stage === 'connecting' && !mayHaveConnected);
  const detail = Number.isNaN(rcpCode) ? '' : ` (RCP ${rcpCode})`;
  return new TansrError(known.code, `${known.message}${detail}.`, notSent ? 'not_sent' : 'unknown');
}
