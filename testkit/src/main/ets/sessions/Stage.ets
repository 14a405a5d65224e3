import { CancelToken } from '@tansr/harmony';
import { StoredBlock, StoredMessage } from '../agent/Script';
import { World } from '../settings/World';
import { JsonFields } from '../wire/Json';
import { Session } from './Session';

export const CONTEXT_WINDOW = 128000;

/** Unwinds a script whose turn is over. */
function turnOver(): Error {
  return new Error('The turn is over.');
}

/** A token for every four characters of text. */
export function tokensIn(messages: StoredMessage[]): number {
  let characters = 0;
  for (const message of messages) {
    for (const block of message.blocks) {
      characters += block.text?.length ?? 40;
    }
  }
  return Math.ceil(characters / 4);
}

function deltasOf(text: string, size: number): string[] {
  const points = Array.from(text);
  const deltas: string[] = [];
  for (let at = 0; at < points.length; at += size) {
    deltas.push(points.slice(at, at + size).join(''));
  }
  return deltas;
}

/** Where one turn plays: it keeps the frames that are sent and the messages that will be stored in step. */
export class Stage {
  readonly world: World;
  readonly session: Session;
  readonly turnId: string;
  readonly model: string;
  readonly draft: StoredMessage[] = [];
  /** Cancelled when the turn ends. */
  readonly over: CancelToken = new CancelToken();
  /** The model response that is being streamed. */
  private response?: StoredMessage;
  private nextIndex: number = 0;
  private openIndex?: number;

  constructor(world: World, session: Session) {
    this.world = world;
    this.session = session;
    this.turnId = world.opaqueId('turn');
    this.model = session.model;
  }

  throwIfOver(): void {
    if (this.over.cancelled) {
      throw turnOver();
    }
  }

  emit(type: string, payload: JsonFields): void {
    if (!this.over.cancelled) {
      this.session.log.emit(type, payload, this.turnId);
    }
  }

  /** Waits until `start` calls back, or the turn ends. `start` may return what undoes it. */
  suspend<T>(start: (resume: (value: T) => void) => (() => void) | undefined): Promise<T> {
    return new Promise<T>((resolve: (value: T) => void, reject: (error: Error) => void) => {
      this.throwIfOver();
      let undo: (() => void) | undefined = undefined;
      const release = this.over.onCancel(() => {
        undo?.();
        reject(turnOver());
      });
      undo = start((value: T) => {
        release();
        resolve(value);
      });
    });
  }

  async wait(delayMs: number): Promise<void> {
    await this.suspend<boolean>((resume: (value: boolean) => void) => this.world.after(delayMs, () => resume(true)));
    this.throwIfOver();
  }

  async stream(kind: string, text: string | string[], paceMs: number = this.world.limits.paceMs): Promise<void> {
    const deltas = typeof text === 'string' ? deltasOf(text, this.world.limits.deltaChars) : text;
    const block: StoredBlock = { t: kind, text: '' };
    const index = this.openBlock(block, kind);
    for (const delta of deltas) {
      if (paceMs > 0) {
        await this.wait(paceMs);
      }
      this.throwIfOver();
      block.text = `${block.text}${delta}`;
      this.emit(`msg.${kind}.delta`, { 'index': index, 'text': delta });
    }
    this.closeBlock();
  }

  /** Adds a block to the response. Without `blockType`, no frame announces it. */
  openBlock(block: StoredBlock, blockType?: string): number {
    this.throwIfOver();
    this.closeBlock();
    if (this.response === undefined) {
      this.response = { role: 'assistant', blocks: [] };
      this.draft.push(this.response);
      this.nextIndex = this.world.switches.blockIndex === 'per_turn' ? this.nextIndex : 0;
    }
    this.response.blocks.push(block);
    if (blockType !== undefined) {
      this.openIndex = this.nextIndex;
      this.emit('msg.block.start', { 'index': this.openIndex, 'blockType': blockType });
    }
    return this.nextIndex++;
  }

  closeBlock(): void {
    if (this.openIndex !== undefined) {
      this.emit('msg.block.end', { 'index': this.openIndex });
      this.openIndex = undefined;
    }
  }

  retract(): void {
    this.throwIfOver();
    if (this.response?.blocks.pop() !== undefined) {
      this.emit('msg.retracted', { 'index': this.nextIndex - 1 });
    }
  }

  /** Ends the model response, and gives what reports its cost. */
  endResponse(): () => void {
    const response = this.response;
    this.closeBlock();
    this.response = undefined;
    return (): void => {
      if (response !== undefined) {
        this.charge(tokensIn([response]));
      }
    };
  }

  private charge(outputTokens: number): void {
    // By count, since measuring a long history for every response would be quadratic.
    const inputTokens = 200 + 30 * (this.session.messages.length + this.draft.length);
    const usage: JsonFields = { 'inputTokens': inputTokens, 'outputTokens': outputTokens };
    this.session.lastUsage = usage;
    this.session.tokensLeft -= inputTokens + outputTokens;
    this.emit('cost.usage.updated', { 'model': this.model, 'usage': usage, 'contextWindowTokens': CONTEXT_WINDOW });
  }
}
