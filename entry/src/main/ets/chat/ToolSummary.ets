import { hideSignedUrls, httpResult, mediaArtifact, SearchResult, searchResults } from '@tansr/harmony';
import { JsonKind, JsonNode, ToolCallPart, ToolStatus } from '@tansr/harmony';

const MAX_SHOWN = 2000;
const PLAIN: JsonKind[] = ['string', 'number', 'boolean'];
const ALL: JsonKind[] = [...PLAIN, 'array', 'object', 'null'];

/** Text from a tool, made fit for a card: no signed URL, and a length that cuts no character in two. */
export function shown(text: string): string {
  const hidden = hideSignedUrls(text).trim();
  const cutsPair = (hidden.codePointAt(MAX_SHOWN - 1) ?? 0) > 0xffff;
  return hidden.length <= MAX_SHOWN ? hidden : `${hidden.slice(0, cutsPair ? MAX_SHOWN - 1 : MAX_SHOWN)}…`;
}

function argumentLines(args: JsonNode, kinds: JsonKind[]): string[] {
  return args.keys().flatMap((name: string): string[] => {
    const value = args.get(name) ?? JsonNode.null();
    return kinds.includes(value.kind)
      ? [`${name}: ${value.kind === 'string' ? value.as<string>() : value.stringify()}`]
      : [];
  });
}

/** What a tool's card says. */
export class ToolSummary {
  readonly name: string;
  readonly status: ToolStatus;
  /** The plain arguments, on one line. */
  readonly headline: string;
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
    const args = JsonNode.wrap(call.args ?? null);
    // The service reports the user's own Stop as a failure.
    this.status = call.errorType === 'aborted' ? 'aborted' : call.status;
    const failed = this.status === 'failed';
    this.name = call.name;
    this.headline = shown(argumentLines(args, PLAIN).join(', '));
    this.args = shown(argumentLines(args, ALL).join('\n'));
    this.result = failed ? '' : text;
    this.failure = failed ? shown(call.errorMessage ?? '') || text || (call.errorType ?? '') : '';
    this.links = (searchResults(call.result) ?? []).map((found: SearchResult): SearchResult => {
      return { title: shown(found.title), url: shown(found.url), snippet: shown(found.snippet) };
    });
    this.httpStatus = httpResult(call.result)?.status;
    this.previewLost = call.artifactUnavailable === true;
  }
}
