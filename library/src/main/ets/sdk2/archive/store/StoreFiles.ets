import { TaskQueue } from '../../../base/TaskQueue';
import { sha256Hex } from '../../../platform/Crypto';
import { fileKey, listStores, StoreContext } from '../../../platform/Rdb';
import { encodeUtf8 } from '../../../platform/Text';
import { Sdk2Scope } from '../../client/CommonShapes.generated';

const DEFAULT_NAME = new RegExp('^tansr-archive-[0-9a-f]{32}\\.db$');

const turns = new Map<string, TaskQueue>();

/** The file name under which a keeper stores a user's session. It reveals neither. */
export function archiveStoreName(scope: Sdk2Scope, sessionId: string): string {
  const key = JSON.stringify([scope.applicationScopeId, scope.endUserId, sessionId]);
  return `tansr-archive-${sha256Hex(encodeUtf8(key)).slice(0, 32)}.db`;
}

/** The stores, of any user, that have such a name. */
export async function archiveStoreNames(context: StoreContext): Promise<string[]> {
  return (await listStores(context)).filter((name: string) => DEFAULT_NAME.test(name));
}

/** Opening, erasing and deleting a file take turns, so that none finds it held by another. */
export function inTurnOf<T>(context: StoreContext, name: string, task: () => Promise<T>): Promise<T> {
  const queue = turns.get(fileKey(context, name)) ?? new TaskQueue();
  turns.set(fileKey(context, name), queue);
  return queue.run(task);
}
