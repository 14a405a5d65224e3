// Posts messages one at a time. By itself it sends only what certainly has not left the device, and repeats a request
// only after a 401, under the same key.
import { ApiCallOptions, MAX_KEYED_BODY_BYTES } from '../../api/ApiCallOptions';
import { AgentError } from '../../api/ApiErrors';
import { isAbsent } from '../../api/Failures';
import { CancelToken, childToken, unlessCancelled } from '../../base/CancelToken';
import { asTansrError, TansrError } from '../../base/TansrError';
import { TaskQueue } from '../../base/TaskQueue';
import { sleep } from '../../base/Timers';
import { randomId } from '../../platform/Random';
import { utf8Length } from '../../platform/Text';
import { AgentSession } from '../../session/AgentSession';
import { InputSubmission } from '../../session/client/InputSubmission';
import { ContentBlock, ImageBlock, TextBlock } from '../../session/client/MessageTypes';
import { notSent } from '../../session/Writes';
import { ImagePart } from '../../view/ViewTypes';
import { SendResult } from '../ChatTypes';
import { History } from '../history/History';
import { Settler } from '../history/Settler';
import { isUnauthorized, willPass } from '../link/failures';
import { Link } from '../link/Link';
import { Turns } from '../Turns';
import { Outbox } from './Outbox';
import { Attempt, Outgoing, RetryKey } from './Outgoing';
import { Survey } from './Survey';

// The service remembers a key for ten minutes at best.
const KEY_LIFE_MS = 9 * 60 * 1000;
// Room for the JSON around the content.
const ENVELOPE_BYTES = 64;
// How long Stop lets a message on its way arrive, so that its answer can be stopped rather than left in doubt.
const STOP_GRACE_MS = 1500;
// How long a message that cannot be queued waits for a link that is known to be down.
const DOWN_GRACE_MS = 3000;

/** Resolves once the session takes writes. */
export type Ready = (cancel: CancelToken) => Promise<void>;

export interface SenderHost {
  /** Resolves once the present state is durable. */
  save: () => Promise<void>;
  /** Messages that the store may hold as never sent, or with an earlier attempt. */
  outdated: () => WeakSet<Outgoing>;
  /** The session has only just been opened for this message. It never rejects. */
  beforeFirstPost: (cancel: CancelToken) => Promise<void>;
  onDone: () => void;
}

function canCarryKey(text: string, images: ImageBlock[]): boolean {
  const room = MAX_KEYED_BODY_BYTES - ENVELOPE_BYTES * (images.length + 1);
  const bytes = images.reduce((sum: number, image: ImageBlock) => sum + image.data.length, 0);
  return bytes + text.length <= room && bytes + utf8Length(JSON.stringify(text)) <= room;
}

function isRemembered(link: Link, retryKey: RetryKey): boolean {
  return retryKey.continuity === link.session?.continuity && link.clock.nowMs() - retryKey.firstMs < KEY_LIFE_MS;
}

export class Sender {
  private readonly link: Link;
  private readonly outbox: Outbox;
  private readonly history: History;
  private readonly turns: Turns;
  private readonly settler: Settler;
  private readonly survey: Survey;
  private readonly host: SenderHost;
  private readonly queue: TaskQueue = new TaskQueue();
  private readonly attempts: Map<string, Promise<SendResult>> = new Map<string, Promise<SendResult>>();
  private abandoned: CancelToken = new CancelToken();

  constructor(link: Link, outbox: Outbox, history: History, turns: Turns, settler: Settler, host: SenderHost) {
    this.link = link;
    this.outbox = outbox;
    this.history = history;
    this.turns = turns;
    this.settler = settler;
    this.survey = new Survey(link, outbox, history.position, turns, settler);
    this.host = host;
  }

  get isWorking(): boolean {
    return this.attempts.size > 0;
  }

  /** The attempt that is under way for a message. */
  attemptOf(key: string): Promise<SendResult> | undefined {
    return this.attempts.get(key);
  }

  /** Sends a message of the outbox as a new one, whatever became of earlier attempts. */
  send(message: Outgoing, ready: Ready): Promise<SendResult> {
    if (message.stage !== 'sending') {
      this.host.outdated().add(message);
    }
    return this.enqueue(message, async (cancel: CancelToken): Promise<void> => {
      const earlier = this.outbox.messages.slice(0, this.outbox.messages.indexOf(message));
      if (message.queuedUntil !== undefined && earlier.some((each: Outgoing) => each.stage === 'queued')) {
        throw new AgentError('turn_running', 'An earlier message is still waiting.', 'not_sent');
      }
      const opens = this.link.state !== 'live';
      if (opens) {
        this.host.save().catch((): void => {});
      }
      await this.whenReady(message, ready, cancel);
      await (opens ? this.host.beforeFirstPost(cancel) : undefined);
      await this.post(message, cancel);
    });
  }

