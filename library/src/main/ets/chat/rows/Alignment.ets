// Which row each message of a new history continues. Stored messages have no ids, so order and content decide.
import { ViewMessage, ViewPart } from '../../view/ViewTypes';
import { ChatRow } from '../ChatTypes';

function essence(part: ViewPart): string {
  return part.type === 'toolCall' ? part.id : part.type === 'image' ? part.data : part.text;
}

/** With `exactly`, true if the two would be drawn the same; otherwise a tool card may have moved on. */
export function isAlike(a: ViewPart[], b: ViewPart[], exactly: boolean = false): boolean {
  let alike = a.length === b.length;
  for (let i = 0; alike && i < a.length; i++) {
    const part = a[i];
    alike = part.type === b[i].type && essence(part) === essence(b[i]);
    if (alike && exactly && part.type === 'toolCall') {
      alike = JSON.stringify(part) === JSON.stringify(b[i]);
    }
  }
  return alike;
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

/** Hands out message indices to the rows of the old view, which must be offered in order. */
export class Alignment {
  private readonly rows: ChatRow[];
  private readonly messages: ViewMessage[];
  private readonly taken: Set<number>;
  /** How many rows at the start are still where they were. */
  private readonly unmoved: number = 0;
  private offered: number = 0;
  private next: number = 0;
  private adjacent: boolean = true;
  private inRows?: Map<string, number>;
  private inMessages?: Map<string, number>;

  /** `reserved` are the messages that are known to be the user's own pending ones. */
  constructor(rows: ChatRow[], messages: ViewMessage[], reserved: number[]) {
    this.rows = rows;
    this.messages = messages;
    this.taken = new Set<number>(reserved);
    const moved = rows.findIndex((row: ChatRow, index: number) => !this.continues(row, index));
    this.unmoved = moved < 0 ? rows.length : moved;
  }

  /** The message that continues the next row, or -1. */
  findNext(): number {
    const position = this.offered++;
    if (position < this.unmoved) {
      return this.moveTo(position);
    }
    const row = this.rows[position];
    let index = this.continues(row, this.next) ? this.next : this.landmark(row);
    // An answer that was still streaming has grown.
    if (index < 0 && this.adjacent && row.role === 'assistant' && this.free(this.next)?.role === 'assistant') {
      index = this.next;
    }
    if (index < 0) {
      this.skip();
      return -1;
    }
    this.taken.add(index);
    return this.moveTo(index);
  }

  moveTo(index: number): number {
    this.next = index + 1;
    this.adjacent = true;
    return index;
  }

  /** Passes over a row that the history lacks; what follows it cannot be placed by position alone. */
  skip(): void {
    this.adjacent = false;
  }

  private free(index: number): ViewMessage | undefined {
    return index < this.unmoved || this.taken.has(index) ? undefined : this.messages[index];
  }

  private continues(row: ChatRow, index: number): boolean {
    const message = this.free(index);
    return message?.role === row.role && isAlike(row.parts, message.parts);
  }

  /** After a compaction, or another device's turn, only a message that is one of a kind is a safe match. */
  private landmark(row: ChatRow): number {
    const from = this.unmoved;
    this.inRows = this.inRows ?? indexOfUnique(this.rows.slice(from).map((old) => printOf(old.role, old.parts)));
    this.inMessages = this.inMessages ?? indexOfUnique(this.messages.slice(from).map((m) => printOf(m.role, m.parts)));
    const print = printOf(row.role, row.parts);
    const offset = this.inRows.get(print) === -1 ? -1 : (this.inMessages.get(print) ?? -1);
    return offset >= 0 && this.continues(row, from + offset) ? from + offset : -1;
  }
}
