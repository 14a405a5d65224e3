import { AgentSessionOptions, AuthProvider, Clock, HttpTransport, PermissionRequest } from '@tansr/harmony';
import { PermissionVerdict, QuestionAnswer, QuestionRequest, SessionState, TansrError, Tool } from '@tansr/harmony';
import { ViewPart } from '@tansr/harmony';
import { Dice } from './Dice';

/** A row of the chat as the user sees it. */
export interface ShownMessage {
  role: string;
  parts: ViewPart[];
}

/** What the app has told the user about a message. */
export type Told = 'accepted' | 'not_delivered' | 'unknown';

/** What one run of the app, from launch until it is killed, is built from. */
export interface Launch {
  baseUrl: string;
  transport: HttpTransport;
  auth: AuthProvider;
  endUserId: string;
  clock: Clock;
  options: AgentSessionOptions;
  tools: Tool[];
  /** Survives a cold start. */
  storage: Map<string, string>;
  dice: Dice;
  /** Pass every error of the SDK's error hook here. */
  onError: (error: Error) => void;
  /** Call it at the end of the app's callbacks. Now and then it throws, or stops and starts the app from within. */
  misbehave: () => void;
  /** Call it whenever the app tells the user what became of a message. The last word counts. */
  tell: (text: string, told: Told) => void;
  trace: (line: string) => void;
  violate: (violation: string) => void;
}

/** An app under simulation. No method may throw or reject. */
export interface Driver {
  /** Opens the saved session, or on the first launch creates and saves one, and subscribes. */
  open: () => Promise<void>;
  start: () => void;
  stop: () => void;
  send: (text: string) => void;
  interrupt: () => void;
  answerPermission: (id: string, verdict: PermissionVerdict) => void;
  answerQuestion: (id: string, answers: QuestionAnswer[]) => void;
  /** Any further action of the user that only this app offers, such as a retry. */
  fidget: () => void;
  state: () => SessionState;
  failure: () => TansrError | undefined;
  /** With text and thinking streamed. */
  messages: () => ShownMessage[];
  permissions: () => PermissionRequest[];
  questions: () => QuestionRequest[];
}

export type DriverFactory = (launch: Launch) => Driver;
