// The output of the service's web tools, by shape. What a result does not hold is left out, never made up.
import { JsonObject, JsonValue } from '../json/StrictJson';
import { entriesOf, fieldsOf, isFilled } from './Artifacts';
import { isHosted } from './HistoryArtifacts';
import { textOr } from './KernelEvent';

/** A source that a web search found. */
export interface SearchResult {
  title: string;
  /** Always http or https. */
  url: string;
  snippet: string;
}

/** The response that a web tool received. A 4xx or 5xx does not make the tool call a failure, so show `status`. */
export interface HttpResult {
  status: number;
  url?: string;
  contentType?: string;
  body?: string;
  truncated?: boolean;
}

/** The sources in a tool's output (`part.result`). Empty means no match; `undefined`, that it is no search result. */
export function searchResults(data: JsonValue | undefined): SearchResult[] | undefined {
  const fields = fieldsOf(data);
  const entries = entriesOf(fields['results']);
  const sources = entries.filter((entry: JsonObject) => isHosted(entry['url']));
  if (
    !Array.isArray(fields['results']) ||
    isFilled(fields['errorCode']) ||
    (entries.length > 0 && sources.length === 0)
  ) {
    return undefined;
  }
  return sources.map((entry: JsonObject): SearchResult => {
    return { title: textOr(entry['title'], ''), url: entry['url'] as string, snippet: textOr(entry['snippet'], '') };
  });
}

/** The HTTP response in a tool's output (`part.result`), or `undefined` if it holds no HTTP status. */
export function httpResult(data: JsonValue | undefined): HttpResult | undefined {
  const fields = fieldsOf(data);
  const status = fields['status'] as number;
  if (!Number.isInteger(status) || status < 100 || status > 599) {
    return undefined;
  }
  const result: HttpResult = { status: status };
  const contentType = fields['contentType'];
  const body = fields['body'];
  const truncated = fields['truncated'];
  if (isHosted(fields['url'])) {
    result.url = fields['url'] as string;
  }
  if (typeof contentType === 'string') {
    result.contentType = contentType;
  }
  if (typeof body === 'string') {
    result.body = body;
  }
  if (typeof truncated === 'boolean') {
    result.truncated = truncated;
  }
  return result;
}
