import { common } from '@kit.AbilityKit';
import { AgentChat, ChatRow, defineTool, PreferencesChatStore, RefreshingAuthProvider } from '@tansr/harmony';

interface Order {
  orderId: string;
}

/** What your page does. */
export interface Page {
  show: (rows: ChatRow[]) => void;
  confirm: (question: string) => Promise<boolean>;
}

export async function openChat(context: common.Context, baseUrl: string, auth: RefreshingAuthProvider, page: Page) {
  const refund = defineTool<Order>(
    { name: 'refund_order', description: 'Refunds an order.', parameters: { 'orderId': { type: 'string' } } },
    (order) => `${order.orderId} is refunded.`,
  );
  const chat = new AgentChat({ baseUrl, auth, tools: [refund], store: new PreferencesChatStore(context) });
  chat.onChange = (change) => page.show(change.rows);
  chat.onApproval = async (ask) => {
    const allowed = await page.confirm(ask.payload.summary ?? ask.payload.name);
    await (allowed ? chat.approve(ask.id) : chat.deny(ask.id));
  };
  chat.bindLifecycle(context); // disconnects in the background, catches up on return
  await chat.open(); // this user's saved session, or a new one
  return chat; // chat.send('Refund order DEMO-001')
}
