import { chatDriver } from './ChatDriver';
import { DriverFactory } from './Driver';
import { sessionDriver } from './SessionDriver';

/** The apps that the soak run plays its schedules against. */
export const APPS: Map<string, DriverFactory> = new Map<string, DriverFactory>([
  ['session', sessionDriver],
  ['chat', chatDriver],
]);
