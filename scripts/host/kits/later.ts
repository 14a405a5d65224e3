let running = 0;

/** Runs `task` in a later turn of the event loop, as a kit's worker thread would. */
export function later<T>(task: () => T): Promise<T> {
  running++;
  return new Promise<void>((resolve) => setImmediate(resolve)).then(() => {
    running--;
    return task();
  });
}

/** Resolves once no kit call is under way, so that a test can move a virtual clock without overtaking one. */
export async function kitsIdle(): Promise<void> {
  for (let quietTurns = 0; quietTurns < 2; quietTurns = running === 0 ? quietTurns + 1 : 0) {
    await new Promise((resolve) => setImmediate(resolve));
  }
}
