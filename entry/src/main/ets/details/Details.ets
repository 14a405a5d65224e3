import { AgentChat, CancelToken, Checkpoint, ContextSummary, contextSummary, SessionMeta } from '@tansr/harmony';
import { TansrError } from '@tansr/harmony';
import { Activity } from '../app/Activity';

/** What the last action came to. */
export type Outcome = 'none' | 'saved' | 'restored' | 'compacted' | 'nothing_to_compact';

/** The service's facts about the open session, its checkpoints, and compaction. */
@ObservedV2
export class Details {
  @Trace meta: SessionMeta | undefined = undefined;
  @Trace context: ContextSummary = contextSummary(undefined);
  /** Newest first. Undefined until they have been read. */
  @Trace checkpoints: Checkpoint[] | undefined = undefined;
  @Trace outcome: Outcome = 'none';
  readonly loading: Activity = new Activity();
  /** Apart from `loading`, since a deployment may have no checkpoints at all. */
  readonly listing: Activity = new Activity();
  readonly acting: Activity = new Activity();
  onMeta: () => void = () => {};
  private readonly chat: AgentChat;

  constructor(chat: AgentChat) {
    this.chat = chat;
  }

  refresh(): void {
    const sessionId = this.chat.sessionId;
    if (sessionId === undefined) {
      return;
    }
    this.loading.start(async (cancel: CancelToken) => {
      this.use(await this.chat.client.meta(sessionId, cancel));
    });
    this.listing.start(async (cancel: CancelToken) => {
      this.checkpoints = (await this.chat.client.listCheckpoints(sessionId, cancel)).reverse();
    });
  }

  saveCheckpoint(): void {
    this.act(async (sessionId: string, cancel: CancelToken): Promise<Outcome> => {
      await this.chat.client.createCheckpoint(sessionId, undefined, cancel);
      return 'saved';
    });
  }

  /** The service takes a checkpoint of the present first, so this can be undone. */
  restore(checkpoint: Checkpoint): void {
    this.act(async (sessionId: string, cancel: CancelToken): Promise<Outcome> => {
      await this.chat.client.restoreCheckpoint(sessionId, checkpoint.checkpointId, {}, cancel);
      return 'restored';
    });
  }

  compact(): void {
    this.act(async (sessionId: string, cancel: CancelToken): Promise<Outcome> => {
      const result = await this.chat.client.compact(sessionId, {}, cancel);
      if (result.status !== 'compacted' && result.reason !== 'empty_history') {
        throw new TansrError('compaction_failed', `The service did not compact the history (${result.reason}).`);
      }
      return result.status === 'compacted' ? 'compacted' : 'nothing_to_compact';
    });
  }

  clear(): void {
    [this.loading, this.listing, this.acting].forEach((activity: Activity) => activity.cancel());
    this.checkpoints = undefined;
    this.outcome = 'none';
    this.use(undefined);
  }

  private use(meta: SessionMeta | undefined): void {
    this.meta = meta;
    this.context = contextSummary(meta?.context);
    this.onMeta();
  }

  private act(action: (sessionId: string, cancel: CancelToken) => Promise<Outcome>): void {
    const sessionId = this.chat.sessionId;
    if (sessionId === undefined || this.acting.running) {
      return;
    }
    this.outcome = 'none';
    this.acting.start(async (cancel: CancelToken) => {
      this.outcome = await action(sessionId, cancel);
      this.refresh();
    });
  }
}
