import { parseInline, TextRun } from './Inline';

export type BlockKind = 'paragraph' | 'heading' | 'item' | 'quote' | 'rule' | 'code' | 'table_head' | 'table_row';

/** One line of an answer, or one whole fence of code. */
export class Block {
  kind: BlockKind = 'paragraph';
  /** The level of a heading, or the depth of a list item. */
  level: number = 0;
  /** The bullet or number of a list item, or the language of code. */
  label: string = '';
  /** A blank line came before it. */
  spaced: boolean = false;
  runs: TextRun[] = [];
  cells: TextRun[][] = [];
  code: string = '';
}

const HEADING = new RegExp('^(#{1,6}) +');
const ITEM = new RegExp('^([-*+]|[0-9]{1,9}[.)]) +');
const RULE = new RegExp('^(-{3,}|\\*{3,}|_{3,})$');
const TABLE_DIVIDER = new RegExp('^\\|[ :|]*-[ :|-]*$');
const MAX_DEPTH = 4;

function cellsOf(row: string): TextRun[][] {
  const cells: string[] = [];
  for (const piece of row.slice(1).split('|')) {
    if (cells.length > 0 && cells[cells.length - 1].endsWith('\\')) {
      cells[cells.length - 1] += `|${piece}`;
    } else {
      cells.push(piece);
    }
  }
  if (cells[cells.length - 1] === '') {
    cells.pop();
  }
  return cells.map((cell: string) => parseInline(cell.trim()));
}

/** The block of a line outside a fence, if it shows anything. `inTable` says that a table's row came just before. */
export function parseLine(line: string, inTable: boolean): Block | undefined {
  const text = line.trim();
  if (text === '' || (inTable && TABLE_DIVIDER.test(text))) {
    return undefined;
  }
  const block = new Block();
  const heading = HEADING.exec(text);
  const item = ITEM.exec(text);
  if (heading !== null) {
    block.kind = 'heading';
    block.level = heading[1].length;
    block.runs = parseInline(text.slice(heading[0].length));
  } else if (item !== null) {
    block.kind = 'item';
    block.level = Math.min(Math.floor((line.length - line.trimStart().length) / 2), MAX_DEPTH);
    block.label = item[1].length === 1 ? '•' : item[1];
    block.runs = parseInline(text.slice(item[0].length));
  } else if (RULE.test(text)) {
    block.kind = 'rule';
  } else if (text[0] === '|') {
    block.kind = inTable ? 'table_row' : 'table_head';
    block.cells = cellsOf(text);
  } else {
    block.kind = text[0] === '>' ? 'quote' : 'paragraph';
    block.runs = parseInline(block.kind === 'quote' ? text.slice(1).trimStart() : text);
  }
  return block;
}
