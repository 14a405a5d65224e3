// Follows the event stream into the transcript: the rows of each answer, and where each turn begins and ends.
import { Clock } from '../base/Clock';
import { JsonNode } from '../json/JsonNode';
import { SessionView } from '../view/SessionView';
import { TextMode, ThinkingMode, Todo, ViewMessage, ViewPart, ViewState } from '../view/ViewTypes';
import { TurnEnd } from './ChatTypes';
import { UnstoredTurns } from './history/UnstoredTurns';
import { lastRowOf } from './matching/placeEnds';
import { Outbox } from './outbox/Outbox';
import { Entry, PENDING } from './transcript/Entry';
import { hasCall, hasPlace, isAnswer, isUser } from './transcript/kinds';
import { continues, unionOf, withCardsEnded, withTrueOutcomes } from './transcript/parts';
import { Replay } from './transcript/Replay';
import { Transcript } from './transcript/Transcript';
import { refinedEnd, TurnEvent, turnEndOf, UNSEEN_END } from './transcript/turnEnd';
import { Turn, UNNAMED } from './Turn';

export interface TurnsHost {
  clock: Clock;
  /** The newest event that the stream had brought before it last started again. */
  shownSeq: () => number;
  onChange: () => void;
  onViewChange: () => void;
  /** `repeated`: its end was known before, as in a replay, or nothing of it was seen. */
  onEnd: (turn: Turn, repeated: boolean) => void;
}

const NO_TODOS: Todo[] = [];
// How many rows of other turns a search for a turn's rows passes, so that its cost does not grow with the chat.
const LOOK_BACK = 256;

function hasContent(part: ViewPart): boolean {
  return (part.type !== 'text' && part.type !== 'thinking') || part.text !== '';
}

export class Turns {
  readonly view: SessionView;
  /** The turn that is running, or was when the stream was last heard. */
  open?: Turn;
  /** The stream is showing that turn. It is kept beside it, since each delta asks. */
  showing: boolean = false;
  /** The one before it. */
  last?: Turn;
  readonly unstored: UnstoredTurns = new UnstoredTurns(() => this.open);
  private readonly transcript: Transcript;
  private readonly outbox: Outbox;
  private readonly host: TurnsHost;
  /** The entries of the view's messages, by the view's ids, and in its order with a hole for one that has none. */
  private entryOf: Map<string, Entry> = new Map<string, Entry>();
  private viewed: string[] = [];
  /** Set while the running turn has rows that hold more than the stream has brought for them. */
  private replay?: Replay;
  private readonly expired: Set<string> = new Set<string>();
  private pastPlan: Todo[] = NO_TODOS;
  private endedBefore: boolean = false;
  /** How far the service's clock is ahead of the steady one at least, going by the event that came quickest. */
  private aheadMs: number = -Infinity;

  constructor(transcript: Transcript, outbox: Outbox, host: TurnsHost, textMode: TextMode, thinkingMode: ThinkingMode) {
    this.transcript = transcript;
    this.outbox = outbox;
    this.host = host;
    this.view = new SessionView(textMode, thinkingMode, { errorEndsTurn: true });
    this.view.onChange = host.onViewChange;
  }

  get running(): string | undefined {
    return this.showing ? this.open?.id : undefined;
  }

  /** The fewest messages that turns which have ended add to the last history. That may have had the first of them. */
  get leastUnstored(): number {
    const ended = this.unstored.all.filter((turn: Turn) => turn !== this.open);
    const answered = ended.filter((turn: Turn) => this.rowsOf(turn.id).some((row: Entry) => !isUser(row)));
    return Math.max(ended.length + answered.length - 1, 0);
  }

  /** This device seems to have begun every turn that no history is known to hold. */
  get areAllOwn(): boolean {
    const opens = (first: Entry | undefined): boolean => first?.delivery !== undefined && !this.hasJoined(first);
    return this.unstored.all.every((turn: Turn) => opens(this.rowsOf(turn.id)[0]));
  }

  /** A plan goes with its turn: when that is cut short, or the next begins. */
  todosOf(view: ViewState): Todo[] {
    return view.todos === this.pastPlan ? NO_TODOS : view.todos;
  }

