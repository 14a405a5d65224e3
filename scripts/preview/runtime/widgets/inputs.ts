import { Attributes, Widget } from '../attributes';
import { color, ResourceStr, text } from '../resources';
import { create } from '../tree';
import { fontAttributes } from './text';

function Button(): Widget {
  const element = create('button', 'button');
  return { element, create: (options?: { type?: string }) => (element.dataset.type = options?.type ?? 'capsule') };
}

function field(element: HTMLInputElement | HTMLTextAreaElement, attributes: Attributes): Widget {
  return {
    element,
    create(options: { text: string; placeholder?: ResourceStr }) {
      if (element.value !== options.text) element.value = options.text;
      element.placeholder = text(options.placeholder);
    },
    attributes: {
      ...fontAttributes(element.style),
      ...attributes,
      placeholderColor: (value: ResourceStr) => element.style.setProperty('--placeholder', color(value)),
      caretColor: (value: ResourceStr) => (element.style.caretColor = color(value)),
      onChange: (callback: (value: string) => void) => (element.oninput = () => callback(element.value)),
    },
  };
}

function TextInput(): Widget {
  const element = create('input', 'field');
  return field(element, {
    type: (value: string) => (element.type = value),
    onSubmit: (callback: () => void) => (element.onkeydown = (event) => void (event.key === 'Enter' && callback())),
  });
}

function Toggle(): Widget {
  const element = Object.assign(create('input', 'toggle'), { type: 'checkbox' });
  element.setAttribute('role', 'switch');
  return {
    element,
    create: (options: { isOn: boolean }) => (element.checked = options.isOn),
    attributes: {
      selectedColor: (value: ResourceStr) => element.style.setProperty('--selected', color(value)),
      onChange: (callback: (isOn: boolean) => void) => (element.onchange = () => callback(element.checked)),
    },
  };
}

export const inputWidgets = { Button, TextInput, TextArea: () => field(create('textarea', 'field'), {}), Toggle };
