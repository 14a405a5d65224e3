import { JsonNode } from '../../../../main/ets/json/JsonNode';
import { HistoryMessage } from '../../../../main/ets/session/client/MessageTypes';
import { SessionView } from '../../../../main/ets/view/SessionView';
import { ViewMessage, ViewPart } from '../../../../main/ets/view/ViewTypes';

/** JSON in which keys and strings may be in single quotes. */
export function json(text: string): JsonNode {
  return JsonNode.parse(text.replaceAll("'", '"'));
}

export function history(text: string): HistoryMessage[] {
  return json(text).as<HistoryMessage[]>();
}

export function event(type: string, members: string = ''): JsonNode {
  return json(`{'type':'${type}'${members === '' ? '' : ','}${members}}`);
}

export function start(index: number, blockType: string = 'text'): JsonNode {
  return event('msg.block.start', `'index':${index},'blockType':'${blockType}'`);
}

export function delta(index: number, text: string, kind: string = 'text'): JsonNode {
  return event(`msg.${kind}.delta`, `'index':${index}`).set('text', JsonNode.string(text));
}

export function end(index: number): JsonNode {
  return event('msg.block.end', `'index':${index}`);
}

export function tool(what: string, id: string, members: string = ''): JsonNode {
  return event(`tool.${what}`, `'toolCallId':'${id}','name':'T'${members === '' ? '' : ','}${members}`);
}

export function feed(view: SessionView, ...events: JsonNode[]): SessionView {
  events.forEach((each: JsonNode) => view.consume(each));
  return view;
}

export function inTurn(view: SessionView = new SessionView()): SessionView {
  return feed(view, event('turn.started'));
}

function partLine(part: ViewPart): string {
  if (part.type === 'toolCall') {
    return `${part.id}:${part.status}`;
  }
  return part.type === 'image' ? part.mime : part.type === 'text' ? part.text : `(${part.text})`;
}

/** Messages apart by `|`, parts by `+`, thinking in brackets. */
export function outline(messages: ViewMessage[]): string {
  return messages.map((message: ViewMessage) => message.parts.map(partLine).join('+')).join('|');
}

export function shown(view: SessionView): string {
  return outline(view.state.messages);
}
