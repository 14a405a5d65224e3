// Posts a reply until the service has it or the request is over. The first reply wins, so repeating one is harmless.
import { ApiError } from '../../api/ApiErrors';
import { ApiOperation } from '../../api/ApiOperation';
import { SessionOps } from '../../api/SessionOps.generated';
import { retryReporter } from '../../api/Diagnostics';
import { isAbsent } from '../../api/Failures';
import { CancelToken } from '../../base/CancelToken';
import { Retry } from '../../base/Retry';
import { toError } from '../../base/TansrError';
import { JsonNode } from '../../json/JsonNode';
import { PermissionDecision, QuestionAnswer } from '../client/RequestTypes';
import { TansrAgentClient } from '../client/TansrAgentClient';
import { Settings } from '../SessionOptions';
import { OpenRequest, Reply } from './OpenRequest';

const REFUSING_STATUSES = [400, 409, 413, 422];
const OPERATIONS: Record<string, ApiOperation> = {
  'tool': SessionOps.sessionToolResult,
  'permission': SessionOps.sessionPermissionDecide,
  'question': SessionOps.sessionQuestionAnswer,
};

function isOver(error: Error): boolean {
  return isAbsent(error) || (error instanceof ApiError && (error.domainCode ?? '').endsWith('_already_resolved'));
}

/** True if the fault lies in this reply and the request is still open, as opposed to a fault of the whole session. */
export function isRefusal(error: Error): boolean {
  return (
    error instanceof ApiError && (error.code === 'validation_failed' || REFUSING_STATUSES.includes(error.status ?? 0))
  );
}

export class Delivery {
  private readonly client: TansrAgentClient;
  private readonly sessionId: string;
  private readonly settings: Settings;

  constructor(client: TansrAgentClient, sessionId: string, settings: Settings) {
    this.client = client;
    this.sessionId = sessionId;
    this.settings = settings;
  }

  toolResult(request: OpenRequest, result: JsonNode): Reply {
    return (cancel: CancelToken) => this.client.postToolResult(this.sessionId, request.id, result, cancel);
  }

  decision(request: OpenRequest, decision: PermissionDecision): Reply {
    return (cancel: CancelToken) => this.client.decidePermission(this.sessionId, request.id, decision, cancel);
  }

  answers(request: OpenRequest, answers: QuestionAnswer[]): Reply {
    return (cancel: CancelToken) => this.client.answerQuestion(this.sessionId, request.id, answers, cancel);
  }

  /**
   * True if the service confirmed the reply. The request's end stops the retries, but only `run` aborts an attempt: the
   * frame that closes a request often overtakes the response to the reply that caused it.
   */
  async deliver(request: OpenRequest, reply: Reply, run: CancelToken): Promise<boolean> {
    const active = request.active;
    if (active === undefined) {
      return false;
    }
    const policy = this.settings.retryPolicy();
    policy.onRetry = retryReporter(this.client.api.diagnose, OPERATIONS[request.kind].name);
    const attempts = new Retry(this.settings.retryPolicy(this.settings.silenceMs));
    const attempt = (): Promise<boolean> =>
      request.remainingMs > 0 ? attempts.once(run, reply).then(() => true) : Promise.resolve(false);
    try {
      return await new Retry(policy).run(active, attempt);
    } catch (thrown) {
      const error = toError(thrown as Error);
      if (active.cancelled || run.cancelled || isOver(error)) {
        return false;
      }
      throw error;
    }
  }
}
