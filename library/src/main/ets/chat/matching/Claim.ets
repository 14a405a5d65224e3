/** In a print. A row may have lost the pictures that its claim still names. */
export const PICTURE = '\nimage ';

/** What the outbox knows about a message that may be in the history. */
export interface Claim {
  print: string;
  /** The service has said that it took it. */
  certain: boolean;
  /** It may share a message with others, as a mid-turn input does. */
  byWords: boolean;
  /** It went into a running turn, so it is not the message that began that turn. */
  joins: boolean;
  /** It may have waited in a turn, which can end without it. */
  mayBeUnread: boolean;
  /** The length of the last history that is known to lack it. */
  floor: number;
  /** Another turn was running when it was posted, so the message at the floor may be the one that began that. */
  behindOpener?: boolean;
  /** The turn that it seemed to begin, if that is known to have said nothing. */
  silentTurn?: string;
  /** The service has forgotten the turn that it joined, so another may have followed. */
  lacksReceipt?: boolean;
  /** The messages just before it are known to have other words. */
  novel?: boolean;
  /** The rows above it were all that the service had when it was posted. */
  inOrder: boolean;
  /** Messages of the same words to pass over first. */
  skip: number;
}

/** For an own message that was accepted, and that the outbox has let go. */
export function acceptedClaim(print: string): Claim {
  return { print, certain: true, byWords: true, joins: false, mayBeUnread: false, floor: 0, inOrder: true, skip: 0 };
}
