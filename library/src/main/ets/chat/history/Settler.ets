// Settles what the stream alone leaves open: where rows stand in the history, whether a message arrived, and how a turn
// ended that was not seen to. It runs when the session rebuilds, and beside the stream after each turn. It only reads.
import { CancelToken } from '../../base/CancelToken';
import { TansrError } from '../../base/TansrError';
import { JsonNode } from '../../json/JsonNode';
import { SessionMeta } from '../../session/client/MetaTypes';
import { HistoryRead } from '../../session/history/HistorySource';
import { Link } from '../link/Link';
import { Removal, removalOf } from '../matching/Removal';
import { Outbox } from '../outbox/Outbox';
import { Outgoing } from '../outbox/Outgoing';
import { isPlaced } from '../transcript/kinds';
import { Transcript } from '../transcript/Transcript';
import { CLOSED_TURN, UNSEEN_END } from '../transcript/turnEnd';
import { Turn, UNNAMED } from '../Turn';
import { Turns } from '../Turns';
import { CatchUp } from './CatchUp';
import { cutOf, findRewrites } from './findRewrites';
import { findTurnEnd, FoundEnd, mayBeAnothers } from './findTurnEnd';
import { History } from './History';
import { Intake } from './Intake';
import { Looks, Outcome } from './Looks';
import { markUnheard } from './markUnheard';
import { mayLackTurn } from './mayLackTurn';
import { doubtfulIn, hasOpenPoints } from './openPoints';
import { Position } from './Position';
import { readReceipts } from './receipts';
import { replayTurn, TurnFrame } from './replayTurn';
import { reviseEnd } from './reviseEnd';

/** `asked`: a retry or an edit waits for it. `last`: no other follows. */
type LookKind = 'asked' | 'routine' | 'last';

export interface SettlerHost {
  /** The transcript has taken a history. `hidesTurns`: it may have turns above the last that the device never saw. */
  onSettled: (hidesTurns: boolean) => void;
  /** Work for an idle session that has nothing open. */
  whenQuiet: (cancel: CancelToken) => Promise<void>;
}

export class Settler {
  readonly looks: Looks;
  private readonly link: Link;
  private readonly history: History;
  private readonly position: Position;
  private readonly transcript: Transcript;
  private readonly outbox: Outbox;
  private readonly turns: Turns;
  private readonly intake: Intake;
  /** The session has been resumed since the last history, which therefore has the last word on all before it. */
  private resumed: boolean = false;
  /** Read just before a resume. */
  private foundEnd?: FoundEnd;
  /** The history holds all that the events up to this one did. */
  private horizon: number = -1;
  /** It may already show a rewrite up to this event, whose indices are then not its own. */
  private readAtSeq: number = -1;
  private turnEndSeq: number = -1;
  /** A turn whose end the stream has brought, until a history holds it: that history ends with its rows. */
  private justEnded?: Turn;

  constructor(link: Link, history: History, transcript: Transcript, outbox: Outbox, turns: Turns, host: SettlerHost) {
    this.link = link;
    this.history = history;
    this.position = history.position;
    this.transcript = transcript;
    this.outbox = outbox;
    this.turns = turns;
    this.intake = new Intake(history, transcript, outbox, turns, host.onSettled);
    this.looks = new Looks(link, {
      // The reply to a request is better evidence than the history, and so is waited for.
      canLook: () => link.state === 'live' && !outbox.messages.some((message: Outgoing) => message.stage === 'posted'),
      look: (cancel: CancelToken, isLast: boolean) => this.lookIfDue(cancel, isLast),
      whenQuiet: host.whenQuiet,
    });
  }

  /** A turn has begun, or may have, and its end has not been seen. */
  get awaitsEnd(): boolean {
    return this.turns.open !== undefined || this.outbox.unstarted.length > 0;
  }

  /** The last history that was read lacks a turn that has ended. */
  get isBehind(): boolean {
    return this.turnEndSeq > (this.position.mark?.lastSeq ?? -1);
  }

  /** Another look would change nothing. */
  get isSettled(): boolean {
    return !this.isBehind && !this.hasUnseenTurn && !hasOpenPoints(this.transcript, this.outbox, this.turns.open);
  }

  /** A turn has ended of which the stream showed no row, and no history has been seen to hold it. */
  private get hasUnseenTurn(): boolean {
    return this.justEnded !== undefined && this.turns.rowsOf(this.justEnded.id).length === 0;
  }

