declare namespace rcp {
  export interface HttpEventsHandler {
    /** API 20. */
    onStatusCodeReceive?: (statusCode: number, request?: Request) => void;
  }
}
