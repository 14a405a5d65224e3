import { pathToFileURL } from 'node:url';
import { everySwitch, ServiceSwitches, type AgentScript } from '@tansr/harmony-testkit';
import { refuse } from '../../support/commandLine';

export function wholeNumber(option: string, text: string, least: number, most: number): number {
  const value = /^\s*\d+\s*$/.test(text) ? Number(text) : NaN;
  return value >= least && value <= most ? value : refuse(`--${option} takes a whole number from ${least} to ${most}.`);
}

export function readSwitches(assignments: string[]): Partial<ServiceSwitches> {
  const settings = [new ServiceSwitches(), ...everySwitch()].flatMap((one) => Object.entries<unknown>({ ...one }));
  const read = (assignment: string): [string, unknown] => {
    const [name, text = ''] = assignment.split('=').map((part) => part.trim());
    const known = settings.filter(([key]) => key === name).map(([, value]) => value);
    if (known.length === 0) {
      refuse(`There is no switch "${name}". The switches: ${Object.keys(new ServiceSwitches()).join(', ')}.`);
    }
    const isNumber = typeof known[0] === 'number';
    const value = isNumber && /^-?\d+$/.test(text) ? Number(text) : known.find((word) => String(word) === text);
    return [name, value ?? refuse(`${name} takes ${isNumber ? 'a whole number' : known.join(' or ')}.`)];
  };
  return Object.fromEntries(assignments.map(read));
}

export async function readScript(path: string): Promise<AgentScript> {
  const module = (await import(pathToFileURL(path).href)) as { default?: unknown };
  return typeof module.default === 'function'
    ? (module.default as AgentScript)
    : refuse(`${path} must have an AgentScript as its default export.`);
}
