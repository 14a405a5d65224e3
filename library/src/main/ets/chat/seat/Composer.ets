// What the user does to messages through one seat: sending, retrying, discarding and editing. Nothing here rejects.
import { CancelToken } from '../../base/CancelToken';
import { asTansrError, TansrError } from '../../base/TansrError';
import { randomId } from '../../platform/Random';
import { checkMessageBlocks } from '../../session/client/Content';
import { ImageBlock } from '../../session/client/MessageTypes';
import { notSent } from '../../session/Writes';
import { userParts } from '../../view/SessionView';
import { ImagePart, ViewPart } from '../../view/ViewTypes';
import { ChatRow, SendResult } from '../ChatTypes';
import { Conversation } from '../Conversation';
import { notEditable } from '../Edits';
import { historyChanged } from '../history/Pages';
import { disposedError, hasCode } from '../link/failures';
import { Entry, picturesOf, textsOf } from '../transcript/Entry';
import { Outgoing } from '../outbox/Outgoing';
import { Ready } from '../outbox/Sender';
import { Seat } from './Seat';

function handedBack(error: TansrError): SendResult {
  return { key: '', delivery: 'failed', error: notSent(error) };
}

function refusal(code: string, message: string): Promise<SendResult> {
  return Promise.resolve(handedBack(new TansrError(code, message)));
}

/** As they will be sent. Pictures that cannot be are left as they are, and their message fails with the reason. */
function normalised(images: ImageBlock[]): ImageBlock[] {
  try {
    return images.length === 0 ? images : (checkMessageBlocks(images) as ImageBlock[]);
  } catch (thrown) {
    return images;
  }
}

function isImage(image: ImageBlock): boolean {
  return image?.t === 'image' && typeof image.mime === 'string' && typeof image.data === 'string' && image.data !== '';
}

function isStuck(message: Outgoing | undefined): boolean {
  return message?.delivery === 'failed' || message?.delivery === 'unknown';
}

/** A message can be refused before the link has given up. But so it is by a session that is only dormant. */
export function mayBeGone(conversation: Conversation): boolean {
  const link = conversation.link;
  const messages = conversation.outbox.messages;
  return link.isSubscribed && link.state !== 'live' && hasCode(messages[messages.length - 1]?.error, 'not_found');
}

/** Moves the unsent messages and the draft of a session that is gone. They are stored anew before they are removed. */
export async function carryOver(from: Conversation, to: Conversation): Promise<void> {
  const messages = from.outbox.messages.filter((message: Outgoing) => isStuck(message) || message.stage === 'queued');
  for (const message of messages.filter((each: Outgoing) => to.outbox.get(each.key) === undefined)) {
    const parts = message.picturesLost ? message.parts : await withPictures(from, message.parts);
    const copy = new Outgoing(message.key, parts, message.createdAt);
    copy.picturesLost = message.picturesLost;
    to.append(copy, 0);
    to.outbox.move(
      copy,
      'refuse',
      new TansrError('interrupted', 'Its session is gone. Send it in this one.', 'not_sent'),
    );
  }
  to.setDraft(to.records.draft === '' ? from.records.draft : to.records.draft);
  await to.saver.flush();
  messages.forEach((message: Outgoing) => from.outbox.discard(message));
  from.setDraft('');
}

async function withPictures(conversation: Conversation, parts: ViewPart[]): Promise<ViewPart[]> {
  const loaded: ViewPart[] = [];
  for (const part of parts) {
    loaded.push(part.type === 'image' ? await conversation.history.loadPicture(part, new CancelToken()) : part);
  }
  return loaded;
}

/** What the user said in the turn that this message began. The answer to it is asked for with all of that. */
function wordsFrom(entries: Entry[], opener: Entry): string {
  const said = entries
    .slice(entries.lastIndexOf(opener))
    .filter((entry: Entry) => entry.role === 'user' && !entry.isUnsent);
  return ([] as string[]).concat(...said.map((entry: Entry) => textsOf(entry.parts))).join('\n\n');
}

