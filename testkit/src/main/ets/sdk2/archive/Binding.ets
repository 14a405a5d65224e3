import {
  ArchiveAckRequest,
  ArchiveCoverage,
  ArchiveIdentity,
  ArchivePage,
  ArchiveRecord,
  ArchiveStatus,
  ArchiveTarget,
  ArtifactRef,
  BindingState,
  BindingView,
  RequestIdentity,
  Sdk2Scope,
} from '@tansr/harmony';
import { HostedSession } from '../../extension/Extension';
import { bytesOf, sha256Hex } from '../../wire/Bytes';
import { JsonFields, overlay, sortedJson } from '../../wire/Json';
import { EnvelopeMarks, StreamFrame } from '../../wire/Reply';
import { EventFeed } from './EventFeed';
import { copyOf, digestIn, Ledger, PROTOCOL, refuseUnless, same } from './Ledger';

export const SOURCE_ID = 'device';
const SOURCE_GENERATION = 'g-1';

/** A record as the service published it, with its bodies by `artifactId`. */
export interface PublishedRecord {
  record: ArchiveRecord;
  bodies: Map<string, Uint8Array>;
}

export function refsOf(record: ArchiveRecord): ArtifactRef[] {
  return [record.payload].concat(record.attachments);
}

function receiptsOf(refs: ArtifactRef[]): JsonFields[] {
  const receipts = new Map<string, JsonFields>();
  refs.forEach((ref: ArtifactRef) =>
    receipts.set(ref.artifactId, { 'artifactId': ref.artifactId, 'sha256': ref.sha256, 'state': 'durably-stored' }),
  );
  return Array.from(receipts.values());
}

/** The one ack that is right for these records. */
export function ackFor(
  identity: ArchiveIdentity,
  records: ArchiveRecord[],
  request: RequestIdentity,
  revision: string,
): ArchiveAckRequest {
  const last = records[records.length - 1];
  const coverage: ArchiveCoverage = {
    fromSequence: records[0].sequence,
    throughSequence: last.sequence,
    headDigest: last.recordDigest,
  };
  const ack: JsonFields = {
    'protocol': PROTOCOL,
    'request': request,
    'bindingId': identity.bindingId,
    'expectedRevision': revision,
    'generations': identity.target.generations,
    'sourceId': identity.sourceId,
    'sourceGeneration': identity.sourceGeneration,
    'coverage': coverage,
    'ackFormat': 'split-receipts-v1',
    'payloads': receiptsOf(records.map((record: ArchiveRecord) => record.payload)),
    'attachments': receiptsOf(records.flatMap((record: ArchiveRecord) => record.attachments)),
  };
  return ack as Object as ArchiveAckRequest;
}

export function digestOfRecord(record: ArchiveRecord): string {
  const covered = overlay<JsonFields>({}, record);
  covered['recordDigest'] = undefined;
  return digestIn('record', bytesOf(sortedJson(covered)));
}

export function targetOf(session: HostedSession): ArchiveTarget {
  return {
    sessionId: session.sessionId,
    generations: { historyEpoch: session.historyEpoch, deletionGeneration: '0', projectionRevision: '0' },
    sourceSnapshotDigest: digestIn('source-snapshot', bytesOf(JSON.stringify(session.messages))),
  };
}

/** One session's spool of records, and its watermarks. */
export class Binding {
  readonly id: string;
  readonly session: HostedSession;
  readonly target: ArchiveTarget;
  readonly identity: ArchiveIdentity;
  readonly feed: EventFeed;
  readonly published: PublishedRecord[] = [];
  /** Sequences that the spool has lost. */
  readonly holes: Set<number> = new Set<number>();
  accepted: ('archive-transfer-v1' | 'context-materials-v1')[];
  rejectsMaterials: boolean = false;
  revision: number = 1;
  acknowledged: number = 0;
  /** A record is published and its run has not ended. */
  running: boolean = false;
  private readonly ledger: Ledger;
  /** For each body, the newest record that names it. */
  private readonly holders: Map<string, PublishedRecord> = new Map<string, PublishedRecord>();
  private lastAckFrom: number = 1;
  private pendingBytes: number = 0;
  private closing: boolean = false;

