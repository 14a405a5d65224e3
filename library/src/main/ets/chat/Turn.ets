import { TurnEnd } from './ChatTypes';

/** The id of a turn that the service says is running, before the stream has shown it. */
export const UNNAMED = '';

/** How much of a turn the stream has shown. `presumed`: none since the last history, so it may be over. */
export type Followed = 'whole' | 'partly' | 'presumed';

export class Turn {
  readonly id: string;
  followed: Followed;
  /** The first of its events that the stream brought, and the one that began it; -1 if that was not seen. */
  readonly heardFrom: number;
  readonly firstSeq: number;
  /** The event that ended it, if that is known. */
  endSeq: number = Infinity;
  end?: TurnEnd;

  constructor(id: string, followed: Followed, heardFrom: number = Infinity) {
    this.id = id;
    this.followed = followed;
    this.heardFrom = heardFrom;
    this.firstSeq = followed === 'whole' ? heardFrom : -1;
  }
}