  take(name: string, data: JsonNode, seq: number): void {
    const event = data.raw as Object as TurnEvent;
    if (typeof event.ts === 'number') {
      this.aheadMs = Math.max(this.aheadMs, event.ts - this.host.clock.nowMs());
    }
    if (!this.showing || name === 'turn.started') {
      this.notice(name, event, seq);
    }
    if (this.replay !== undefined && seq > this.host.shownSeq()) {
      this.pull();
      this.replay.finish();
    }
    this.view.consume(data);
    const end = name.startsWith('msg.') ? undefined : turnEndOf(name, event);
    // A replay can hold the end of an earlier life of the session.
    if (end === undefined || (name === 'session.ended' && this.open?.followed === 'presumed')) {
      return;
    }
    // For the same reason, the end of a session between turns is no answer to a message.
    this.outbox.noteEvent(name === 'session.ended' && this.open === undefined ? -1 : seq);
    const last = this.last;
    if (this.open !== undefined) {
      this.close(end, seq);
    } else if (last?.end !== undefined && (event.turnId ?? last.id) === last.id) {
      last.end = refinedEnd(last.end, name, end);
      this.markEnd(last);
    }
  }

  /** Brings the transcript up to date with the view. */
  pull(): ViewState {
    const tail = this.view.takeTail();
    const messages = tail.state.messages;
    if (messages.length === 0 && tail.from >= this.viewed.length) {
      return tail.state;
    }
    // Nearly always, only the last message has grown.
    if (messages.length === 1 && tail.from === this.viewed.length - 1 && this.viewed[tail.from] === messages[0].id) {
      this.show(messages[0].id, messages[0].parts);
      return tail.state;
    }
    const before = this.viewed.slice(tail.from);
    this.viewed.length = tail.from;
    for (let at = 0; at < messages.length; at++) {
      this.viewed.push(messages[at].id);
      this.show(messages[at].id, messages[at].parts);
    }
    for (let at = 0; at < before.length; at++) {
      if (messages[at]?.id !== before[at] && !messages.some((message: ViewMessage) => message.id === before[at])) {
        this.show(before[at], []);
      }
    }
    return tail.state;
  }

  setDelivery(textMode: TextMode, thinkingMode: ThinkingMode): void {
    this.view.setDelivery(textMode, thinkingMode);
    this.pull();
    const thinks = (part: ViewPart): boolean => part.type === 'thinking';
    const changed = this.transcript.entries.filter(
      (entry: Entry) => thinkingMode === 'off' && entry.parts.some(thinks),
    );
    if (changed.length > 0) {
      changed.forEach((entry: Entry) => (entry.parts = entry.parts.filter((part: ViewPart) => !thinks(part))));
      const shown = this.transcript.entries.filter(
        (entry: Entry) => entry.parts.length > 0 || entry.kind !== undefined || isUser(entry),
      );
      this.transcript.replaceFrom(
        0,
        shown,
        changed.filter((entry: Entry) => entry.parts.length > 0),
      );
    }
  }

  /** Events have been lost, or are about to come again. */
  interrupt(): void {
    if (this.open?.followed === 'whole') {
      this.open.followed = 'partly';
    }
  }

  /** The stream starts again from a history. What is shown stays. */
  restart(): void {
    this.pull();
    this.view.restoreHistory([]);
    this.viewed = [];
    this.entryOf = new Map<string, Entry>();
    this.replay = undefined;
    if (this.open !== undefined) {
      this.presume(this.open.id);
    }
  }

  /** A history has added to these rows. The stream, which lacks that, must not take it away. */
  noteCompleted(entries: Entry[]): void {
    this.entryOf.forEach((entry: Entry) => {
      if (this.open?.followed === 'partly' && entries.includes(entry)) {
        this.replay = this.replay ?? new Replay([]);
        this.replay.keep(entry, entry.parts);
      }
    });
  }

  /** A turn is running, or was, of which the stream has shown nothing since the last history. */
  presume(id: string): void {
    this.open = new Turn(id, 'presumed');
    this.showing = false;
  }

