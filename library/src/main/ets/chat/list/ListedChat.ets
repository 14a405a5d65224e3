import { ErrorHook } from '../../base/Hooks';
import { AgentChat } from '../AgentChat';
import { ChatGroup, optionsOf } from '../ChatGroup';
import { ChatNotice } from '../ChatTypes';
import { Conversation } from '../Conversation';
import { hasCode } from '../link/failures';
import { carryOver } from '../seat/Composer';
import { openAtOnce, unwatched } from '../seat/calls';
import { isUnstarted, storedName } from './unstarted';

export interface ListHooks {
  onAttention: (notice: ChatNotice) => void;
  onError: ErrorHook;
}

/** A chat of a list. It shares the list's client and lifecycle, and creates or resumes its session only to write. */
export class ListedChat extends AgentChat {
  private readonly list: ListHooks;
  private readonly firstId: string;

  constructor(group: ChatGroup, itemId: string, list: ListHooks) {
    super(optionsOf(group));
    this.list = list;
    this.firstId = itemId;
    const isNew = isUnstarted(itemId);
    const name = storedName(group.parts.options.name ?? '', isNew ? itemId : '');
    this.moveTo({ name, isSaved: false, sessionId: isNew ? undefined : itemId, isNew });
    this.hide();
  }

  /** The `sessionId` of its item. */
  get itemId(): string {
    return this.sessionId ?? this.firstId;
  }

  get isWrittenIn(): boolean {
    return this.seat.calls + (this.seat.conversation?.outbox.messages.length ?? 0) > 0;
  }

  get isUsable(): boolean {
    return this.seat.mode !== 'ended' && this.seat.mode !== 'closed' && this.seat.place !== 'abandoned';
  }

  open(): Promise<void> {
    return this.seat.mode === 'closed' ? super.open() : unwatched(openAtOnce(this.seat, false));
  }

  /** A turn that is running goes on to its end. */
  dispose(): void {
    this.seat.moveToPlace('abandoned');
  }

  show(): void {
    this.seat.moveToPlace('shown');
    void this.open();
  }

  /** Opens it off screen, for as long as it has work. */
  follow(): void {
    const seat = this.seat;
    const done = (): void => {
      seat.calls--;
      seat.onChange();
    };
    if (!seat.isRunning && seat.mayRun) {
      seat.calls++;
      seat.open(false).then(done, done);
    }
  }

  /** A dormant chat has no stream to tell it of another device's turns. */
  catchUp(): void {
    if (this.seat.isRunning) {
      void this.open();
    }
  }

  hide(): void {
    if (this.isUsable) {
      this.seat.moveToPlace('left');
    }
  }

  /** Takes over what was unsent in a chat whose session is gone. */
  inherit(other: ListedChat): void {
    const from = other.seat.conversation;
    if (from !== undefined && other.seat.hasLostSession) {
      this.seat
        .arrive()
        .then((to: Conversation) => carryOver(from, to))
        // If the user has left this chat again already, the messages stay where they were.
        .catch((error: Error) => (hasCode(error, 'disposed') ? undefined : this.report(error)));
    }
  }

  protected report(error: Error): void {
    if (this.onError === undefined) {
      this.list.onError(error);
    } else {
      super.report(error);
    }
  }

  protected notify(notice: ChatNotice): void {
    super.notify(notice);
    this.list.onAttention(notice);
  }
}
