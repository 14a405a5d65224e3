import { rmSync, writeFileSync } from 'node:fs';

/** A launcher of a bundle. The first run that exits by itself leaves its compiled code for the later ones. */
export function withCodeCache(bundle: string): string {
  const [launcher, cache] = [`${bundle}.launcher.cjs`, `${bundle}.cache`];
  process.once('exit', () => [launcher, cache].forEach((file) => rmSync(file, { force: true })));
  writeFileSync(
    launcher,
    `const fs = require('node:fs');
    const [filename, cache] = ${JSON.stringify([bundle, cache])};
    const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
    const source = '(function (require, module, __filename) {' + fs.readFileSync(filename, 'utf8') + '\\n})';
    const script = new (require('node:vm').Script)(source, { filename, cachedData });
    if (!cachedData) process.once('exit', () => fs.writeFileSync(cache, script.createCachedData()));
    script.runInThisContext()(require, module, filename);`,
  );
  return launcher;
}