  /** A message that joined an unheard turn has named it, and the history has put answers below that message. */
  nameOpen(): void {
    const last = this.transcript.last(isAnswer);
    const id = last?.turnId;
    const rows = this.open?.followed === 'presumed' && this.open.id !== id ? this.rowsOf(this.open.id) : [];
    const isOver = rows.length > 0 && rows.every((row: Entry) => row.order < (last?.order ?? -Infinity));
    if ((isOver || this.open?.id === UNNAMED) && id !== undefined && !this.rowsOf(id).some((row) => row.ended)) {
      if (isOver) {
        this.close(UNSEEN_END);
      }
      this.presume(id);
    }
  }

  /** `seq`: the event that ended it, if that is known. */
  close(end: TurnEnd, seq?: number): void {
    const turn = this.open;
    if (turn === undefined) {
      return;
    }
    if (seq !== undefined) {
      this.unstored.noteEnd(turn, seq);
    }
    const todos = this.pull().todos;
    if (turn.followed === 'whole' && seq !== undefined) {
      this.replay?.forEachWithdrawn((entry: Entry, left: ViewPart[]) =>
        entry.place === PENDING ? this.update(entry, left) : undefined,
      );
    }
    this.replay = undefined;
    this.pastPlan = end.outcome === 'completed' ? this.pastPlan : todos;
    turn.end = end;
    this.open = undefined;
    this.showing = false;
    this.last = turn;
    this.markEnd(turn);
    if (turn.followed === 'whole' && seq !== undefined && !this.rowsOf(turn.id).some(isAnswer)) {
      this.outbox.noteNoAnswer(turn.id);
    }
    const repeated = this.endedBefore || turn.id === UNNAMED;
    this.endedBefore = false;
    this.host.onEnd(turn, repeated);
  }

  /** Puts a turn's end on its last row. */
  markEnd(turn: Turn): void {
    const rows = this.rowsOf(turn.id);
    const last = lastRowOf(rows);
    // A turn of plain answers that this device began and saw whole is stored just as it was shown.
    const isPlain = rows.every((entry, at) => isUser(entry) === (at === 0) && !hasCall(entry));
    const isWhole =
      turn.followed === 'whole' &&
      turn.end?.outcome === 'completed' &&
      rows[0]?.delivery === 'accepted' &&
      this.outbox.isPlainOpener(rows[0].key);
    for (const entry of rows) {
      entry.ended = entry === last ? turn.end : undefined;
      entry.parts = withCardsEnded(entry.parts);
      entry.exact = entry.place >= 0 ? entry.exact : isWhole && isUser(rows[0]) && (isPlain || entry === rows[0]);
      this.transcript.touch(entry);
    }
  }

  /** For a history that ends with this turn. If the stream showed none of its last rows, its end goes on the last. */
  markUnseen(turn: Turn | undefined): void {
    const transcript = this.transcript;
    const last = transcript.last(hasPlace);
    if (turn === undefined || this.open !== undefined) {
      return;
    }
    const isHeld = this.rowsOf(turn.id).every((entry: Entry) => entry.place >= 0 || isUser(entry));
    // Some services show the message that begins the next turn.
    const isNext = isUser(last) && this.rowsOf(turn.id).some(isAnswer);
    if (isHeld && last !== undefined && last.kind === undefined && last.turnId === undefined && !isNext) {
      last.turnId = turn.id;
      this.markEnd(turn);
    }
  }

  /** The entries of a recent turn. */
  rowsOf(turnId: string | undefined): Entry[] {
    const entries = this.transcript.entries;
    const rows: Entry[] = [];
    let passed = 0;
    for (let at = entries.length - 1; at >= 0 && turnId !== undefined && passed < LOOK_BACK; at--) {
      if (entries[at].turnId === turnId) {
        rows.push(entries[at]);
      } else {
        passed++;
      }
    }
    return rows.reverse();
  }

  /** The service denied the call only because nobody answered in time. */
  noteExpired(toolCallId: string): void {
    this.expired.add(toolCallId);
    this.host.onChange();
  }

