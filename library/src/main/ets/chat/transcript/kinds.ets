// What kind of row an entry is.
import { ViewPart } from '../../view/ViewTypes';
import { Entry, PENDING } from './Entry';

export function isCall(part: ViewPart): boolean {
  return part.type === 'toolCall';
}

export function isUser(entry: Entry | undefined): boolean {
  return entry?.role === 'user';
}

export function isPlaceholder(entry: Entry | undefined): boolean {
  return entry?.kind === 'placeholder';
}

export function hasCall(entry: Entry): boolean {
  return entry.parts.some(isCall);
}

export function hasPicture(entry: Entry): boolean {
  return entry.parts.some((part) => part.type === 'image');
}

export function isSummary(entry: Entry | undefined): boolean {
  return entry?.kind === 'summary';
}

/** Neither a summary nor a placeholder, which both have the assistant's role. */
export function isAnswer(entry: Entry | undefined): boolean {
  return entry?.role === 'assistant' && entry.kind === undefined;
}

/** What a user sent, or a placeholder, which may stand for that. */
export function isPrompt(entry: Entry): boolean {
  return isUser(entry) || isPlaceholder(entry);
}

/** The last history held it. */
export function hasPlace(entry: Entry): boolean {
  return entry.place >= 0;
}

/** A message of the last history. A summary is left out, since its row does not stand where it does. */
export function isPlaced(entry: Entry): boolean {
  return entry.place >= 0 && !isSummary(entry);
}

export function isPlacedAnswer(entry: Entry | undefined): boolean {
  return isAnswer(entry) && (entry as Entry).place >= 0;
}

/** Only the stream has shown it. */
export function isPendingAnswer(entry: Entry): boolean {
  return isAnswer(entry) && entry.place === PENDING;
}

export function hasKnownEnd(entry: Entry): boolean {
  return (entry.ended?.outcome ?? 'unknown') !== 'unknown';
}

export function isOwnPending(entry: Entry): boolean {
  return entry.delivery !== undefined && entry.place === PENDING;
}
