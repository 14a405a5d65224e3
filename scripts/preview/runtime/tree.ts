import { Effect, untracked } from './state';

/** A place in the page. What is built in it ends with it. */
export class Slot {
  private cleanups: (() => void)[] = [];

  constructor(readonly element: HTMLElement) {}

  /** Runs `content`, so that the elements it declares land here. */
  build(content: () => void): this {
    building.push(this);
    try {
      untracked(content);
    } finally {
      building.pop();
    }
    return this;
  }

  watch(task: () => void): void {
    const effect = new Effect(task);
    this.onClear(() => effect.dispose());
    effect.run();
  }

  onClear(cleanup: () => void): void {
    this.cleanups.push(cleanup);
  }

  clear(): void {
    this.cleanups.splice(0).forEach((cleanup) => untracked(cleanup));
    this.element.replaceChildren();
  }

  remove(): void {
    this.clear();
    this.element.remove();
  }

  /** Appends `element`, as a slot that ends when this one does. */
  add(element: HTMLElement): Slot {
    const child = new Slot(element);
    this.element.append(element);
    this.onClear(() => child.clear());
    return child;
  }
}

const building: Slot[] = [];

export function currentSlot(): Slot {
  return building[building.length - 1];
}

export function create<K extends keyof HTMLElementTagNameMap>(tag: K, className: string): HTMLElementTagNameMap[K] {
  return Object.assign(document.createElement(tag), { className });
}

/** Branches, loops and custom components hold elements but take no part in layout. */
export function group(): HTMLElement {
  return create('span', 'group');
}

/** The phone's screen, over which sheets and dialogs open. */
export function screen(): HTMLElement {
  return document.getElementById('screen') as HTMLElement;
}
