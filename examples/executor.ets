// Lets the agent refund an order on the device, at most once. Run it with `npm run ets -- examples/executor.ets`.
import { UIAbility } from '@kit.AbilityKit';
import {
  AgentSession,
  defineTool,
  ExecutionOperation,
  JsonNode,
  openSdk2Executor,
  OperationReport,
  TansrAgentClient,
  Tool,
} from '@tansr/harmony';
import { AgentTurn, fields, LocalExecution, LocalService } from '@tansr/harmony-testkit';

interface Refund {
  orderId: string;
}

async function main(): Promise<void> {
  // The local service and its scripted agent stand in for your deployment.
  const execution = new LocalExecution();
  const service = new LocalService({ extensions: [execution] });
  service.script = async (turn: AgentTurn): Promise<void> => {
    for (const orderId of ['A-17', 'B-99']) {
      const outcome = await turn.tool({ name: 'Refund', args: fields({ 'orderId': orderId }), approval: false });
      await turn.say(`${outcome.text}\n`);
    }
  };
  const client = new TansrAgentClient(service.baseUrl, service, service.auth());

  const refund = defineTool<Refund>(
    { name: 'Refund', description: 'Refunds an order.', parameters: { 'orderId': { type: 'string' } } },
    (args: Refund) => `Refunded ${args.orderId}.`,
  );
  const executor = await openSdk2Executor(new UIAbility().context, client, {
    scope: execution.scope(),
    executorId: 'phone',
    tools: [refund],
    authorize: (operation: ExecutionOperation) =>
      operation.request.operation === 'tool.invoke' &&
      JsonNode.parse(operation.request.args.argsJson).stringAt('orderId').startsWith('A-'),
  });
  executor.onOperation = (report: OperationReport) => console.log(`Receipt: ${report.receipt.status}`);

  const created = await client.createSession({ clientTools: executor.tools.declarations });
  await executor.start(created.sessionId);

  const session = new AgentSession(client, created.sessionId);
  executor.tools.sessionTools.forEach((tool: Tool) => session.bridges.addTool(tool));
  let answer = '';
  const finished = new Promise<void>((resolve: () => void) => {
    session.onFrame = (name: string, data: JsonNode) => {
      answer += name === 'msg.text.delta' ? data.stringAt('text') : '';
      if (name === 'turn.completed') {
        resolve();
      }
    };
  });
  session.start();
  await session.send('Refund both orders.');
  await finished;
  console.log(answer.trimEnd());

  await session.close();
  await executor.close();
  service.dispose();
}

main().catch((error: Error) => console.error(error.message));