  /** Settles an `unknown` message in a way that cannot make a second copy of it. */
  retry(message: Outgoing, ready: Ready): Promise<SendResult> {
    const doubt = message.error;
    return this.enqueue(message, async (cancel: CancelToken): Promise<void> => {
      await ready(cancel);
      const isCurrent = await this.settler.catchUp(cancel);
      const retryKey = message.retryKey;
      const mayRepeat =
        retryKey !== undefined && isRemembered(this.link, retryKey) && !this.outbox.hasTwin(message, retryKey.floor);
      if (message.stage === 'checking' && isCurrent && mayRepeat) {
        await this.repeat(message, retryKey as RetryKey, cancel);
      }
      this.outbox.move(message, 'give_up', doubt);
    });
  }

  /** Fails a queued message, and stores that at once: after a cold start it could still go. */
  giveUp(message: Outgoing, cause: TansrError): void {
    this.outbox.move(message, 'refuse', notSent(cause));
    this.host.save().catch((): void => {});
  }

  /** Resolves when every attempt so far has ended. Those that take long are given up. */
  async finishOrAbandon(): Promise<void> {
    const abandoned = this.abandoned;
    const finished = new CancelToken();
    const all = this.queue.run(async () => finished.cancel());
    this.abandoned = new CancelToken();
    await sleep(this.link.clock, STOP_GRACE_MS, finished);
    abandoned.cancel();
    await all;
  }

  private get session(): AgentSession {
    return this.link.session as AgentSession;
  }

  private enqueue(message: Outgoing, attempt: (cancel: CancelToken) => Promise<void>): Promise<SendResult> {
    const abandoned = this.abandoned;
    const wasUnsettled = message.stage === 'unsettled';
    this.outbox.move(message, 'send');
    const work = this.queue.run(async (): Promise<SendResult> => {
      const cancel = childToken(abandoned, this.link.run.cancelled ? undefined : this.link.run);
      try {
        await attempt(cancel);
      } catch (thrown) {
        this.fail(message, asTansrError(thrown as Error), abandoned.cancelled, wasUnsettled);
      }
      cancel.cancel();
      this.attempts.delete(message.key);
      // Whoever is told what became of a message can count on finding it so after a cold start.
      const saving = this.host.save().catch((): void => {});
      await (message.stage === 'accepted' ? undefined : saving);
      this.host.onDone();
      return message.result();
    });
    this.attempts.set(message.key, work);
    return work;
  }

  private fail(message: Outgoing, error: TansrError, abandoned: boolean, wasUnsettled: boolean): void {
    if (message.delivery !== 'sending') {
      return;
    }
    // The service had closed the idle session, which the refusal has made the chat resume.
    const hadEnded = message.stage === 'posted' && error.outcome === 'refused' && isAbsent(error);
    const unsent = message.stage === 'sending' || error.outcome === 'not_sent';
    const passes = willPass(error) || ['turn_running', 'stopped', 'cancelled', 'store_failed'].includes(error.code);
    const mayWait = message.waitLeftMs(this.link.clock) > 0 && !abandoned;
    if (((unsent && passes) || hadEnded) && mayWait && message.stage !== 'checking') {
      this.outbox.move(message, 'wait');
    } else if (wasUnsettled && error.outcome !== 'unknown') {
      this.outbox.move(message, 'give_up', error);
    } else if (unsent || error.outcome === 'refused') {
      this.outbox.move(message, 'refuse', unsent && error.outcome !== 'not_sent' ? notSent(error) : error);
    } else {
      this.outbox.move(message, 'lose', error);
      this.settler.looks.request();
    }
    if (error.outcome === 'refused') {
      this.outbox.forgetRetryKey(message);
    }
  }

  /** Does not wait long for a link that is known to be down, and not at all if the message can be queued. */
  private async whenReady(message: Outgoing, ready: Ready, cancel: CancelToken): Promise<void> {
    const link = this.link;
    const waiting = childToken(cancel);
    const giveUp = async (): Promise<void> => {
      await link.until(() => link.retry !== undefined, link.settings.silenceMs, waiting);
      await sleep(link.clock, message.queuedUntil === undefined ? DOWN_GRACE_MS : 0, waiting);
      if (link.retry !== undefined && link.state !== 'live') {
        throw link.retry.error;
      }
      await new Promise<void>((resolve: () => void) => waiting.onCancel(resolve));
    };
    await unlessCancelled(Promise.race([ready(cancel), giveUp()]), cancel).finally(() => waiting.cancel());
  }