  constructor(ledger: Ledger, session: HostedSession) {
    this.ledger = ledger;
    this.id = ledger.host.newId('bind');
    this.session = session;
    this.target = targetOf(session);
    this.feed = new EventFeed(ledger, this.id);
    this.accepted = ledger.switches.offersMaterials
      ? ['archive-transfer-v1', 'context-materials-v1']
      : ['archive-transfer-v1'];
    this.identity = {
      scope: {
        applicationScopeId: ledger.host.scopeOf(session.endUserId).applicationScopeId,
        endUserId: session.endUserId,
      },
      bindingId: this.id,
      target: { sessionId: session.sessionId, generations: this.target.generations },
      sourceId: SOURCE_ID,
      sourceGeneration: SOURCE_GENERATION,
    };
  }

  get idle(): boolean {
    return !this.running && this.session.turnId === undefined;
  }

  get state(): BindingState {
    const pending = this.published.length - this.acknowledged;
    const limits = this.ledger.limits;
    if (this.closing) {
      return pending === 0 ? 'closed' : 'closing';
    }
    return pending >= limits.pendingRecords || this.pendingBytes >= limits.pendingBytes ? 'backpressured' : 'active';
  }

  view(): BindingView {
    return {
      protocol: PROTOCOL,
      bindingId: this.id,
      scope: this.ledger.host.scopeOf(this.session.endUserId) as Object as Sdk2Scope,
      target: this.target,
      revision: `${this.revision}`,
      state: this.state,
      sourceId: SOURCE_ID,
      acceptedCapabilities: this.accepted,
      rejectedCapabilities: this.rejectsMaterials
        ? [{ capability: 'context-materials-v1', reason: 'unsupported_capability' }]
        : [],
      availability: 'legacy-complete',
      operationEpoch: this.ledger.epoch(),
      limits: copyOf(this.ledger.limits),
      archiveAckFormat: 'split-receipts-v1',
    };
  }

  status(): ArchiveStatus {
    const through = this.acknowledged === 0 ? null : `${this.acknowledged}`;
    const from = `${this.ledger.switches.coverageFrom === 'first' ? 1 : this.lastAckFrom}`;
    return {
      protocol: PROTOCOL,
      bindingId: this.id,
      revision: `${this.revision}`,
      generations: this.target.generations,
      sourceId: SOURCE_ID,
      sourceGeneration: SOURCE_GENERATION,
      publishedThroughSequence: this.published.length === 0 ? null : `${this.published.length}`,
      acknowledgedCoverage:
        through === null
          ? null
          : {
              fromSequence: from,
              throughSequence: through,
              headDigest: this.published[this.acknowledged - 1].record.recordDigest,
            },
      releasableThroughSequence: through,
      pendingBytes: Math.min(this.pendingBytes, this.ledger.limits.pendingBytes),
      pendingRecords: Math.min(this.published.length - this.acknowledged, this.ledger.limits.pendingRecords),
      sessionPersistence: 'unchanged',
      state: this.state,
    };
  }

  /** Equal attachments are one artifact. */
  publish(turnId: string, completed: boolean, payload: Uint8Array, attachments: Uint8Array[]): ArchiveRecord {
    const sequence = this.published.length + 1;
    const name = sha256Hex(bytesOf(`${this.id} ${sequence}`));
    const bodies = new Map<string, Uint8Array>();
    const refOf = (body: Uint8Array, mediaType: string, id?: string): ArtifactRef => {
      const sha256 = sha256Hex(body);
      const artifactId = id ?? `jr-a-${sha256}`;
      bodies.set(artifactId, body);
      this.pendingBytes += body.length;
      return { artifactId: artifactId, sourceId: SOURCE_ID, bytes: body.length, sha256: sha256, mediaType: mediaType };
    };
    const record: ArchiveRecord = {
      recordId: `jr-r-${name}`,
      sequence: `${sequence}`,
      target: this.target,
      turnId: turnId,
      recordKind: 'turn',
      turnState: completed ? 'completed' : 'cancelled',
      predecessorDigest: this.published[sequence - 2]?.record.recordDigest ?? '0'.repeat(64),
      recordDigest: '',
      payload: refOf(payload, 'application/json', `jr-p-${name}`),
      payloadDigest: digestIn('payload', payload),
      attachments: attachments.map((body: Uint8Array) => refOf(body, 'application/octet-stream')),
    };
    record.recordDigest = digestOfRecord(record);
    const entry: PublishedRecord = { record: record, bodies: bodies };
    this.published.push(entry);
    bodies.forEach((_: Uint8Array, id: string) => this.holders.set(id, entry));
    this.revision++;
    const payloadOfEvent: JsonFields = { 'publishedThroughSequence': record.sequence };
    this.emit('archive.records-available', payloadOfEvent);
    return record;
  }

