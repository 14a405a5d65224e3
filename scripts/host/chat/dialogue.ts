// The user's side of the terminal chat: messages, commands, approvals and answers.
import type {
  AgentChat,
  PermissionRequest,
  Question,
  QuestionAnswer,
  QuestionRequest,
  SendResult,
} from '@tansr/harmony';
import { oneLine, type Printer } from './printer';

export const COMMANDS = `  /stop    stop the answer (or Ctrl+C)    /retry   retry the last undelivered message
  /new     start a new session            /resend  send it again, even if it may arrive twice
  /help    list these commands            /quit    leave (or Ctrl+D)`;

const GIVE_UP_MS = 60000;

/** Numbers pick options, as in `1` or `1, 3`; so does a label. Anything else is free text. */
export function parseAnswer(question: Question, line: string): QuestionAnswer {
  const typed = line.normalize('NFKC').trim().toLowerCase();
  const byLabel = question.options.filter(({ label }) => label.normalize('NFKC').toLowerCase() === typed);
  const byNumber = typed
    .split(/[\s,、]+/)
    .map((word) => question.options[Number(word) - 1] as (typeof byLabel)[0] | undefined);
  const picked = new Set(byLabel.length > 0 ? byLabel : byNumber);
  if (picked.has(undefined) || (picked.size > 1 && question.allowMultiple !== true)) {
    return { questionId: question.id, selectedOptionIds: [], freeText: line.trim() };
  }
  return { questionId: question.id, selectedOptionIds: [...picked].map((option) => option?.id ?? '') };
}

export class Dialogue {
  /** True once a message went undelivered or a turn failed or was cut off. An earlier run's turn does not count. */
  faulted = false;
  private readonly lines: string[] = [];
  private ended = false;
  private caughtUp = false;
  private wake = (): void => {};
  private offlineSinceMs: number | undefined;
  private readonly handled = new Set<string>();

  /** `prompt` is set for a person at a terminal, whose lines are taken at once; a script's wait for each answer. */
  constructor(
    private readonly chat: AgentChat,
    private readonly printer: Printer,
    private readonly prompt?: (text: string) => void,
  ) {
    chat.onError = (error) => printer.note(`[error] ${oneLine(error.message)}`);
    chat.onTurnEnd = ({ outcome }) => (this.faulted ||= this.caughtUp && ['cut_off', 'failed'].includes(outcome));
    chat.onChange = (change) => {
      const { connection, status } = change.state;
      printer.show(change);
      this.faulted ||= this.caughtUp && status === 'error';
      this.caughtUp ||= connection === 'live';
      this.offlineSinceMs = connection === 'live' ? undefined : (this.offlineSinceMs ?? Date.now());
      this.wake();
    };
  }

  type(line: string): void {
    this.lines.push(line);
    this.wake();
  }

  /** No more lines will come. */
  end(): void {
    this.ended = true;
    this.wake();
  }

  /** Sends one message, whatever it looks like, and waits for the end of its answer. */
  async ask(text: string): Promise<void> {
    await this.report(this.chat.send(text));
    await this.followAnswer(false);
  }

  async converse(): Promise<void> {
    // Or the news of the connection would land on the first prompt.
    await this.until(() => {
      const { connection, busy, retry } = this.chat.state;
      return connection === 'recovering' ? busy || retry !== undefined : connection !== 'connecting';
    });
    for (;;) {
      await this.followAnswer(this.prompt !== undefined);
      const line = await this.nextLine('> ', () => this.chat.state.busy);
      if (line === undefined ? this.ended && !this.chat.state.busy : !(await this.obey(line))) {
        return;
      }
    }
  }

  /** False to leave. */
  private async obey(line: string): Promise<boolean> {
    const command = line.trim().toLowerCase();
    const stuck = this.chat.rows.filter((row) => row.delivery === 'failed' || row.delivery === 'unknown').pop();
    if (command === '/stop') {
      await this.chat.interrupt().catch(this.chat.onError);
    } else if (command === '/new') {
      await this.chat.newSession();
    } else if ((command === '/retry' || command === '/resend') && stuck !== undefined) {
      await this.report(command === '/retry' ? this.chat.retry(stuck.key) : this.chat.sendAgain(stuck.key));
    } else if (command === '/retry' || command === '/resend') {
      this.printer.note('Every message has been delivered.');
    } else if (/^\/[a-z]+$/.test(command) && command !== '/quit' && command !== '/exit') {
      this.printer.line(COMMANDS);
    } else if (command !== '' && command !== '/quit' && command !== '/exit') {
      await this.report(this.chat.send(line));
    }
    return command !== '/quit' && command !== '/exit';
  }

