/** The attributes that every component has. */
import { color, Length, length, ResourceStr, text } from './resources';
import { untracked } from './state';
import { Slot } from './tree';
import { sheetBinder } from './widgets/sheet';

export type Attributes = Record<string, (...args: never[]) => unknown>;

/** One built-in component on the page. */
export interface Widget {
  element: HTMLElement;
  /** Takes the arguments of the component's own call. */
  create?: (...args: never[]) => unknown;
  attributes?: Attributes;
  /** Replaces building the children at once, for a component that builds them later or elsewhere. */
  adopt?: (children: () => void, slot: Slot) => void;
  dispose?: () => void;
}

type Edges = Length | { top?: Length; right?: Length; bottom?: Length; left?: Length };
type Corners = Length | { topLeft?: Length; topRight?: Length; bottomRight?: Length; bottomLeft?: Length };

function edges(value: Edges): string {
  if (typeof value !== 'object') return length(value);
  return [value.top, value.right, value.bottom, value.left].map((edge) => length(edge ?? 0)).join(' ');
}

function corners(value: Corners): string {
  if (typeof value !== 'object') return length(value);
  return edges({ top: value.topLeft, right: value.topRight, bottom: value.bottomRight, left: value.bottomLeft });
}

interface Size {
  width: number;
  height: number;
}

function sizeReporter(element: HTMLElement, slot: Slot): (callback: (before: Size, now: Size) => void) => void {
  let observer: ResizeObserver | undefined;
  let before: Size = { width: 0, height: 0 };
  return (callback) => {
    if (observer) return;
    observer = new ResizeObserver(() => {
      if (element.offsetParent === null) return;
      const now = { width: element.offsetWidth, height: element.offsetHeight };
      callback(before, now);
      before = now;
    });
    observer.observe(element);
    slot.onClear(() => observer?.disconnect());
  };
}

export function commonAttributes(element: HTMLElement, slot: Slot): Attributes {
  const style = element.style;
  const bindSheet = sheetBinder(slot);
  return {
    id: (id: string) => (element.dataset.id = id),
    width: (value: Length) => (style.width = length(value)),
    height: (value: Length) => (style.height = length(value)),
    aspectRatio: (ratio: number) => (style.aspectRatio = String(ratio)),
    constraintSize(size: { minWidth?: Length; maxWidth?: Length; minHeight?: Length; maxHeight?: Length }) {
      Object.entries(size).forEach(([key, value]) => Reflect.set(style, key, length(value)));
    },
    layoutWeight: (weight: number) => (style.flex = weight > 0 ? `${weight} 0 0px` : ''),
    padding: (value: Edges) => (style.padding = edges(value)),
    margin: (value: Edges) => (style.margin = edges(value)),
    backgroundColor: (value: ResourceStr) => (style.backgroundColor = color(value)),
    borderRadius: (value: Corners) => (style.borderRadius = corners(value)),
    border(border: { width: Edges; color: ResourceStr }) {
      Object.assign(style, {
        borderStyle: 'solid',
        borderWidth: edges(border.width),
        borderColor: color(border.color),
      });
    },
    shadow(shadow: { radius: number; color: ResourceStr; offsetY?: number }) {
      // These are physical pixels, of which a phone has about three to a point.
      style.boxShadow = `0 ${(shadow.offsetY ?? 0) / 3}px ${shadow.radius / 3}px ${color(shadow.color)}`;
    },
    rotate: (options: { angle: number }) => (style.rotate = `${options.angle}deg`),
    clip: (clips: boolean) => (style.overflow = clips ? 'hidden' : ''),
    enabled: (enabled: boolean) => element.toggleAttribute('disabled', !enabled),
    // The frame paints the system bars itself.
    expandSafeArea: () => {},
    accessibilityText: (label: ResourceStr) => element.setAttribute('aria-label', text(label)),
    accessibilityLevel: (level: string) => element.setAttribute('aria-hidden', String(level === 'no')),
    accessibilityGroup: (grouped: boolean) => grouped && element.setAttribute('role', 'group'),
    accessibilitySelected: (selected: boolean) => element.setAttribute('aria-selected', String(selected)),
    onClick(callback: () => void) {
      style.cursor = 'pointer';
      element.onclick = (event) => {
        event.stopPropagation();
        if (!element.closest('[disabled]')) callback();
      };
    },
    onSizeChange: sizeReporter(element, slot),
    bindSheet: (...args: Parameters<typeof bindSheet>) => untracked(() => bindSheet(...args)),
  };
}
