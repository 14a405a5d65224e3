import { AgentChat, ChatState, PermissionRequest, Question, QuestionAnswer, QuestionRequest } from '@tansr/harmony';
import { Activity } from '../app/Activity';

/** The user's answer to one question, while they are giving it. */
@ObservedV2
export class Reply {
  @Trace chosen: string[] = [];
  @Trace freeText: string = '';
  readonly question: Question;

  constructor(question: Question) {
    this.question = question;
  }

  get given(): boolean {
    return this.chosen.length > 0 || this.freeText.trim() !== '';
  }

  toggle(optionId: string): void {
    const others = this.question.allowMultiple === true ? this.chosen.filter((id: string) => id !== optionId) : [];
    this.chosen = this.chosen.includes(optionId) ? others : [...others, optionId];
  }

  toAnswer(): QuestionAnswer {
    const freeText = this.freeText.trim() === '' ? undefined : this.freeText.trim();
    return { questionId: this.question.id, selectedOptionIds: this.chosen.slice(), freeText: freeText };
  }
}

/** A permission request or a question that waits for the user. */
export class Pending {
  readonly key: string;
  readonly id: string;
  readonly remainingMs: () => number;
  readonly approval: PermissionRequest | undefined;
  readonly replies: Reply[];

  constructor(request: PermissionRequest | QuestionRequest, isApproval: boolean) {
    // An id alone may return with other words, and the sheet must show what is being answered.
    this.key = JSON.stringify([isApproval, request.id, request.payload]);
    this.id = request.id;
    this.remainingMs = request.remainingMs;
    this.approval = isApproval ? (request as PermissionRequest) : undefined;
    const questions: Question[] = isApproval ? [] : (request as QuestionRequest).payload.questions;
    this.replies = questions.map((question: Question) => new Reply(question));
  }
}

/** What waits for the user, and the sheet that shows one of them. Putting the sheet away answers nothing. */
@ObservedV2
export class Requests {
  @Trace waiting: Pending[] = [];
  /** Stays set while the sheet slides away. */
  @Trace current: Pending | undefined = undefined;
  @Trace sheetOpen: boolean = false;
  readonly answering: Activity = new Activity();
  private readonly chat: AgentChat;
  /** Outlives the background, when requests leave the lists for a while, so that a half-typed answer is kept. */
  private readonly known: Map<string, Pending> = new Map<string, Pending>();

  constructor(chat: AgentChat) {
    this.chat = chat;
  }

  apply(state: ChatState): void {
    const now = state.approvals
      .map((request: PermissionRequest) => new Pending(request, true))
      .concat(state.questions.map((request: QuestionRequest) => new Pending(request, false)))
      .map((pending: Pending) => this.remembered(`${state.sessionId} ${pending.key}`, pending));
    const arrived = now.find((pending: Pending) => !this.waiting.includes(pending));
    if (arrived === undefined && now.length === this.waiting.length) {
      return;
    }
    this.waiting = now;
    if (this.sheetOpen) {
      // Never swapped in place: a tap that was meant for one request must not land on the next.
      this.sheetOpen = now.some((pending: Pending) => pending === this.current);
    } else if (arrived !== undefined) {
      this.current = arrived;
      this.sheetOpen = true;
    }
  }

  review(): void {
    this.current = this.waiting[0];
    this.sheetOpen = this.waiting.length > 0;
  }

  decide(pending: Pending, allow: boolean): void {
    this.reply(() => (allow ? this.chat.approve(pending.id) : this.chat.deny(pending.id)));
  }

  answer(pending: Pending): void {
    const answers = pending.replies.map((reply: Reply) => reply.toAnswer());
    this.reply(() => this.chat.answer(pending.id, answers));
  }

  private reply(post: () => Promise<boolean>): void {
    this.answering.start(async () => {
      await post();
    });
  }

  private remembered(key: string, pending: Pending): Pending {
    const first = this.known.get(key) ?? pending;
    this.known.set(key, first);
    return first;
  }
}
