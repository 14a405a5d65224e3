// A conversation as a Markdown document.
import { ViewPart } from '../../view/ViewTypes';
import { ChatRow } from '../ChatTypes';

const MARKS = new RegExp('[\\\\`*_[\\]<>#|~&$!]|^[-+=]|^(\\d+)([.)])', 'gm');
const FENCE = new RegExp('^ {0,3}(`{3,}|~{3,})(.*)$');

/** The user's words are text, not Markdown. */
function escaped(text: string): string {
  const lines = text.trim().split('\n');
  const unindented = lines.map((line: string) => line.trim()).join('  \n');
  return unindented.replace(MARKS, (mark: string, digits?: string, dot?: string) =>
    digits === undefined ? `\\${mark}` : `${digits}\\${dot}`,
  );
}

/** An answer that was cut inside code would otherwise turn the rest of the document into code. */
function withFenceClosed(text: string): string {
  let open = '';
  for (const line of text.split('\n')) {
    const fence = FENCE.exec(line);
    if (fence !== null && open === '') {
      open = fence[2].includes('`') && fence[1].startsWith('`') ? '' : fence[1];
    } else if (fence !== null && fence[1].startsWith(open) && fence[2].trim() === '') {
      open = '';
    }
  }
  return open === '' ? text : `${text}\n${open}`;
}

function partMarkdown(part: ViewPart, row: ChatRow): string {
  if (part.type === 'text') {
    return row.role === 'user' ? escaped(part.text) : withFenceClosed(part.text.trim());
  }
  if (part.type === 'toolCall') {
    return `*Tool ${escaped(part.name)}: ${part.status.replace('_', ' ')}*`;
  }
  return part.type === 'image' ? '*Picture*' : '';
}

function notesOf(row: ChatRow, isLastAnswer: boolean): string[] {
  const notes: string[] = row.kind === 'placeholder' ? ['*A message that is too large to show*'] : [];
  if (row.delivery !== undefined && row.delivery !== 'accepted') {
    notes.push(`*Delivery: ${row.delivery}*`);
  }
  if (row.ended !== undefined && row.ended.outcome !== 'completed') {
    notes.push(`*End of the turn: ${row.ended.outcome.replace('_', ' ')}*`);
  }
  if (isLastAnswer && row.turnId !== undefined && row.ended === undefined) {
    notes.push('*Not finished*');
  }
  return notes;
}

/** Thinking is left out. */
export function chatMarkdown(rows: ChatRow[]): string {
  const blocks: string[] = [];
  const said = rows.filter(
    (row: ChatRow) => row.ended !== undefined || (row.role === 'assistant' && row.kind === undefined),
  );
  const lastAnswer = said[said.length - 1];
  let speaker = '';
  for (const row of rows) {
    const heading = row.kind === 'summary' ? 'Summary' : row.role === 'user' ? 'User' : 'Assistant';
    if (heading !== speaker) {
      blocks.push(`## ${heading}`);
    }
    speaker = heading;
    const texts = row.parts.map((part: ViewPart) => partMarkdown(part, row)).concat(notesOf(row, row === lastAnswer));
    blocks.push(...texts.filter((text: string) => text !== ''));
  }
  return blocks.map((block: string) => `${block}\n`).join('\n');
}
