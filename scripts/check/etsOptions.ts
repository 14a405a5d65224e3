import type ts from 'typescript';
import { BUNDLED_SDK, type Sdk } from './sdk';

/** What the compiler needs to parse ArkUI's syntax. A component is whatever the SDK gives an `XAttribute` class. */
export function etsOptions(sdk: Sdk): ts.EtsOptions {
  const components = sdk.globals
    .flatMap((file) => [...sdk.read(file).matchAll(/^declare class (\w+)Attribute\b/gm)])
    .map((match) => match[1])
    .filter((name) => !['Repeat', 'ForEach', 'LazyForEach'].includes(name));
  return {
    components,
    render: { method: ['build', 'pageTransition'], decorator: ['Builder', 'LocalBuilder'] },
    customComponent: 'CustomComponent',
    extend: {
      decorator: ['Extend', 'AnimatableExtend'],
      components: components.map((name) => ({ name, type: `${name}Attribute`, instance: `${name}Instance` })),
    },
    styles: {
      decorator: 'Styles',
      property: 'stateStyles',
      component: { name: 'Common', type: 'T', instance: 'CommonInstance' },
    },
    propertyDecorators: ['Link', 'Prop', 'ObjectLink', 'Consume'].map((name) => ({ name, needInitialization: false })),
    syntaxComponents: {
      paramsUICallback: ['ForEach', 'LazyForEach'],
      attrUICallback: [{ name: 'Repeat', attributes: ['each', 'template'] }],
    },
    concurrent: { decorator: 'Concurrent' },
    emitDecorators: [],
    libs: [],
  };
}

export const ETS_OPTIONS = etsOptions(BUNDLED_SDK);
