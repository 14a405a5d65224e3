import { JsonFields } from '../wire/Json';
import { generateMedia, readWeb, searchWeb, worded } from './Errands';
import { AgentScript, AgentTurn, ScriptedCall, ScriptedOption, ScriptedTodo, ToolOutcome, ToolRun } from './Script';

const KNOWN_ORDER = 'DEMO-001';
const ORDER_ID = new RegExp('\\b[A-Z]+-[0-9]+\\b', 'i');
const STEP_MS = 40;

interface Intent {
  words: RegExp;
  act: AgentScript;
}

function orderIn(turn: AgentTurn): string {
  return ORDER_ID.exec(turn.prompt)?.[0].toUpperCase() ?? KNOWN_ORDER;
}

function plan(turn: AgentTurn, steps: string[], done: number): void {
  turn.todos(
    steps.map((content: string, at: number): ScriptedTodo => {
      return {
        id: `${at + 1}`,
        content: content,
        status: at < done ? 'completed' : at > done ? 'pending' : 'in_progress',
      };
    }),
  );
}

/** Arguments that fit a declaration: the order's id for each string, and the plainest value for the rest. */
function sampleFor(specs: JsonFields | undefined, orderId: string): JsonFields {
  const args: JsonFields = {};
  for (const name of Object.keys(specs ?? args)) {
    const spec = specs?.[name] as JsonFields;
    const none: Object[] = [];
    const samples: JsonFields = { 'string': orderId, 'number': 1, 'boolean': true, 'array': none };
    if (spec['optional'] !== true) {
      args[name] = samples[spec['type'] as string] ?? sampleFor(spec['properties'] as JsonFields, orderId);
    }
  }
  return args;
}

/** A call of the first client tool that `suits`. */
function clientCall(turn: AgentTurn, suits: (name: string) => boolean): ScriptedCall | undefined {
  const tool = turn.clientTools.find((known: JsonFields) => suits((known['name'] as string).toLowerCase()));
  if (tool === undefined) {
    return undefined;
  }
  return { name: tool['name'] as string, args: sampleFor(tool['parameters'] as JsonFields, orderIn(turn)) };
}

function serverLookup(turn: AgentTurn, orderId: string): ScriptedCall {
  const run = async (tool: ToolRun): Promise<ToolOutcome> => {
    tool.progress(worded(turn, 'Asking the warehouse', '正在查询仓库'));
    await turn.wait(STEP_MS);
    if (orderId !== KNOWN_ORDER) {
      return { text: `There is no order ${orderId}.`, isError: true };
    }
    for (const line of ['packed in Hangzhou\n', 'handed to the carrier\n', 'arrived in Shanghai\n']) {
      tool.output(line);
      await turn.wait(STEP_MS);
    }
    return { text: `${orderId}: shipped, arriving tomorrow.` };
  };
  return { name: 'OrderLookup', args: { 'orderId': orderId }, run: run };
}

async function trackOrder(turn: AgentTurn, serverOnly: boolean = false): Promise<void> {
  const id = orderIn(turn);
  const steps = [worded(turn, `Look up ${id}`, `查询 ${id}`), worded(turn, 'Report its status', '汇报状态')];
  await turn.think(worded(turn, `The user asks about ${id}. I should look it up.`, `用户在问 ${id}，先查询一下。`));
  plan(turn, steps, 0);
  await turn.say(worded(turn, 'Let me check that order.', '我来查一下这个订单。'));
  const suits = (name: string): boolean => !serverOnly && name.includes('order') && !name.includes('refund');
  const onDevice = clientCall(turn, suits);
  const found = await turn.tool(onDevice ?? serverLookup(turn, id));
  plan(turn, steps, 1);
  if (found.isError === true) {
    await turn.say(worded(turn, `I could not look up **${id}**: ${found.text}`, `没能查到 **${id}**：${found.text}`));
  } else if (onDevice !== undefined) {
    await turn.say(
      worded(turn, `Your device reports on **${id}**: ${found.text}`, `设备返回的 **${id}**：${found.text}`),
    );
  } else {
    const english = `Order **${id}** has shipped. 📦\n\n- Now in: Shanghai\n- Arrives: tomorrow\n- Tracking: \`LOCAL-4821\``;
    const chinese = `订单 **${id}** 已发货。📦\n\n- 当前位置：上海\n- 预计送达：明天\n- 运单号：\`LOCAL-4821\``;
    await turn.say(worded(turn, english, chinese));
  }
  plan(turn, steps, 2);
}

async function refundOrder(turn: AgentTurn): Promise<void> {
  const id = orderIn(turn);
  const known = id === KNOWN_ORDER;
  const refunded: ToolOutcome = { text: known ? `${id}: refunded.` : `There is no order ${id}.`, isError: !known };
  const onServer: ScriptedCall = { name: 'OrderRefund', args: { 'orderId': id }, run: () => Promise.resolve(refunded) };
  const call = clientCall(turn, (name: string) => name.includes('refund')) ?? onServer;
  call.approval = worded(turn, 'A refund moves money and cannot be undone.', '退款涉及资金，且无法撤销。');
  await turn.think(worded(turn, "A refund needs the user's approval.", '退款需要用户批准。'));
  const outcome = await turn.tool(call);
  if (outcome.failure === 'denied') {
    await turn.say(
      worded(turn, `The refund was not approved, so **${id}** is unchanged.`, `退款未获批准，**${id}** 没有变动。`),
    );
  } else if (outcome.isError === true) {
    await turn.say(worded(turn, `The refund failed: ${outcome.text}`, `退款失败：${outcome.text}`));
  } else {
    await turn.say(worded(turn, `Order **${id}** is refunded.`, `订单 **${id}** 已退款。`));
  }
}

