declare namespace relationalStore {
  /** API 14. */
  export enum TransactionType {
    DEFERRED = 0,
    IMMEDIATE = 1,
    EXCLUSIVE = 2,
  }

  /** API 14. */
  export interface TransactionOptions {
    transactionType?: TransactionType;
  }

  /** API 14. */
  export interface Transaction {
    commit(): Promise<void>;
    rollback(): Promise<void>;
    execute(sql: string, args?: Array<ValueType>): Promise<ValueType>;
    querySql(sql: string, args?: Array<ValueType>): Promise<ResultSet>;
  }

  export interface RdbStore {
    /** API 14. */
    createTransaction(options?: TransactionOptions): Promise<Transaction>;
  }
}
