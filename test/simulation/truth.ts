// What the service really did, gathered from the service alone.
import type { AgentTurn, CommittedTurn, HostedSession, ServiceExtension } from '@tansr/harmony-testkit';
import type { Scene } from '../../testkit/src/ohosTest/ets/simulation/Scene';
import { itemsOfMessage, userName } from './content';

export interface Turn {
  id: string;
  sessionId: string;
  /** The tick at which it began. */
  tick: number;
  /** Why it ended, once it is in the store. */
  reason?: string;
  committedAtTick?: number;
  /** The names of its messages, blocks and calls. */
  names: string[];
  /** A restore has taken it out of the history, now or earlier. */
  undone?: boolean;
  /** A restore has brought back a checkpoint that was taken while it ran. */
  revived?: boolean;
}

/** A message that reached the service. */
export interface Take {
  name: string;
  tick: number;
  sessionId: string;
  atMs: number;
  byPhone: boolean;
  /** It waits for the next turn, if one is running. */
  spills: boolean;
  /** The turn that had begun last when it arrived. */
  metTurn: string;
  /** The turn that the model read it in. A mid-turn input may never get one. */
  turn?: Turn;
}

export interface Restore {
  sessionId: string;
  byPhone: boolean;
  dropped: Turn[];
}

export class Truth implements ServiceExtension {
  readonly handlers = new Map();
  readonly turns = new Map<string, Turn>();
  readonly takes: Take[] = [];
  /** The turn of each block and call. */
  readonly turnOf = new Map<string, Turn>();
  /** What a restore, or the service's own forgetting, has entitled the device to drop. */
  readonly excused = new Set<string>();
  onRestore?: (restore: Restore) => void;
  #ticks = 0;
  #effects = 0;
  #byPhone = true;
  #scene!: Scene;
  /** The turns of each session and each checkpoint, those that were compacted included. */
  readonly #lineages = new Map<string, Turn[]>();
  readonly #midTurn = new Map<string, Turn | undefined>();

  watch(scene: Scene): void {
    this.#scene = scene;
    scene.agent.onMade = (name, turn) => {
      this.turnOf.set(name, this.#turnIn(turn));
      this.#turnIn(turn).names.push(name);
    };
    scene.service.script = (turn) => {
      this.#read(turn);
      return scene.agent.script(turn);
    };
  }

  /** Orders events that share a millisecond. */
  tick(): number {
    this.catchUp();
    return ++this.#ticks;
  }

  /** Does something as the user's other device. */
  asTablet(act: () => void): void {
    this.catchUp();
    this.#byPhone = false;
    act();
    this.catchUp();
    this.#byPhone = true;
  }

  onTurnCommitted(session: HostedSession, { turnId, reason }: CommittedTurn): void {
    const turn = this.turns.get(turnId)!;
    turn.committedAtTick = this.tick();
    turn.reason = reason;
    this.#lineages.set(session.sessionId, [...this.lineage(session.sessionId), turn]);
  }

  lineage(id: string): Turn[] {
    return this.#lineages.get(id) ?? [];
  }

  wasCompacted(id: string): boolean {
    return this.#scene.service.effects.some(({ kind, sessionId }) => kind === 'compact' && sessionId === id);
  }

  /** A turn that a crash took before it was stored. */
  isLost(turn: Turn): boolean {
    const session = this.#scene.service.sessions().find(({ sessionId }) => sessionId === turn.sessionId);
    return (
      turn.reason === undefined &&
      turn.revived !== true &&
      (session?.state !== 'active' || this.#epochs.get(turn) !== session.historyEpoch)
    );
  }

  readonly #epochs = new Map<Turn, string>();

  catchUp(): void {
    const { effects } = this.#scene.service;
    while (this.#effects < effects.length) {
      const { kind, sessionId, detail, id } = effects[this.#effects++];
      if (kind === 'message' || kind === 'input') {
        this.takes.push({
          name: userName(detail, []),
          sessionId,
          tick: ++this.#ticks,
          atMs: this.#scene.clock.nowMs(),
          byPhone: this.#byPhone,
          spills: kind === 'message' && this.#scene.service.switches.queuedPrompt === 'next_turn',
          metTurn: this.#lastTurn(sessionId)?.id ?? '',
        });
      } else if (kind === 'checkpoint') {
        const running = this.#lastTurn(sessionId);
        this.#lineages.set(id, this.lineage(sessionId));
        this.#midTurn.set(
          id,
          detail === 'pre_compaction' && running !== undefined && !this.isLost(running) ? running : undefined,
        );
      } else if (kind === 'restore') {
        Object.assign(this.#midTurn.get(id) ?? {}, { revived: true });
        this.#restored(sessionId, this.lineage(id));
      }
    }
  }

  #lastTurn(sessionId: string): Turn | undefined {
    return [...this.turns.values()].filter((turn) => turn.sessionId === sessionId).at(-1);
  }

  #restored(sessionId: string, lineage: Turn[]): void {
    const dropped = this.lineage(sessionId).filter((turn) => !lineage.includes(turn));
    this.#lineages.set(sessionId, lineage);
    const { messages } = this.#scene.service.session(sessionId);
    const held = new Set(messages.flatMap(itemsOfMessage).map(({ name }) => name));
    for (const turn of [...this.turns.values()].filter((known) => known.sessionId === sessionId)) {
      turn.undone ||= !lineage.includes(turn);
      // Only the device that edits knows where the cut is, and so which compacted turns lie before it.
      const mayGo = (name: string): boolean => turn.undone === true || (!this.#byPhone && !held.has(name));
      turn.names.filter(mayGo).forEach((name) => this.excused.add(name));
    }
    const unread = this.takes.filter((take) => take.sessionId === sessionId && take.turn === undefined);
    unread.forEach(({ name }) => this.excused.add(name));
    this.onRestore?.({ sessionId, byPhone: this.#byPhone, dropped });
  }

  #turnIn({ sessionId }: AgentTurn): Turn {
    const { turnId, historyEpoch } = this.#scene.service.session(sessionId);
    const turn = this.turns.get(turnId!) ?? { id: turnId!, sessionId, tick: this.tick(), names: [] };
    this.turns.set(turn.id, turn);
    this.#epochs.set(turn, historyEpoch);
    return turn;
  }

  #read(playing: AgentTurn): void {
    const turn = this.#turnIn(playing);
    this.catchUp();
    const words = userName(playing.prompt, []);
    // An input that its own turn left unread is never read by a later one.
    const unread = this.takes.filter(
      (take) => take.turn === undefined && take.name === words && take.sessionId === turn.sessionId,
    );
    const take =
      (turn.names.length > 0 ? unread.find(({ tick, spills }) => tick > turn.tick && !spills) : undefined) ??
      unread.at(-1)!;
    take.turn = turn;
    take.name = userName(
      playing.prompt,
      playing.images.map(({ data }) => data!),
    );
    turn.names.push(take.name);
  }
}