async function chooseDelivery(turn: AgentTurn): Promise<void> {
  const options: ScriptedOption[] = [
    { id: 'morning', label: worded(turn, 'Morning', '上午') },
    { id: 'evening', label: worded(turn, 'Evening', '晚上') },
  ];
  const answers = await turn.ask([
    { id: 'slot', prompt: worded(turn, 'When should it arrive?', '希望何时送达？'), options: options },
  ]);
  if (answers.length === 0) {
    await turn.say(
      worded(turn, 'Nobody answered, so the delivery stays as it is.', '没有收到回答，配送时间保持不变。'),
    );
    return;
  }
  const picked = options.find((option: ScriptedOption) => answers[0].selectedOptionIds.includes(option.id));
  const choice = picked?.label ?? answers[0].freeText ?? '-';
  await turn.say(worded(turn, `The delivery is set for: **${choice}**.`, `配送时间已改为：**${choice}**。`));
}

async function writeReport(turn: AgentTurn, weeks: number): Promise<void> {
  let report = worded(turn, '# Delivery report\n', '# 配送报告\n');
  for (let week = 1; week <= weeks; week++) {
    const heading = worded(turn, `Week ${week}\n\nAll parcels left *on time*.`, `第 ${week} 周\n\n包裹均*按时*发出。`);
    const table = `| Hub | Parcels |\n| --- | --- |\n| Hangzhou | ${90 + week} |\n| Shanghai | ${70 + 2 * week} |`;
    report += `\n## ${heading}\n\n${table}\n\n\`\`\`json\n{ "week": ${week}, "late": 0 }\n\`\`\`\n`;
  }
  await turn.say(report);
}

async function failOnPurpose(turn: AgentTurn): Promise<void> {
  turn.notice('model_overloaded', 'The model is busy; trying again.');
  await turn.say(worded(turn, 'This turn fails on purpose.', '本轮将按要求失败。'));
  turn.fail('scripted_failure', 'The scripted agent was asked to fail.');
}

async function introduce(turn: AgentTurn): Promise<void> {
  const english = `Hello! I am a scripted order assistant, not a language model. Try:

- Where is order DEMO-001?
- Refund order DEMO-001
- Change the delivery time
- Search the web for parcel tracking
- Draw a picture, make a video, or read this aloud
- Write a long report`;
  const chinese = `你好！我是按脚本运行的订单助手，不是语言模型。可以试试：

- 订单 DEMO-001 到哪里了？
- 给订单 DEMO-001 退款
- 修改配送时间
- 搜索包裹查询
- 画一张图、生成视频，或朗读这段话
- 写一份长报告`;
  await turn.say(worded(turn, english, chinese));
}

function intent(words: string, act: AgentScript): Intent {
  return { words: new RegExp(words, 'i'), act: act };
}

const INTENTS: Intent[] = [
  intent('websearch', searchWeb),
  intent('webfetch', (turn: AgentTurn) => readWeb(turn, 'WebFetch')),
  intent('\\bhttp\\b(?!:)', (turn: AgentTurn) => readWeb(turn, 'Http')),
  intent('https?://|\\bfetch|网页', (turn: AgentTurn) => readWeb(turn, 'WebFetch')),
  intent('\\bsearch|搜', searchWeb),
  intent('refund|退款', refundOrder),
  intent('\\b(video|clip)|视频', (turn: AgentTurn) => generateMedia(turn, 'video')),
  intent('\\b(draw|picture|image)|画|图', (turn: AgentTurn) => generateMedia(turn, 'image')),
  intent('\\b(aloud|speak|speech)|朗读|语音', (turn: AgentTurn) => generateMedia(turn, 'speech')),
  intent('\\b(report|long (answer|story))|报告|长回答', (turn: AgentTurn) => writeReport(turn, 12)),
  intent('markdown', (turn: AgentTurn) => writeReport(turn, 1)),
  intent('\\b(plan|todo)|计划', (turn: AgentTurn) => trackOrder(turn, true)),
  intent('delivery time|reschedule|\\bask me|question|配送时间|改期|问我', chooseDelivery),
  intent('\\b(fail|error)\\b|失败|出错', failOnPurpose),
  intent('\\b(order|parcel|package|DEMO-)|订单|包裹|快递', trackOrder),
];

/** The default script: a shop's assistant that picks a routine by keywords, in English or Chinese. */
export async function orderAssistant(turn: AgentTurn): Promise<void> {
  const count = turn.images.length;
  const prompt = turn.prompt.toLowerCase();
  const words = prompt.split(new RegExp('[^a-z0-9_]+'));
  const named = clientCall(turn, (name: string) => words.includes(name));
  const routine = INTENTS.find((known: Intent) => known.words.test(prompt));
  if (count > 0) {
    const english = `I received ${count} image${count > 1 ? 's' : ''}. A script cannot see what is in a picture.`;
    await turn.say(worded(turn, english, `收到 ${count} 张图片。脚本看不到图片的内容。`));
  } else if (named !== undefined) {
    const outcome = await turn.tool(named);
    await turn.say(`\`${named.name}\`: ${outcome.text}`);
  } else {
    await (routine?.act ?? introduce)(turn);
  }
}
