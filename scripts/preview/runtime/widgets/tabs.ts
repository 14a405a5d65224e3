import { Widget } from '../attributes';
import { color, Length, length, ResourceStr } from '../resources';
import { Cell } from '../state';
import { create, Slot } from '../tree';

interface TabHost {
  bar: HTMLElement;
  index: Cell<number>;
  onChange?: (index: number) => void;
}

/** The `Tabs` whose children are being built. */
let host: TabHost | undefined;

function Tabs(): Widget {
  const element = create('div', 'tabs');
  const pages = element.appendChild(create('div', 'tab-pages'));
  const tabs: TabHost = { bar: element.appendChild(create('div', 'tab-bar')), index: new Cell(0) };
  tabs.bar.setAttribute('role', 'tablist');
  return {
    element,
    create: (options: { index: number }) => queueMicrotask(() => tabs.index.set(options.index)),
    attributes: {
      barHeight: (value: Length) => (tabs.bar.style.height = length(value)),
      barBackgroundColor: (value: ResourceStr) => (tabs.bar.style.backgroundColor = color(value)),
      onChange: (callback: TabHost['onChange']) => (tabs.onChange = callback),
      // The preview neither swipes nor animates.
      scrollable: () => {},
      animationDuration: () => {},
    },
    adopt(children, slot) {
      host = tabs;
      slot.add(pages).build(children);
      element.append(tabs.bar);
    },
  };
}

/** As on a device, a page is built when it is first shown and kept from then on. */
function TabContent(): Widget {
  const tabs = host as TabHost;
  const element = create('div', 'tab-page');
  const position = tabs.bar.childElementCount;
  const tab = new Slot(tabs.bar.appendChild(create('button', 'tab')));
  tab.element.setAttribute('role', 'tab');
  tab.element.onclick = () => {
    tabs.index.set(position);
    tabs.onChange?.(position);
  };
  return {
    element,
    attributes: { tabBar: (builder: () => void) => tab.element.hasChildNodes() || tab.build(builder) },
    adopt(children, slot) {
      slot.watch(() => {
        element.hidden = tabs.index.get() !== position;
        if (!element.hidden && !element.hasChildNodes()) slot.build(children);
      });
    },
    dispose: () => tab.remove(),
  };
}

export const tabWidgets = { Tabs, TabContent };
