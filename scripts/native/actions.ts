// The commands are those of Huawei's guides to pipelines, Code Linter and Instrument Test.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { MODULES } from '../support/files';
import { readConfig, valueAt } from '../support/project';
import { StepFailed, type ToolName, type Tools } from './tools';

export interface Action {
  needs: ToolName[];
  perform: (tools: Tools) => void;
}

const OUTPUTS = 'build/default/outputs/default';
const TEST_RESULT = '.test/default/intermediates/ohosTest/coverage_data/test_result.txt';
const DEVICE_COPY = 'data/local/tmp/tansr-demo.hap';

// The unpacked demo has only `entry`.
const modulesOf = (tools: Tools): string[] => MODULES.filter((module) => existsSync(join(tools.project, module)));

/** Builds modules, and returns the packages made. Old ones go first, so that they cannot pass for new. */
function assemble(tools: Tools, kind: 'Har' | 'Hap', modules: string[], mode: string): string[] {
  const packagesOf = (module: string): string[] => {
    const folder = join(tools.project, module, OUTPUTS);
    const names = existsSync(folder) ? readdirSync(folder) : [];
    return names.filter((name) => name.endsWith(`.${kind.toLowerCase()}`)).map((name) => join(folder, name));
  };
  modules.flatMap(packagesOf).forEach((file) => rmSync(file));
  tools.run('ohpm', 'install', '--all');
  const targets = modules.map((module) => `${module}@default`).join(',');
  const properties = [`module=${targets}`, 'product=default', `buildMode=${mode}`].flatMap((value) => ['-p', value]);
  tools.run('hvigorw', `assemble${kind}`, '--mode', 'module', ...properties, '--no-daemon');
  const empty = modules.find((module) => packagesOf(module).length === 0);
  if (empty !== undefined) {
    throw new StepFailed(`hvigorw left no package in ${empty}/${OUTPUTS}.`);
  }
  const packages = modules.flatMap(packagesOf);
  packages.forEach((file) => console.log(`Built ${file}`));
  return packages;
}

function requireOneDevice(tools: Tools): void {
  const targets = tools.hdc('list', 'targets').split(/\r?\n/);
  const count = targets.filter((target) => target !== '' && !target.startsWith('[')).length;
  if (count !== 1) {
    throw new StepFailed(
      `hdc sees ${count} devices. Connect exactly one, with USB debugging on, or start an emulator.`,
    );
  }
}

function onDevice(tools: Tools, ...command: string[]): void {
  const answer = tools.hdc('shell', ...command);
  if (!answer.includes('successfully')) {
    throw new StepFailed(`The device answered: ${answer}`);
  }
}

function lint(tools: Tools): void {
  tools.run('ohpm', 'install', '--all');
  tools.run('codelinter', '--config', 'code-linter.json5', '--exit-on', 'error');
}

function buildHars(tools: Tools): void {
  const modules = modulesOf(tools).filter((module) => module !== 'entry');
  if (modules.length === 0) {
    throw new StepFailed(`${tools.project} has no HAR module.`);
  }
  assemble(tools, 'Har', modules, 'release');
}

function runDemo(tools: Tools): void {
  requireOneDevice(tools);
  const signed = assemble(tools, 'Hap', ['entry'], 'debug').find((file) => file.endsWith('-signed.hap'));
  if (signed === undefined) {
    throw new StepFailed(
      'A device takes only a signed HAP. In DevEco Studio, see File > Project Structure > Signing Configs.',
    );
  }
  const bundle = String(valueAt(readConfig(join(tools.project, 'AppScope/app.json5')), 'app.bundleName'));
  const ability = String(valueAt(readConfig(join(tools.project, 'entry/src/main/module.json5')), 'module.mainElement'));
  tools.hdc('file', 'send', signed, DEVICE_COPY);
  try {
    onDevice(tools, 'bm', 'install', '-p', DEVICE_COPY);
  } finally {
    tools.hdc('shell', 'rm', DEVICE_COPY);
  }
  onDevice(tools, 'aa', 'start', '-a', ability, '-b', bundle, '-m', 'entry');
}

// hvigor's exit code is not documented to follow the tests, so each module's result file is what counts.
function testOnDevice(tools: Tools): void {
  requireOneDevice(tools);
  tools.run('ohpm', 'install', '--all');
  let [passed, failed] = [0, 0];
  for (const module of modulesOf(tools)) {
    const file = join(tools.project, module, TEST_RESULT);
    rmSync(file, { force: true });
    tools.run('hvigorw', 'onDeviceTest', '-p', `module=${module}`, '-p', 'coverage=false', '--no-daemon');
    const summary = /Tests run: ([1-9]\d*),.*Pass: (\d+)/.exec(existsSync(file) ? readFileSync(file, 'utf8') : '');
    if (summary === null) {
      throw new StepFailed(`No test of ${module} is reported in ${file}.`);
    }
    console.log(`${module}: ${summary[0]}; details in ${file}`);
    passed += Number(summary[2]);
    failed += Number(summary[1]) - Number(summary[2]);
  }
  console.log(`${passed} passed, ${failed} failed`);
  process.exitCode = failed === 0 ? 0 : 1;
}

export const ACTIONS = new Map<string, Action>([
  ['lint', { needs: ['ohpm', 'codelinter'], perform: lint }],
  ['har', { needs: ['ohpm', 'hvigorw'], perform: buildHars }],
  ['hap', { needs: ['ohpm', 'hvigorw'], perform: (tools) => assemble(tools, 'Hap', ['entry'], 'debug') }],
  ['run-hap', { needs: ['ohpm', 'hvigorw', 'hdc'], perform: runDemo }],
  ['test-hap', { needs: ['ohpm', 'hvigorw', 'hdc'], perform: testOnDevice }],
]);
