// Which row each message of a new history continues. Stored messages have no ids, so order and content decide.
import { ToolCallPart, ViewMessage, ViewPart } from '../../view/ViewTypes';
import { ChatRow } from '../ChatTypes';

function essence(part: ViewPart): string {
  return part.type === 'toolCall' ? part.id : part.type === 'image' ? part.data : part.text;
}

function isAlike(a: ViewPart[], b: ViewPart[]): boolean {
  return a.length === b.length && a.every((part, i) => part.type === b[i].type && essence(part) === essence(b[i]));
}

/** True if the two would be drawn the same. */
export function isSame(a: ViewPart[], b: ViewPart[]): boolean {
  const sameCard = (part: ViewPart, i: number): boolean =>
    part.type !== 'toolCall' || JSON.stringify(part) === JSON.stringify(b[i] as ToolCallPart);
  return isAlike(a, b) && a.every(sameCard);
}

function printOf(role: string, parts: ViewPart[]): string {
  return role + parts.map((part: ViewPart) => `${essence(part).length}:${essence(part).slice(0, 200)}`).join();
}

/** The index of each print that occurs once; -1 for one that repeats. */
function indexOfUnique(prints: string[]): Map<string, number> {
  const found = new Map<string, number>();
  prints.forEach((print: string, index: number) => found.set(print, found.has(print) ? -1 : index));
  return found;
}

/** Hands out message indices to the old rows, which must be offered in order. */
export class Alignment {
  private readonly rows: ChatRow[];
  private readonly messages: ViewMessage[];
  private readonly taken: Set<number>;
  private next: number = 0;
  private adjacent: boolean = true;
  private inRows?: Map<string, number>;
  private inMessages?: Map<string, number>;

  /** `reserved` are the messages that are known to be the user's own pending ones. */
  constructor(rows: ChatRow[], messages: ViewMessage[], reserved: number[]) {
    this.rows = rows;
    this.messages = messages;
    this.taken = new Set<number>(reserved);
  }

  /** The message that continues this row, or -1. */
  find(row: ChatRow): number {
    const candidate: ViewMessage | undefined = this.taken.has(this.next) ? undefined : this.messages[this.next];
    if (candidate?.role === row.role && isAlike(row.parts, candidate.parts)) {
      return this.take(this.next);
    }
    if (this.next >= this.messages.length) {
      return -1;
    }
    // After a compaction, or another device's turn, only a message that is one of a kind is a safe landmark.
    this.inRows = this.inRows ?? indexOfUnique(this.rows.map((old: ChatRow) => printOf(old.role, old.parts)));
    this.inMessages = this.inMessages ?? indexOfUnique(this.messages.map((m: ViewMessage) => printOf(m.role, m.parts)));
    const print = printOf(row.role, row.parts);
    const landmark = this.inRows.get(print) === -1 ? -1 : (this.inMessages.get(print) ?? -1);
    if (landmark >= this.next && !this.taken.has(landmark)) {
      return this.take(landmark);
    }
    // An answer that was still streaming has grown.
    if (this.adjacent && row.role === 'assistant' && candidate?.role === 'assistant') {
      return this.take(this.next);
    }
    this.skip();
    return -1;
  }

  take(index: number): number {
    this.next = Math.max(this.next, index + 1);
    this.adjacent = true;
    return index;
  }

  /** Passes over a row that the history lacks; what follows it cannot be placed by position alone. */
  skip(): void {
    this.adjacent = false;
  }
}