function promptsFrom(rows: ChatRow[], key: string): number {
  const arrived = rows.filter((row: ChatRow) => row.role === 'user' && (row.delivery ?? 'accepted') === 'accepted');
  return arrived.length - arrived.findIndex((row: ChatRow) => row.key === key);
}

export class Composer {
  private readonly seat: Seat;
  private readonly ready: Ready;
  /** What the app has been given, which can be a moment behind the transcript. */
  private readonly shown: ChatRow[];
  /** The edit that is under way, which a second tap joins. */
  private editing?: Promise<SendResult>;
  private editingWhat: string = '';

  constructor(seat: Seat, shown: ChatRow[]) {
    this.seat = seat;
    this.shown = shown;
    this.ready = (cancel: CancelToken): Promise<void> => seat.ready(cancel);
  }

  send(text: string, images: ImageBlock[]): Promise<SendResult> {
    if (typeof text !== 'string' || !Array.isArray(images) || !images.every(isImage)) {
      return refusal('validation_failed', "send() takes a string, and then any images as { t: 'image', mime, data }.");
    }
    if (text.trim() === '' && images.length === 0) {
      return refusal('validation_failed', 'The message is blank.');
    }
    const message = this.newMessage(userParts(text.trim() === '' ? '' : text, normalised(images)));
    return this.inConversation((conversation: Conversation) => this.post(conversation, message));
  }

  /** `anew`: as a new message, even if an earlier attempt may have arrived. */
  retry(key: string, anew: boolean): Promise<SendResult> {
    return this.inConversation((conversation: Conversation): Promise<SendResult> => {
      const message = conversation.outbox.get(key);
      const attempt = conversation.sender.attemptOf(key);
      if (attempt !== undefined || message === undefined) {
        const arrived: SendResult = { key: key, delivery: 'accepted' };
        const isThere = conversation.transcript.find(key)?.role === 'user';
        return (
          attempt ??
          (isThere
            ? Promise.resolve(arrived)
            : refusal('no_such_message', 'The chat has no message of the user with this key.'))
        );
      }
      const isResent = anew || message.delivery === 'failed';
      if (!isStuck(message) || (isResent && message.picturesLost)) {
        return Promise.resolve(message.result());
      }
      return anew
        ? this.post(conversation, message)
        : isResent
          ? this.resend(conversation, message)
          : conversation.sender.retry(message, this.ready);
    });
  }

  discard(key: string): boolean {
    const conversation = this.seat.mode === 'ended' ? undefined : this.seat.conversation;
    const message = conversation?.outbox.get(key);
    if (message === undefined || !(isStuck(message) || message.stage === 'queued')) {
      return false;
    }
    conversation?.records.withdraw(message);
    conversation?.review();
    void conversation?.saver.flushQuietly();
    return true;
  }

  /** Resolves once the calls before it have reached the outbox. */
  async caughtUp(): Promise<Conversation | undefined> {
    return this.seat.calls > 0 ? await this.arrive() : this.seat.conversation;
  }

  /** Without `key`, the message of the last turn. Without `text`, the words of that turn. It keeps its pictures. */
  edit(key: string | undefined, text: string | undefined): Promise<SendResult> {
    const what = JSON.stringify([key, text]);
    if (this.editing !== undefined && what !== this.editingWhat) {
      return refusal('turn_running', 'Another edit is under way. Make this one when it has ended.');
    }
    this.editingWhat = what;
    const shown = this.shown.slice();
    const replace = async (conversation: Conversation): Promise<SendResult> => {
      const entry = key === undefined ? conversation.edits.lastOpener : conversation.edits.find(key);
      if (entry === undefined) {
        throw notEditable();
      }
      const prompts = shown.filter((row: ChatRow) => row.role === 'user' && row.editable === true);
      if (!prompts.slice(key === undefined ? -1 : 0).some((row: ChatRow) => row.key === entry.key)) {
        throw historyChanged();
      }
      const pictures: ViewPart[] = picturesOf(entry.parts).map((part: ImagePart): ViewPart => part);
      const words = text ?? wordsFrom(conversation.transcript.entries, entry);
      const parts = userParts(words.trim() === '' ? '' : words, []).concat(pictures);
      if (parts.length === 0) {
        return refusal('validation_failed', 'The message is blank.');
      }
      return this.replace(conversation, entry, this.newMessage(await withPictures(conversation, parts)), shown);
    };
    this.editing = this.editing ?? this.inConversation(replace).finally(() => (this.editing = undefined));
    return this.editing;
  }

