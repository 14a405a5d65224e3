import { dirname, join } from 'node:path';
import { ESLint, type Linter } from 'eslint';
import type ts from 'typescript';
import config from '../../eslint.config.mjs';
import { ROOT, shortPath } from '../support/files';
import { strictArkTsProgram } from './arkts';
import { compilerPath } from './compilerHost';
import { nodePrograms } from './nodeTypes';
import { withPlainStructs } from './plainStructs';
import { readText } from './sources';

async function lintWith(program: ts.Program, files: string[], root: string): Promise<string[]> {
  const eslint = new ESLint({
    cwd: root,
    overrideConfigFile: true,
    overrideConfig: [
      ...(config as Linter.Config[]),
      { languageOptions: { parserOptions: { project: null, programs: [program] } } },
    ],
  });
  const problems: string[] = [];
  for (const file of files) {
    const filePath = compilerPath(file);
    const [result] = await eslint.lintText(program.getSourceFile(filePath)?.text ?? '', { filePath });
    problems.push(
      ...result.messages.map(
        (m) => `${shortPath(file)}:${m.line}:${m.column}: ${m.message.split('\n')[0]} (${m.ruleId ?? 'eslint'})`,
      ),
    );
  }
  return problems;
}

/** What typed ESLint finds in these files. */
export async function checkWithEslint(files: string[]): Promise<string[]> {
  const arkTs = files.filter((file) => file.endsWith('.ets'));
  const plain = new Map(arkTs.map((file) => [file, withPlainStructs(file, readText(file))]));
  const node = files.filter((file) => !file.endsWith('.ets'));
  const arkTsRoot = dirname(compilerPath(join(ROOT, 'any.ets')));
  const problems = arkTs.length > 0 ? await lintWith(strictArkTsProgram(arkTs, plain), arkTs, arkTsRoot) : [];
  for (const [program, own] of nodePrograms(node)) {
    problems.push(...(await lintWith(program, own, ROOT)));
  }
  return problems;
}
