// The `msg.*` events. Each method returns whether it changed a message.
import { detached } from '../platform/Text';
import { Slot, SlotKind, MessageList } from './MessageList';
import { TextMode, ThinkingMode } from './ViewTypes';

function kindOf(blockType: string): SlotKind {
  return blockType === 'text' || blockType === 'thinking' ? blockType : blockType.startsWith('tool') ? 'tool' : 'other';
}

export class Blocks {
  openTexts: number = 0;
  private readonly messages: MessageList;
  /** The newest block of each index in this turn. */
  private readonly byIndex: Map<number, Slot> = new Map<number, Slot>();
  private newest: Slot | undefined = undefined;

  constructor(messages: MessageList) {
    this.messages = messages;
  }

  start(index: number, blockType: string, textMode: TextMode, thinkingMode: ThinkingMode): boolean {
    let draft = this.messages.current;
    const reused = this.byIndex.get(index)?.draft === draft;
    let changed = this.end(index);
    if (draft === undefined || draft.sealed || reused) {
      draft = this.messages.openDraft();
      changed = true;
    }
    const slot = new Slot(draft, kindOf(blockType), index);
    const mode = slot.kind === 'text' ? textMode : slot.kind === 'thinking' ? thinkingMode : undefined;
    slot.open = true;
    slot.visible = mode === 'stream';
    slot.dropped = mode === 'off';
    if (slot.kind === 'text') {
      this.openTexts++;
    } else if (slot.kind === 'tool') {
      draft.vacancies.push(slot);
    }
    this.byIndex.set(index, slot);
    this.newest = slot;
    this.messages.touch(draft);
    return changed || slot.visible;
  }

  isOpen(index: number): boolean {
    return this.byIndex.get(index)?.open === true;
  }

  append(kind: SlotKind, index: number, text: string): boolean {
    const newest = this.newest;
    const slot = newest !== undefined && newest.index === index ? newest : this.byIndex.get(index);
    if (slot === undefined || !slot.open || slot.kind !== kind || slot.dropped || text === '') {
      return false;
    }
    slot.text += text;
    slot.lastDelta = text;
    if (slot.part !== undefined) {
      // Without a part it is hidden, or already waiting to be published.
      slot.part = undefined;
      this.messages.touch(slot.draft);
    }
    return slot.visible;
  }

  end(index: number): boolean {
    const slot = this.byIndex.get(index);
    if (slot === undefined || !slot.open) {
      return false;
    }
    const wasVisible = slot.visible;
    slot.open = false;
    if (slot.kind === 'text') {
      this.openTexts--;
    }
    if (slot.kind !== 'tool') {
      // The part is kept for good: it must not hold on to each delta, or to the frames that they were cut from.
      slot.text = detached(slot.wholeText);
      slot.lastDelta = '';
      slot.visible = slot.text !== '';
      slot.part = undefined;
    }
    this.messages.touch(slot.draft);
    return slot.visible !== wasVisible || slot.draft !== this.messages.current;
  }

  /** Returns the block, if there was one to retract. */
  retract(index: number): Slot | undefined {
    const slot = this.byIndex.get(index);
    if (slot !== undefined) {
      this.end(index);
      this.messages.drop(slot);
    }
    return slot;
  }

  /** A buffered block that the turn cut short is shown, as it would have been when streamed. */
  endTurn(): void {
    this.byIndex.forEach((_slot: Slot, index: number) => this.end(index));
    this.byIndex.clear();
    this.newest = undefined;
  }
}
