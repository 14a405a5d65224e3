import { hideSignedUrls, httpResult, mediaArtifact, SearchResult, searchResults } from '@tansr/harmony';
import { JsonNode, ToolCallPart, ToolStatus } from '@tansr/harmony';

const MAX_SHOWN = 2000;

/** Text from a tool, made fit for a card: no signed URL, and a length that cuts no character in two. */
export function shown(text: string): string {
  const hidden = hideSignedUrls(text).trim();
  const cutsPair = (hidden.codePointAt(MAX_SHOWN - 1) ?? 0) > 0xffff;
  return hidden.length <= MAX_SHOWN ? hidden : `${hidden.slice(0, cutsPair ? MAX_SHOWN - 1 : MAX_SHOWN)}…`;
}

function argumentLines(args: JsonNode): string {
  const plain = (value: JsonNode): string => (value.kind === 'string' ? value.as<string>() : value.stringify());
  const lines = args.keys().map((name: string) => `${name}: ${plain(args.get(name) ?? JsonNode.null())}`);
  return lines.join('\n');
}

/** What a tool's card says. */
export class ToolSummary {
  readonly name: string;
  readonly status: ToolStatus;
  readonly args: string;
  readonly result: string;
  /** Why it failed, whichever of two fields the service put that in. */
  readonly failure: string;
  readonly links: SearchResult[];
  readonly httpStatus: number | undefined;
  /** The history no longer has the media. The call itself may well have succeeded. */
  readonly previewLost: boolean;

  constructor(call: ToolCallPart) {
    const artifact = mediaArtifact(call.result);
    const text = shown(artifact?.kind === 'transcript' ? artifact.text : (call.resultText ?? ''));
    const failed = call.status === 'failed';
    this.name = call.name;
    this.status = call.status;
    this.args = shown(argumentLines(JsonNode.wrap(call.args ?? null)));
    this.result = failed ? '' : text;
    this.failure = failed ? shown(call.errorMessage ?? '') || text || (call.errorType ?? '') : '';
    this.links = (searchResults(call.result) ?? []).map((found: SearchResult): SearchResult => {
      return { title: shown(found.title), url: shown(found.url), snippet: shown(found.snippet) };
    });
    this.httpStatus = httpResult(call.result)?.status;
    this.previewLost = call.artifactUnavailable === true;
  }
}
