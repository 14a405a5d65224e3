// Creates a chat's session once, however many replies are lost and however often the store refuses its id.
import { ApiError } from '../../api/ApiErrors';
import { CancelToken } from '../../base/CancelToken';
import { TansrError } from '../../base/TansrError';
import { randomId } from '../../platform/Random';

/** Makes the request under this idempotency key, and resolves to the session's id. */
export type CreateRequest = (key: string, cancel: CancelToken) => Promise<string>;

export class Creation {
  private readonly request: CreateRequest;
  private key: string = randomId();
  private id?: string;
  /** A request has had no reply. */
  private isInDoubt: boolean = false;

  constructor(request: CreateRequest) {
    this.request = request;
  }

  async sessionId(cancel: CancelToken): Promise<string> {
    if (this.id !== undefined) {
      return this.id;
    }
    const wasInDoubt = this.isInDoubt;
    this.isInDoubt = true;
    try {
      this.id = await this.request(this.key, cancel);
      return this.id;
    } catch (thrown) {
      this.isInDoubt = wasInDoubt || !['not_sent', 'refused'].includes((thrown as TansrError).outcome ?? '');
      // After a lost reply the same key leads to the same session. After an answer it would only repeat that answer.
      if (thrown instanceof ApiError && thrown.unified !== undefined && thrown.status !== 401) {
        this.key = randomId();
      }
      throw thrown as Error;
    }
  }

  /** For a chat that is given up before it has its session: the one that the service may have made all the same. */
  async findStray(cancel: CancelToken): Promise<string | undefined> {
    return this.id ?? (this.isInDoubt ? this.sessionId(cancel) : undefined);
  }
}