  /** Whole records after `after`, as many as the two caps allow. */
  page(after: number | null, limit: number, maxBytes: number): ArchivePage {
    const total = this.published.length;
    const start = after ?? 0;
    const page: ArchivePage = {
      protocol: PROTOCOL,
      bindingId: this.id,
      generations: this.target.generations,
      records: [],
      nextAfterSequence: `${total}`,
      complete: false,
      publishedThroughSequence: total === 0 ? null : `${total}`,
    };
    refuseUnless(start <= total, 'archive_gap');
    let size = sortedJson(page).length + bytesOf(this.target.generations.historyEpoch).length;
    for (const entry of this.published.slice(start, start + limit)) {
      size += bytesOf(JSON.stringify(entry.record)).length + 1;
      if (size > maxBytes) {
        refuseUnless(page.records.length > 0, 'payload_too_large');
        break;
      }
      refuseUnless(this.isHeld(entry), 'archive_gap');
      page.records.push(entry.record);
    }
    const last = start + page.records.length;
    page.nextAfterSequence = last === 0 && after === null ? null : `${last}`;
    page.complete = last === total;
    return page;
  }

  holderOf(artifactId: string): PublishedRecord {
    const entry = this.holders.get(artifactId);
    refuseUnless(entry !== undefined && this.isHeld(entry), 'archive_gap');
    return entry!;
  }

  /** Moves the watermark, if the ack is right in everything but its revision. */
  acknowledge(ack: ArchiveAckRequest): void {
    const from = Number(ack.coverage?.fromSequence);
    const through = Number(ack.coverage?.throughSequence);
    refuseUnless(same(ack.generations, this.target.generations), 'stale_generation');
    refuseUnless(this.state !== 'closed', 'binding_closed');
    const inRange = from >= 1 && from <= this.acknowledged + 1 && through >= Math.max(from, this.acknowledged);
    refuseUnless(inRange && through <= this.published.length && through - from < 128, 'invalid_coverage');
    const records = this.published.slice(from - 1, through).map((entry: PublishedRecord) => entry.record);
    refuseUnless(same(ack, ackFor(this.identity, records, ack.request, ack.expectedRevision)), 'invalid_coverage');
    for (const entry of this.published.slice(this.acknowledged, through)) {
      this.pendingBytes -= refsOf(entry.record).reduce((sum: number, ref: ArtifactRef) => sum + ref.bytes, 0);
    }
    this.acknowledged = through;
    this.lastAckFrom = from;
    this.revision++;
    const status = this.status();
    this.emit('archive.status', status, { archiveCoverage: status.acknowledgedCoverage! });
    if (this.closing) {
      this.announce();
    }
  }

  endRun(): void {
    if (this.running) {
      this.running = false;
      this.revision++;
      this.announce();
    }
  }

  close(): void {
    this.closing = true;
    this.revision++;
    this.announce();
  }

  emit(type: string, payload: Object, marks?: EnvelopeMarks): StreamFrame {
    const event: JsonFields = {
      'protocol': PROTOCOL,
      'bindingId': this.id,
      'revision': `${this.revision}`,
      'generations': this.target.generations,
      'payload': payload,
    };
    return this.feed.emit(type, event, marks);
  }

  private announce(): void {
    this.emit('binding.status', this.view(), { terminalStatus: this.state === 'closed' ? 'completed' : undefined });
  }

  private isHeld(entry: PublishedRecord): boolean {
    const sequence = Number(entry.record.sequence);
    return !this.holes.has(sequence) && (sequence > this.acknowledged || !this.ledger.switches.dropsAcknowledged);
  }
}
