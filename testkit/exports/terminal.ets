export { LocalTerminal } from '../src/main/ets/sdk2/terminal/LocalTerminal';
export { TerminalSettings } from '../src/main/ets/sdk2/terminal/TerminalWire';
