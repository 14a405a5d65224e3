import { Credential } from '@tansr/harmony';
import { World } from '../settings/World';

interface Ticket {
  endUserId: string;
  expiresAtMs: number;
}

/** The access tokens that the service accepts. */
export class Tickets {
  private readonly world: World;
  private readonly tickets: Map<string, Ticket> = new Map<string, Ticket>();

  constructor(world: World) {
    this.world = world;
  }

  issue(endUserId: string, lifeMs: number, token?: string): Credential {
    const accessToken = token ?? `at-${this.world.sign(this.world.newId('access')).slice(0, 32)}`;
    this.tickets.set(accessToken, { endUserId: endUserId, expiresAtMs: this.world.nowMs() + lifeMs });
    return { accessToken: accessToken, expiresAt: this.world.epochMs() + lifeMs, endUserId: endUserId };
  }

  userOf(token: string): string | undefined {
    const ticket = this.tickets.get(token);
    return ticket !== undefined && this.world.nowMs() < ticket.expiresAtMs ? ticket.endUserId : undefined;
  }

  expire(endUserId?: string): void {
    this.tickets.forEach((ticket: Ticket, token: string) => {
      if (endUserId === undefined || ticket.endUserId === endUserId) {
        this.tickets.delete(token);
      }
    });
  }
}
