import { defineTool, errorReply, JsonNode, Tool, ToolParameter } from '@tansr/harmony';

interface OrderArgs {
  orderId: string;
}

@ObservedV2
export class Order {
  readonly id: string = 'DEMO-001';
  readonly price: string = '¥299';
  @Trace refunded: boolean = false;
}

const ORDER_ID: Record<string, ToolParameter> = {
  'orderId': { type: 'string', description: 'The number of the order, such as DEMO-001.' },
};

/** Stands for an app's own data, with the two tools through which the agent reaches it. */
export class OrderBook {
  readonly order: Order = new Order();

  tools(): Tool[] {
    const lookUp = defineTool<OrderArgs>(
      { name: 'DemoOrderStatus', description: 'Looks up an order.', parameters: ORDER_ID, readOnly: true },
      (args: OrderArgs) => this.withOrder(args, (order: Order) => this.describe(order)),
    );
    // The service decides when to ask the user. The declared effects are what it goes by.
    const refund = defineTool<OrderArgs>(
      {
        name: 'DemoRefund',
        description: 'Refunds an order.',
        parameters: ORDER_ID,
        effects: ['financial', 'irreversible'],
      },
      (args: OrderArgs) => this.withOrder(args, (order: Order) => this.refund(order)),
    );
    return [lookUp, refund];
  }

  private withOrder(args: OrderArgs, use: (order: Order) => string | JsonNode): string | JsonNode {
    const known = args.orderId.trim().toUpperCase() === this.order.id;
    return known ? use(this.order) : errorReply(`There is no order ${args.orderId}.`);
  }

  private describe(order: Order): string {
    return `${order.id}: headphones, ${order.price}, ${order.refunded ? 'refunded' : 'shipped, arriving tomorrow'}.`;
  }

  private refund(order: Order): string | JsonNode {
    if (order.refunded) {
      return errorReply(`${order.id} has been refunded already.`);
    }
    order.refunded = true;
    return `${order.id}: ${order.price} refunded.`;
  }
}