  private hasJoined(entry: Entry): boolean {
    return this.outbox.get(entry.key)?.attempt?.joins === 'surely';
  }

  /** Sees a turn begin, or finds the stream in the middle of one. */
  private notice(name: string, event: TurnEvent, seq: number): void {
    const started = name === 'turn.started';
    const named = typeof event.turnId === 'string' ? event.turnId : undefined;
    const isOfTurn = name.startsWith('msg.') || name.startsWith('tool.') || name.startsWith('turn.');
    // What trails a turn that is known to be over does not start another.
    const trails = this.open === undefined && this.last !== undefined && (named ?? this.last.id) === this.last.id;
    if (!started && (!isOfTurn || trails)) {
      return;
    }
    const known = this.open?.id ?? UNNAMED;
    const id = named ?? (started || known === UNNAMED ? `turn-${seq}` : known);
    if (known !== UNNAMED && known !== id) {
      this.close(UNSEEN_END);
    }
    this.pastPlan = this.pull().todos;
    const all = this.rowsOf(id);
    const rows = all.filter((entry: Entry) => entry.place === PENDING);
    const answers = rows.filter((entry: Entry) => entry.role === 'assistant');
    this.endedBefore = this.last?.id === id || rows.some((entry: Entry) => entry.ended !== undefined);
    this.open = new Turn(id, started ? 'whole' : 'partly', seq);
    this.showing = true;
    this.entryOf = new Map<string, Entry>();
    this.replay = answers.length === 0 ? undefined : new Replay(answers);
    if (all.every((entry: Entry) => this.hasJoined(entry))) {
      const nowMs = this.host.clock.nowMs();
      this.outbox.noteTurnStart(
        id,
        seq,
        started,
        nowMs,
        typeof event.ts === 'number' ? event.ts - this.aheadMs : nowMs,
      );
    }
    this.host.onChange();
  }

  private show(messageId: string, viewParts: ViewPart[]): void {
    const replay = this.replay;
    let parts = withTrueOutcomes(viewParts, this.expired);
    if (replay !== undefined) {
      parts = replay.withoutRepeat(parts);
      this.adoptRows(replay, messageId, parts);
    }
    let entry = this.entryOf.get(messageId);
    const turn = this.open;
    if (entry === undefined && turn !== undefined && parts.some(hasContent)) {
      entry = new Entry(this.transcript.newKey(), 'assistant', parts);
      entry.turnId = turn.id;
      entry.createdAt = this.host.clock.epochMs();
      this.transcript.add(entry, (other: Entry) => this.outbox.isLaterThan(other.key, turn.id, turn.firstSeq));
      this.entryOf.set(messageId, entry);
    }
    if (entry?.place === PENDING) {
      parts = replay === undefined ? parts : replay.partsFor(entry, parts);
      this.update(entry, parts);
      if (parts.length === 0) {
        this.entryOf.delete(messageId);
      }
    }
  }

  /** Gives a message of the view the row that already shows it. Where a gap had split it, the rows become one. */
  private adoptRows(replay: Replay, messageId: string, parts: ViewPart[]): void {
    const unshown = (): ViewPart[] => {
      const shown = this.entryOf.get(messageId)?.parts ?? [];
      return parts.filter((part: ViewPart) => !shown.some((each: ViewPart) => continues(part, each)));
    };
    for (let row = replay.takeRowOf(unshown()); row !== undefined; row = replay.takeRowOf(unshown())) {
      const entry = this.entryOf.get(messageId) ?? row;
      this.entryOf.set(messageId, entry);
      entry.parts = unionOf(entry.parts, row.parts);
      replay.keep(entry, entry.parts);
      this.transcript.touch(entry);
      if (row !== entry && row.place === PENDING) {
        this.transcript.remove(row.key);
      }
    }
  }

  private update(entry: Entry, parts: ViewPart[]): void {
    if (parts.length === 0) {
      this.transcript.remove(entry.key);
    } else if (entry.parts !== parts) {
      entry.parts = parts;
      this.transcript.touch(entry);
    }
  }
}
