// Loaded on first use and not by `import`: most runs open no socket, and on some versions of Node importing node:http
// touches WebAssembly, which --jitless lacks.
import { createRequire } from 'node:module';

interface Builtins {
  http: typeof import('node:http');
  https: typeof import('node:https');
  tls: typeof import('node:tls');
  zlib: typeof import('node:zlib');
}

const load = createRequire(import.meta.url);

export function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name] {
  return load(`node:${name}`) as Builtins[Name];
}
