/** The two decorators that view models use. Importing this is all that they need to run on Node. */
import { ObservedV2, Trace } from './state';

Object.assign(globalThis, { ObservedV2, Trace });
