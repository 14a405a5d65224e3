// What every operation shares: headers, errors, keys and discovery.
import { createHash, randomUUID } from 'node:crypto';
import { ApiOps, canonicalJson, JsonNode } from '@tansr/harmony';
import { answered, type Check } from './Probe';
import { assume } from './verdict';

const LIST = ApiOps.sessionList;
const CREATE = ApiOps.sessionCreate;
const GATE = ['tansr-contract', 'tansr-manifest-revision', 'tansr-domain', 'tansr-schema-hash'];
const keyed = (): Record<string, string> => ({ 'idempotency-key': randomUUID() });

export const surfaceChecks: Check[] = [
  {
    id: 'api.manifest',
    claim: 'Every operation has the method and path that the client uses',
    async run({ client }) {
      const { operations, revision } = await client.manifest();
      const routes = new Set(operations.map(({ name, method, apiPath }) => `${name} ${method} ${apiPath}`));
      const moved = ApiOps.all().filter(({ name, method, apiPath }) => !routes.has(`${name} ${method} ${apiPath}`));
      assume(moved.length === 0, `missing or moved: ${moved.map(({ name }) => name).join(', ')}`);
      return `revision ${revision}`;
    },
  },
  {
    id: 'api.domains',
    claim: 'The deployment says what is installed',
    async run({ client }) {
      const domains = Object.entries((await client.capabilities()).domains);
      const installed = domains.filter(([, domain]) => domain.installed).map(([name]) => name);
      assume(installed.includes('session'), 'the session domain is not among them');
      return installed.join(', ');
    },
  },
  {
    id: 'api.error',
    claim: 'An error has the contract headers and the envelope',
    async run(probe) {
      const answer = await probe.raw('GET', '/api/no-such-operation');
      const missing = GATE.filter((name) => !answer.headers.has(name));
      assume(missing.length === 0, `without ${missing.join(', ')}`);
      assume(answer.json.contract === 'unified-v1' && answer.json.status === answer.status, 'not the envelope');
      return `${answered(answer, '404 not_found')}, domain ${answer.headers.get('tansr-domain') ?? ''}`;
    },
  },
  {
    id: 'api.credential',
    claim: 'A request without a credential is unauthorized',
    run: async (probe) => answered(await probe.call(LIST, [], { credentials: new Map() }), '401 unauthorized'),
  },
  {
    id: 'api.order',
    claim: 'The credential or the path may be checked first',
    async run(probe) {
      const answer = await probe.raw('GET', '/api/no-such-operation', { credentials: new Map() });
      return answered(answer, '401', '404').startsWith('401') ? 'credential first' : 'path first';
    },
  },
  {
    id: 'api.query',
    claim: 'An unknown query key is refused',
    run: async (probe) => answered(await probe.raw('GET', `${LIST.apiPath}?unknown=1`), '400 invalid_request'),
  },
  {
    id: 'api.deadline',
    claim: 'A deadline that has passed is refused',
    async run(probe) {
      const past = await probe.call(LIST, [], { headers: { deadline: '2020-01-01T00:00:00.000Z' } });
      const offset = await probe.call(LIST, [], { headers: { deadline: '2999-01-01T00:00:00+08:00' } });
      return `${answered(past, '408 invalid_request')}; a UTC offset: ${answered(offset, '200', '400')}`;
    },
  },
  {
    id: 'key.replay',
    claim: 'A write with a repeated Idempotency-Key happens once',
    async run(probe) {
      const request = { headers: keyed(), body: {} };
      const first = await probe.call(CREATE, [], request);
      const second = await probe.call(CREATE, [], request);
      answered(first, '201');
      assume(
        second.json.sessionId === first.json.sessionId,
        `the repeat gave ${second.word}, without the same session`,
      );
      return `the same session, ${second.word}`;
    },
  },
  {
    id: 'key.conflict',
    claim: 'The same key with another body is a conflict',
    async run(probe) {
      const headers = keyed();
      answered(await probe.call(CREATE, [], { headers, body: {} }), '201');
      return answered(await probe.call(CREATE, [], { headers, body: { tools: [] } }), '409 conflict');
    },
  },
  {
    id: 'key.errors',
    claim: 'A refusal may or may not use up its key',
    async run(probe) {
      const headers = keyed();
      answered(await probe.call(CREATE, [], { headers, body: { tools: 1 } }), '400');
      const second = answered(await probe.call(CREATE, [], { headers, body: {} }), '201', '409');
      return second === '201' ? 'the key stays free' : 'the key is used up';
    },
  },
  {
    id: 'closure',
    claim: "A closure's id is its hash, and a stale one is refused",
    async run(probe) {
      const id = await probe.session();
      const { closureId, authorizationRevision, domains, operations } = await probe.client.sessionCapabilities(id);
      const content = canonicalJson(JsonNode.from({ authorizationRevision, domains, operations }));
      const hash = createHash('sha256').update('tansr.unified.closure.v1\0').update(content).digest('hex');
      assume(hash === closureId, 'the id is not the hash of the content');
      const headers = { 'tansr-closure-id': '0'.repeat(64) };
      return answered(
        await probe.call(ApiOps.sessionInterrupt, [id], { headers, body: {} }),
        '412 precondition_failed',
      );
    },
  },
];
