// Holds what the pages show against what the service did: G1, G13, G14 and G15.
import type { ChatRow, TurnEnd } from '@tansr/harmony';
import type { Scene } from '../../testkit/src/ohosTest/ets/simulation/Scene';
import { isUser, itemsOfMessage } from './content';
import { Deliveries, UPDATE_MS } from './deliveries';
import type { Screen } from './screen';
import { Seen } from './seen';
import type { Truth, Turn } from './truth';

type Contents = ReturnType<Screen['contents']>;
type Outcome = TurnEnd['outcome'];

/** The most that a kill may cost of a streaming answer. */
export const BATCH_MS = 2000;
/** The simulated transport's cap on a response. */
export const RESPONSE_BYTES = 24000;

const OUTCOMES: Record<string, Outcome> = {
  completed: 'completed',
  aborted_streaming: 'stopped',
  aborted_tools: 'stopped',
  model_error: 'failed',
};

export class Judge {
  readonly deliveries: Deliveries;
  /** While true, the link and the service have done nothing that could hide a frame from the phone. */
  calm = true;
  readonly #seen = new Map<string, Seen>();
  /** Everything that a row has said of a turn's end. */
  readonly #claims = new Map<Turn, Set<Outcome>>();

  constructor(
    readonly scene: Scene,
    readonly truth: Truth,
    readonly keepsRows: boolean,
  ) {
    this.deliveries = new Deliveries(scene, truth, keepsRows);
  }

  violate(violation: string): void {
    this.scene.trace(`! ${violation}`);
    this.scene.referee.violate(violation);
  }

  demand(holds: boolean, violation: string): void {
    if (!holds) {
      this.violate(violation);
    }
  }

  seenOf(sessionId: string): Seen {
    const seen = this.#seen.get(sessionId) ?? new Seen();
    this.#seen.set(sessionId, seen);
    return seen;
  }

  /** G13, for one thing that was on screen. */
  stays(contents: Contents, id: string, name: string, length: number, otherwise: string): void {
    if ((contents.get(id)?.length ?? -1) >= length) {
      return;
    }
    this.truth.catchUp();
    const own = this.deliveries.byKey.get(id.slice('row '.length));
    this.demand(own?.dropped === true || this.truth.excused.has(name), `G13: ${name} (${length}) ${otherwise}.`);
  }

  saw(screen: Screen, contents: Contents, fresh: ChatRow[]): void {
    if (screen.sessionId === undefined) {
      return;
    }
    const seen = this.seenOf(screen.sessionId);
    const nowMs = this.scene.clock.nowMs();
    const running = this.scene.service.sessions().find(({ sessionId }) => sessionId === screen.sessionId)?.turnId;
    contents.forEach(({ name, length }, id) => seen.note(id, name, length, nowMs));
    for (const row of fresh) {
      const turn = this.#turnOfRow(screen, row);
      if (turn === undefined) {
        continue;
      }
      if (turn.id === running && row.role === 'assistant' && row.turnId !== undefined && !seen.followed.has(turn)) {
        seen.followed.set(turn, nowMs);
      }
      const outcome = row.ended?.outcome ?? 'unknown';
      if (outcome !== 'unknown') {
        this.demand(turn.id !== running, `G15: ${turn.id} is shown as ${outcome}, and still runs.`);
        this.#claims.set(turn, (this.#claims.get(turn) ?? new Set<Outcome>()).add(outcome));
        seen.ends.set(turn, seen.ends.get(turn) ?? { outcome, atMs: nowMs });
      }
    }
  }

  /** The process is gone. A store of strings keeps only the messages that the service does not hold. */
  killed(storedUntilMs: number): void {
    const isUnsent = (id: string): boolean => {
      const message = this.deliveries.byKey.get(id.slice('row '.length));
      return message !== undefined && !this.truth.takes.some(({ name }) => name === message.name);
    };
    this.#seen.forEach((seen) => seen.keep(storedUntilMs, (id) => this.keepsRows || isUnsent(id)));
  }

  /** G13 and G15: a page that has loaded all it can has everything that the user has seen of its session. */
  audit(screen: Screen): void {
    const seen = this.seenOf(screen.sessionId!);
    const contents = screen.contents();
    const nowMs = this.scene.clock.nowMs();
    seen.sightings.forEach(({ name, lengths }, id) => {
      // Another page may be one update ahead of this one.
      const length = lengths.filter(({ atMs }) => atMs < nowMs - UPDATE_MS).at(-1)?.length ?? -1;
      this.stays(contents, id, name, length, 'was seen, and is not on the page');
    });
    const ends = this.#endsOn(screen);
    seen.ends.forEach(({ outcome, atMs }, turn) => {
      const now = ends.get(turn);
      const hasRows = screen.rows.some(
        (row) => row.role === 'assistant' && this.#turnOfRow(screen, row) === turn && row.turnId !== undefined,
      );
      const isExcused =
        turn.names.some((name) => this.truth.excused.has(name)) || !hasRows || atMs >= nowMs - UPDATE_MS;
      this.demand(isExcused || (now ?? 'unknown') !== 'unknown', `G15: ${turn.id} was ${outcome}, and is now ${now}.`);
    });
  }

