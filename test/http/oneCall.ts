// A program that reads one session's status from the URL given, and closes nothing.
import { NativeHttpTransport, StaticAuthProvider, TansrAgentClient } from '@tansr/harmony';

const transport = new NativeHttpTransport({ certificateAuthorityPem: process.env.CA_PEM });
const client = new TansrAgentClient(process.argv[2], transport, StaticAuthProvider.bearer('ticket'));
console.log((await client.meta('s')).status);
