import { checkText, demand } from '../base/Demand';
import { ErrorHook, guarded, report } from '../base/Hooks';
import { asTansrError, TansrError } from '../base/TansrError';
import { AppContext } from '../platform/Lifecycle';
import { Tool } from '../session/bridges/Tool';
import { TansrAgentClient } from '../session/client/TansrAgentClient';
import { ChatCompanion, CompanionHost } from '../session/Companion';
import { AgentChat } from './AgentChat';
import { ChatGroup } from './ChatGroup';
import { ChatParts } from './ChatParts';
import { AgentChatOptions } from './ChatOptions';
import { ChatItem, ChatNotice, SearchHit } from './ChatTypes';
import { kept } from './feed/Changes';
import { Listeners } from './feed/Listeners';
import { Pacer } from './feed/Pacer';
import { willPass } from './link/failures';
import { Items } from './list/Items';
import { ListedChat } from './list/ListedChat';
import { Query, searchChat } from './list/search';
import { excerpt } from './list/summary';
import { Tracker } from './list/Tracker';
import { chatIdOf, isUnstarted, unstartedId } from './list/unstarted';
import { unwatched } from './seat/calls';
import { UserChats } from './UserChats';

const PAGE_SIZE = 50;
const QUEUE_MS = 10 * 60 * 1000;
const MAX_HITS = 100;
const MAX_TITLE_CHARS = 200;

/**
 * All the chats of one user, with one client, store and lifecycle. Several can answer at once. No promise that it
 * returns has to be awaited.
 */
export class ChatList implements CompanionHost {
  /** Shared by all its chats. */
  readonly client: TansrAgentClient;
  /** Those of the options. */
  readonly tools: Tool[];
  /** Newest first. Each change makes a new array, in which an item that has not changed keeps its identity. */
  items: ChatItem[] = [];
  /** Why the last `refresh()`, or the reading of the store, failed. A success clears it. */
  failure?: TansrError;
  /** For a notification: a turn has ended or needs the user, in the background or in a chat that is not on screen. */
  onAttention?: (notice: ChatNotice) => void;
  /** What your listeners threw, and the errors of chats that have no `onError` of their own. */
  onError?: ErrorHook;
  private readonly group: ChatGroup;
  private readonly tracker: Tracker;
  private readonly all: Items;
  private readonly listeners: Listeners<ChatItem[]>;
  private readonly pacer: Pacer;
  private readonly report: ErrorHook = (error: Error): void => report(error, this.onError);
  private chats: ListedChat[] = [];
  private shown?: ListedChat;
  private refreshing?: Promise<void>;
  private publishedFailure?: TansrError;

  /** Shows the stored chats by itself; `refresh()` adds the service's. Throws `validation_failed` for a bad option. */
  constructor(options: AgentChatOptions) {
    this.group = new ChatGroup(new ChatParts(options, this.report, PAGE_SIZE, QUEUE_MS), this.report);
    this.client = this.group.parts.client;
    this.tools = options.tools ?? [];
    this.listeners = new Listeners<ChatItem[]>(this.report);
    this.pacer = new Pacer(this.group.parts.settings.clock, 0, () => this.publish());
    this.tracker = new Tracker(this.group, {
      shownId: () => this.shown?.itemId,
      follow: (itemId: string) => this.chatOf(itemId).follow(),
      catchUp: () => this.shown?.catchUp(),
      onChange: () => this.pacer.request(),
      onError: this.report,
    });
    this.all = this.tracker.items;
    this.group.forgotten.onCancel(() => {
      this.all.clear();
      this.showNow();
    });
    void unwatched(this.noting(this.tracker.load().then((): void => {})));
  }

  /** Calls `listener` after each change of `items` or `failure`, until the returned function is called. */
  subscribe(listener: (items: ChatItem[]) => void): () => void {
    return this.listeners.add(listener);
  }

  /**
   * The chat of a session, at once; without an id, a new chat that its first message creates. It becomes the one on
   * screen. The one before it stays connected only while it works.
   */
  open(sessionId?: string): AgentChat {
    this.group.checkAlive();
    if (sessionId !== undefined) {
      checkText(sessionId, 'sessionId');
    }
    const before = this.shown;
    const chat = this.chatOf(sessionId === undefined ? this.freeUnstartedId() : this.all.resolve(sessionId));
    this.shown = chat;
    if (before !== undefined && before !== chat) {
      if (sessionId === undefined) {
        chat.inherit(before);
      }
      before.hide();
    }
    chat.show();
    this.tracker.setUnread(chat.itemId, false);
    return chat;
  }

  /** No chat is on screen any more, as when the user has gone back to the list. */
  leave(): void {
    this.shown?.hide();
    this.shown = undefined;
  }

  /** Reads all of the service's list, at one request for each 200 chats. A second call joins the first. */
  refresh(): Promise<void> {
    this.refreshing =
      this.refreshing ??
      unwatched(this.noting(this.tracker.readService()).finally(() => (this.refreshing = undefined)));
    return this.refreshing;
  }

  /** The newest rows, 100 at most, that have every word of `text`. It searches what this device has of each chat. */
  search(text: string): Promise<SearchHit[]> {
    return this.withStore(async (chats: UserChats): Promise<SearchHit[]> => {
      demand(typeof text === 'string', 'search takes a string.');
      const query = new Query(text);
      const hits: SearchHit[] = [];
      for (const item of query.isEmpty ? [] : this.all.stored()) {
        const id = chatIdOf(this.group.parts.options.name ?? '', this.all.resolve(item.sessionId));
        await searchChat(chats, id, item.sessionId, query, hits, MAX_HITS, this.group.ended);
      }
      return hits;
    });
  }

