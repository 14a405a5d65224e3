/** Runs `task` in a later turn of the event loop, as a kit's worker thread would. */
export function later<T>(task: () => T): Promise<T> {
  return new Promise<void>((resolve) => setImmediate(resolve)).then(task);
}
