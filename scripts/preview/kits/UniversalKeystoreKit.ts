import { hosted } from './hosted';

export const huks = hosted('huks');
