import { ExecutionOperation, ExecutionReceiptRequest } from '../client/ExecutionShapes.generated';

/** Whose journal it is. Rights and connections are no part of this, so changing them earns no second run. */
export interface JournalOwner {
  applicationScopeId: string;
  endUserId: string;
  executorId: string;
}

/** The answer to a claim. */
export interface JournalClaim {
  /** `claimed` is given once per operation, ever. `pending` means claimed before and never finished. */
  state: 'claimed' | 'pending' | 'completed';
  /** Set when `completed`. */
  receipt: ExecutionReceiptRequest | null;
}

/** The durable record that lets an operation run at most once. No row ever expires. */
export interface Sdk2ExecutionJournal {
  readonly owner: JournalOwner;
  /** Stores the operation before it answers. */
  claim: (operation: ExecutionOperation) => Promise<JournalClaim>;
  /** Stores the receipt of a claimed operation. The first is final: the same again succeeds, another is refused. */
  complete: (operation: ExecutionOperation, receipt: ExecutionReceiptRequest) => Promise<void>;
  /** The stored receipt, or null. */
  receipt: (operation: ExecutionOperation) => Promise<ExecutionReceiptRequest | null>;
  /** A page of operations in the order of their ids. An empty page ends the walk. */
  operations: (afterOperationId?: string, onlyUnsettled?: boolean) => Promise<ExecutionOperation[]>;
  /** Notes that the service needs nothing more about a completed operation. A crash may lose the note. */
  settle: (operation: ExecutionOperation) => void;
  /** Works whoever is signed in. */
  close: () => Promise<void>;
}
