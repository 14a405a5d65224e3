import { TansrError } from '../../base/TansrError';
import { RdbDatabase, RdbFormat, StoreContext, StoreMode } from '../../platform/Rdb';
import { TansrAgentClient } from '../../session/client/TansrAgentClient';
import { NativeSdk2Transport } from '../client/NativeSdk2Transport';
import { contextChanged, readScope, sameOwner, Sdk2ScopeSource } from '../client/Scope';
import { Sdk2Client } from '../Sdk2Client';
import { Sdk2ExecutionJournal } from './ExecutionJournal';
import { Sdk2ExecutorOptions } from './ExecutorParts';
import { defaultJournalName, JournalStorage, openSdk2RdbExecutionJournal } from './RdbExecutionJournal';
import { Sdk2Executor } from './Sdk2Executor';

/** Settings of `openSdk2Executor`. */
export interface OpenExecutorOptions extends Sdk2ExecutorOptions {
  scope: Sdk2ScopeSource;
  /** An id that the service has authorised for this device. */
  executorId: string;
  journal?: JournalStorage;
}

// An empty store beside the journal, made after it. It tells a first run from a journal that has been lost.
const MARKER: RdbFormat = { kind: 'execution-journal-marker', version: 1, statements: [] };

function hasCode(error: Error, code: string): boolean {
  return error instanceof TansrError && error.code === code;
}

async function touchMarker(context: StoreContext, name: string, mode: StoreMode): Promise<boolean> {
  try {
    await (await RdbDatabase.open(context, `${name}.made`, mode, MARKER, async () => {})).close();
    return true;
  } catch (thrown) {
    if (hasCode(thrown as Error, 'store_missing')) {
      return false;
    }
    throw thrown as Error;
  }
}

/**
 * An executor with the signed-in user's journal, which is created the first time and reopened ever after. It sends
 * nothing until `start()`. Call `close()` on signing out.
 */
export async function openSdk2Executor(
  context: StoreContext,
  client: TansrAgentClient,
  options: OpenExecutorOptions,
): Promise<Sdk2Executor> {
  const owner = readScope(options.scope);
  const name = options.journal?.name ?? defaultJournalName(owner, options.executorId);
  const open = async (mode: StoreMode): Promise<Sdk2ExecutionJournal> => {
    // Or this user's file would be made in the name of the next, and never open for its owner again.
    if (!sameOwner(owner, readScope(options.scope))) {
      throw contextChanged();
    }
    return openSdk2RdbExecutionJournal(context, {
      scope: options.scope,
      executorId: options.executorId,
      mode,
      name,
      maxOperations: options.journal?.maxOperations,
      maxBytes: options.journal?.maxBytes,
    });
  };
  const made = await touchMarker(context, name, 'reopen');
  const journal = await open('reopen').catch((error: Error) => {
    if (!hasCode(error, 'store_missing')) {
      throw error;
    }
    if (made) {
      throw new TansrError(
        'store_missing',
        'The journal has been lost. To go on without it, choose a new journal.name.',
      );
    }
    return open('create');
  });
  try {
    if (!made) {
      await touchMarker(context, name, 'create');
    }
    return new Sdk2Executor(new Sdk2Client(new NativeSdk2Transport(client, options.scope)), journal, options);
  } catch (thrown) {
    await journal.close();
    throw thrown as Error;
  }
}
