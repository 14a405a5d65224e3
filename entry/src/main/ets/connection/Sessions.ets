import { AgentChat, CancelToken, SessionMeta } from '@tansr/harmony';
import { Activity } from '../app/Activity';

// The service promises no order, so one page must be large to hold the newest.
const PAGE = 200;
const SHOWN = 20;

/** The user's sessions, newest first. */
@ObservedV2
export class Sessions {
  @Trace list: SessionMeta[] = [];
  @Trace total: number = 0;
  readonly loading: Activity = new Activity();
  readonly closing: Activity = new Activity();
  private readonly chat: AgentChat;

  constructor(chat: AgentChat) {
    this.chat = chat;
  }

  refresh(): void {
    this.loading.start(async (cancel: CancelToken) => {
      const page = await this.chat.client.listSessions({ limit: PAGE }, cancel);
      const time = (session: SessionMeta): number => Date.parse(session.lastActivityAt);
      this.list = page.sessions.sort((a: SessionMeta, b: SessionMeta) => time(b) - time(a)).slice(0, SHOWN);
      this.total = page.total;
    });
  }

  /** Ends the session on the service, which keeps its history. */
  close(sessionId: string): void {
    this.closing.start(async (cancel: CancelToken) => {
      await (sessionId === this.chat.sessionId ? this.chat.close() : this.chat.client.closeSession(sessionId, cancel));
      this.refresh();
    });
  }
}
