import { util } from '@kit.ArkTS';

/** A random UUID, valid wherever the contract asks the client for an id or a key. */
export function randomId(): string {
  return util.generateRandomUUID();
}
