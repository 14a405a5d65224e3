// G2 and G16: what the phone says of each message, against what the service took. Messages can be word for word the
// same, so a claim is true if each can be paired with a take of its own that came after the user's tap.
import type { ChatRow, Delivery, SendResult } from '@tansr/harmony';
import type { Scene } from '../../testkit/src/ohosTest/ets/simulation/Scene';
import { isUnloaded } from './content';
import type { Take, Truth } from './truth';

interface Page {
  readonly sessionId: string | undefined;
}

export interface Message {
  name: string;
  tick: number;
  launch: number;
  /** The page that it was written on, and its session if it had one by then. */
  page: Page;
  sessionId?: string;
  key?: string;
  /** The last word of a row or a result. */
  told?: Delivery;
  /** How often the user has asked for it to arrive: once, and once for each `sendAgain`. */
  copies: number;
  /** The user has discarded it, or got its words back for want of a row. */
  dropped?: boolean;
  /** Its first attempt has given its result. */
  settled?: boolean;
}

export const UPDATE_MS = 50;
const NOT_SENT = new Set<Delivery | undefined>(['failed', 'queued']);
const shapeOf = (name: string): string => name.replace(/(?<=" .*|")( [^" ]+)(?=[^"]*$)/g, ' ?');

/** True if each of the early ticks has a later one to itself. */
function eachHasLater(early: number[], late: number[]): boolean {
  const descending = (a: number, b: number): number => b - a;
  late.sort(descending);
  return early.sort(descending).every((tick, at) => late[at] > tick);
}

export class Deliveries {
  readonly messages: Message[] = [];
  readonly byKey = new Map<string, Message>();

  constructor(
    private readonly scene: Scene,
    private readonly truth: Truth,
    private readonly keepsRows: boolean,
  ) {}

  tap(name: string, launch: number, page: Page): Message {
    const message = { name, tick: this.truth.tick(), launch, page, sessionId: page.sessionId, copies: 1 };
    this.messages.push(message);
    return message;
  }

  /** A result without a key hands the words back. With one, the row has the last word. */
  settled(message: Message, result: SendResult): void {
    this.scene.trace(`${message.name}: ${result.delivery} ${result.error?.code ?? ''}`);
    message.settled = true;
    // Rows are bound by their words, which two messages can share. The result knows better.
    const twin = this.messages.find(({ name, key, settled }) => name === message.name && key === undefined && !settled);
    if (result.key !== '' && message.key !== undefined && !this.byKey.has(result.key) && twin !== undefined) {
      this.#bind(twin, message.key);
      twin.told = message.told;
      message.key = undefined;
    }
    if (result.key === '' && message.key === undefined) {
      message.dropped = true;
      message.told = result.delivery;
    } else if (message.key === undefined && !this.byKey.has(result.key)) {
      this.#bind(message, result.key);
      message.told = result.delivery === 'queued' ? undefined : result.delivery;
    }
  }

  shown(row: ChatRow, name: string, launch: number, page: Page): void {
    if (row.delivery === undefined) {
      return;
    }
    if (!this.byKey.has(row.key)) {
      const fits = (waiting: Message): boolean =>
        waiting.key === undefined &&
        !waiting.dropped &&
        (isUnloaded(name)
          ? shapeOf(waiting.name) === shapeOf(name)
          : waiting.name === name || (launch > waiting.launch && this.mayLosePictures(name, waiting)));
      const waiting = this.messages.filter(fits);
      // Rows are stored in the order of their taps.
      const recent = waiting.filter((known) => known.launch === waiting.at(-1)?.launch);
      const message =
        recent.find((known) => known.page === page || known.sessionId === page.sessionId) ??
        recent.find((known) => known.sessionId === undefined) ??
        recent.at(0);
      if (message === undefined) {
        return this.scene.referee.violate(`G1: a second row, or a new key, has appeared for ${name}.`);
      }
      this.#bind(message, row.key);
    }
    const message = this.byKey.get(row.key)!;
    this.scene.referee.demand(
      name === message.name || isUnloaded(name) || (launch > message.launch && this.mayLosePictures(name, message)),
      `G13: the row of ${message.name} now holds ${name}.`,
    );
    message.told = row.delivery;
  }

