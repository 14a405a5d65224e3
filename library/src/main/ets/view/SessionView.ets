import { ErrorHook, report, watchResult } from '../base/Hooks';
import { TansrError, toError } from '../base/TansrError';
import { JsonNode } from '../json/JsonNode';
import { toWellFormed } from '../platform/Text';
import { HistoryMessage, ImageBlock } from '../session/client/MessageTypes';
import { Blocks } from './Blocks';
import { imagePart, messageListOf } from './HistoryParts';
import { KernelEvent, textOr } from './KernelEvent';
import { ToolCalls } from './ToolCalls';
import { textPart, MessageList } from './MessageList';
import { TurnFacts } from './TurnFacts';
import { SessionViewOptions, TextMode, ThinkingMode, ViewMessage, ViewPart } from './ViewTypes';
import { ViewState, ViewStatus, ViewTail } from './ViewTypes';

/** The parts of a message that the user sends. */
export function userParts(text: string, images: ImageBlock[]): ViewPart[] {
  const parts: ViewPart[] = text === '' ? [] : [textPart(toWellFormed(text))];
  images.forEach((image: ImageBlock) => parts.push(imagePart(image.mime, image.data)));
  return parts;
}

/**
 * Reduces a session's events to what a chat screen shows. It does no I/O and keeps no timer. Unknown and malformed
 * events are ignored.
 */
export class SessionView {
  /** Called after each change, and never for an ignored event. */
  onChange?: () => void;
  /** Receives what `onChange` throws. */
  onError?: ErrorHook;
  private readonly userImages: boolean;
  private readonly errorEndsTurn: boolean;
  private textMode: TextMode = 'stream';
  private thinkingMode: ThinkingMode = 'stream';
  private messages: MessageList = new MessageList();
  private blocks: Blocks = new Blocks(this.messages);
  private tools: ToolCalls = new ToolCalls(this.messages);
  private facts: TurnFacts = new TurnFacts();
  private running: boolean = false;
  private failed: boolean = false;
  private compacting: boolean = false;
  private snapshot: ViewState | undefined = undefined;

  constructor(textMode: TextMode = 'stream', thinkingMode: ThinkingMode = 'stream', options?: SessionViewOptions) {
    this.userImages = options?.userImages === true;
    this.errorEndsTurn = options?.errorEndsTurn === true;
    this.setDelivery(textMode, thinkingMode);
  }

  /** The present snapshot. It is built when read, so a change that nobody reads costs no copy. */
  get state(): ViewState {
    this.snapshot = this.snapshot ?? this.stateWith(this.messages.all());
    return this.snapshot;
  }

  /** `state.status`, without building a snapshot. */
  get status(): ViewStatus {
    if (this.failed || !this.running) {
      return this.failed ? 'error' : 'idle';
    }
    if (this.compacting) {
      return 'compacting';
    }
    if (this.tools.anyActive) {
      return this.tools.awaitingPermission > 0 ? 'awaiting_permission' : 'tooling';
    }
    return this.blocks.openTexts > 0 ? 'responding' : 'thinking';
  }

  /**
   * The state with only the messages from the first one that changed since the last call. Unlike `state`, its cost does
   * not grow with the chat. It serves one reader, who keeps a list in step.
   */
  takeTail(): ViewTail {
    const from = this.messages.takeChangedFrom();
    return { from: from, state: this.stateWith(this.messages.from(from)) };
  }

  /** Applies one frame of `AgentSession.onFrame`. */
  consume(data: JsonNode): void {
    const event = data.raw as KernelEvent | null;
    const type = event?.type;
    if (event === null || typeof type !== 'string') {
      return;
    }
    // Nearly every frame is a delta, and a delta changes the status only by ending a compaction.
    if (type === 'msg.text.delta' || type === 'msg.thinking.delta') {
      const text = event.text;
      const kind = type === 'msg.text.delta' ? 'text' : 'thinking';
      let changed = typeof text === 'string' && this.blocks.append(kind, event.index as number, text);
      if (this.compacting && this.blocks.isOpen(event.index as number)) {
        changed = changed || this.status === 'compacting';
        this.compacting = false;
      }
      if (changed) {
        this.notify();
      }
      return;
    }
    const status = this.status;
    const changed = this.apply(type, event);
    if (changed !== undefined) {
      this.compacting = type === 'session.compacted' || type === 'session.microcompacted';
    }
    if (changed === true || status !== this.status) {
      this.notify();
    }
  }

