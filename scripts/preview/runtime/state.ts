/**
 * State management V2 as ArkUI does it. Only a traced field is observed, and of an array only the array itself.
 * A change redraws exactly the elements that read it, once, in a promise task, oldest element first.
 */

type Readers = Set<Effect>;

const dirty = new Set<Effect>();
let running: Effect | undefined;
let created = 0;

/** Work that runs again when something it read has changed. */
export class Effect {
  readonly order = created++;
  private sources: Readers[] = [];

  constructor(private readonly task: () => void) {}

  run(): void {
    this.dispose();
    withEffect(this, this.task);
  }

  reads(readers: Readers): void {
    if (!readers.has(this)) {
      readers.add(this);
      this.sources.push(readers);
    }
  }

  dispose(): void {
    dirty.delete(this);
    this.sources.forEach((readers) => readers.delete(this));
    this.sources = [];
  }
}

function withEffect<T>(effect: Effect | undefined, task: () => T): T {
  const outer = running;
  running = effect;
  try {
    return task();
  } finally {
    running = outer;
  }
}

/** Runs `task` without subscribing the element that is being drawn. */
export function untracked<T>(task: () => T): T {
  return withEffect(undefined, task);
}

/** Redraws now whatever is waiting for the next batch. */
export function flush(): void {
  while (dirty.size > 0) {
    for (const effect of [...dirty].sort((a, b) => a.order - b.order)) {
      if (dirty.has(effect)) effect.run();
    }
  }
}

function changed(readers: Readers): void {
  if (readers.size === 0) return;
  if (running) throw new Error('State was changed while the page was being drawn.');
  if (dirty.size === 0) void Promise.resolve().then(flush);
  readers.forEach((effect) => dirty.add(effect));
}

const arrayProxies = new WeakMap<unknown[], unknown[]>();

function observeArray(array: unknown[]): unknown[] {
  const known = arrayProxies.get(array);
  if (known) return known;
  const readers: Readers = new Set();
  const proxy = new Proxy(array, {
    get(target, key) {
      running?.reads(readers);
      return Reflect.get(target, key) as unknown;
    },
    set(target, key, value) {
      if (Reflect.get(target, key) !== value) changed(readers);
      return Reflect.set(target, key, value);
    },
  });
  arrayProxies.set(array, proxy).set(proxy, proxy);
  return proxy;
}

/** One observed value. */
export class Cell<T> {
  private readonly readers: Readers = new Set();

  constructor(private value: T) {}

  get(): T {
    running?.reads(this.readers);
    return Array.isArray(this.value) ? (observeArray(this.value) as T) : this.value;
  }

  set(value: T): void {
    if (value === this.value) return;
    this.value = value;
    changed(this.readers);
  }
}

const cells = new WeakMap<object, Map<string, Cell<unknown>>>();

export function cellOf(owner: object, key: string): Cell<unknown> {
  const own = cells.get(owner) ?? new Map<string, Cell<unknown>>();
  const cell = own.get(key) ?? new Cell<unknown>(undefined);
  cells.set(owner, own.set(key, cell));
  return cell;
}

export function Trace(prototype: object, key: string): void {
  Object.defineProperty(prototype, key, {
    get(this: object) {
      return cellOf(this, key).get();
    },
    set(this: object, value: unknown) {
      cellOf(this, key).set(value);
    },
  });
}

/** `Trace` does all the work here; `lint` checks that its class carries this mark, as a device requires. */
export function ObservedV2(): void {}
