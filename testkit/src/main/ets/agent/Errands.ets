import { JsonFields, fields } from '../wire/Json';
import { AgentTurn, GeneratedKind, ToolOutcome, ToolRun } from './Script';

const HAN = new RegExp('[\\u4E00-\\u9FFF]');
const URL_IN_TEXT = new RegExp('https?://[\\x21-\\x7E]*[A-Za-z0-9/]');

/** The English or the Chinese, whichever the user wrote. */
export function worded(turn: AgentTurn, english: string, chinese: string): string {
  return HAN.test(turn.prompt) ? chinese : english;
}

function canned(text: string, data: JsonFields): (run: ToolRun) => Promise<ToolOutcome> {
  return (run: ToolRun): Promise<ToolOutcome> => {
    run.progress('Reading the canned answer');
    const outcome: ToolOutcome = { text: text, data: data };
    return Promise.resolve(outcome);
  };
}

export async function searchWeb(turn: AgentTurn): Promise<void> {
  const results = [
    fields({ 'title': 'Parcel tracking', 'url': 'https://example.com/tracking', 'snippet': 'How to follow a parcel.' }),
    fields({ 'title': 'Returns', 'url': 'https://example.com/returns', 'snippet': 'Refunds take three days.' }),
  ];
  const args: JsonFields = { 'query': turn.prompt };
  const found = await turn.tool({ name: 'WebSearch', args: args, run: canned('2 results.', { 'results': results }) });
  const links = '\n\n- [Parcel tracking](https://example.com/tracking)\n- [Returns](https://example.com/returns)';
  const intro = worded(turn, 'The local service has two canned results:', '本地服务有两条预置结果：');
  await turn.say(found.isError === true ? found.text : intro + links);
}

/** WebFetch or Http. Both ask first, and neither touches the network. */
export async function readWeb(turn: AgentTurn, name: string): Promise<void> {
  const url = URL_IN_TEXT.exec(turn.prompt)?.[0] ?? 'https://example.com/';
  const isPage = name === 'WebFetch';
  const body = isPage ? '# Example page\n\nThis text is canned.' : '{"canned":true}';
  const contentType = isPage ? 'text/html' : 'application/json';
  const method = isPage ? undefined : 'GET';
  const data: JsonFields = { 'url': url, 'method': method, 'status': 200, 'contentType': contentType, 'body': body };
  const outcome = await turn.tool({
    name: name,
    args: { 'url': url, 'method': method },
    approval: worded(turn, 'It reaches a public website.', '将访问公网地址。'),
    run: canned(body, data),
  });
  const read = worded(
    turn,
    'It answered **200** (canned; nothing was fetched).',
    '返回 **200**（预置内容，并未联网）。',
  );
  await turn.say(outcome.isError === true ? worded(turn, 'I did not read it.', '我没有读取该地址。') : read);
}

export async function generateMedia(turn: AgentTurn, kind: GeneratedKind): Promise<void> {
  const outcome = await turn.generate(kind, turn.prompt);
  const made = worded(turn, `Here is your ${kind}. It is a scripted sample.`, '已生成，这是一份脚本示例。');
  await turn.say(outcome.isError === true ? outcome.text : made);
}
