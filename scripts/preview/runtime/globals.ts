/** The names that ArkUI gives every file of an app. */
/// <reference lib="dom" />
import './globals-state';
import { enums } from './enums';
import { $r } from './resources';
import { VideoController } from './widgets/media';
import { Scroller } from './widgets/scrolling';

Object.assign(globalThis, enums, { $r, Scroller, VideoController });