  private async post(message: Outgoing, cancel: CancelToken): Promise<void> {
    const link = this.link;
    // A history that came meanwhile may have shown that an earlier attempt arrived.
    const hasArrived = (): boolean => message.delivery !== 'sending';
    if (hasArrived()) {
      return;
    }
    const blocks = await this.blocksOf(message, cancel);
    const images = blocks.filter((block: ContentBlock) => block.t === 'image') as ImageBlock[];
    const findings = await this.survey.take(images.length > 0, cancel);
    const attempt = findings.attempt;
    const target = findings.target;
    link.tellCompanions(true);
    for (const companion of target === null ? link.parts.companions : []) {
      await companion.beforeSend?.(this.session.sessionId, cancel);
    }
    attempt.floor = this.survey.floorNow(findings);
    const input = target === null ? undefined : InputSubmission.create(target, message.text);
    const retryKey: RetryKey = {
      key: randomId(),
      firstMs: link.clock.nowMs(),
      continuity: this.session.continuity,
      floor: attempt.floor,
    };
    const isKeyed = input === undefined && canCarryKey(message.text, images);
    attempt.input = input?.stringify();
    attempt.joins = input === undefined ? attempt.joins : 'surely';
    cancel.throwIfCancelled();
    if (hasArrived()) {
      return;
    }
    this.outbox.noteAttempt(message, attempt, isKeyed ? retryKey : undefined, target?.turnId);
    await this.host.save().catch((error: TansrError) => {
      // After a cold start, one of the same words that is in doubt would pass for this one.
      const isTwin = (other: Outgoing): boolean => other.delivery === 'unknown' && other.print === message.print;
      if (input !== undefined || this.host.outdated().has(message) || this.outbox.messages.some(isTwin)) {
        throw notSent(error);
      }
    });
    this.outbox.noteDeparture(message, link.clock.nowMs());
    await (input === undefined ? this.postMessage(message, blocks, cancel) : this.postInput(message, input, cancel));
  }

  private async repeat(message: Outgoing, retryKey: RetryKey, cancel: CancelToken): Promise<void> {
    const position = this.history.position;
    const blocks = await this.blocksOf(message, cancel);
    // Unless a turn that may be its own is running, this is the attempt that arrives if any does.
    if (message.turnId === undefined || message.turnId !== this.turns.open?.id || this.outbox.isOvertaken(message)) {
      const attempt: Attempt = {
        afterSeq: position.seen,
        floor: position.total,
        inOrder: true,
        joins: 'perhaps',
      };
      this.outbox.append(message);
      this.outbox.noteAttempt(message, attempt, retryKey, this.turns.running);
    }
    await this.postMessage(message, blocks, cancel);
    // If the first request had arrived, no event will follow this one.
    this.settler.looks.request();
  }

  private async blocksOf(message: Outgoing, cancel: CancelToken): Promise<ContentBlock[]> {
    const text: TextBlock = { t: 'text', text: message.text };
    const blocks: ContentBlock[] = text.text === '' ? [] : [text];
    for (const part of message.pictures) {
      const picture: ImagePart = await this.history.loadPicture(part, cancel);
      blocks.push({ t: 'image', mime: picture.mime, data: picture.data } as ImageBlock);
    }
    return blocks;
  }

  private async postMessage(message: Outgoing, blocks: ContentBlock[], cancel: CancelToken): Promise<void> {
    const session = this.session;
    const retryKey = message.retryKey;
    const options = new ApiCallOptions(retryKey?.key);
    const post = (): Promise<void> =>
      message.pictures.length === 0
        ? session.send(message.text, options, cancel)
        : session.sendBlocks(blocks, options, cancel);
    await this.withRenewal(post, () => retryKey !== undefined && isRemembered(this.link, retryKey));
    this.outbox.noteReply(message, this.link.clock.nowMs());
  }

  private async postInput(message: Outgoing, input: InputSubmission, cancel: CancelToken): Promise<void> {
    const attempt = message.attempt;
    const result = await this.withRenewal(
      () => this.session.submitInput(input, cancel),
      () => true,
    );
    if (result.outcome !== 'accepted') {
      const text = `The running turn did not take this message (${result.code}). Send it again.`;
      throw new AgentError(result.code, text, 'refused');
    }
    if (message.attempt === attempt) {
      this.outbox.noteReceipt(message, result.receipt);
    }
  }

  /** The provider renews a ticket that drew a 401. `isSame`: the service would know a second copy for what it is. */
  private withRenewal<T>(request: () => Promise<T>, isSame: () => boolean): Promise<T> {
    return request().catch(async (first: TansrError): Promise<T> => {
      if (!isUnauthorized(first) || (first.outcome === 'unknown' && !isSame())) {
        throw first;
      }
      return request().catch((second: TansrError): T => {
        // What the first copy may have done stays in doubt.
        throw first.outcome === 'unknown' && second.outcome !== 'unknown' ? first : second;
      });
    });
  }
}
