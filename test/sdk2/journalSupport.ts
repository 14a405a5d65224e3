import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { openSdk2RdbExecutionJournal } from '@tansr/harmony';
import type { ExecutionOperation, Sdk2ExecutionJournal, Sdk2JournalOptions, StoreContext } from '@tansr/harmony';
import { operationDigest } from '../../library/src/main/ets/sdk2/client/Digests';
import { receiptOf } from '../../library/src/main/ets/sdk2/executor/Receipts';
import { createContext } from '../../scripts/host/kits/ability/context';

export const SCOPE = { applicationScopeId: 'app', endUserId: '用户\0 1', authorizationRevision: '1' };

export function newContext(): StoreContext {
  return createContext() as unknown as StoreContext;
}

export function fileOf(context: StoreContext): string {
  return join(context.databaseDir, 'rdb', 'journal.db');
}

/** A fresh app whose journal is a copy of this file. */
export function contextWith(file: string): StoreContext {
  const context = newContext();
  mkdirSync(join(context.databaseDir, 'rdb'));
  for (const suffix of ['', '-wal'].filter((each) => existsSync(file + each))) {
    copyFileSync(file + suffix, fileOf(context) + suffix);
  }
  return context;
}

export function open(context: StoreContext, changes: Partial<Sdk2JournalOptions> = {}): Promise<Sdk2ExecutionJournal> {
  const options: Sdk2JournalOptions = { scope: SCOPE, executorId: 'phone', mode: 'reopen', name: 'journal.db' };
  return openSdk2RdbExecutionJournal(context, { ...options, ...changes });
}

export function operationOf(operationId: string, note = '汉😀\0', scope = SCOPE): ExecutionOperation {
  const target = {
    executorId: 'phone',
    connectionId: 'c',
    connectionRevision: '1',
    workspaceId: 'w',
    workspaceRevision: '1',
  };
  const unsigned: Omit<ExecutionOperation, 'digest'> = {
    protocol: 'sdk2-ext-v1',
    operationId,
    sessionId: 's',
    scope,
    binding: { bindingId: 'b', revision: '1', target },
    toolName: 'Pay',
    request: {
      operation: 'tool.invoke',
      args: { name: 'Pay', definitionDigest: '0'.repeat(64), argsJson: JSON.stringify({ note }) },
    },
    expiresAt: '2026-01-01T00:00:00Z',
  };
  return { ...unsigned, digest: operationDigest(unsigned) };
}

export function paid(operation: ExecutionOperation, text = 'Paid in full.') {
  const resultJson = JSON.stringify({ status: 'ok', content: [{ t: 'text', text }] });
  return receiptOf(operation, 'completed', null, { operation: 'tool.invoke', args: { resultJson } });
}