  /** A queued message goes by itself, also when no page is there to say so. */
  pageLeft(): void {
    this.messages.filter(({ told }) => told === 'queued').forEach((message) => (message.told = undefined));
  }

  /** Once everything has settled, a message that the model never read, or that a crash took, no longer counts. */
  judge(settled = false): void {
    const { truth } = this;
    const { referee } = this.scene;
    truth.catchUp();
    const existing = new Set(this.scene.service.sessions().map(({ sessionId }) => sessionId));
    const isHeld = (take: Take): boolean => take.turn !== undefined && !truth.isLost(take.turn);
    // What was unsent when a session was lost moves to the next, where the user sends it anew.
    const isStored = (take: Take): boolean => isHeld(take) && existing.has(take.sessionId);
    // A crash between a turn's end and its commit, and then a compaction, leave no trace of the loss.
    const leavesNoTrace = ({ turn }: Take): boolean =>
      this.scene.service.switches.commitDelayMs > 0 && truth.wasCompacted(turn?.sessionId ?? '');
    // As the manual says, another device's copy of the words, in the running turn that it met, passes for this one.
    const hasDouble = (take: Take): boolean =>
      truth.takes.some(
        ({ byPhone, name, turn }) =>
          !byPhone && name === take.name && turn?.id === take.metTurn && (turn.committedAtTick ?? Infinity) > take.tick,
      );
    const cannotTell = (take: Take): boolean => leavesNoTrace(take) || hasDouble(take);
    for (const name of new Set(this.messages.map((message) => message.name))) {
      const own = this.messages.filter((message) => message.name === name);
      const takes = truth.takes.filter((take) => take.byPhone && take.name === name);
      const accepted = own.filter(({ told, dropped }) => told === 'accepted' && !dropped);
      const present = accepted.filter(({ key }) => !settled || this.onScreen.has(key!));
      referee.demand(
        eachHasLater(
          present.map(({ tick }) => tick),
          takes.filter((take) => !settled || isHeld(take) || cannotTell(take)).map(({ tick }) => tick),
        ),
        `G16: ${name} is shown as accepted, and the service does not have it.`,
      );
      // Negated, so that each take needs an earlier tap.
      const held = takes.filter(isStored).map(({ tick }) => -tick);
      // A page hears of a queued message's leaving with its next update.
      const known = takes.filter((take) => isStored(take) && take.atMs < this.scene.clock.nowMs() - UPDATE_MS);
      // It may go, and be restored away, between two updates. Then no row says anything of it.
      const isUndone = (told: Delivery | undefined): boolean => told === 'queued' && truth.excused.has(name);
      const taps = (copiesOf: (message: Message) => number): number[] =>
        own.flatMap((message) => new Array<number>(copiesOf(message)).fill(-message.tick));
      if (
        !eachHasLater(
          held,
          taps(({ copies }) => copies),
        )
      ) {
        referee.violate(`G2: ${name} took effect more often than it was sent.`);
      } else if (
        !eachHasLater(
          known.map(({ tick }) => -tick),
          taps(({ copies, told }) => copies - Number(NOT_SENT.has(told) && !isUndone(told))),
        )
      ) {
        referee.violate(`G16: ${name} is shown as not sent, and the service has it.`);
      }
    }
  }

  /** The keys that the last look at each chat found. */
  readonly onScreen = new Set<string>();

  /** A store of strings keeps no picture. */
  private mayLosePictures(name: string, message: Message): boolean {
    return !this.keepsRows && name.endsWith('"') && message.name.startsWith(name);
  }

  #bind(message: Message, key: string): void {
    message.key = key;
    this.byKey.set(key, message);
  }
}
