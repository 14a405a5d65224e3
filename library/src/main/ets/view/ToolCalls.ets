// The `tool.*` events: the cards in the messages, and the list of active tools.
import { detached, endsInsidePair, tailOf } from '../platform/Text';
import { KernelEvent, textOr } from './KernelEvent';
import { Draft, Slot, MessageList } from './MessageList';
import { ActiveTool, ActiveToolStatus, ToolCallPart, ToolStatus } from './ViewTypes';
import { JsonValue } from '../json/StrictJson';

const TAIL_UNITS = 4000;

export function toolCard(id: string, name: string, args: JsonValue | undefined, status: ToolStatus): ToolCallPart {
  if (args === undefined) {
    return { type: 'toolCall', id: id, name: name, status: status };
  }
  return { type: 'toolCall', id: id, name: name, args: args, status: status };
}

class Call {
  readonly slot: Slot;
  card: ToolCallPart;
  progress: string | undefined = undefined;
  output: string = '';
  /** What was last published; unset after a change. */
  shown: ActiveTool | undefined = undefined;

  constructor(slot: Slot, card: ToolCallPart) {
    this.slot = slot;
    this.card = card;
  }

  show(): ActiveTool {
    const card = this.card;
    this.output = tailOf(this.output, TAIL_UNITS);
    const status = card.status as ActiveToolStatus;
    const outputTail = endsInsidePair(this.output) ? this.output.slice(0, -1) : this.output;
    const tool: ActiveTool = { id: card.id, name: card.name, status: status, outputTail: outputTail };
    if (card.args !== undefined) {
      tool.args = card.args;
    }
    if (this.progress !== undefined) {
      tool.progressMessage = this.progress;
    }
    this.shown = tool;
    return tool;
  }
}

export class ToolCalls {
  awaitingPermission: number = 0;
  private readonly messages: MessageList;
  private readonly active: Map<string, Call> = new Map<string, Call>();
  /** Denied or cut off by a fatal error; the service may still report how they ended. */
  private readonly unreported: Map<string, Call> = new Map<string, Call>();
  private snapshot: ActiveTool[] | undefined = undefined;

  constructor(messages: MessageList) {
    this.messages = messages;
  }

  get anyActive(): boolean {
    return this.active.size > 0;
  }

  list(): ActiveTool[] {
    if (this.snapshot === undefined) {
      const tools: ActiveTool[] = [];
      this.active.forEach((call: Call) => tools.push(call.shown ?? call.show()));
      this.snapshot = tools;
    }
    return this.snapshot;
  }

  /** Returns whether anything changed. */
  apply(type: string, event: KernelEvent): boolean {
    const id = event.toolCallId;
    if (typeof id !== 'string') {
      return false;
    }
    const call = this.active.get(id);
    if (type === 'tool.completed' || type === 'tool.failed') {
      return this.finish(call ?? this.unreported.get(id), type, event);
    }
    if (call === undefined) {
      return type === 'tool.proposed' && this.propose(id, event);
    }
    switch (type) {
      case 'tool.output.delta':
        return this.addOutput(call, textOr(event.chunk, ''));
      case 'tool.progress':
        return this.setProgress(call, event.message);
      case 'tool.permission.requested':
        return this.move(call, 'awaiting_permission');
      case 'tool.permission.decided':
        return this.move(call, event.decision === 'deny' ? 'denied' : 'proposed');
      case 'tool.started':
        (this.messages.current ?? call.slot.draft).sealed = true;
        return this.move(call, 'running');
      default:
        return false;
    }
  }

  /** Forgets the call whose block was retracted. */
  withdraw(slot: Slot): void {
    this.active.forEach((call: Call) => {
      if (call.slot === slot) {
        this.move(call, 'aborted');
      }
    });
  }

  abortAll(): void {
    this.active.forEach((call: Call) => this.move(call, 'aborted'));
  }

  forget(): void {
    this.unreported.clear();
  }

  private propose(id: string, event: KernelEvent): boolean {
    const call = new Call(this.place(), toolCard(id, textOr(event.name, ''), event.args, 'proposed'));
    this.unreported.delete(id);
    this.active.set(id, call);
    this.messages.showCard(call.slot, call.card);
    return this.refresh(call);
  }

  private place(): Slot {
    const draft: Draft | undefined = this.messages.current;
    const claimed = draft?.claim();
    if (claimed !== undefined) {
      return claimed;
    }
    // With no block to go by, a call that follows finished ones belongs to the model's next response.
    const answered = draft?.sealed && this.active.size === 0 && draft.slots.some((slot: Slot) => slot.kind === 'tool');
    return new Slot(draft === undefined || answered ? this.messages.openDraft() : draft, 'tool');
  }

  private finish(call: Call | undefined, type: string, event: KernelEvent): boolean {
    if (call === undefined) {
      return false;
    }
    const failed = type === 'tool.failed' || event.isError === true;
    this.move(call, !failed ? 'completed' : call.card.status === 'denied' ? 'denied' : 'failed', true);
    this.unreported.delete(call.card.id);
    // The card is new, so nobody has read it yet.
    const card = call.card;
    if (type === 'tool.failed') {
      card.errorType = textOr(event.errorType, '');
      card.errorMessage = textOr(event.message, '');
      return true;
    }
    if (event.data !== undefined) {
      card.result = event.data;
    }
    if (typeof event.content === 'string') {
      card.resultText = event.content;
    }
    if (typeof event.durationMs === 'number') {
      card.durationMs = event.durationMs;
    }
    return true;
  }

  private move(call: Call, status: ToolStatus, always: boolean = false): boolean {
    const old = call.card;
    if (old.status === status && !always) {
      return false;
    }
    this.awaitingPermission += Number(status === 'awaiting_permission') - Number(old.status === 'awaiting_permission');
    call.card = toolCard(old.id, old.name, old.args, status);
    if (!call.slot.dropped) {
      this.messages.showCard(call.slot, call.card);
    }
    if (status !== 'proposed' && status !== 'awaiting_permission' && status !== 'running') {
      this.active.delete(old.id);
      this.unreported.set(old.id, call);
      call.output = '';
    }
    return this.refresh(call);
  }

  private setProgress(call: Call, message: JsonValue | undefined): boolean {
    if (typeof message !== 'string' || message === call.progress) {
      return false;
    }
    call.progress = message;
    return this.refresh(call);
  }

  private addOutput(call: Call, chunk: string): boolean {
    call.output = chunk.length > TAIL_UNITS ? chunk : call.output + chunk;
    // Cutting copies the tail, so it waits for a read, or until there is as much again.
    if (chunk.length > TAIL_UNITS || call.output.length > 2 * TAIL_UNITS) {
      call.output = detached(tailOf(call.output, TAIL_UNITS));
    }
    return chunk !== '' && this.refresh(call);
  }

  private refresh(call: Call): boolean {
    call.shown = undefined;
    this.snapshot = undefined;
    return true;
  }
}
