// The runtime's globals, which the kit declarations from npm leave out.

declare class console {
  static debug(message: string, ...values: unknown[]): void;
  static log(message: string, ...values: unknown[]): void;
  static info(message: string, ...values: unknown[]): void;
  static warn(message: string, ...values: unknown[]): void;
  static error(message: string, ...values: unknown[]): void;
}

declare function setTimeout(handler: Function, delay?: number): number;
declare function setInterval(handler: Function, delay: number): number;
declare function clearTimeout(timer?: number): void;
declare function clearInterval(timer?: number): void;
