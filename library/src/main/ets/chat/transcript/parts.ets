// Two copies of one message: the one that was shown as it streamed, and the one that the history holds.
import { ToolCallPart, ToolStatus, ViewPart } from '../../view/ViewTypes';
import { essenceOf } from './Entry';

const UNFINISHED: ToolStatus[] = ['proposed', 'awaiting_permission', 'running'];

/** True if everything that `piece` shows is in `whole` too, perhaps with more. */
export function isPartOf(piece: ViewPart[], whole: ViewPart[]): boolean {
  const thinks = whole.some((part: ViewPart) => part.type === 'thinking');
  const compared = piece.filter((part: ViewPart) => thinks || part.type !== 'thinking');
  const holds = (outer: ViewPart, inner: ViewPart): boolean =>
    outer.type === inner.type &&
    (inner.type === 'toolCall' ? essenceOf(outer) === inner.id : essenceOf(outer).includes(essenceOf(inner)));
  return compared.length > 0 && compared.every((part) => whole.some((outer: ViewPart) => holds(outer, part)));
}

/** True if `whole` shows how `piece` begins. The stream can join what a history keeps as several messages. */
export function beginsIn(piece: ViewPart[], whole: ViewPart[]): boolean {
  const said = piece.findIndex((part: ViewPart) => part.type !== 'thinking' && essenceOf(part) !== '');
  const thought = piece.slice(0, 1).filter((part: ViewPart) => part.type === 'thinking' && essenceOf(part) !== '');
  if (isPartOf(thought, whole)) {
    return true;
  }
  // A first few words can stand in any answer, so other thoughts outweigh them.
  const thinksOtherwise = thought.length > 0 && whole[0]?.type === 'thinking' && piece[said]?.type === 'text';
  return said >= 0 && !thinksOtherwise && isPartOf([piece[said]], whole);
}

/** True if two parts are the same call, or `part` is the text `earlier` with perhaps more at its end. */
export function continues(part: ViewPart, earlier: ViewPart): boolean {
  if (part.type !== earlier.type) {
    return false;
  }
  const start = essenceOf(earlier);
  return part.type === 'toolCall' ? part.id === start : start !== '' && essenceOf(part).startsWith(start);
}

function spins(part: ViewPart): boolean {
  return part.type === 'toolCall' && UNFINISHED.includes(part.status);
}

/** All that two sightings of one message show. It is `streamed` itself if that has it all. */
export function unionOf(shown: ViewPart[], streamed: ViewPart[]): ViewPart[] {
  const union: ViewPart[] = [];
  let unseen: ViewPart[] = [];
  let next = 0;
  const said = streamed.filter((part: ViewPart) => essenceOf(part) !== '');
  for (const part of said) {
    const at = shown.findIndex((each, index) => index >= next && (continues(part, each) || continues(each, part)));
    if (at < 0) {
      unseen.push(part);
    } else {
      const isAhead = continues(part, shown[at]) && (!spins(part) || spins(shown[at]));
      union.push(...shown.slice(next, at), ...unseen, isAhead ? part : shown[at]);
      unseen = [];
      next = at + 1;
    }
  }
  const all = union.concat(shown.slice(next), unseen).filter((part: ViewPart) => essenceOf(part) !== '');
  return all.every((part: ViewPart) => said.includes(part)) ? streamed : all;
}

/** A history knows only that a call failed or has no result. The stream knew whether it was denied or stopped. */
function betterCard(shown: ViewPart | undefined, stored: ToolCallPart): ToolCallPart {
  if (shown?.type !== 'toolCall' || UNFINISHED.includes(shown.status)) {
    return stored;
  }
  return (shown.status === 'completed') === (stored.status === 'completed') ? shown : stored;
}

/** The history's parts, with what only the stream knew. It is `shown` itself if that is all there is. */
export function mergedParts(shown: ViewPart[], stored: ViewPart[], storesThinking: boolean): ViewPart[] {
  const merged = storesThinking ? [] : shown.filter((part: ViewPart) => part.type === 'thinking');
  for (const part of stored) {
    const same = shown.find((each: ViewPart) => each.type === part.type && essenceOf(each) === essenceOf(part));
    merged.push(part.type === 'toolCall' ? betterCard(same, part) : (same ?? part));
  }
  return merged.length === shown.length && merged.every((part: ViewPart) => shown.includes(part)) ? shown : merged;
}

/** A copy of a card with another outcome. */
function cardWith(card: ToolCallPart, status: ToolStatus, errorType: string | undefined): ToolCallPart {
  const copy = JSON.parse(JSON.stringify(card)) as ToolCallPart;
  copy.status = status;
  if (errorType !== undefined) {
    copy.errorType = errorType;
  }
  return copy;
}

/** For a turn that is over: no card goes on spinning. The same array if none did. */
export function withCardsEnded(parts: ViewPart[]): ViewPart[] {
  if (!parts.some(spins)) {
    return parts;
  }
  return parts.map(
    (part: ViewPart): ViewPart => (spins(part) ? cardWith(part as ToolCallPart, 'aborted', undefined) : part),
  );
}

/**
 * The service reports a call that was stopped as a failure, and one that nobody answered in time as denied. The same
 * array if there is neither.
 */
export function withTrueOutcomes(parts: ViewPart[], expired: Set<string>): ViewPart[] {
  let result = parts;
  for (let at = 0; at < parts.length; at++) {
    const part = parts[at];
    if (
      part.type === 'toolCall' &&
      (part.status === 'failed' ? part.errorType === 'aborted' : part.status === 'denied' && expired.has(part.id))
    ) {
      result = result === parts ? parts.slice() : result;
      result[at] =
        part.status === 'failed' ? cardWith(part, 'aborted', undefined) : cardWith(part, 'denied', 'expired');
    }
  }
  return result;
}
