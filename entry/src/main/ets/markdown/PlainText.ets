import { Block } from './Blocks';
import { TextRun } from './Inline';
import { MarkdownDocument, Section } from './MarkdownDocument';

function wordsOf(runs: TextRun[]): string {
  return runs.map((run: TextRun) => run.text).join('');
}

/** An answer as it would be spoken: its words, without marks or code. */
export function plainText(markdown: string): string {
  const document = new MarkdownDocument();
  document.update(`${markdown}\n`);
  const blocks = document.sections.flatMap((section: Section) => section.blocks);
  const lines = blocks.map((block: Block) => wordsOf(block.runs) + block.cells.map(wordsOf).join(', '));
  return lines.filter((line: string) => line !== '').join('\n');
}