  /** Starts afresh from a history: idle, with no todos, notices or usage. The modes stay. */
  restoreHistory(messages: HistoryMessage[]): void {
    if (!Array.isArray(messages)) {
      throw new TansrError('validation_failed', 'restoreHistory takes an array: pass history.messages.');
    }
    this.messages = messageListOf(messages, this.thinkingMode !== 'off', this.userImages);
    this.blocks = new Blocks(this.messages);
    this.tools = new ToolCalls(this.messages);
    this.facts = new TurnFacts();
    this.running = false;
    this.failed = false;
    this.compacting = false;
    this.notify();
  }

  /** Shows what the user has sent, which no event repeats. Images need the `userImages` option. */
  appendUserMessage(text: string, images: ImageBlock[] = []): void {
    if (typeof text !== 'string') {
      throw new TansrError('validation_failed', 'appendUserMessage takes the text as a string.');
    }
    const parts = userParts(text, this.userImages ? images : []);
    if (parts.length > 0) {
      this.messages.append('user', parts);
      this.notify();
    }
  }

  /** Changes the modes from the next block on. `off` also removes the thinking that is shown, for good. */
  setDelivery(textMode: TextMode, thinkingMode: ThinkingMode = this.thinkingMode): void {
    if (!['stream', 'final'].includes(textMode) || !['stream', 'final', 'off'].includes(thinkingMode)) {
      const message = "The text mode is 'stream' or 'final'; the thinking mode is 'stream', 'final' or 'off'.";
      throw new TansrError('validation_failed', message);
    }
    this.textMode = textMode;
    this.thinkingMode = thinkingMode;
    if (thinkingMode === 'off' && this.messages.removeThinking()) {
      this.notify();
    }
  }

  /** Whether anything but the status changed; `undefined` for a type that the view does not handle. */
  private apply(type: string, event: KernelEvent): boolean | undefined {
    switch (type) {
      case 'tool.output.delta':
      case 'tool.progress':
      case 'tool.proposed':
      case 'tool.permission.requested':
      case 'tool.permission.decided':
      case 'tool.started':
      case 'tool.completed':
      case 'tool.failed':
        return this.tools.apply(type, event);
      case 'msg.block.start':
      case 'msg.block.end':
      case 'msg.retracted':
        return typeof event.index === 'number' && this.applyToBlock(type, event.index, event);
      case 'turn.started':
        this.endTurn(false);
        this.facts.startTurn();
        this.running = true;
        this.failed = false;
        return true;
      case 'turn.completed':
      case 'turn.aborted':
        return this.endTurn(event.reason === 'model_error' || event.reason === 'internal_error');
      case 'session.ended':
        return this.endTurn(false);
      case 'turn.error':
        this.applyError(event);
        return true;
      case 'cost.usage.updated':
        this.facts.addUsage(event);
        if (event.purpose === undefined && event.agentId === undefined && this.messages.current !== undefined) {
          this.messages.current.sealed = true;
        }
        return true;
      case 'plan.todo.updated':
        return this.facts.setTodos(event);
      case 'session.events_dropped':
        this.facts.noteDroppedEvents(event);
        return true;
      case 'session.compacted':
      case 'session.microcompacted':
        return false;
      default:
        return undefined;
    }
  }

  private applyToBlock(type: string, index: number, event: KernelEvent): boolean {
    if (type === 'msg.block.start') {
      return this.blocks.start(index, textOr(event.blockType, ''), this.textMode, this.thinkingMode);
    }
    if (type === 'msg.block.end') {
      return this.blocks.end(index);
    }
    const slot = this.blocks.retract(index);
    if (slot !== undefined) {
      this.tools.withdraw(slot);
    }
    return slot !== undefined;
  }

  private applyError(event: KernelEvent): void {
    if (event.recoverable === true) {
      this.facts.noteError(event);
      return;
    }
    this.facts.fail(event);
    if (this.errorEndsTurn) {
      this.stopRunning(true);
    }
  }

  private stopRunning(failed: boolean): void {
    this.tools.abortAll();
    this.blocks.endTurn();
    this.messages.endTurn();
    this.running = false;
    this.failed = this.failed || failed;
  }

  private endTurn(failed: boolean): boolean {
    const changed = this.messages.current !== undefined;
    this.stopRunning(failed);
    this.tools.forget();
    return changed;
  }

  private stateWith(messages: ViewMessage[]): ViewState {
    const facts = this.facts;
    const state: ViewState = {
      status: this.status,
      messages: messages,
      activeTools: this.tools.list(),
      todos: facts.todos,
      usage: facts.usage,
      notices: facts.notices,
    };
    if (facts.lastError !== undefined) {
      state.lastError = facts.lastError;
    }
    return state;
  }

  private notify(): void {
    this.snapshot = undefined;
    const onChange: (() => Object | void) | undefined = this.onChange;
    try {
      const result = onChange?.();
      if (result !== undefined) {
        watchResult(result, this.onError);
      }
    } catch (thrown) {
      report(toError(thrown as Error), this.onError);
    }
  }
}
