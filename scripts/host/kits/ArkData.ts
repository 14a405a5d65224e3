export { relationalStore } from './arkdata/relationalStore';
export { preferences } from './arkdata/preferences';