  /** Once the faults have stopped, no turn runs, and the page has loaded everything. */
  final(screen: Screen): void {
    this.audit(screen);
    this.#judgeHistory(screen);
    const ends = this.#endsOn(screen);
    for (const turn of this.seenOf(screen.sessionId!).followed.keys()) {
      if (!turn.names.some((name) => this.truth.excused.has(name))) {
        this.demand(ends.get(turn) !== undefined, `G15: ${turn.id} was followed, and its last row has no end.`);
        this.demand(!this.calm || ends.get(turn) !== 'unknown', `G15: the end of ${turn.id} was sent, and is unknown.`);
      }
    }
    for (const row of screen.rows) {
      this.deliveries.onScreen.add(row.key);
      const waits = row.delivery === 'sending' || row.delivery === 'queued';
      this.demand(!waits, `G16: ${screen.itemsOf(row)[0]?.name} is still ${row.delivery}.`);
    }
  }

  /** G15: nothing that was said of a turn's end was untrue. */
  judgeEnds(): void {
    const { errorBeforeCut, commitDelayMs } = this.scene.service.switches;
    this.#claims.forEach((claims, turn) => {
      const outcome = OUTCOMES[turn.reason ?? ''] ?? 'cut_off';
      // A crash can fall between a turn's last frame and its commit, and then the service has no word on it.
      // And one that was restored away unseen looks just like one that a crash took.
      const isOpen = turn.reason === undefined && commitDelayMs > 0;
      for (const claim of claims) {
        const heardOnlyError = errorBeforeCut && outcome === 'cut_off' && claim === 'failed' && !this.calm;
        const holds = claim === outcome || (claim === 'cut_off' && turn.undone === true) || heardOnlyError || isOpen;
        this.demand(holds, `G15: ${turn.id} was shown as ${claim}, and ended with ${turn.reason ?? 'a crash'}.`);
      }
    });
  }

  #turnOfRow(screen: Screen, row: ChatRow): Turn | undefined {
    const first = screen.itemsOf(row)[0]?.name ?? '';
    return (
      this.truth.turnOf.get(first) ?? (row.kind === undefined ? this.truth.turns.get(row.turnId ?? '') : undefined)
    );
  }

  /** The end on each turn's last row. Past a user's message or a summary, only the stream tells that it went on. */
  #endsOn(screen: Screen): Map<Turn, Outcome | undefined> {
    const ends = new Map<Turn, Outcome | undefined>();
    const wasCompacted = this.truth.wasCompacted(screen.sessionId!);
    let above: Turn | undefined;
    for (const row of screen.rows.filter(({ kind, delivery }) => kind !== 'summary' && delivery !== 'failed')) {
      const turn = this.#turnOfRow(screen, row);
      const goesOn = row.role === 'assistant' && ((turn === above && !wasCompacted) || row.turnId !== undefined);
      above = goesOn ? turn : undefined;
      if (turn !== undefined && (goesOn || row.ended !== undefined)) {
        ends.set(turn, row.ended?.outcome);
      }
    }
    return ends;
  }

  /** G1 and G14: the page has the whole history in its order, and nothing more often than the service took it. */
  #judgeHistory(screen: Screen): void {
    const session = this.scene.service.sessions().find(({ sessionId }) => sessionId === screen.sessionId);
    const arrived = screen.rows.filter((row) => (row.delivery ?? 'accepted') === 'accepted');
    const shown = screen.rows.flatMap((row) => screen.itemsOf(row));
    const hasPlaceholder = screen.rows.some((row) => row.kind === 'placeholder');
    const own = screen.rows.map(({ key }) => this.deliveries.byKey.get(key)?.name);
    let at = 0;
    for (const message of session?.messages ?? []) {
      for (const { name, text } of itemsOfMessage(message)) {
        const found = shown.findIndex((item, index) => index >= at && item.name === name && item.text === text);
        if (JSON.stringify(message).length > RESPONSE_BYTES) {
          this.demand(
            found >= 0 || hasPlaceholder || own.includes(name),
            `G14: ${name} is too large to read, and has no placeholder.`,
          );
        } else if (found < 0) {
          return this.violate(`G1 G14: the history has ${name} (${text.length}) where the page has not.`);
        } else {
          at = found + 1;
        }
      }
    }
    const users = arrived.flatMap((row) => screen.namesOf(row)).filter(isUser);
    for (const name of new Set(users)) {
      const count = users.filter((other) => other === name).length;
      const taken = this.truth.takes.filter((take) => take.name === name).length;
      this.demand(count <= taken, `G1: ${name} is shown ${count} times, and the service took it ${taken} times.`);
    }
  }
}
