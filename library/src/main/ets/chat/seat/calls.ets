// The calls of a chat that take several steps.
import { CancelToken, childToken } from '../../base/CancelToken';
import { TansrError } from '../../base/TansrError';
import { ChatGroup } from '../ChatGroup';
import { Conversation } from '../Conversation';
import { notEditable } from '../Edits';
import { willPass } from '../link/failures';
import { Entry } from '../transcript/Entry';
import { chatMarkdown } from '../transcript/markdown';
import { Composer } from './Composer';
import { Seat } from './Seat';

// How long an opening that has stored rows to show waits for the service to confirm them.
const CONFIRM_MS = 1500;

/** The same promise, safe to leave unawaited: its failure also shows in the chat's state. */
export function unwatched<T>(work: Promise<T>): Promise<T> {
  work.catch((): void => {});
  return work;
}

/** Opens a seat. If the store has the conversation, a service that cannot be reached, or is slow, is no failure. */
export async function openAtOnce(seat: Seat, resumes: boolean): Promise<void> {
  const opening = unwatched(seat.open(resumes));
  const settled = new CancelToken();
  const stored = async (): Promise<boolean> => {
    const conversation = await seat.arrive();
    const link = conversation.link;
    if (!conversation.storage.keepsRows || !conversation.isKnown) {
      return false;
    }
    const waiting = childToken(settled, seat.run);
    await link.until(() => link.retry !== undefined, CONFIRM_MS, waiting).catch((): boolean => false);
    waiting.cancel();
    await (seat.parts.pageSize === Infinity ? conversation.history.showStored(Infinity) : undefined);
    const isOpen = seat.isRunning && (seat.failure === undefined || willPass(seat.failure));
    await (isOpen ? seat.arrival.saveAsCurrent().catch((): void => {}) : undefined);
    return isOpen;
  };
  const settle = (): void => settled.cancel();
  opening.then(settle, settle);
  try {
    if (seat.mode === 'ended' || !(await Promise.race([stored().catch((): boolean => false), whenOpen(opening)]))) {
      await opening;
    }
  } finally {
    seat.pacer.flush();
  }
}

function whenOpen(opening: Promise<void>): Promise<boolean> {
  return new Promise<boolean>(
    (resolve: (isOpen: boolean) => void) =>
      void opening.then(
        () => resolve(true),
        (): void => {},
      ),
  );
}

/** It follows the messages before it, or it could overtake the one whose answer it is meant to stop. */
export async function interrupt(seat: Seat, composer: Composer): Promise<void> {
  const conversation = await composer.caughtUp();
  await conversation?.sender.finishOrAbandon();
  seat.pacer.flush();
  const link = conversation?.link;
  if (link?.session !== undefined && !seat.isRunning && seat.mode !== 'closed') {
    throw new TansrError('stopped', 'The chat is stopped. Call start().', 'not_sent');
  }
  // A session that is dormant or has ended has no answer to stop, and is not resumed for it.
  if (link?.isSubscribed === true) {
    await link.session?.interrupt(seat.run);
  }
}

export async function closeSession(group: ChatGroup, seat: Seat): Promise<void> {
  seat.checkAlive();
  const conversation = seat.conversation;
  const sessionId = conversation?.link.sessionId;
  if (conversation === undefined || sessionId === undefined) {
    seat.halt('stopped');
    throw new TansrError('not_open', 'No session is open.');
  }
  await group.beforeRemoving(sessionId);
  const wasRunning = seat.isRunning;
  seat.halt('stopped');
  const moved = seat.moved;
  await group.freePlace(sessionId).catch((error: Error) => {
    // The session is still the user's, so the chat goes on.
    if (wasRunning && !moved.cancelled) {
      seat.halt('paused');
      if (seat.mayRun) {
        seat.wake();
      }
    }
    throw error;
  });
  // Unless the app has opened it again in the meantime.
  if (seat.mode === 'stopped') {
    conversation.noteClosed();
    const name = seat.savesAs;
    seat.halt('closed');
    await Promise.all([
      conversation.saver.flush(),
      name === undefined ? undefined : conversation.storage.writeCurrent(name, undefined),
    ]);
  }
}

/** Runs `work` on the seat's conversation, until the seat ends. Whoever awaits it then finds the rows up to date. */
export function inConversation<T>(
  seat: Seat,
  work: (conversation: Conversation, cancel: CancelToken) => Promise<T>,
): Promise<T> {
  const run = async (): Promise<T> => {
    seat.checkAlive();
    return work(await seat.arrive(), seat.ended);
  };
  return unwatched(run().finally(() => seat.pacer.flush()));
}

export function branch(seat: Seat, key: string): Promise<string> {
  return inConversation(seat, async (conversation: Conversation, cancel: CancelToken): Promise<string> => {
    const entry = conversation.edits.find(key);
    if (entry === undefined) {
      throw notEditable();
    }
    return conversation.edits.branch(entry, (limit: CancelToken) => seat.ready(limit), cancel);
  });
}

export function exportMarkdown(seat: Seat): Promise<string> {
  return inConversation(seat, async (conversation: Conversation, cancel: CancelToken): Promise<string> => {
    while (conversation.history.hasOlder) {
      await conversation.loadOlder(Infinity, cancel);
    }
    conversation.pull();
    return chatMarkdown(conversation.transcript.entries.map((entry: Entry) => entry.row()));
  });
}