  /** Gives a chat a title on this device. A blank one brings back the service's. */
  rename(sessionId: string, title: string): Promise<void> {
    return this.withStore(async (): Promise<void> => {
      const id = this.all.resolve(sessionId);
      demand(
        typeof title === 'string' && title.length <= MAX_TITLE_CHARS,
        `A title is a string of up to ${MAX_TITLE_CHARS} characters.`,
      );
      demand(this.all.has(id), 'The list has no chat with this sessionId.');
      this.all.note(id).name = title.trim() === '' ? undefined : excerpt(title, 0, title.length);
      await this.tracker.save();
    });
  }

  /** Frees the place that a chat holds on the service. It stays in the list, and a message resumes it. */
  close(sessionId: string): Promise<void> {
    return this.withStore(async (): Promise<void> => {
      checkText(sessionId, 'sessionId');
      const id = this.all.resolve(sessionId);
      if (isUnstarted(id)) {
        return;
      }
      await this.group.freePlace(id);
      this.all.takePresence(id, { busy: false, needsAnswer: false, active: false });
    });
  }

  /** Closes a chat, deletes it from the device and keeps it out of the list. The service cannot delete its own copy. */
  remove(sessionId: string): Promise<void> {
    return this.withStore(async (chats: UserChats): Promise<void> => {
      checkText(sessionId, 'sessionId');
      const id = this.all.resolve(sessionId);
      if (isUnstarted(id)) {
        const chatId = chatIdOf(this.group.parts.options.name ?? '', id);
        const link = chats.conversations.get(chatId)?.link;
        await chats.remove([chatId]);
        this.all.forget(id);
        const finding = link?.creation.findStray(this.group.ended);
        this.tryBehind(finding?.then((stray) => (stray === undefined ? undefined : this.remove(stray))));
        return this.tracker.save();
      }
      await this.group.beforeRemoving(id);
      const note = this.all.note(id);
      note.removed = true;
      await this.tracker.save().catch((error: Error) => {
        note.removed = undefined;
        throw error;
      });
      await chats.remove([`s:${id}`, `o:${id}`]);
      this.all.markRemoved(id);
      this.showNow();
      await this.tracker.save();
      // Without a network the service closes it by itself, five idle minutes later.
      this.tryBehind(this.group.freePlace(id));
    });
  }

  /** Deletes all of this user's chats from the device, titles included. The service still lists its own. */
  erase(): Promise<void> {
    return unwatched(this.group.erase());
  }

  /** As `AgentChat.bindLifecycle`, for all its chats. */
  bindLifecycle(context: AppContext): () => void {
    return this.group.bindLifecycle(context);
  }

  /** For `ChatArchive` and `ChatExecutor`, which call it themselves. */
  join(companion: ChatCompanion): () => void {
    return this.group.join(companion);
  }

  /** Stops the list and all its chats for good. */
  dispose(): void {
    this.group.dispose();
  }

  /** Disposes, empties the list and its chats, and ends the auth provider. What is stored stays, until `erase()`. */
  signOut(): void {
    this.group.signOut();
  }

  /** A chat that is made here is off screen at first. */
  private chatOf(itemId: string): ListedChat {
    const onAttention = (notice: ChatNotice): void => {
      notice.title = this.items.find((item: ChatItem) => item.sessionId === notice.sessionId)?.title || notice.title;
      guarded(() => this.onAttention?.(notice), this.report);
    };
    this.chats = this.chats.filter((each: ListedChat) => each.isUsable);
    let chat = this.chats.find((each: ListedChat) => each.itemId === itemId);
    if (chat === undefined) {
      chat = new ListedChat(this.group, itemId, { onAttention, onError: this.report });
      this.chats.push(chat);
    }
    return chat;
  }

  /** The first new chat that has not been written in. It has the draft that was left there. */
  private freeUnstartedId(): string {
    const isTaken = (itemId: string): boolean =>
      this.all.has(itemId) || this.chats.some((each: ListedChat) => each.itemId === itemId && each.isWrittenIn);
    let number = 0;
    while (isTaken(unstartedId(number))) {
      number++;
    }
    return unstartedId(number);
  }

  private tryBehind(work: Promise<void> | undefined): void {
    work?.catch((error: Error) => (willPass(error) || this.group.ended.cancelled ? undefined : this.report(error)));
  }

  private withStore<T>(work: (chats: UserChats) => Promise<T>): Promise<T> {
    const run = async (): Promise<T> => {
      this.group.checkAlive();
      return work(await this.tracker.load());
    };
    return unwatched(run().finally(() => this.showNow()));
  }

  /** Keeps `failure` in step with how the work ends. */
  private async noting(work: Promise<void>): Promise<void> {
    try {
      await work;
      this.failure = undefined;
    } catch (thrown) {
      this.failure = this.group.ended.cancelled ? undefined : asTansrError(thrown as Error);
      throw thrown as Error;
    } finally {
      this.showNow();
    }
  }

  private showNow(): void {
    this.pacer.request();
    this.pacer.flush();
  }

  private publish(): void {
    const items = kept(this.items, this.all.list());
    if (items !== this.items || this.failure !== this.publishedFailure) {
      this.items = items;
      this.publishedFailure = this.failure;
      this.listeners.tell(items);
    }
  }
}
