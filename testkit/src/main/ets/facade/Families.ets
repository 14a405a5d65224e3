import { ApiOperation } from '@tansr/harmony';

/** A contract family, with the hash that its schema is published under. */
export interface Family {
  id: string;
  status: string;
  domains: string[];
  sha256: string;
  /** Where a request body holds its idempotency key. */
  requestIdPath: string[] | null;
}

function family(id: string, status: string, domains: string, requestId: string, sha256: string): Family {
  const requestIdPath = requestId === '' ? null : requestId.split('.');
  return { id: id, status: status, domains: domains.split(' '), sha256: sha256, requestIdPath: requestIdPath };
}

export const MANIFEST_HASH = 'b60e77ffcbf08d985a993dbdbd4cf610f12f7c7e70f090aee5ff8d523f70bb57';

/** The first family that lists a domain is that domain's own. */
export const FAMILIES: Family[] = [
  family(
    'agent-session-v1',
    'frozen',
    'session',
    '',
    '6e1876edc476322e2fc3613958f5b44700bb80ea23550fa794f5729220674f3e',
  ),
  family(
    'sdk2-ext-v1',
    'final',
    'archive execution',
    'request.requestId',
    '969273844ca9196f19dd71b292b65a49307d63be0d20a0caf557e105ba6d8605',
  ),
  family(
    'sdk2-archive-recovery-v1',
    'additive',
    'archive',
    'request.requestId',
    'f530de1096b4f5d56ea688b7f2cec9ae66deb7d3719db85ab1f48287d3bd7ad4',
  ),
  family(
    'archive-sync-v1',
    'additive',
    'archive-sync',
    '',
    '7468fb72c80ce8d0bbe298219c894578020f249d7532c63cad91e8dad4a412bb',
  ),
  family(
    'sdk2-cache-v1',
    'drafted',
    'cache',
    'request.requestId',
    '88e7941861fab1a6380b9226e3a42adb8c872efdf720dc36e92ffa42da43d818',
  ),
  family(
    'sdk2-cache-core-v1',
    'additive',
    'cache',
    'request.requestId',
    '5b052117919f3ef751310a36db3a2c1dac96daeda2f10a4bb78028edc0d5cbff',
  ),
  family(
    'terminal-services-v1',
    'candidate',
    'terminal',
    'requestId',
    '8cd8c7c55a84c5700373aed75d5653a0737d718bfe0546641be367bda1a11896',
  ),
  family(
    'terminal-observation-v1',
    'additive',
    'terminal-observation',
    'requestId',
    'b6668463458e78b2cfe23baa72d9d9ac6263a248467dd8aeb60387fc2f67c28a',
  ),
  family(
    'terminal-profile-v1',
    'additive',
    'terminal-profile',
    'requestId',
    '560ad136f0619a2a0592151d56e10871c3799ca438163c4e2872381bf5f5159a',
  ),
  family(
    'terminal-shell-sandbox-v1',
    'additive',
    'terminal',
    '',
    'be3ebcf6dc650844319a18a15f6abbefb9316f704410b591f9ba6dcab7620fe1',
  ),
  family(
    'unified-v1',
    'candidate',
    'discovery',
    '',
    'fd07962916f7662ecc69c3f8c8d2b79aa5b99f542cbfd310a50f56777e51f117',
  ),
];

export function familyOfDomain(domain: string): Family {
  return FAMILIES.find((known: Family) => known.domains.includes(domain)) as Family;
}

export function familyIdOf(operation: ApiOperation): string {
  if (operation.name === 'archive.ack.rebase') {
    return 'sdk2-archive-recovery-v1';
  }
  return operation.name === 'cache.core.diagnostics' ? 'sdk2-cache-core-v1' : familyOfDomain(operation.domain).id;
}

/** The headers that every response of the API carries. */
export function gateHeaders(domain: string, revision: number, traceId: string): Map<string, string> {
  return new Map<string, string>()
    .set('tansr-contract', 'unified-v1')
    .set('tansr-manifest-revision', `${revision}`)
    .set('tansr-domain', domain)
    .set('tansr-schema-hash', `sha256:${domain === 'discovery' ? MANIFEST_HASH : familyOfDomain(domain).sha256}`)
    .set('x-request-id', traceId);
}