  private async report(sending: Promise<SendResult>): Promise<void> {
    const { delivery, error } = await sending;
    if (delivery !== 'accepted') {
      this.faulted = true;
      const fate = delivery === 'unknown' ? 'may or may not have arrived' : 'was not sent';
      const isLost = error?.code === 'turn_lost';
      this.printer.note(
        isLost ? `${error.message} /resend does that.` : `The message ${fate}. ${error?.message ?? ''}`,
      );
    }
  }

  private async followAnswer(yieldsToTyping: boolean): Promise<void> {
    for (;;) {
      const { approvals, questions, busy } = this.chat.state;
      const approval = approvals.find(({ id }) => !this.handled.has(id));
      const request = questions.find(({ id }) => !this.handled.has(id));
      if (approval !== undefined) {
        await this.decide(approval);
      } else if (request !== undefined) {
        await this.answer(request);
      } else if (!busy || (yieldsToTyping && this.lines.length > 0)) {
        this.printer.endLine();
        return;
      } else {
        await this.change();
      }
    }
  }

  private async decide({ id, payload }: PermissionRequest): Promise<void> {
    const reasons = [payload.summary, payload.attribution?.reason].filter((text) => text !== undefined);
    // Whoever approves a request has to see where it goes.
    const request = oneLine([payload.name, ...reasons].join(' - '), Infinity, (address) => `${address}?…`);
    this.printer.line(`[approval] ${request}`);
    // What a person typed before the request appeared is no answer to it.
    const typedAhead = this.prompt === undefined ? [] : this.lines.splice(0);
    const line = await this.nextLine('Allow? [y/N] ', () => !this.chat.state.approvals.some((each) => each.id === id));
    this.lines.unshift(...typedAhead);
    if (line !== undefined || this.ended) {
      const allowed = /^(y|yes|是|允许)$/i.test(line?.normalize('NFKC').trim() ?? '');
      await this.settle(id, allowed ? this.chat.approve(id) : this.chat.deny(id));
    }
  }

  private async answer({ id, payload }: QuestionRequest): Promise<void> {
    const answers: QuestionAnswer[] = [];
    for (const question of payload.questions) {
      this.printer.line(`[question] ${oneLine(question.prompt, Infinity)}`);
      question.options.forEach(({ label }, index) => this.printer.line(`  ${index + 1}. ${oneLine(label)}`));
      let line: string | undefined = '';
      while (line?.trim() === '') {
        line = await this.nextLine('Your answer: ', () => !this.chat.state.questions.some((each) => each.id === id));
      }
      if (line === undefined || line.trim() === '/stop') {
        // A question cannot be declined, so with nobody to answer it the turn is stopped.
        return line === undefined && !this.ended ? undefined : this.settle(id, this.chat.interrupt());
      }
      answers.push(parseAnswer(question, line));
    }
    await this.settle(id, this.chat.answer(id, answers));
  }

  private async settle(id: string, reply: Promise<unknown>): Promise<void> {
    try {
      await reply;
      this.handled.add(id);
    } catch (error) {
      // The request is open again: ask once more, if anyone is left to ask.
      if (this.ended && this.lines.length === 0) {
        throw error;
      }
      this.chat.onError?.(error as Error);
    }
  }

  /** `undefined` at the end of the input, or once `moot` holds. */
  private async nextLine(prompt: string, moot: () => boolean): Promise<string | undefined> {
    if (this.lines.length === 0 && !this.ended) {
      this.prompt?.(prompt);
    }
    await this.until(() => this.lines.length > 0 || this.ended || moot());
    return this.lines.shift();
  }

  private async until(condition: () => boolean): Promise<void> {
    while (!condition()) {
      await this.change();
    }
  }

  private async change(): Promise<void> {
    const since = this.prompt === undefined && this.chat.state.busy ? this.offlineSinceMs : undefined;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve, reject) => {
      this.wake = resolve;
      const gaveUp = (): void => reject(new Error('The service has been out of reach for a minute.'));
      timer = since === undefined ? undefined : setTimeout(gaveUp, since + GIVE_UP_MS - Date.now());
    }).finally(() => clearTimeout(timer));
    if (this.chat.state.failure !== undefined) {
      throw this.chat.state.failure;
    }
  }
}
