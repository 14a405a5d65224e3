import { describe, expect, it } from '@ohos/hypium';
import { ChatRow, ChatState } from '../../../../main/ets/chat/ChatTypes';
import { applyMissed } from '../../../../main/ets/chat/feed/Changes';
import { nextStage, Stage, STAGES, Step } from '../../../../main/ets/chat/outbox/stages';
import { commonRun } from '../../../../main/ets/chat/matching/commonRun';
import { Entry, GONE, textsOf } from '../../../../main/ets/chat/transcript/Entry';
import { Claim } from '../../../../main/ets/chat/matching/Claim';
import { Evidence } from '../../../../main/ets/chat/matching/Pairs';
import { reconcile } from '../../../../main/ets/chat/matching/reconcile';
import { Bookmark, Transcript } from '../../../../main/ets/chat/transcript/Transcript';
import { TurnEvent, turnEndOf } from '../../../../main/ets/chat/transcript/turnEnd';
import { textPart } from '../../../../main/ets/view/MessageList';
import { Seeded } from '../../support/Seeded';

const STEPS: Step[] = ['send', 'wait', 'post', 'accept', 'refuse', 'unused', 'lose', 'give_up', 'restart'];

/**
 * Lower case is the user, upper case the assistant and `#` a summary; `-` marks a row that only the device has. After
 * `/` the rows are of one streamed turn.
 */
function entriesOf(script: string, keyPrefix: string): Entry[] {
  const halves = script.split('/').map((half: string) => half.split(' ').filter((word: string) => word !== ''));
  let place = 0;
  return halves[0].concat(halves[1] ?? []).map((marked: string, at: number): Entry => {
    const word = marked.replace('-', '');
    const isUser = word !== word.toUpperCase();
    const entry = new Entry(`${keyPrefix}${at}`, isUser ? 'user' : 'assistant', [textPart(word)]);
    entry.kind = word.startsWith('#') ? 'summary' : undefined;
    if (at < halves[0].length) {
      entry.place = word === marked ? place++ : GONE;
    } else {
      entry.turnId = 'turn';
      entry.delivery = isUser ? 'accepted' : undefined;
    }
    return entry;
  });
}

/** `+` marks a new row, `-` one that only the device has, and `?` one that still waits. */
function reconciled(old: string, history: string, restored: boolean = false): string {
  const evidence: Evidence = {
    restored,
    compacted: false,
    removals: [],
    mayBeShown: false,
    short: false,
    ahead: [],
    unfinished: false,
    wasUnfinished: false,
    restarted: false,
    extended: false,
    hasUnread: false,
    total: history.split(' ').length,
    totalBefore: 0,
    from: 0,
  };
  const result = reconcile(entriesOf(old, 'old'), entriesOf(history, 'new'), new Map<string, Claim>(), evidence);
  const markOf = (entry: Entry): string =>
    entry.key.startsWith('new') ? '+' : entry.place === GONE ? '-' : entry.place < 0 ? '?' : '';
  return result.entries.map((entry: Entry) => markOf(entry) + textsOf(entry.parts).join()).join(' ');
}

function longestCommon(a: string[], b: string[]): number {
  let above = new Array<number>(b.length + 1).fill(0);
  for (const print of a) {
    const row = [0];
    b.forEach((other, at) => row.push(other === print ? above[at] + 1 : Math.max(above[at + 1], row[at])));
    above = row;
  }
  return above[b.length];
}

