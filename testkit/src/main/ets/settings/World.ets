import { Clock } from '@tansr/harmony';
import { DeviceClock } from '../clock/DeviceClock';
import { ServiceExtension, ServiceScope } from '../extension/Extension';
import { bytesOf, sha256Hex } from '../wire/Bytes';
import { Records } from './Records';
import { ServiceFeatures, ServiceLimits } from './Settings';
import { ServiceSwitches } from './Switches';

const SCRIPTED_MODELS = ['scripted', 'scripted-large'];

/** What every part of one service shares. It is also the server's clock. */
export class World implements Clock {
  readonly switches: ServiceSwitches = new ServiceSwitches();
  readonly limits: ServiceLimits = new ServiceLimits();
  readonly features: ServiceFeatures = new ServiceFeatures();
  readonly records: Records = new Records();
  readonly timers: DeviceClock;
  readonly extensions: ServiceExtension[];
  readonly authorizations: Map<string, number> = new Map<string, number>();
  /** The name of the real model that the script calls, if it does. */
  model?: string;
  private readonly secret: string;
  // Keeps the ids of one run apart from those that an app saved during another.
  private readonly run: string;
  // One counter for each kind, so that an extra request or ticket does not change the ids of turns and calls.
  private readonly serials: Map<string, number> = new Map<string, number>();

  /** `pastEvents`: how many the saved sessions have had. A virtual clock begins each run at the same time. */
  constructor(clock: Clock, secret: string, extensions: ServiceExtension[], pastEvents: number) {
    this.timers = new DeviceClock(clock);
    this.secret = secret;
    this.extensions = extensions;
    this.run = Math.floor(clock.epochMs()).toString(36) + (pastEvents > 0 ? `r${pastEvents}` : '');
  }

  /** The names that a session can choose from. The first is the default. */
  get models(): string[] {
    return this.model === undefined ? SCRIPTED_MODELS : [this.model];
  }

  nowMs(): number {
    return this.timers.nowMs();
  }

  epochMs(): number {
    return Math.floor(this.timers.epochMs() + this.switches.clockSkewMs);
  }

  after(delayMs: number, task: () => void): () => void {
    return this.timers.after(delayMs, task);
  }

  timestamp(epochMs: number): string {
    return this.switches.timestamps === 'iso' ? new Date(epochMs).toISOString() : `${epochMs}`;
  }

  httpDate(): string | undefined {
    return this.switches.sendsDate ? new Date(this.epochMs()).toUTCString() : undefined;
  }

  newId(prefix: string): string {
    const serial = (this.serials.get(prefix) ?? 0) + 1;
    this.serials.set(prefix, serial);
    return `${prefix}-${this.run}-${serial}`;
  }

  /** An id that the contract calls opaque. */
  opaqueId(prefix: string): string {
    return this.switches.awkwardIds ? ` ${this.newId(prefix)} 会话%41#?+ ` : this.newId(prefix);
  }

  /** 64 hex digits that only a holder of the secret can work out. */
  sign(text: string): string {
    return sha256Hex(bytesOf(`${text}\n${this.secret}`));
  }

  scopeOf(endUserId: string): ServiceScope {
    const revision = this.authorizations.get(endUserId) ?? 1;
    return { applicationScopeId: 'demo-app', endUserId: endUserId, authorizationRevision: `${revision}` };
  }
}
