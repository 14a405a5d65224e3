export * from './exports/lead';
export * from './exports/transport';
export * from './exports/session';
export * from './exports/chat';
export * from './exports/executor';
export * from './exports/archive';
export * from './exports/terminal';
