// The three arrangements that the kill test runs, for its parent and its child alike.
import { openSdk2RdbArchiveReceiver } from '@tansr/harmony';
import type { ArchiveStoreOptions, KeepArchivedOptions, Sdk2Scope, StoreContext, TansrError } from '@tansr/harmony';

export type Arrangement = 'plain' | 'encrypted' | 'replicated';

export function replicaOptions(context: StoreContext, scope: Sdk2Scope): ArchiveStoreOptions {
  const replica = { replicationId: 'pair', role: 'replica' as const };
  return { context, name: 'replica.db', mode: 'reopen', replica, readContext: () => scope };
}

export function keeperOptions(arrangement: Arrangement, context: StoreContext, scope: Sdk2Scope): KeepArchivedOptions {
  const options: KeepArchivedOptions = { context, name: 'archive.db', encrypted: arrangement === 'encrypted' };
  if (arrangement === 'replicated') {
    const replica = replicaOptions(context, scope);
    options.replica = {
      replicationId: 'pair',
      open: (identity) =>
        openSdk2RdbArchiveReceiver({ ...replica, identity }).catch((error: TansrError) =>
          error.code === 'store_missing'
            ? openSdk2RdbArchiveReceiver({ ...replica, identity, mode: 'create' })
            : Promise.reject(error),
        ),
    };
  }
  return options;
}
