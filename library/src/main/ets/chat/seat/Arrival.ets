// Finds the conversation that a chat is meant to show, from the user and the store alone.
import { CancelToken } from '../../base/CancelToken';
import { CreateSessionOptions } from '../../session/client/RequestTypes';
import { Conversation, ConversationListener } from '../Conversation';
import { disposedError } from '../link/failures';
import { UserChats } from '../UserChats';

/** Which conversation. With neither `sessionId` nor `isNew`, the current one of that name, or else a new one. */
export interface Target {
  name: string;
  /** It becomes the current session of that name. */
  isSaved: boolean;
  sessionId?: string;
  isNew?: boolean;
  create?: CreateSessionOptions;
}

export class Arrival {
  /** Set once its stored rows are in. */
  conversation?: Conversation;
  /** The same, from the moment that the listener is added to it. */
  joined?: Conversation;
  /** Runs once the conversation is there, before anything is sent in it. */
  prepare?: (conversation: Conversation) => Promise<void>;
  private readonly target: Target;
  private readonly listener: ConversationListener;
  private finding?: Promise<Conversation>;
  /** While the session's `closings` are these, the store names it as the current one, or will when it is created. */
  private currentAt?: number;

  constructor(target: Target, listener: ConversationListener) {
    this.target = target;
    this.listener = listener;
  }

  /** After a failure, the next call tries again. */
  find(chats: () => Promise<UserChats>, cancel: CancelToken): Promise<Conversation> {
    this.finding =
      this.finding ??
      this.join(chats, cancel).catch((error: Error): Conversation => {
        this.forget();
        throw error;
      });
    return this.finding;
  }

  /** A session that the app named becomes the current one only once it has opened, so that a bad id costs nothing. */
  async saveAsCurrent(): Promise<void> {
    const conversation = this.conversation;
    const closings = conversation?.records.closings;
    if (this.currentAt !== closings && this.listener.savesAs !== undefined) {
      await conversation?.storage.writeCurrent(this.target.name, conversation.link.sessionId);
      this.currentAt = closings;
    }
  }

  /** A new chat that has been written in is the one to come back to, even before it has a session. */
  async saveAsUnstarted(): Promise<void> {
    const conversation = this.conversation;
    if (
      this.target.isNew === true &&
      conversation?.link.sessionId === undefined &&
      this.listener.savesAs !== undefined
    ) {
      await conversation?.storage.writeCurrent(this.target.name, undefined);
    }
  }

  /** What it shows stays. `signedOut`: the listener's client must not be used again. */
  leave(signedOut: boolean): void {
    const joined = this.joined;
    this.joined = undefined;
    joined?.remove(this.listener, signedOut);
  }

  forget(): void {
    this.leave(false);
    this.conversation = undefined;
    this.finding = undefined;
  }

  private async join(findChats: () => Promise<UserChats>, cancel: CancelToken): Promise<Conversation> {
    const target = this.target;
    const listener = this.listener;
    const chats = await findChats();
    const isKnown = target.sessionId !== undefined || target.isNew === true;
    const sessionId = isKnown ? target.sessionId : await chats.storage.readCurrent(target.name);
    cancel.throwIfCancelled();
    const observes = listener.parts.settings.observeOnly;
    const unstarted = `n:${observes ? '\n' : ''}${target.name}`;
    const conversation = chats.get(
      sessionId === undefined ? unstarted : `${observes ? 'o' : 's'}:${sessionId}`,
      listener.parts,
    );
    conversation.link.create = target.create ?? conversation.link.create;
    this.currentAt = target.sessionId === undefined ? conversation.records.closings : undefined;
    this.joined = conversation;
    conversation.add(listener);
    await conversation.load();
    await this.prepare?.(conversation);
    this.prepare = undefined;
    if (this.joined !== conversation) {
      throw disposedError();
    }
    this.conversation = conversation;
    listener.onChange();
    return conversation;
  }
}
