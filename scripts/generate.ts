// Writes all that is generated: the contract's ArkTS first, since the exports and their reference follow from it.
import './contract/generate';
import { regenerate } from './check/generated';
import { readSurfaces } from './docs/surface';
import { ROOT } from './support/files';

regenerate(ROOT, readSurfaces()).forEach((path) => console.log(path));
