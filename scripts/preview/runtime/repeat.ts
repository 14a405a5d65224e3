/**
 * `Repeat(...).virtualScroll()` in a `List`. Only the rows near the viewport exist. A row that scrolls away is kept
 * and given another item, so state that a row's components hold for themselves leaks across items, as on a device.
 */
import { Cell, flush } from './state';
import { currentSlot, group, Slot } from './tree';
import { Viewport, viewportAround } from './widgets/scrolling';

const MARGIN_PX = 400;

interface RepeatItem<T> {
  readonly item: T;
  readonly index: number;
}

interface RepeatSettings<T> {
  each: (row: RepeatItem<T>) => void;
  key: (item: T, index: number) => string;
}

interface Row<T> {
  key: string;
  item: Cell<T>;
  index: Cell<number>;
  slot: Slot;
}

class LazyRows<T> {
  private items: T[] = [];
  private first = 0;
  private shown: Row<T>[] = [];
  private readonly spare: Row<T>[] = [];
  private jumpsToEnd = false;
  private frame = 0;

  constructor(
    private readonly slot: Slot,
    private readonly viewport: Viewport,
    private readonly settings: RepeatSettings<T>,
  ) {
    viewport.lazy = {
      layout: () => this.schedule(),
      showsLast: () => this.first + this.shown.length >= this.items.length,
      jumpToEnd: () => {
        this.jumpsToEnd = true;
        this.schedule();
      },
    };
    slot.onClear(() => {
      cancelAnimationFrame(this.frame);
      [...this.shown, ...this.spare].forEach((row) => row.slot.clear());
    });
  }

  show(items: T[]): void {
    this.items = items;
    this.schedule();
  }

  private schedule(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.viewport.element.clientHeight > 0) this.layout();
    });
  }

  private layout(): void {
    const count = Math.min(this.shown.length, this.items.length);
    const lastStart = this.items.length - Math.max(count, 1);
    this.first = Math.max(0, this.jumpsToEnd ? lastStart : Math.min(this.first, lastStart));
    this.rebind(count);
    const list = this.viewport.element;
    const below = () => list.scrollHeight - list.scrollTop - list.clientHeight;
    while (below() < MARGIN_PX && this.first + this.shown.length < this.items.length) {
      this.shown.push(this.attach(this.first + this.shown.length, null));
    }
    if (this.jumpsToEnd) this.viewport.moveTo(list.scrollHeight);
    while (list.scrollTop < MARGIN_PX && this.first > 0) {
      this.holdingPosition(() => this.shown.unshift(this.attach(--this.first, this.slot.element.firstChild)));
    }
    this.trim();
    this.jumpsToEnd = false;
  }

  private trim(): void {
    const view = this.viewport.element.getBoundingClientRect();
    const box = (row: Row<T>) => (row.slot.element.firstElementChild as Element).getBoundingClientRect();
    while (this.shown.length > 1 && box(this.shown[0]).bottom < view.top - 2 * MARGIN_PX) {
      this.first++;
      this.holdingPosition(() => this.release(this.shown.shift() as Row<T>));
    }
    while (this.shown.length > 1 && box(this.shown[this.shown.length - 1]).top > view.bottom + 2 * MARGIN_PX) {
      this.release(this.shown.pop() as Row<T>);
    }
  }

  /** Rows whose key is still in the window stay as they are; the others are given the new items. */
  private rebind(count: number): void {
    const keys = Array.from({ length: count }, (_, at) => this.keyAt(this.first + at));
    if (new Set(keys).size < count) throw new Error('Repeat was given the same key twice.');
    const before = new Map(this.shown.map((row) => [row.key, row]));
    this.shown.filter((row) => !keys.includes(row.key)).forEach((row) => this.release(row));
    let next = this.slot.element.firstChild;
    this.shown = keys.map((key, at) => {
      const row = before.get(key);
      if (!row) return this.attach(this.first + at, next);
      if (row.slot.element === next) next = next.nextSibling;
      else this.slot.element.insertBefore(row.slot.element, next);
      return this.bind(row, this.first + at);
    });
  }

  private attach(index: number, before: Node | null): Row<T> {
    const row = this.bind(this.spare.pop() ?? this.createRow(index), index);
    this.slot.element.insertBefore(row.slot.element, before);
    return row;
  }

  private createRow(at: number): Row<T> {
    const item = new Cell(this.items[at]);
    const index = new Cell(at);
    const observed: RepeatItem<T> = {
      get item() {
        return item.get();
      },
      get index() {
        return index.get();
      },
    };
    return { key: '', item, index, slot: new Slot(group()).build(() => this.settings.each(observed)) };
  }

  private bind(row: Row<T>, index: number): Row<T> {
    row.key = this.keyAt(index);
    row.item.set(this.items[index]);
    row.index.set(index);
    flush();
    return row;
  }

  private release(row: Row<T>): void {
    row.slot.element.remove();
    this.spare.push(row);
  }

  private keyAt(index: number): string {
    return this.settings.key(this.items[index], index);
  }

  /** Changes what lies above the viewport without moving what is in it. */
  private holdingPosition(change: () => void): void {
    const list = this.viewport.element;
    const fromEnd = list.scrollHeight - list.scrollTop;
    change();
    this.viewport.moveTo(list.scrollHeight - fromEnd);
  }
}

export function repeat<T>(items: () => T[], settings: RepeatSettings<T>): void {
  const parent = currentSlot();
  const slot = parent.add(group());
  const rows = new LazyRows(slot, viewportAround(parent.element), settings);
  slot.watch(() => {
    const list = items();
    // Reading the length subscribes to the array's changes.
    rows.show(list.length > 0 ? list : []);
  });
}
