import ts from 'typescript';
import { decoratorsOf, parseEts } from './uiSyntax';

type Edit = [start: number, end: number, text: string];

function editsIn(node: ts.Node, text: string, edits: Edit[]): void {
  if (ts.isStructDeclaration(node) && node.name !== undefined) {
    // ArkUI uses an entry page that no code names.
    const exported =
      decoratorsOf(node).includes('Entry') && !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export)
        ? 'export '
        : '';
    const header = `${exported}class ${node.name.text} extends CustomComponent`;
    edits.push([text.lastIndexOf('struct', node.name.getStart() - 1), node.name.end, header]);
  } else if (ts.isEtsComponentExpression(node) && node.body !== undefined) {
    // `Row() { ... }.width(1)` becomes a call, a block, and the attributes on a second call.
    const start = node.body.getStart();
    edits.push([start, start, ';']);
    if (/^\s*\./.test(text.slice(node.end))) {
      edits.push([node.end, node.end, `${node.expression.getText()}()`]);
    }
  }
  node.forEachChild((child) => editsIn(child, text, edits));
}

/** A file with ArkUI's syntax as plain TypeScript on the same lines, for ESLint to read. It is not meant to run. */
export function withPlainStructs(path: string, text: string): string {
  const edits: Edit[] = [];
  editsIn(parseEts(path, text), text, edits);
  return edits
    .sort(([a], [b]) => b - a)
    .reduce((result, [start, end, insert]) => result.slice(0, start) + insert + result.slice(end), text);
}
