// Holds the generated ArkTS to the contract table, and the table to Tansr's published files where they are at hand.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { ApiOps } from '@tansr/harmony';
import { RETRY_ACTIONS, UNIFIED_CODES } from './codes';
import { generatedFiles } from './files';
import { CONTRACT, MANIFEST_REVISION, PREFIX } from './operations';
import { hasContract, readContract } from './published';

interface PublishedOperation {
  name: string;
  method: string;
  path: string;
  domain: string;
  kind: string;
  query: string[];
  fixedQuery: Record<string, string>;
  body: string | null;
  idempotencyKey: boolean;
  closureHeader: boolean;
  expectedRevision: object | null;
}

interface PublishedManifest {
  contract: string;
  revision: number;
  prefix: string;
  operations: PublishedOperation[];
}

const sorted = (words: string[]) => [...words].sort();

function checkOperations(): void {
  const { contract, revision, prefix, operations } = readContract<PublishedManifest>('operations.json');
  assert.deepEqual([CONTRACT, MANIFEST_REVISION, PREFIX], [contract, revision, prefix]);
  assert.deepEqual(sorted(ApiOps.all().map(({ name }) => name)), sorted(operations.map(({ name }) => name)));
  for (const theirs of operations) {
    const ours = ApiOps.named(theirs.name);
    assert.deepEqual(
      { ...ours, takesClosure: ours?.takesClosure, takesKey: ours?.kind === 'write' },
      {
        name: theirs.name,
        domain: theirs.domain,
        method: theirs.method,
        apiPath: theirs.path,
        kind: theirs.kind,
        query: new Map(theirs.query.map((key) => [key, theirs.fixedQuery[key]])),
        takesRevision: theirs.expectedRevision !== null,
        takesBytes: theirs.body === 'bytes',
        takesClosure: theirs.closureHeader,
        takesKey: theirs.idempotencyKey,
      },
    );
  }
}

function checkCodes(): void {
  type Schema = { definitions: Record<string, { enum: string[] }> };
  const { definitions } = readContract<Schema>('vendor/unified-v1.schema.json');
  assert.deepEqual(sorted(UNIFIED_CODES), sorted(definitions.UnifiedCode.enum));
  assert.deepEqual(sorted(RETRY_ACTIONS), sorted(definitions.RetryAction.enum));
}

const files = await generatedFiles();
for (const [path, text] of files) {
  const current = readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
  assert.ok(current === text, `${path} differs from the contract table. Run \`npm run generate\`.`);
}
console.log(`${files.size} generated files match the contract table.`);
if (hasContract()) {
  checkOperations();
  checkCodes();
  console.log(`${ApiOps.all().length} operations and ${UNIFIED_CODES.length} codes match the published contract.`);
} else {
  console.log('Skipped: the comparison with the published contract, whose files are absent.');
}
