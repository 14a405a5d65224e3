import { ApiCaller, ApiClientOptions } from '../../api/ApiCaller';
import { AgentError, ApiError } from '../../api/ApiErrors';
import { ApiOperation } from '../../api/ApiOperation';
import { ApiOps } from '../../api/ApiOps.generated';
import { ApiReply } from '../../api/ApiReply';
import { ApiCall } from '../../api/ApiRequest';
import { ApiManifest, CapabilityClosure, DeploymentCapabilities } from '../../api/Discovery';
import { readCapabilities, readClosure, readManifest } from '../../api/Discovery';
import { Fields } from '../../api/Fields';
import { AuthProvider } from '../../auth/AuthProvider';
import { CancelToken } from '../../base/CancelToken';
import { HttpTransport } from '../../http/HttpTransport';
import { FAMILIES, reading } from './Replies';
import { FamilyOffer } from './ResultTypes';

/** The part of `TansrAgentClient` that connects and asks what a deployment offers. A chat needs none of these calls. */
export class DiscoveryClient {
  /** Calls any operation of `ApiOps` with this client's address and credentials. */
  readonly api: ApiCaller;

  constructor(baseUrl: string, transport: HttpTransport, auth: AuthProvider, options?: ApiClientOptions) {
    this.api = new ApiCaller(baseUrl, transport, auth, options);
  }

  /** The service's manifest. */
  manifest(cancel?: CancelToken): Promise<ApiManifest> {
    return this.api.callFor(ApiOps.discoveryManifest, {}, (reply: ApiReply) => readManifest(reply.json().raw), cancel);
  }

  /** What the deployment has installed. */
  capabilities(cancel?: CancelToken): Promise<DeploymentCapabilities> {
    const read = (reply: ApiReply): DeploymentCapabilities => readCapabilities(reply.json().raw);
    return this.api.callFor(ApiOps.discoveryCapabilities, {}, read, cancel);
  }

  /** What one session may do right now. */
  sessionCapabilities(sessionId: string, cancel?: CancelToken): Promise<CapabilityClosure> {
    return this.api.callFor(ApiOps.discoverySessionCapabilities, { params: [sessionId] }, readClosure, cancel);
  }

  /** The session families that the deployment offers. */
  async sessionFamilies(cancel?: CancelToken): Promise<FamilyOffer[]> {
    return (await this.read<Record<string, FamilyOffer[]>>(ApiOps.sessionCapabilities, {}, FAMILIES, cancel))[
      'contracts'
    ];
  }

  /** Creates nothing unless the family is on offer; there is no falling back to `sdk1`. */
  protected async confirmFamily(cancel?: CancelToken): Promise<void> {
    let offers: FamilyOffer[];
    try {
      offers = await this.sessionFamilies(cancel);
    } catch (thrown) {
      const error = thrown as ApiError;
      error.outcome = 'not_sent';
      throw error;
    }
    const family = this.api.family;
    if (!offers.some((offer: FamilyOffer) => offer.contract === family && offer.availability === 'source-required')) {
      throw new AgentError('family_unsupported', `The service does not offer ${family} sessions.`, 'not_sent');
    }
  }

  protected read<T>(operation: ApiOperation, call: ApiCall, fields: Fields, cancel?: CancelToken): Promise<T> {
    return this.api.callFor<T>(operation, call, reading<T>(fields), cancel);
  }
}
