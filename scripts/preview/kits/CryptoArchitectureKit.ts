import { hosted } from './hosted';

export const cryptoFramework = hosted('cryptoFramework');
