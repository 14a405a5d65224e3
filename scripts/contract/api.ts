// Writes the operations and the codes as ArkTS.
import { RETRY_ACTIONS, UNIFIED_CODES } from './codes';
import { CONTRACT, MANIFEST_REVISION, OPERATIONS, PREFIX, type Operation } from './operations';

const BANNER = '// Generated from scripts/contract by `npm run generate`. Do not edit.';
const FOLDER = 'library/src/main/ets/api';

const camelCase = (name: string) => name.replace(/[._-](.)/g, (_, letter: string) => letter.toUpperCase());
const pascalCase = (name: string) => camelCase(`_${name}`);
const members = (words: string[]) => words.map((word) => `  ${pascalCase(word)} = '${word}',`).join('\n');
const quoted = (words: string[]) => words.map((word) => `  '${word}',`).join('\n');
const isOfSession = ({ name }: Operation) => /^(discovery|session|approval)\./.test(name);

function field({ name, method, path, domain, query, traits }: Operation): string {
  const values = [
    name,
    `${method} ${path}`,
    query.join(' '),
    traits.join(' '),
    name.startsWith(`${domain}.`) ? '' : domain,
  ];
  while (values[values.length - 1] === '') values.pop();
  return `  static readonly ${camelCase(name)}: ApiOperation = op(${values.map((value) => `'${value}'`).join(', ')});`;
}

/** The generated files, by path from the project's root. */
export function apiFiles(): Map<string, string> {
  const contract = `${BANNER}

/** The contract that the service names in its \`tansr-contract\` header. */
export const API_CONTRACT: string = '${CONTRACT}';
/** The manifest revision that this SDK was generated from. */
export const API_MANIFEST_REVISION: number = ${MANIFEST_REVISION};
/** What every request path starts with. */
export const API_PREFIX: string = '${PREFIX}';

/** The ${UNIFIED_CODES.length} codes of the unified error envelope. */
export enum UnifiedCode {
${members(UNIFIED_CODES)}
}

/** What the service advises after an error. The SDK never repeats a write on this advice by itself. */
export enum UnifiedRetryAction {
${members(RETRY_ACTIONS)}
}

export const UNIFIED_CODES: string[] = [
${quoted(UNIFIED_CODES)}
];

export const RETRY_ACTIONS: string[] = [
${quoted(RETRY_ACTIONS)}
];

export const API_DOMAINS: string[] = [
${quoted([...new Set(OPERATIONS.map((operation) => operation.domain))])}
];
`;
  const sessionOperations = `${BANNER}
import { ApiOperation } from './ApiOperation';

export const ALL: ApiOperation[] = [];

/** The domain is the first word of the name, unless it is given. */
export function op(name: string, route: string, query: string = '', traits: string = '', domain?: string): ApiOperation {
  const operation = new ApiOperation(name, domain ?? name.split('.')[0], route, query, traits);
  ALL.push(operation);
  return operation;
}

/** The operations of a session and of discovery. They stand apart so that a plain chat loads no others. */
export class SessionOps {
${OPERATIONS.filter(isOfSession).map(field).join('\n')}
}
`;
  const operations = `${BANNER}
import { ApiOperation } from './ApiOperation';
import { ALL, op, SessionOps } from './SessionOps.generated';

/** The ${OPERATIONS.length} operations of the service, each under its manifest name in camel case. */
export class ApiOps extends SessionOps {
${OPERATIONS.filter((operation) => !isOfSession(operation))
  .map(field)
  .join('\n')}

  /** Every operation. */
  static all(): ApiOperation[] {
    return ALL.slice();
  }

  /** The operation with a manifest name such as \`session.create\`. */
  static named(name: string): ApiOperation | undefined {
    return ALL.find((operation: ApiOperation) => operation.name === name);
  }
}
`;
  return new Map([
    [`${FOLDER}/Contract.generated.ets`, contract],
    [`${FOLDER}/SessionOps.generated.ets`, sessionOperations],
    [`${FOLDER}/ApiOps.generated.ets`, operations],
  ]);
}