  /** Call for each frame that is not a delta. */
  noteFrame(name: string, data: JsonNode, seq: number): void {
    const position = this.position;
    if (name === 'server.replay.gap') {
      position.unbroken = false;
      this.turns.interrupt();
      if (data.stringAt('reason') === 'ahead_of_log') {
        this.noteNewLog();
      }
    } else if (name === 'session.ended') {
      this.turns.unstored.noteStored(seq);
      // The next resume may repair the history.
      position.unbroken = position.unbroken && seq <= this.horizon;
    } else if (name === 'session.restored' && seq > Math.max(this.horizon, position.seenBefore ?? -1)) {
      position.noteRestore(seq, seq > this.readAtSeq && position.heardRemovals?.length === 0 ? cutOf(data) : undefined);
      this.justEnded = undefined;
      this.looks.request();
    } else if (name === 'session.compacted' && seq > this.horizon) {
      const removal = removalOf(data);
      const isInTurn = this.turns.open !== undefined;
      // If it removes more than the last history had, that one showed it already.
      const isShown = !isInTurn && !this.isBehind && (removal?.last ?? -1) >= position.total;
      position.noteCompaction(seq, isInTurn, seq > this.readAtSeq && !isShown ? removal : undefined);
      this.justEnded = this.turns.open === undefined ? undefined : this.justEnded;
      this.looks.request();
    }
  }

  noteResume(): void {
    this.resumed = true;
    this.noteNewLog();
  }

  noteTurnEnd(): void {
    this.turnEndSeq = this.position.seen;
    this.justEnded = this.turns.last;
    this.foundEnd = undefined;
    this.looks.request();
  }

  /** The history for a session that is rebuilding. */
  async read(meta: SessionMeta, cancel: CancelToken): Promise<HistoryRead> {
    const position = this.position;
    const total = position.mark?.total;
    // A resume whose reply was lost may have repaired the history, which moves its messages.
    position.unbroken = position.unbroken && this.link.state !== 'recovering';
    const heard = position.heardRemovals;
    // Events that will not be replayed may hold a restore, which need not move the anchor.
    position.unbroken = position.unbroken && (meta.status === 'running' || meta.lastSeq <= position.seen);
    // The metadata says nothing of a message that is accepted later.
    const waiting = this.outbox.unstarted;
    const catchUp = await this.history.catchUp(cancel);
    if (meta.live && meta.status !== 'ended') {
      await readReceipts(this.link, this.outbox, UNNAMED, cancel);
    }
    if (!this.resumed && (meta.status !== 'running' || catchUp.head.total !== total)) {
      await this.lookForEnd(meta, cancel);
    }
    if (meta.live && !this.resumed && (catchUp.isCurrent ? catchUp.mayBeRewritten : position.isRestored)) {
      await this.lookForRewrites(meta, catchUp, heard, cancel);
      await this.lookForAnswer(catchUp, cancel);
    }
    if (!catchUp.isCurrent) {
      return this.read(meta, cancel);
    }
    // Another device may have begun a turn since the resume, or the resume's own events have moved the anchor.
    if (this.resumed && meta.live && meta.status === 'idle' && catchUp.head.lastSeq > meta.lastSeq) {
      const newer = await this.link.meta(cancel);
      if (newer.lastSeq > meta.lastSeq || newer.status !== meta.status || !newer.live || !catchUp.isCurrent) {
        return this.read(newer, cancel);
      }
    }
    return {
      lastSeq: catchUp.head.lastSeq,
      total: catchUp.head.total,
      deliver: () => this.rebuild(meta, catchUp, waiting),
    };
  }

  /** Nothing more can happen in a dormant session, so its history is the last word. */
  async readDormant(meta: SessionMeta, cancel: CancelToken): Promise<void> {
    await this.lookForEnd(meta, cancel);
    this.resumed = true;
    this.outbox.noteEvent(Infinity);
    this.turns.unstored.noteStored(Infinity);
    (await this.read(meta, cancel)).deliver();
  }

  async lookForEnd(meta: SessionMeta, cancel: CancelToken): Promise<void> {
    if (this.awaitsEnd && this.foundEnd === undefined) {
      const id = this.turns.open?.id ?? UNNAMED;
      const own = this.outbox.messages.find((message: Outgoing) => message.turnId === id);
      const first = id === UNNAMED ? this.outbox.unstarted[0] : own;
      const from = Math.max(this.position.seen, first?.attempt?.afterSeq ?? -1);
      this.foundEnd = await findTurnEnd(this.link, this.turns.open?.id, from, meta.lastSeq, cancel);
      if (this.foundEnd?.restoredAt !== undefined) {
        this.position.noteRestore(this.foundEnd.restoredAt);
      }
    }
  }

