import { StoredBlock } from '../../agent/Script';
import { CommittedTurn, ExtensionHost, HostedSession, OperationHandler } from '../../extension/Extension';
import { ServiceCall, ServiceExtension } from '../../extension/Extension';
import { JsonFields, overlay, sortedJson } from '../../wire/Json';
import { Reply } from '../../wire/Reply';
import { demand, ServiceError } from '../../wire/ServiceError';
import { LocalExecution } from '../execution/LocalExecution';
import { Configurations } from './Configurations';
import { Memories } from './Memories';
import { catalogReport, correlationsReport, resourcesReport, UsageCounters, usageReport } from './Reports';
import { Streams } from './Streams';
import {
  CONTRACT,
  ok,
  postedSession,
  queriedSession,
  referenceOf,
  terminalBody,
  TerminalSettings,
} from './TerminalWire';

const STREAM = 'execution-stream-v1';
const FEATURES = [STREAM, 'execution-background-v1', 'memory-lifecycle-v1', 'session-configuration-v1'];

/**
 * The terminal services for a `LocalService`: pass it in `extensions`. Tool output and notifications need the
 * `LocalExecution` of the same service.
 */
export class LocalTerminal implements ServiceExtension {
  /** Read by the service. */
  readonly handlers: Map<string, OperationHandler> = new Map<string, OperationHandler>();
  /** Can be changed at any time. */
  readonly settings: TerminalSettings;
  private readonly execution?: LocalExecution;
  private readonly usage: Map<string, UsageCounters> = new Map<string, UsageCounters>();
  private memories?: Memories;
  private streams?: Streams;

  constructor(execution?: LocalExecution, settings?: Partial<TerminalSettings>) {
    this.execution = execution;
    this.settings = overlay(new TerminalSettings(), settings);
  }

  /** A user's memory: its texts by topic. */
  memoryOf(endUserId: string = 'u-alice'): Map<string, string> {
    return new Map<string, string>(this.memories?.of(endUserId).topics);
  }

  /** Called by the service. */
  attach(host: ExtensionHost): void {
    const configurations = new Configurations(host, this.settings);
    const memories = new Memories(host, this.settings);
    const streams = this.execution === undefined ? undefined : new Streams(host, this.settings, this.execution);
    this.memories = memories;
    this.streams = streams;
    this.route('capabilities', () => ok(this.capabilities()));
    this.route('binding.create', (call) => ok(this.bind(host, call)));
    this.route('configuration.read', (call) => configurations.read(call));
    this.route('configuration.commit', (call) => configurations.commit(call));
    this.route('memory.read', (call) => memories.read(call));
    this.route('memory.command', (call) => memories.command(call));
    this.route('memory.receipt', (call) => memories.receipt(call));
    this.route('observation.resources', (call) => ok(resourcesReport(queriedSession(host, call))));
    this.route('observation.correlations', (call) => {
      const session = queriedSession(host, call);
      return ok(correlationsReport(session, streams?.correlations(session, call.query.get('toolCallId')) ?? []));
    });
    this.route('profile.catalog', (call) => ok(catalogReport(queriedSession(host, call))));
    this.route('profile.usage', (call) => ok(usageReport(queriedSession(host, call), this.usageOf(call.endUserId))));
    if (streams !== undefined) {
      this.route('execution.state', (call) => streams.state(call));
      this.route('executor.events.observe', (call) => streams.notifications(call));
      this.route('output.batch', (call) => streams.batch(call));
      this.route('output.status', (call) => streams.status(call));
      this.route('output.observe', (call) => streams.follow(call));
    }
  }

  /** Called by the service. */
  onTurnCommitted(session: HostedSession, turn: CommittedTurn): void {
    const counters = this.usageOf(session.endUserId);
    counters.requests++;
    for (const message of turn.messages) {
      const chars = message.blocks.reduce((sum: number, block: StoredBlock) => sum + (block.text?.length ?? 0), 0);
      counters.inTokens += message.role === 'user' ? chars : 0;
      counters.outTokens += message.role === 'user' ? 0 : chars;
    }
  }

  private usageOf(endUserId: string): UsageCounters {
    const counters = this.usage.get(endUserId) ?? new UsageCounters();
    this.usage.set(endUserId, counters);
    return counters;
  }

  private isInstalled(feature: string): boolean {
    return (
      this.settings.installed.includes(feature) && (this.execution !== undefined || !feature.startsWith('execution-'))
    );
  }

  private availability(feature: string): JsonFields {
    return {
      'feature': feature,
      'supported': true,
      'installed': this.isInstalled(feature),
      'authorization': 'unconfirmed',
      'device': feature.startsWith('execution-') ? 'unconfirmed' : 'not-required',
    };
  }

  private limits(): JsonFields {
    const settings = this.settings;
    return {
      'maxControlBytes': settings.maxControlBytes,
      'maxBlockBytes': settings.maxBlockBytes,
      'maxBatchBytes': settings.maxBatchBytes,
      'maxPendingBytes': settings.maxPendingBytes,
      'maxRetainedBytes': settings.maxRetainedBytes,
    };
  }

  private capabilities(): JsonFields {
    return {
      'contract': CONTRACT,
      'schemaRevision': '2026-09-26.candidate-7',
      'schemaSha256': '8cd8c7c55a84c5700373aed75d5653a0737d718bfe0546641be367bda1a11896',
      'sessionContracts': ['sdk1', 'sdk2-offload-v1'],
      'features': FEATURES.map((feature: string) => this.availability(feature)),
      'limits': this.limits(),
    };
  }

  private bind(host: ExtensionHost, call: ServiceCall): JsonFields {
    const body = terminalBody(call, ['requestId', 'executionBinding', 'required', 'optional']);
    const session = postedSession(host, call, body);
    const required = body.texts('required', 4);
    const asked = required.concat(body.texts('optional', 4));
    const accepted = asked.filter((feature: string) => this.isInstalled(feature));
    const binding = sortedJson(body.raw['executionBinding']);
    const distinct = asked.length > 0 && new Set<string>(asked).size === asked.length;
    demand(
      distinct && asked.every((feature: string) => FEATURES.includes(feature)),
      'Ask for known features, each once.',
    );
    if (!required.every((feature: string) => accepted.includes(feature))) {
      throw new ServiceError('unsupported_capability', 'A required feature is not installed.', { status: 409 });
    }
    const needsDevice = accepted.some((feature: string) => feature.startsWith('execution-'));
    if (binding === 'null' ? needsDevice : binding !== sortedJson(this.execution?.bindingOf(session.sessionId))) {
      throw new ServiceError('stale_generation', "executionBinding is not the session's.", { action: 'refresh' });
    }
    if (accepted.includes(STREAM)) {
      this.streams?.agreed.set(session.sessionId, binding);
    }
    return {
      'contract': CONTRACT,
      'requestId': body.text('requestId', 1, 128),
      'session': referenceOf(session),
      'scope': host.scopeOf(call.endUserId),
      'executionBinding': body.raw['executionBinding'],
      'accepted': accepted,
      'unavailable': asked
        .filter((name: string) => !accepted.includes(name))
        .map((name: string) => this.availability(name)),
      'outputAuthority': accepted.includes(STREAM) ? 'tool-output' : 'session-events',
      'limits': this.limits(),
    };
  }

  private route(name: string, answer: (call: ServiceCall) => Reply): void {
    this.handlers.set(`terminal.${name}`, answer);
  }
}
