import { JsonValue } from '../json/StrictJson';

/** The fields that the view reads, from any type of event. Nothing has checked them yet. */
export interface KernelEvent {
  type?: JsonValue;
  seq?: JsonValue;
  ts?: JsonValue;
  index?: JsonValue;
  blockType?: JsonValue;
  text?: JsonValue;
  toolCallId?: JsonValue;
  name?: JsonValue;
  args?: JsonValue;
  decision?: JsonValue;
  message?: JsonValue;
  chunk?: JsonValue;
  durationMs?: JsonValue;
  data?: JsonValue;
  content?: JsonValue;
  isError?: JsonValue;
  errorType?: JsonValue;
  reason?: JsonValue;
  scope?: JsonValue;
  recoverable?: JsonValue;
  errorKind?: JsonValue;
  detail?: JsonValue;
  usage?: JsonValue;
  purpose?: JsonValue;
  agentId?: JsonValue;
  items?: JsonValue;
}

export function textOr(value: JsonValue | undefined, fallback: string): string {
  return typeof value === 'string' ? value : fallback;
}

export function numberOr(value: JsonValue | undefined, fallback: number): number {
  return typeof value === 'number' ? value : fallback;
}