  /**
   * A link that has died looks live until its silence is noticed. So this waits until the stream has brought the newest
   * event that the service names, and then looks. Only after true can a restart be ruled out.
   */
  async catchUp(cancel: CancelToken): Promise<boolean> {
    const link = this.link;
    const silenceMs = link.settings.silenceMs;
    if (!(await link.until(() => link.state !== 'connecting' && link.state !== 'retrying', silenceMs, cancel))) {
      throw new TansrError('timeout', 'The chat could not reconnect. Check the network.', 'not_sent');
    }
    const meta = await link.meta(cancel);
    const continuity = link.session?.continuity;
    const isUp = (): boolean =>
      link.state === 'live' && (this.position.seen >= meta.lastSeq || continuity !== link.session?.continuity);
    await link.until(() => isUp() || !link.isSubscribed, meta.live ? 2 * silenceMs : 0, cancel);
    return meta.live && isUp() && (await this.look(cancel));
  }

  /** One look. False if the stream is behind the history, which must then wait for it. */
  async look(cancel: CancelToken, kind: LookKind = 'asked', asksStatus: boolean = false): Promise<boolean> {
    const position = this.position;
    const turns = this.turns;
    await readReceipts(this.link, this.outbox, turns.open?.id, cancel);
    const doubtful = doubtfulIn(this.outbox);
    const waiting = this.outbox.unstarted;
    const isUnsure = doubtful.length + waiting.length > 0 || turns.open?.followed === 'presumed' || this.hasUnseenTurn;
    const meta = isUnsure || asksStatus ? await this.link.meta(cancel) : undefined;
    const catchUp = await this.history.catchUp(cancel);
    const anchor = catchUp.head.lastSeq;
    const hasGrown = catchUp.head.total > position.total;
    const isCurrent = catchUp.isCurrent && !turns.unstored.isSplitBy(anchor, catchUp.newestSeq);
    if (this.link.state !== 'live' || !isCurrent || !position.hasHeard(catchUp.head)) {
      return false;
    }
    // A history that shows the turn as it streams would only race with the stream. There is another at its end.
    if (kind !== 'asked' && anchor >= (turns.open?.heardFrom ?? Infinity)) {
      return true;
    }
    const isIdle = meta?.status === 'idle' && meta.lastSeq <= position.seen;
    // A crash or a restore that the stream has yet to show has made it shorter.
    const isUnheard = position.hasShrunkTo(catchUp.head) && (meta?.live !== true || meta.lastSeq > position.seen);
    if (isUnheard || mayLackTurn(turns, catchUp, meta)) {
      return meta === undefined && this.look(cancel, kind, true);
    }
    if (isIdle && this.looks.taken > 1) {
      this.outbox.noteIgnored(waiting);
    }
    // By the last look, events that the stream has not brought are not coming.
    if ((isIdle || (kind === 'last' && meta?.status === 'idle')) && turns.open?.followed === 'presumed') {
      turns.close(UNSEEN_END);
    }
    const isLast = kind === 'last' && !this.outbox.awaitsAnswer && anchor >= this.turnEndSeq;
    this.intake.take(catchUp, {
      unfinished: turns.open !== undefined && anchor >= turns.open.firstSeq,
      lacksOpen: false,
      isFinal: isLast && (isIdle || !isUnsure),
      resumed: this.resumed,
    });
    if ((hasGrown || isIdle) && anchor >= this.turnEndSeq) {
      turns.markUnseen(this.justEnded?.followed === 'presumed' ? undefined : this.justEnded);
      this.justEnded = undefined;
    }
    if (isIdle && this.looks.taken > 1) {
      this.outbox.noteSilence(meta?.lastSeq ?? Infinity, doubtful, kind === 'last');
    }
    return true;
  }

  /** Among the events that the stream has not brought. */
  private async lookForRewrites(
    meta: SessionMeta,
    catchUp: CatchUp,
    heard: Removal[] | undefined,
    cancel: CancelToken,
  ): Promise<void> {
    const position = this.position;
    const from = Math.max(position.furthest, this.horizon);
    const isKnown = position.isRestored && heard === undefined;
    const found = isKnown || from < 0 ? undefined : await findRewrites(this.link, from, meta.lastSeq, cancel);
    if (found?.restoredAt !== undefined) {
      position.noteRestore(found.restoredAt, heard?.length === 0 ? found.cut : undefined);
    } else if (found !== undefined && heard !== undefined && meta.status === 'idle') {
      // A running turn's compaction would not show yet.
      catchUp.removals = heard.concat(found.removals);
    }
  }

  /** The rest of the turn whose end was found, which a compaction may have taken. */
  private async lookForAnswer(catchUp: CatchUp, cancel: CancelToken): Promise<void> {
    const found = this.foundEnd;
    const position = this.position;
    // A replay would show again what a history has held of the turn.
    const isUnheld = position.mark?.unfinished !== true && !this.turns.rowsOf(found?.turnId).some(isPlaced);
    const isStored = found !== undefined && found.seq <= catchUp.head.lastSeq && !position.isRestored;
    if (found?.saidMore && found.turnId !== undefined && isStored && isUnheld) {
      const own = this.outbox.messages.find((message: Outgoing) => message.turnId === found.turnId);
      const from = Math.min(own?.attempt?.afterSeq ?? Infinity, position.mark?.lastSeq ?? -1);
      found.frames = await replayTurn(this.link, found.turnId, from, found.seq, cancel);
    }
  }

