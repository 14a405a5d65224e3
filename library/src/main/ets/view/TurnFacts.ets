// What a view knows beside its messages: usage, the plan, errors and notices.
import { isJsonObject, JsonObject, JsonValue } from '../json/StrictJson';
import { KernelEvent, numberOr, textOr } from './KernelEvent';
import { Todo, TurnError, ViewNotice, ViewUsage } from './ViewTypes';

const MAX_NOTICES = 20;
// Reasoning tokens are part of the output tokens already.
const COUNTED_TOKENS = ['inputTokens', 'outputTokens', 'cacheReadInputTokens', 'cacheCreationInputTokens'];
const NOT_DETAIL = ['type', 'scope', 'sessionId', 'turnId', 'seq', 'ts', 'v', 'source', '__proto__'];

function isTodo(item: JsonValue): boolean {
  const todo = item as Todo | null;
  return typeof todo?.id === 'string' && typeof todo.content === 'string' && typeof todo.status === 'string';
}

export class TurnFacts {
  usage: ViewUsage = { turnTokens: 0, sessionTokens: 0, requests: 0 };
  todos: Todo[] = [];
  notices: ViewNotice[] = [];
  lastError: TurnError | undefined = undefined;

  startTurn(): void {
    this.lastError = undefined;
    if (this.usage.turnTokens !== 0) {
      this.usage = { turnTokens: 0, sessionTokens: this.usage.sessionTokens, requests: this.usage.requests };
    }
  }

  addUsage(event: KernelEvent): void {
    let tokens = 0;
    if (isJsonObject(event.usage)) {
      for (const key of COUNTED_TOKENS) {
        tokens += numberOr((event.usage as JsonObject)[key], 0);
      }
    }
    const old = this.usage;
    this.usage = {
      turnTokens: old.turnTokens + tokens,
      sessionTokens: old.sessionTokens + tokens,
      requests: old.requests + 1,
    };
  }

  setTodos(event: KernelEvent): boolean {
    if (!Array.isArray(event.items)) {
      return false;
    }
    this.todos = (event.items as JsonValue[]).filter(isTodo).map((item: JsonValue): Todo => {
      const todo = item as Todo;
      return { id: todo.id, content: todo.content, status: todo.status };
    });
    return true;
  }

  fail(event: KernelEvent): void {
    const error: TurnError = { message: textOr(event.message, ''), recoverable: false };
    if (typeof event.errorKind === 'string') {
      error.code = event.errorKind;
    }
    if (typeof event.scope === 'string') {
      error.scope = event.scope;
    }
    if (event.detail !== undefined) {
      error.detail = event.detail;
    }
    this.lastError = error;
  }

  noteError(event: KernelEvent): void {
    const notice = this.note(event, textOr(event.errorKind, textOr(event.scope, '')));
    if (typeof event.message === 'string') {
      notice.message = event.message;
    }
    if (event.detail !== undefined) {
      notice.detail = event.detail;
    }
  }

  noteDroppedEvents(event: KernelEvent): void {
    const fields = event as Object as JsonObject;
    const detail: JsonObject = {};
    for (const key of Object.keys(fields).filter((name: string) => !NOT_DETAIL.includes(name))) {
      detail[key] = fields[key];
    }
    this.note(event, 'session.events_dropped').detail = detail;
  }

  private note(event: KernelEvent, code: string): ViewNotice {
    const notice: ViewNotice = {
      seq: numberOr(event.seq, -1),
      scope: textOr(event.scope, ''),
      code: code,
      at: numberOr(event.ts, 0),
    };
    this.notices = this.notices.slice(1 - MAX_NOTICES).concat([notice]);
    return notice;
  }
}
