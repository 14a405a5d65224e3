/** Runs async tasks one at a time, in the order given. A task that awaits a later one would wait for ever. */
export class TaskQueue {
  private last: Promise<void> = Promise.resolve();

  /** Settles as the task does. Its failure does not affect the tasks after it. */
  run<T>(task: () => Promise<T>): Promise<T> {
    const result = this.last.then(task);
    const done = (): void => {};
    this.last = result.then(done, done);
    return result;
  }
}
