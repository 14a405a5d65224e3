// How the agent's tool calls become operations, and how their receipts become tool results.
import { StoredBlock, ToolOutcome } from '../../agent/Script';
import { base64Of, bytesOf, bytesOfBase64, textOf } from '../../wire/Bytes';
import { fields, isRecord, JsonFields, parseJson } from '../../wire/Json';
import { domainDigest, HostedOperation } from './ExecutionState';

/** The agent's own tools that run on a device, with the kind of operation that each needs. */
export const BUILT_IN_TOOLS: Map<string, string> = new Map<string, string>()
  .set('Read', 'fs.read')
  .set('List', 'fs.list')
  .set('Write', 'fs.write')
  .set('Shell', 'process.exec');

const MAX_BYTES = 65536;

export function declarationDigest(declaration: JsonFields): string {
  const text = JSON.stringify(declaration, (_key: string, value: Object | null): Object | null => {
    if (!isRecord(value)) {
      return value;
    }
    const sorted = fields({});
    for (const key of Object.keys(value as JsonFields)
      .sort()
      .filter((name: string) => name !== '__proto__')) {
      sorted[key] = (value as JsonFields)[key];
    }
    return sorted;
  });
  return domainDigest('tansr.sdk2.client-tool.v1', text);
}

export function toolRequest(declaration: JsonFields, args: JsonFields): JsonFields {
  const digest = declarationDigest(declaration);
  const call = fields({ 'name': declaration['name'], 'definitionDigest': digest, 'argsJson': JSON.stringify(args) });
  return { 'operation': 'tool.invoke', 'args': call };
}

export function builtInRequest(name: string, args: JsonFields, registration: JsonFields): JsonFields {
  const path = (args['path'] ?? '') as string;
  const content = base64Of(bytesOf((args['content'] ?? '') as string));
  const byTool: Record<string, JsonFields> = {
    'Read': fields({ 'path': path, 'offset': 0, 'length': MAX_BYTES }),
    'List': fields({ 'path': path }),
    'Write': fields({ 'path': path, 'expectedHash': args['expectedHash'] ?? null, 'bytesBase64': content }),
    'Shell': fields({
      'command': args['command'],
      'cwd': path,
      'timeoutMs': 120000,
      'maxOutputBytes': MAX_BYTES,
      'interpreter': registration['interpreter'],
    }),
  };
  return { 'operation': BUILT_IN_TOOLS.get(name), 'args': byTool[name] };
}

export function outcomeOf(operation: HostedOperation): ToolOutcome {
  const receipt = operation.receipt;
  if (receipt === null) {
    return { text: 'The device did not answer in time. The outcome is unknown; do not repeat.', failure: 'timeout' };
  }
  if (operation.status !== 'completed') {
    const what =
      operation.status === 'failed' ? 'The device did not run this' : 'The outcome is unknown; do not repeat';
    return { text: `${what} (${receipt['errorCode'] as string}).`, failure: 'execution_error' };
  }
  const result = (receipt['result'] as JsonFields)['args'] as JsonFields;
  if (typeof result['bytesBase64'] === 'string') {
    return { text: textOf(bytesOfBase64(result['bytesBase64'] as string)) };
  }
  if (typeof result['resultJson'] !== 'string') {
    return { text: JSON.stringify(result) };
  }
  const reply = parseJson(result['resultJson'] as string) as JsonFields;
  if (reply['status'] === 'error') {
    return { text: reply['message'] as string, isError: true };
  }
  const content = reply['content'] as StoredBlock[];
  const text = content.map((block: StoredBlock) => block.text ?? '').join('');
  return { text: text, content: content, isError: reply['isError'] as boolean | undefined };
}
