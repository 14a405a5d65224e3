export { relationalStore } from './arkdata/relationalStore';
