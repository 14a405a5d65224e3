export * from './exports/service';
export * from './exports/executor';
export * from './exports/archive';
export * from './exports/terminal';
