import { businessError } from '../strict';

/** rcp's codes, less their common base. Most are libcurl's. */
export const Rcp = {
  unsupportedProtocol: 1,
  badUrl: 3,
  hostNotFound: 6,
  cannotConnect: 7,
  weirdReply: 8,
  partialBody: 18,
  writeFailed: 23,
  timeout: 28,
  handshake: 35,
  callbackFailed: 42,
  tooManyRedirects: 47,
  emptyReply: 52,
  receiveFailed: 56,
  badCertificate: 60,
  badEncoding: 61,
  badRoots: 77,
  connectionLimit: 89,
  badParameter: 401,
  cancelled: 992,
  sessionClosed: 993,
  sessionLimit: 994,
};

const RCP_BASE = 1007900000;

/** Like libcurl's, the text can name the URL, so that a caller which passes it on is found out. */
export function rcpError(number: number, detail = ''): Error {
  return Object.assign(businessError(RCP_BASE + number, `rcp error ${number} ${detail}`), { data: detail });
}

export type Phase = 'connecting' | 'handshake' | 'waiting' | 'body';

/** What libcurl calls a socket error of Node's. */
export function rcpNumberOf(error: NodeJS.ErrnoException, phase: Phase): number {
  const code = error.code ?? '';
  if (phase === 'connecting') {
    return code === 'ENOTFOUND' || code === 'EAI_AGAIN' ? Rcp.hostNotFound : Rcp.cannotConnect;
  }
  if (phase === 'handshake') {
    return /CERT|UNABLE_TO_|INVALID_CA/.test(code) ? Rcp.badCertificate : Rcp.handshake;
  }
  if (code.startsWith('HPE_')) {
    return code === 'HPE_INVALID_CONSTANT' ? Rcp.unsupportedProtocol : Rcp.weirdReply;
  }
  if (error.syscall !== undefined) {
    return Rcp.receiveFailed;
  }
  return phase === 'body' ? Rcp.partialBody : Rcp.emptyReply;
}
