import { color, ResourceStr } from '../resources';
import { create, screen, Slot } from '../tree';

interface SheetOptions {
  backgroundColor: ResourceStr;
  /** Called for the user's attempts to close the sheet, which stays open until its state says otherwise. */
  onWillDismiss: () => void;
}

/** A dimmed layer over the phone's screen, with one panel in it. */
export function openLayer(panelClass: string, onOutside: () => void): { layer: HTMLElement; panel: HTMLElement } {
  const layer = screen().appendChild(create('div', 'layer'));
  const panel = layer.appendChild(create('div', panelClass));
  panel.setAttribute('role', 'dialog');
  layer.onclick = (event) => event.target === layer && onOutside();
  return { layer, panel };
}

/** The `bindSheet` attribute of one element. */
export function sheetBinder(owner: Slot): (shows: boolean, builder: () => void, options: SheetOptions) => void {
  let close: (() => void) | undefined;
  owner.onClear(() => close?.());
  return (shows, builder, options) => {
    if (!shows) close?.();
    if (!shows || close) return;
    const { layer, panel } = openLayer('sheet', () => options.onWillDismiss());
    panel.style.backgroundColor = color(options.backgroundColor);
    const content = new Slot(panel).build(builder);
    close = () => {
      content.clear();
      layer.remove();
      close = undefined;
    };
  };
}
