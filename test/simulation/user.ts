// What the user does with the page on top.
import type { ChatRow, ImageBlock, SendResult } from '@tansr/harmony';
import { textOf, userName } from './content';
import { type Message, UPDATE_MS } from './deliveries';
import { type Judge, RESPONSE_BYTES } from './judge';
import type { Process } from './process';
import type { Restore } from './truth';

interface Edit {
  message: Message;
  sessionId: string;
  /** The names of what the user saw from the edited row on, and so chose to give up. */
  givenUp: Set<string>;
  restores: number;
}

export class User {
  readonly edits: Edit[] = [];
  #count = 0;
  #tappedAtMs = -Infinity;

  constructor(
    private readonly judge: Judge,
    private readonly running: () => Process,
  ) {
    judge.truth.onRestore = (restore) => restore.byPhone && this.#judgeRestore(restore);
  }

  /** Words that no other message has. */
  freshWords(kind: string): string {
    return `${kind} ${++this.#count}`;
  }

  send(text: string, images: ImageBlock[] = []): Message {
    const name = userName(
      text,
      images.map(({ data }) => data),
    );
    return this.#post(name, () => this.running().top.chat.send(text, images));
  }

  /** With or without words; some are the same as the last, and some too large to read back. */
  sendPictures(): void {
    const { dice } = this.judge.scene;
    const picture = (): ImageBlock => {
      const chars = dice.pick([16, 16, RESPONSE_BYTES * 0.4, RESPONSE_BYTES * 0.4, RESPONSE_BYTES * 1.5]);
      const name = `P${dice.chance(0.3) ? 0 : ++this.#count}x${chars}x`;
      return { t: 'image', mime: 'image/png', data: name.padEnd(chars, 'A') };
    };
    const first = picture();
    const second = first.data.length === 16 && dice.chance(0.4) ? [picture()] : [];
    this.send(dice.chance(0.6) ? '' : this.freshWords('photo'), [first, ...second]);
  }

  answer(): void {
    const { dice, referee } = this.judge.scene;
    const { chat } = dice.pick(this.running().screens);
    for (const request of chat.state.approvals) {
      const allows = dice.chance(0.7);
      if (allows && request.remainingMs() > 0) {
        referee.allowed.add(request.id);
      }
      void (allows ? chat.approve(request.id) : chat.deny(request.id));
    }
    for (const request of chat.state.questions) {
      void chat.answer(request.id, [{ questionId: 'q', selectedOptionIds: ['a'] }]);
    }
  }

  /** Retries, discards or sends again each message that is stuck. */
  fidget(): void {
    const { dice, trace } = this.judge.scene;
    const { chat, rows } = this.running().top;
    for (const row of rows.filter(({ delivery }) => ['failed', 'unknown', 'queued'].includes(delivery ?? ''))) {
      const message = this.judge.deliveries.byKey.get(row.key)!;
      if (dice.chance(0.15)) {
        trace(`  discard ${message.name}`);
        const wasDropped = message.dropped === true;
        message.dropped = true;
        message.dropped = chat.discard(row.key) || wasDropped;
        // The page can be a moment behind the chat, so its last word no longer counts.
        message.told = message.dropped && this.judge.calm ? message.told : undefined;
      } else if (row.mayDuplicate === true && dice.chance(0.5)) {
        trace(`  send again ${message.name}`);
        message.copies++;
        message.told = undefined;
        void chat.sendAgain(row.key);
      } else if (row.delivery !== 'queued') {
        trace(`  retry ${message.name}`);
        message.told = undefined;
        void chat.retry(row.key);
      }
    }
  }

  editOrRegenerate(): void {
    const { dice, clock } = this.judge.scene;
    const screen = this.running().top;
    const { chat, rows } = screen;
    const isWords = (row: ChatRow): boolean => row.parts.every((part) => part.type === 'text');
    const editable = rows.filter((row) => row.editable === true && isWords(row));
    // A second tap would only join the edit that is under way.
    const last = this.edits.at(-1)?.message;
    if (editable.length === 0 || (last?.launch === this.running().launch && !last.settled)) {
      return;
    }
    // It sends all the turn's messages again, so the user can name its words only if the page shows the newest.
    const newest = this.judge.deliveries.messages.at(-1)?.key;
    const isCurrent = clock.nowMs() - this.#tappedAtMs > UPDATE_MS || rows.some(({ key }) => key === newest);
    const regenerates =
      chat.state.canRegenerate &&
      isCurrent &&
      editable.at(-1) === rows.filter(({ role }) => role === 'user').at(-1) &&
      dice.chance(0.4);
    const row = regenerates ? editable.at(-1)! : dice.pick(editable);
    const text = regenerates ? textOf(row) : this.freshWords('edited');
    const below = rows.slice(rows.indexOf(row));
    this.judge.scene.trace(`  from "${textOf(row)}"`);
    const message = this.#post(userName(text, []), () => (regenerates ? chat.regenerate() : chat.edit(row.key, text)));
    const givenUp = new Set([...below.flatMap((shown) => screen.namesOf(shown)), ...this.#discardedAfter(row)]);
    this.edits.push({ message, sessionId: screen.sessionId!, givenUp, restores: 0 });
  }

  /** A later message that was in doubt, and that the user has discarded, may have had a turn all the same. */
  #discardedAfter(row: ChatRow): string[] {
    const { messages, byKey } = this.judge.deliveries;
    const later = messages.filter(({ tick }) => tick > (byKey.get(row.key)?.tick ?? Infinity));
    const names = later.filter(({ dropped, key }) => dropped && key !== undefined).map(({ name }) => name);
    return names.filter((name) => messages.every((other) => other.name !== name || other.dropped));
  }

  #post(name: string, post: () => Promise<SendResult>): Message {
    const process = this.running();
    const message = this.judge.deliveries.tap(name, process.launch, process.top);
    this.#tappedAtMs = this.judge.scene.clock.nowMs();
    this.judge.scene.trace(`  ${name}`);
    void post().then((result) => process.alive && this.judge.deliveries.settled(message, result));
    return message;
  }

  /** Some edit has to account for it: of the turns that were stored by its tap, only those it gave up may go. */
  #judgeRestore({ sessionId, dropped }: Restore): void {
    const accounts = ({ message, givenUp }: Edit): boolean =>
      dropped.every((turn) => turn.committedAtTick! > message.tick || turn.names.some((name) => givenUp.has(name)));
    const edit = this.edits.filter((known) => known.sessionId === sessionId && accounts(known)).at(-1);
    const names = dropped.map((turn) => turn.names[0]).join(', ');
    this.judge.demand(edit !== undefined, `G13: an edit has wiped a turn that the user did not give up: ${names}.`);
    if (edit !== undefined && dropped.length > 0) {
      this.judge.demand(++edit.restores === 1, `G13: ${edit.message.name} was restored again, which wiped ${names}.`);
    }
  }
}
