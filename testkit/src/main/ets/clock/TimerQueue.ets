export interface Timer {
  dueMs: number;
  /** Breaks ties: timers due together fire in the order they were set. */
  order: number;
  /** Its place in the heap, or -1. */
  slot: number;
  task: () => void;
}

function precedes(a: Timer, b: Timer): boolean {
  return a.dueMs < b.dueMs || (a.dueMs === b.dueMs && a.order < b.order);
}

/** A binary heap, so that ten thousand simulated clients can each hold a timer. */
export class TimerQueue {
  private readonly heap: Timer[] = [];
  private added: number = 0;

  get size(): number {
    return this.heap.length;
  }

  get nextDueMs(): number {
    return this.heap.length === 0 ? Infinity : this.heap[0].dueMs;
  }

  add(dueMs: number, task: () => void): Timer {
    const timer: Timer = { dueMs: dueMs, order: this.added++, slot: this.heap.length, task: task };
    this.heap.push(timer);
    this.place(timer);
    return timer;
  }

  remove(timer: Timer): void {
    if (timer.slot < 0) {
      return;
    }
    const last = this.heap.pop() as Timer;
    if (last !== timer) {
      last.slot = timer.slot;
      this.heap[last.slot] = last;
      this.place(last);
    }
    timer.slot = -1;
  }

  takeDue(byMs: number): Timer | undefined {
    if (this.nextDueMs > byMs) {
      return undefined;
    }
    const first = this.heap[0];
    this.remove(first);
    return first;
  }

  private place(timer: Timer): void {
    const heap = this.heap;
    while (timer.slot > 0 && precedes(timer, heap[(timer.slot - 1) >> 1])) {
      this.swap(timer, heap[(timer.slot - 1) >> 1]);
    }
    for (let left = timer.slot * 2 + 1; left < heap.length; left = timer.slot * 2 + 1) {
      const child = left + 1 < heap.length && precedes(heap[left + 1], heap[left]) ? heap[left + 1] : heap[left];
      if (!precedes(child, timer)) {
        return;
      }
      this.swap(timer, child);
    }
  }

  private swap(a: Timer, b: Timer): void {
    const slot = a.slot;
    a.slot = b.slot;
    b.slot = slot;
    this.heap[a.slot] = a;
    this.heap[b.slot] = b;
  }
}