  private replace(conversation: Conversation, entry: Entry, message: Outgoing, shown: ChatRow[]): Promise<SendResult> {
    // What is still unsent is not given up, even if it goes before the edit does.
    const arrived = shown.filter((row: ChatRow) => (row.delivery ?? 'accepted') === 'accepted');
    const known = new Set<string>(arrived.map((row: ChatRow) => row.key));
    message.replaces = entry.key;
    message.replacesThrough = arrived[arrived.length - 1]?.key;
    message.replacesPrompts = promptsFrom(shown, entry.key);
    conversation.append(message, 0);
    const ready = async (cancel: CancelToken): Promise<void> => {
      // The words are stored before the turn that they replace is taken away.
      await conversation.saver.flush();
      await this.ready(cancel);
      await conversation.edits.rewind(entry, known, cancel);
    };
    return conversation.sender.send(message, ready);
  }

  /** An edit that failed is tried again as an edit, unless that would wipe what has been said since. */
  private resend(conversation: Conversation, message: Outgoing): Promise<SendResult> {
    const transcript = conversation.transcript;
    const entry = message.replaces === undefined ? undefined : transcript.find(message.replaces);
    if (entry === undefined) {
      return this.post(conversation, message);
    }
    const through = this.shown.findIndex((row: ChatRow) => row.key === message.replacesThrough);
    const givenUp = this.shown.slice(0, through + 1);
    const isSame = through >= 0 && promptsFrom(givenUp, entry.key) === message.replacesPrompts;
    if (entry.editable && message.error?.code !== 'history_changed' && isSame) {
      return this.replace(conversation, entry, message, givenUp);
    }
    const refused: SendResult = { key: message.key, delivery: 'failed', error: notSent(historyChanged()) };
    return Promise.resolve(refused);
  }

  private newMessage(parts: ViewPart[]): Outgoing {
    return new Outgoing(randomId(), parts, this.seat.parts.settings.clock.epochMs());
  }

  private post(conversation: Conversation, message: Outgoing): Promise<SendResult> {
    conversation.append(message, this.seat.parts.queueMs);
    this.seat.arrival.saveAsUnstarted().catch(this.seat.hooks.onError);
    return conversation.sender.send(message, this.ready);
  }

  /** If the conversation cannot be found the chat goes on trying, but the message is the caller's again. */
  private async arrive(): Promise<Conversation> {
    const seat = this.seat;
    seat.calls++;
    seat.onChange();
    try {
      return await seat.arrive();
    } catch (thrown) {
      seat.attempts.noteFailure(thrown as Error, seat.run);
      throw thrown as Error;
    } finally {
      seat.calls--;
      seat.onChange();
    }
  }

  /** Whoever awaits the result then finds it in the rows and the state. */
  private async inConversation(work: (conversation: Conversation) => Promise<SendResult>): Promise<SendResult> {
    const seat = this.seat;
    if (seat.mode === 'ended' || seat.mode === 'closed') {
      const closed = new TansrError('stopped', 'The chat is closed. Call open() for a new session.');
      return handedBack(seat.mode === 'ended' ? disposedError() : closed);
    }
    try {
      if (seat.mayRun) {
        seat.begin(true);
      }
      return await work(seat.conversation ?? (await this.arrive()));
    } catch (thrown) {
      return handedBack(asTansrError(thrown as Error));
    } finally {
      seat.pacer.flush();
    }
  }
}
