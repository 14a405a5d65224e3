// One user's conversations in one store. Whoever opens the same session there gets the same owner.
import { TansrError } from '../base/TansrError';
import { TaskQueue } from '../base/TaskQueue';
import { ChatParts } from './ChatParts';
import { Conversation, ConversationHome } from './Conversation';
import { ChatId, ChatStorage } from './store/ChatStorage';
import { ChatStore, placeOf, PreferencesChatStore } from './store/ChatStore';
import { rowStores } from './store/rowStores';
import { StringStorage } from './store/StringStorage';
import { Turn } from './Turn';

/** `conversation` is unset when all of them are gone from the store. */
export type ActivityListener = (conversation: Conversation | undefined, ended: Turn | undefined) => void;

/** All that use one file or one object take their turns in one queue. */
class Place {
  readonly queue: TaskQueue = new TaskQueue();
  readonly users: Map<string, UserChats> = new Map<string, UserChats>();
}

const places = new WeakMap<Object, Place>();

function placeFor(identity: Object): Place {
  const place = places.get(identity) ?? new Place();
  places.set(identity, place);
  return place;
}

export function erased(): TansrError {
  return new TansrError('disposed', "The user's chats were erased from this device.");
}

export class UserChats implements ConversationHome {
  readonly storage: ChatStorage;
  readonly endUserId: string | undefined;
  readonly conversations: Map<ChatId, Conversation> = new Map<ChatId, Conversation>();
  private readonly watchers: Set<ActivityListener> = new Set<ActivityListener>();

  private constructor(storage: ChatStorage, endUserId: string | undefined) {
    this.storage = storage;
    this.endUserId = endUserId;
  }

  static of(parts: ChatParts, endUserId: string | undefined): UserChats {
    const service = `${parts.client.api.family} ${parts.client.api.origin}`;
    const scope = JSON.stringify([service, endUserId ?? '']);
    const rows = rowStores.get(parts.store);
    const place = placeFor(rows?.database ?? placeOf(parts.store as ChatStore));
    let chats = place.users.get(scope);
    if (chats === undefined) {
      const store: ChatStore = rows === undefined ? (parts.store as ChatStore) : new PreferencesChatStore(rows.context);
      const strings = new StringStorage(store, placeFor(placeOf(store)).queue, service, endUserId ?? '');
      const onReset = (): void => place.users.forEach((each: UserChats) => each.dropAll(undefined));
      chats = new UserChats(rows?.open(scope, strings, onReset) ?? strings, endUserId);
      place.users.set(scope, chats);
    }
    return chats;
  }

  /** Add a listener to it at once. */
  get(id: ChatId, parts: ChatParts): Conversation {
    const conversation = this.conversations.get(id) ?? new Conversation(id, parts, this);
    this.conversations.set(id, conversation);
    return conversation;
  }

  refile(conversation: Conversation, before: ChatId): void {
    if (this.conversations.get(before) === conversation) {
      this.conversations.delete(before);
    }
    if (conversation.listeners.length > 0) {
      this.conversations.set(conversation.id, conversation);
    }
  }

  /** Tells `watcher` of the conversations that are open, and of each change until the result is called. */
  watch(watcher: ActivityListener): () => void {
    this.watchers.add(watcher);
    this.conversations.forEach((conversation: Conversation) => watcher(conversation, undefined));
    return (): void => {
      this.watchers.delete(watcher);
    };
  }

  noteActivity(conversation: Conversation, ended: Turn | undefined): void {
    this.watchers.forEach((watcher: ActivityListener) => watcher(conversation, ended));
  }

  async remove(ids: ChatId[]): Promise<void> {
    for (const id of ids) {
      this.conversations.get(id)?.drop(new TansrError('disposed', 'This chat was removed.'));
      await this.storage.remove(id);
    }
  }

  /** `name` is that of the caller's current session, which a store that cannot list its keys would miss. */
  async erase(name: string): Promise<void> {
    this.dropAll(erased());
    await (this.storage.keepsRows ? undefined : this.storage.writeCurrent(name, undefined));
    await this.storage.erase();
  }

  private dropAll(error: TansrError | undefined): void {
    Array.from(this.conversations.values()).forEach((conversation: Conversation) => conversation.drop(error));
    this.watchers.forEach((watcher: ActivityListener) => watcher(undefined, undefined));
  }
}
