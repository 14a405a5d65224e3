import { hosted } from './hosted';

export const preferences = hosted('preferences');
export const relationalStore = hosted('relationalStore');