  private async lookIfDue(cancel: CancelToken, isLast: boolean): Promise<Outcome> {
    const position = this.position;
    const isRewritten = position.isRestored || (position.compactedAt !== undefined && this.turns.open === undefined);
    if ((isRewritten || !this.isSettled) && !(await this.look(cancel, isLast ? 'last' : 'routine'))) {
      return 'behind';
    }
    return this.isSettled ? 'settled' : 'open';
  }

  private rebuild(meta: SessionMeta, catchUp: CatchUp, waiting: Outgoing[]): void {
    const turns = this.turns;
    const position = this.position;
    const anchor = catchUp.head.lastSeq;
    const isDoubtful =
      this.foundEnd !== undefined && mayBeAnothers(this.foundEnd, this.outbox, catchUp, position.total);
    const found = isDoubtful ? undefined : this.foundEnd;
    const isRunning = meta.live && meta.status === 'running';
    this.foundEnd = undefined;
    turns.restart();
    // No turn outlives a resume, so one that is running then is another.
    const isOver = found !== undefined || isDoubtful || !isRunning || this.resumed;
    const first: Outgoing | undefined = this.outbox.unstarted.find(
      (message) => waiting.includes(message) && (message.attempt?.afterSeq ?? -1) < meta.lastSeq,
    );
    if (isOver && first !== undefined && (turns.open?.id ?? UNNAMED) === UNNAMED) {
      const id = found?.turnId ?? `turn-${first.key}`;
      turns.presume(id);
      this.outbox.noteTurn(first, id);
    }
    const frames = found?.turnId === turns.open?.id ? (found?.frames ?? []) : [];
    if (frames.length > 0) {
      position.seenBefore = position.furthest;
      frames.forEach((frame: TurnFrame) => turns.take(frame.name, frame.data, frame.seq));
      turns.restart();
    }
    const closed = isOver ? turns.open : undefined;
    if (isOver) {
      // A history that stops short of what the stream showed of the turn cannot have its end.
      const seq = found?.seq ?? (anchor < position.seen ? position.seen + 1 : undefined);
      turns.close(found?.end ?? UNSEEN_END, this.resumed || found?.end === CLOSED_TURN ? undefined : seq);
    }
    // A turn may also have begun since the metadata was read.
    const unfinished = isRunning ? anchor >= meta.lastSeq : meta.live && !this.resumed && anchor > meta.lastSeq;
    if ((isRunning || unfinished) && turns.open === undefined) {
      turns.presume(UNNAMED);
    }
    const isSameLength = catchUp.head.total === position.total;
    const lacksOpen = !isOver && position.hasHeard(catchUp.head) && anchor < position.seen;
    const isLast = found !== undefined && !found.doubt && found.seq <= anchor && anchor <= (found.lastUntil ?? -1);
    // A turn that the stream has shown may be that of any message which was posted while it was up.
    const isUnheard = (each: Outgoing): boolean => (closed ? !each.attempt?.inOrder : this.justEnded === undefined);
    const unheard = turns.open || isLast ? [] : this.outbox.messages.filter(isUnheard);
    catchUp.lastTurn = isLast ? closed?.id : undefined;
    const result = this.intake.take(catchUp, { unfinished, lacksOpen, isFinal: this.resumed, resumed: this.resumed });
    const folded = result.mayBeFolded || catchUp.isBlank || this.intake.mayBeFolded === closed?.id;
    if (closed !== undefined) {
      const mayBeCut = found?.saidMore === true && frames.length === 0 && folded;
      reviseEnd(turns, closed, { mayBeLost: this.resumed && !folded && isSameLength, mayBeCut, isLast });
    }
    markUnheard(this.transcript, unheard);
    this.outbox.noteEvent(isRunning ? anchor : meta.lastSeq);
    this.resumed = false;
    const coveredSeq = catchUp.isExtended ? Math.min(meta.lastSeq, position.furthest) : meta.lastSeq;
    this.horizon = isRunning ? anchor : Math.max(coveredSeq, anchor);
    this.readAtSeq = meta.lastSeq;
    this.turnEndSeq = -1;
    this.justEnded = undefined;
    position.restartAt(anchor);
    this.looks.request();
  }

  private noteNewLog(): void {
    this.position.noteNewLog();
    this.outbox.noteNewLog();
    this.turns.unstored.noteStored(Infinity);
    this.horizon = -1;
    this.readAtSeq = -1;
  }
}
