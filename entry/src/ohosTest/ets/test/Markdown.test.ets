import { describe, expect, it } from '@ohos/hypium';
import { Block } from '../../../main/ets/markdown/Blocks';
import { parseInline, TextRun } from '../../../main/ets/markdown/Inline';
import { MarkdownDocument, Section } from '../../../main/ets/markdown/MarkdownDocument';
import { plainText } from '../../../main/ets/markdown/PlainText';

const ANSWER = [
  '# Title',
  '',
  'Some **bold** text, 早安🙂',
  '- one',
  '  2. two',
  '> quoted',
  '---',
  '| A | B \\| C |',
  '| --- | :-: |',
  '| 1 | 2 |',
  '',
  '  ````md',
  '  ```',
  '',
  '    # not a heading',
  '  ````',
  'https://files.example.com/a?Signature=hush end',
].join('\r\n');

/** Each run as its style number and text, as in `1:bold`. */
function styled(runs: TextRun[]): string {
  return runs.map((run: TextRun) => `${run.style}:${run.text}${run.link === '' ? '' : `>${run.link}`}`).join('|');
}

function finished(document: MarkdownDocument): Block[] {
  return document.sections.flatMap((section: Section) => section.blocks);
}

function outline(document: MarkdownDocument): string[] {
  const blocks = finished(document).concat(document.tail === undefined ? [] : [document.tail]);
  return blocks.map((block: Block) => {
    return `${block.kind} ${block.level} ${block.label} ${styled(block.runs)}${block.cells.map(styled).join('/')}${block.code}`;
  });
}

function parsed(text: string): MarkdownDocument {
  const document = new MarkdownDocument();
  document.update(text);
  return document;
}

export default function markdownTest(): void {
  describe('Markdown', () => {
    it('reads emphasis, code and links', 0, () => {
      const cases = [
        ['a **b** *c* ***d*** ~~e~~', '0:a |1:b|0: |2:c|0: |3:d|0: |4:e'],
        ['**a *b***', '1:a |3:b'],
        ['*a **b** c*', '2:a |3:b|2: c'],
        ['`a **b**` and ``x ` y``', '8:a **b**|0: and |8:x ` y'],
        ['这是**重点**内容', '0:这是|1:重点|0:内容'],
        ['[**a**](https://example.com/x_y_z)', '1:a>https://example.com/x_y_z'],
      ];
      cases.forEach((pair: string[]) => expect(styled(parseInline(pair[0]))).assertEqual(pair[1]));
    });

    it('leaves alone what only looks like a mark', 0, () => {
      for (const text of ['2 * 3 * 4', 'snake_case_name', '**open', '`', '****', 'a[0](b)', '[x](javascript:y)']) {
        expect(styled(parseInline(text))).assertEqual(`0:${text}`);
      }
      expect(styled(parseInline('\\*a\\*'))).assertEqual('0:*a*');
    });

    it('reads the blocks of an answer', 0, () => {
      expect(outline(parsed(ANSWER))).assertDeepEquals([
        'heading 1  0:Title',
        'paragraph 0  0:Some |1:bold|0: text, 早安🙂',
        'item 0 • 0:one',
        'item 1 2. 0:two',
        'quote 0  0:quoted',
        'rule 0  ',
        'table_head 0  0:A/0:B | C',
        'table_row 0  0:1/0:2',
        'code 0 md ```\n\n  # not a heading',
        'paragraph 0  0:[link] end',
      ]);
    });

    it('shows the same at every point of a stream as if it had come at once, and never a signature', 0, () => {
      const document = new MarkdownDocument();
      for (let end = 0; end <= ANSWER.length; end++) {
        document.update(ANSWER.slice(0, end));
        expect(outline(document)).assertDeepEquals(outline(parsed(ANSWER.slice(0, end))));
        expect(outline(document).join().includes('Signature=')).assertFalse();
      }
    });

    it('never parses a finished block again', 0, () => {
      const document = new MarkdownDocument();
      const text = `${ANSWER}\n`.repeat(40);
      const seen = new Set<Block>();
      for (let end = 0; end < text.length + 40; end += 40) {
        document.update(text.slice(0, end));
        finished(document).forEach((block: Block) => seen.add(block));
      }
      expect(seen.size).assertEqual(400);
      expect(document.sections.length).assertEqual(13);
    });

    it('styles a very long line once, when it ends', 0, () => {
      const line = '**a** '.repeat(500);
      expect(parsed(line).tail?.runs.length).assertEqual(1);
      expect(finished(parsed(`${line}\n`))[0].runs.length).assertEqual(999);
    });

    it('starts again when the text is replaced', 0, () => {
      const document = parsed('```\nold\n');
      document.update('new\n');
      expect(outline(document)).assertDeepEquals(['paragraph 0  0:new']);
    });

    it('gives the words of an answer for speech', 0, () => {
      const answer = '## Hi\n\n- **one** [two](https://a.example/b?sig=1)\n```\ncode\n```\n| a | b |';
      expect(plainText(answer)).assertEqual('Hi\none two\na, b');
    });
  });
}
