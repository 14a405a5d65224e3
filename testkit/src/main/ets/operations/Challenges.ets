import { ServiceCall } from '../extension/Extension';
import { World } from '../settings/World';
import { Body } from '../wire/Body';
import { fields } from '../wire/Json';
import { Reply } from '../wire/Reply';
import { ServiceError } from '../wire/ServiceError';

/** A decision that the service waits for from outside a session, through `submitApprovalCredential`. */
export interface ApprovalChallenge {
  challengeId: string;
  digest: string;
  /** Unset until it is decided. */
  verdict?: string;
  /** Who decided it, in the client's words. */
  approver?: string;
}

interface Held {
  challenge: ApprovalChallenge;
  endUserId: string;
  expiresAtMs: number;
}

// The contract gives the statuses. It does not publish the words of `submitCode`, so those are ours.
function demandThat(holds: boolean, code: string, submitCode: string): void {
  if (!holds) {
    throw new ServiceError(code, 'The challenge takes no such credential.', { detail: { 'submitCode': submitCode } });
  }
}

/** The approval challenges of one service. The first valid credential wins. */
export class Challenges {
  private readonly world: World;
  private readonly held: Map<string, Held> = new Map<string, Held>();

  constructor(world: World) {
    this.world = world;
  }

  raise(endUserId: string): ApprovalChallenge {
    const challengeId = this.world.opaqueId('challenge');
    const challenge: ApprovalChallenge = { challengeId: challengeId, digest: this.world.sign(challengeId) };
    const expiresAtMs = this.world.nowMs() + this.world.limits.permissionMs;
    this.held.set(challengeId, { challenge: challenge, endUserId: endUserId, expiresAtMs: expiresAtMs });
    return challenge;
  }

  submit(call: ServiceCall): Reply {
    const body = new Body(call.json);
    const digest = body.text('digest');
    const verdict = body.word('verdict', ['approve', 'deny']);
    const approver = body.text('approver');
    const held = this.held.get(call.params[0]) as Held;
    demandThat(this.held.has(call.params[0]) && held.endUserId === call.endUserId, 'not_found', 'unknown');
    const challenge = held.challenge;
    demandThat(challenge.verdict === undefined, 'conflict', 'already_decided');
    demandThat(this.world.nowMs() < held.expiresAtMs, 'gone', 'expired');
    demandThat(digest === challenge.digest, 'conflict', 'digest_mismatch');
    challenge.verdict = verdict;
    challenge.approver = approver;
    return Reply.json(200, fields({ 'challengeId': challenge.challengeId, 'result': 'accepted' }));
  }

  forget(): void {
    this.held.clear();
  }
}
