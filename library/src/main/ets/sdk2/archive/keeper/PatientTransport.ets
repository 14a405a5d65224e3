import { ApiOperation } from '../../../api/ApiOperation';
import { CancelToken } from '../../../base/CancelToken';
import { Patience } from '../../../session/recovery/Waiting';
import { Settings } from '../../../session/SessionOptions';
import { Sdk2Scope } from '../../client/CommonShapes.generated';
import { NativeSdk2Transport, Sdk2Call } from '../../client/NativeSdk2Transport';
import { Shape } from '../../client/Shape';

/** A keeper's transport. A request that hangs, as on a connection that a change of network has killed, times out. */
export class PatientTransport extends NativeSdk2Transport {
  private readonly inner: NativeSdk2Transport;
  private readonly settings: Settings;
  /** By operation, so that quick small answers do not take back the time that a chunk needs on a slow link. */
  private readonly limits: Map<string, Patience> = new Map<string, Patience>();

  constructor(transport: NativeSdk2Transport, settings: Settings) {
    super(transport.client, () => transport.currentScope());
    this.inner = transport;
    this.settings = settings;
  }

  async request<T>(
    operation: ApiOperation,
    call: Sdk2Call,
    shape: Shape<T>,
    verify: (reply: T, scope: Sdk2Scope) => void,
    cancel: CancelToken = new CancelToken(),
  ): Promise<T> {
    const clock = this.settings.clock;
    const startedMs = clock.nowMs();
    const patience = this.limits.get(operation.name) ?? new Patience(this.settings);
    this.limits.set(operation.name, patience);
    const send = (limit: CancelToken): Promise<T> => this.inner.request(operation, call, shape, verify, limit);
    const answer = await patience.within(cancel, send);
    if (clock.nowMs() - startedMs < this.settings.silenceMs) {
      this.limits.delete(operation.name);
    }
    return answer;
  }
}
