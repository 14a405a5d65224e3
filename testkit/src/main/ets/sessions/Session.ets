import { StoredMessage } from '../agent/Script';
import { HostedSession } from '../extension/Extension';
import { World } from '../settings/World';
import { JsonFields } from '../wire/Json';
import { EventLog } from './EventLog';
import { TurnInputs } from './Inputs';
import { Requests } from './Requests';

export const MODELS = ['scripted', 'scripted-large'];
export const WORKSPACE = '/workspace';

export interface RunningTurn {
  readonly id: string;
  readonly model: string;
  readonly inputs: TurnInputs;
  /** The messages that it has added so far. They still change. */
  readonly draft: StoredMessage[];
  /** Ends it early, with the frames that say so. Without a reason, it is the user's interrupt. */
  abort: (reason?: string) => void;
  /** Ends it without a word, as a crash does. */
  kill: () => void;
}

export interface CheckpointMeta {
  checkpointId: string;
  sessionId: string;
  createdAt: string;
  messageCount: number;
  cwd: string;
  trigger: string;
  label?: string;
}

export interface Checkpoint {
  meta: CheckpointMeta;
  messages: StoredMessage[];
}

/** A turn that has ended and is not yet in the store. */
export interface TrailingCommit {
  draft: StoredMessage[];
  flush: () => void;
  stopTimer?: () => void;
}

/** One session: what the store keeps, and what only memory holds. */
export class Session implements HostedSession {
  readonly sessionId: string;
  readonly endUserId: string;
  readonly family: string;
  readonly createdAt: number;
  readonly log: EventLog;
  readonly requests: Requests;
  state: 'active' | 'ended' | 'dormant' = 'active';
  historyEpoch: string;
  /** Replaced, never changed, so that a checkpoint can share it. */
  messages: StoredMessage[] = [];
  /** The seq that `messages` describes. */
  anchor: number = -1;
  /** Whether the store knows the last seq, as it does after a close but not after a crash. */
  closedCleanly: boolean = false;
  checkpoints: Checkpoint[] = [];
  clientTools: JsonFields[] = [];
  /** The server tools that the client narrowed the session to. */
  serverTools?: string[];
  /** The token budget that is left. */
  tokensLeft: number = Infinity;
  model: string = MODELS[0];
  cwd: string = WORKSPACE;
  title?: string;
  lastActivityAt: number;
  lastUsage?: JsonFields;
  /** Steady times, for the clean-up rules. */
  activeAtMs: number;
  unattendedAtMs?: number;
  endedAtMs: number = 0;
  stopAbsenceTimer?: () => void;
  turn?: RunningTurn;
  lastInputs?: TurnInputs;
  commit?: TrailingCommit;
  /** Prompts that wait for the next turn. */
  spilled: string[] = [];

  constructor(world: World, endUserId: string, family: string) {
    this.sessionId = world.opaqueId('ses');
    this.historyEpoch = world.opaqueId('epoch');
    this.endUserId = endUserId;
    this.family = family;
    this.createdAt = world.epochMs();
    this.lastActivityAt = this.createdAt;
    this.activeAtMs = world.nowMs();
    this.log = new EventLog(world, this.sessionId);
    this.requests = new Requests(world, this.log);
  }

  get turnId(): string | undefined {
    return this.turn?.id;
  }

  get lastSeq(): number {
    return this.log.lastSeq;
  }

  get subscribers(): number {
    return this.log.subscriberCount;
  }

  touch(world: World): void {
    this.lastActivityAt = world.epochMs();
    this.activeAtMs = world.nowMs();
  }
}
