// Keeps a list's items in step with the store, the service and the conversations that are open.
import { CancelToken } from '../../base/CancelToken';
import { demand } from '../../base/Demand';
import { ErrorHook } from '../../base/Hooks';
import { withTimeLimit } from '../../base/Timers';
import { ChatGroup } from '../ChatGroup';
import { Conversation } from '../Conversation';
import { Outgoing } from '../outbox/Outgoing';
import { Turn } from '../Turn';
import { UserChats } from '../UserChats';
import { Items } from './Items';
import { isUnstarted, itemIdOf } from './unstarted';

// The most that the service lists at once.
const LISTED_AT_ONCE = 200;

export interface TrackerHost {
  shownId: () => string | undefined;
  /** Opens a chat off screen, for as long as it has work. */
  follow: (itemId: string) => void;
  /** Reads the chat on screen again. */
  catchUp: () => void;
  onChange: () => void;
  onError: ErrorHook;
}

export class Tracker {
  readonly items: Items = new Items();
  private readonly group: ChatGroup;
  private readonly host: TrackerHost;
  /** The item of each conversation that had no session when it was last heard of. */
  private readonly unstarted: WeakMap<Conversation, string> = new WeakMap<Conversation, string>();
  private loading?: Promise<UserChats>;

  constructor(group: ChatGroup, host: TrackerHost) {
    this.group = group;
    this.host = host;
  }

  /** Reads the store once. After a failure, the next call tries again. */
  load(): Promise<UserChats> {
    this.loading =
      this.loading ??
      this.readStore().catch((error: Error): UserChats => {
        this.loading = undefined;
        throw error;
      });
    return this.loading;
  }

  async save(): Promise<void> {
    await (await this.load()).storage.writeNotes(this.items.notes());
  }

  async readService(): Promise<void> {
    const chats = await this.load();
    const parts = this.group.parts;
    const listed = new Set<string>();
    let offset = 0;
    let total = 1;
    while (offset < total) {
      const page = await withTimeLimit(
        parts.settings.clock,
        parts.settings.silenceMs,
        this.group.ended,
        (limit: CancelToken) => parts.client.listSessions({ limit: LISTED_AT_ONCE, offset }, limit),
      );
      for (const meta of page.sessions) {
        const isOwn = meta.endUserId === (chats.endUserId ?? meta.endUserId);
        demand(isOwn, 'The credentials are those of another user than endUserId.', 'owner_mismatch');
        const isFollowed = chats.conversations.get(`s:${meta.sessionId}`)?.link.isSubscribed === true;
        const isShown = this.host.shownId() === meta.sessionId;
        const isActive = meta.live && meta.status !== 'ended';
        if (isShown && !isFollowed && (isActive || meta.lastSeq !== this.items.note(meta.sessionId).lastSeq)) {
          this.host.catchUp();
        }
        listed.add(meta.sessionId);
        this.items.takeListed(meta, isFollowed, isShown);
      }
      offset = page.sessions.length === 0 ? Infinity : offset + page.sessions.length;
      total = page.total;
      this.host.onChange();
    }
    // Chats that moved between two pages were missed, and are not gone.
    if (listed.size >= total) {
      this.items.keepOnly(listed);
    }
    this.items.withOpenTurns().forEach((itemId: string) => this.host.follow(itemId));
    await this.save();
  }

  setUnread(sessionId: string, unread: boolean): void {
    const mark = (): void => {
      if (this.items.has(sessionId) && (this.items.note(sessionId).unread === true) !== unread) {
        this.items.note(sessionId).unread = unread || undefined;
        this.saveQuietly();
      }
    };
    this.load().then(mark, (): void => {});
  }

  private async readStore(): Promise<UserChats> {
    const chats = await this.group.chats(this.group.ended);
    const notes = await chats.storage.readNotes();
    const summaries = await chats.storage.readSummaries();
    this.group.checkAlive();
    this.items.takeStored(notes, summaries);
    this.group.ended.onCancel(chats.watch((conversation, ended) => this.takeActivity(conversation, ended)));
    // What an earlier run left half done goes on, whether or not the user opens it.
    this.items
      .withQueues()
      .concat(this.items.withOpenTurns())
      .forEach((itemId: string) => this.host.follow(itemId));
    return chats;
  }

  private takeActivity(conversation: Conversation | undefined, ended: Turn | undefined): void {
    const items = this.items;
    const itemId =
      conversation === undefined ? undefined : itemIdOf(this.group.parts.options.name ?? '', conversation.id);
    if (conversation === undefined) {
      items.clear();
    } else if (itemId !== undefined && conversation.records.isRestored && !this.group.forgotten.cancelled) {
      const before = this.unstarted.get(conversation) ?? itemId;
      const messages = conversation.outbox.messages;
      const stuck = messages.filter((each: Outgoing) => each.delivery !== 'accepted' && each.delivery !== 'sending');
      const unsent = stuck.length === 0 ? undefined : conversation.queue.isEmpty ? 'stuck' : 'queued';
      let isChanged = before !== itemId && items.handOver(before, itemId);
      this.unstarted.set(conversation, itemId);
      if (isUnstarted(itemId) && messages.length === 0) {
        isChanged = items.forget(itemId);
      } else if (conversation.isKnown || messages.length > 0) {
        isChanged = items.takeOpen(itemId, conversation.records.summary(), unsent) || isChanged;
        isChanged = (!conversation.storage.keepsRows && items.noteRunning(itemId)) || isChanged;
        this.takePresence(itemId, conversation);
      }
      if (isChanged) {
        this.saveQuietly();
      }
      if (ended !== undefined && !conversation.isShown) {
        this.setUnread(itemId, true);
      }
    }
    this.host.onChange();
  }

  private takePresence(itemId: string, conversation: Conversation): void {
    const state = conversation.link.state;
    const active = state === 'live' || (state !== 'closed' && this.items.presenceOf(itemId).active);
    this.items.takePresence(itemId, { busy: conversation.isBusy, needsAnswer: conversation.dialogs.isWaiting, active });
  }

  private saveQuietly(): void {
    this.host.onChange();
    this.save().catch(this.host.onError);
  }
}
