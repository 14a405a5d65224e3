// The program that killTests.ts kills: an app that keeps one session archived.
import {
  keepSessionArchived,
  NativeSdk2Transport,
  Sdk2Client,
  StaticAuthProvider,
  TansrAgentClient,
} from '@tansr/harmony';
import type { Sdk2Scope, StoreContext } from '@tansr/harmony';
import { huksControl } from '../../scripts/host/kits/UniversalKeystoreKit';
import { childMain, parentTransport, step } from '../support/killChild';
import { type Arrangement, keeperOptions } from './pairs';

export interface KilledInput {
  arrangement: Arrangement;
  databaseDir: string;
  keystore: string;
  baseUrl: string;
  token: string;
  scope: Sdk2Scope;
  sessionId: string;
}

childMain(async (input: KilledInput) => {
  huksControl.directory = input.keystore;
  huksControl.before = (call) => step(`huks ${call}`);
  const client = new TansrAgentClient(input.baseUrl, parentTransport, StaticAuthProvider.bearer(input.token));
  const sdk2 = new Sdk2Client(new NativeSdk2Transport(client, input.scope));
  const context = { databaseDir: input.databaseDir } as StoreContext;
  const keeper = keepSessionArchived(sdk2, input.sessionId, keeperOptions(input.arrangement, context, input.scope));
  await keeper.synced();
});