export default function transcriptTest() {
  describe('ChatTranscript', () => {
    it('G1: a history places the rows that were streamed, completes them and adds those of others', 0, () => {
      expect(reconciled('a A / b B', 'a A b B')).assertEqual('a A b B');
      expect(reconciled('a A / b B', 'a A b BIG x X')).assertEqual('a A b BIG +x +X');
      expect(reconciled('a A / B', 'a A x B')).assertEqual('a A +x B');
      expect(reconciled('a A / b more B C', 'a A b B more C')).assertEqual('a A b B more C');
      expect(reconciled('a A / b B', 'a A')).assertEqual('a A ?b ?B');
      expect(reconciled('a A / b BI more G', '# b BIG more')).assertEqual('-a -A +# b BIG more');
    });

    it('G13: a compaction takes no row away, and its summary stands where the folding ended', 0, () => {
      expect(reconciled('a A b B', '#')).assertEqual('-a -A -b -B +#');
      expect(reconciled('a A b B c C', 'a # c C d D')).assertEqual('a -A -b -B +# c C +d +D');
      expect(reconciled('a A b B c C', '# a c C')).assertEqual('a -A -b -B +# c C');
      expect(reconciled('y Y y Y y Y', '# y Y')).assertEqual('-y -Y -y -Y +# y Y');
      expect(reconciled('y A y B', '# y')).assertEqual('-y -A y -B +#');
    });

    it('G13: a restore takes away what follows its checkpoint, and nothing else', 0, () => {
      expect(reconciled('y Y y Y', 'y Y')).assertEqual('y Y');
      expect(reconciled('a A b B', 'a A x X')).assertEqual('a A +x +X');
      expect(reconciled('a A b B / c C', '', true)).assertEqual('?c ?C');
    });

    it('G1: the same short words after a compaction are an old row only above all that is new', 0, () => {
      expect(reconciled('y A', 'y # y B')).assertEqual('y -A +# +y +B');
      expect(reconciled('a A / y B y C', '# D y C')).assertEqual('-a -A -y -B +# +D y C');
      expect(reconciled('y A y B', '# x X y C')).assertEqual('-y -A -y -B +# +x +X +y +C');
    });

    it('G1: messages that a restore brings back without their answers are not shown twice', 0, () => {
      expect(reconciled('-a -A -b -B #1 -c -C #2', '#1 b', true)).assertEqual('-a -A b -B #1');
      expect(reconciled('-a A B', 'a')).assertEqual('a');
    });

    it('G1: a piece of an answer finds its message, wherever the stream had put it', 0, () => {
      expect(reconciled('a A / b C B', 'a A b B C')).assertEqual('a A b B C');
    });

    it('finds a longest common run, also in lists too long to compare in full', 0, () => {
      const random = new Seeded(12);
      const listOf = (): string[] => new Array<string>(random.below(14)).fill('').map(() => `${random.below(4)}`);
      for (let round = 0; round < 300; round++) {
        const a = listOf();
        const b = listOf();
        const pairs = commonRun(a, b, round % 2 === 0);
        const paired = pairs.filter((at: number) => at >= 0);
        expect(pairs.every((at, index) => at < 0 || a[at] === b[index])).assertTrue();
        expect(paired.every((at, nth) => nth === 0 || at > paired[nth - 1])).assertTrue();
        expect(paired.length).assertEqual(longestCommon(a, b));
      }
      const long = new Array<string>(6000).fill('').map((_empty, at) => (at % 2 === 0 ? 'yes' : `answer ${at}`));
      const tail = commonRun(long, long.slice(3000), true);
      expect(tail.every((at, index) => at === 3000 + index)).assertTrue();
    });

    it('tells each reader of every change, and keeps the order that a store sorts by', 0, () => {
      const random = new Seeded(7);
      const transcript = new Transcript('k', () => {});
      const fresh = (): Entry => new Entry(transcript.newKey(), 'assistant', [textPart('x')]);
      const bookmarks = [new Bookmark(), new Bookmark()];
      const rows: ChatRow[][] = [[], []];
      const screens: ChatRow[][] = [[], []];
      const stored = new Map<string, number>();
      bookmarks.forEach((bookmark: Bookmark) => transcript.addBookmark(bookmark));
      for (let round = 0; round < 1500; round++) {
        const at = random.below(transcript.entries.length + 1);
        const entry: Entry | undefined = transcript.entries[at];
        const action = random.below(6);
        if (action === 0) {
          transcript.prepend([fresh(), fresh()]);
        } else if (action === 1 || entry === undefined) {
          transcript.add(fresh());
        } else if (action === 2) {
          entry.parts = [textPart(`${round}`)];
          transcript.touch(entry);
        } else if (action === 3) {
          const added = fresh();
          transcript.replaceFrom(at, [added].concat(transcript.entries.slice(at + 1).reverse()), [added]);
        } else {
          transcript.remove(entry.key);
        }
        const reader = random.below(5);
        if (reader < 2) {
          const screen = screens[reader];
          const change = applyMissed(rows[reader], transcript.takeMissed(bookmarks[reader]), {} as ChatState);
          change.removed.forEach((index: number) => screen.splice(index, 1));
          change.added.forEach((index: number) => screen.splice(index, 0, change.rows[index]));
          change.changed.forEach((index: number) => (screen[index] = change.rows[index]));
          expect(screen.length).assertEqual(transcript.entries.length);
          expect(screen.every((row: ChatRow, index: number) => row === transcript.entries[index].row())).assertTrue();
        }
      }
      transcript.unsaved.forEach((entry, key) => (entry === null ? stored.delete(key) : stored.set(key, entry.order)));
      const sorted = Array.from(stored.keys()).sort((a, b) => (stored.get(a) as number) - (stored.get(b) as number));
      expect(sorted.join()).assertEqual(transcript.entries.map((entry: Entry) => entry.key).join());
    });

    it('G15: the reason decides how a turn ended, whichever event bears it', 0, () => {
      const reasons = ['completed', 'aborted_tools', 'client_gone', 'max_turns', 'a newer word', 'model_error'];
      for (const name of ['turn.completed', 'turn.aborted']) {
        const outcomes = reasons.map((reason: string) => turnEndOf(name, { reason } as TurnEvent)?.outcome);
        expect(outcomes.join()).assertEqual('completed,stopped,cut_off,cut_off,cut_off,failed');
      }
      expect(turnEndOf('turn.error', { recoverable: true } as TurnEvent)).assertUndefined();
    });

    it('G16: only a refusal of the first attempt, or a receipt, removes the chance that a message arrived', 0, () => {
      const clearing: string[] = [];
      for (const stage of Object.keys(STAGES) as Stage[]) {
        for (const step of STEPS.filter((each: Step) => each !== 'unused')) {
          const next = nextStage(stage, step) ?? stage;
          if (STAGES[stage].mayHaveArrived && !STAGES[next].mayHaveArrived) {
            clearing.push(`${stage} ${step}`);
          }
        }
        expect(STAGES[nextStage(stage, 'restart') ?? stage].delivery === 'sending').assertFalse();
      }
      expect(clearing.join()).assertEqual('posted wait,posted refuse');
    });
  });
}
