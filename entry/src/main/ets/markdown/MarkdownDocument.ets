import { hideSignedUrls } from '@tansr/harmony';
import { Block, parseLine } from './Blocks';

const FENCE = new RegExp('^(`{3,}|~{3,})([^`~]*)$');
// `ForEach` compares all its keys on every change, so a long answer is kept in sections.
const SECTION_BLOCKS = 32;
// An unfinished line is parsed on every update. Past this length it waits, as plain text, for its end.
const MAX_TAIL_CHARS = 2000;

let sectionCount = 0;

@ObservedV2
export class Section {
  readonly id: string = `${sectionCount++}`;
  @Trace blocks: Block[] = [];
}

interface OpenFence {
  marker: string;
  language: string;
  indent: number;
  code: string;
}

/** Markdown that grows. A finished line is parsed once and never touched again; only `tail` is redone. */
@ObservedV2
export class MarkdownDocument {
  @Trace sections: Section[] = [];
  /** The unfinished last line, or the fence that is still open. */
  @Trace tail: Block | undefined = undefined;
  private finished: string = '';
  private fence: OpenFence | undefined = undefined;
  private afterBlank: boolean = false;
  private inTable: boolean = false;

  /** Takes the whole text so far. Text that does not continue the last one starts the document again. */
  update(text: string): void {
    // Comparing whole strings is one native memory comparison; `startsWith` goes a character at a time.
    if (text.slice(0, this.finished.length) !== this.finished) {
      this.reset();
    }
    let start = this.finished.length;
    for (let end = text.indexOf('\n', start); end >= 0; end = text.indexOf('\n', start)) {
      this.finishLine(hideSignedUrls(text.slice(start, end).trimEnd()));
      start = end + 1;
    }
    this.finished = text.slice(0, start);
    this.tail = this.unfinished(hideSignedUrls(text.slice(start).trimEnd()));
  }

  private reset(): void {
    this.sections = [];
    this.finished = '';
    this.fence = undefined;
    this.afterBlank = false;
    this.inTable = false;
  }

  private finishLine(line: string): void {
    const fence = this.fence;
    const opening = FENCE.exec(line.trimStart());
    if (fence !== undefined && closes(fence, line)) {
      this.add(this.codeBlock(fence, ''));
      this.fence = undefined;
    } else if (fence !== undefined) {
      fence.code += `${outdent(fence, line)}\n`;
    } else if (opening !== null) {
      this.fence = { marker: opening[1], language: opening[2].trim(), indent: line.indexOf(opening[1]), code: '' };
    } else if (line === '') {
      this.afterBlank = this.sections.length > 0;
      this.inTable = false;
    } else {
      this.add(this.lineBlock(line));
    }
  }

  private unfinished(line: string): Block | undefined {
    const fence = this.fence;
    if (fence !== undefined) {
      return this.codeBlock(fence, closes(fence, line) ? '' : outdent(fence, line));
    }
    if (line.length > MAX_TAIL_CHARS) {
      const block = new Block();
      block.spaced = this.afterBlank;
      block.runs = [{ text: line, style: 0, link: '' }];
      return block;
    }
    return FENCE.test(line.trimStart()) ? undefined : this.lineBlock(line);
  }

  private lineBlock(line: string): Block | undefined {
    const block = parseLine(line, this.inTable);
    if (block !== undefined) {
      block.spaced = this.afterBlank;
    }
    return block;
  }

  private codeBlock(fence: OpenFence, lastLine: string): Block {
    const block = new Block();
    block.kind = 'code';
    block.label = fence.language;
    block.spaced = this.sections.length > 0;
    block.code = (fence.code + lastLine).trimEnd();
    return block;
  }

  private add(block: Block | undefined): void {
    if (block === undefined) {
      return;
    }
    if (this.sections.length === 0 || this.sections[this.sections.length - 1].blocks.length === SECTION_BLOCKS) {
      this.sections.push(new Section());
    }
    this.sections[this.sections.length - 1].blocks.push(block);
    this.afterBlank = block.kind === 'code';
    this.inTable = block.cells.length > 0;
  }
}

function closes(fence: OpenFence, line: string): boolean {
  const text = line.trimStart();
  return text.startsWith(fence.marker) && text === fence.marker[0].repeat(text.length);
}

/** Code in a list item is indented as its fence is. */
function outdent(fence: OpenFence, line: string): string {
  return line.slice(Math.min(fence.indent, line.length - line.trimStart().length));
}
