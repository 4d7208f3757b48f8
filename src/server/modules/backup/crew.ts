// Each object in S3 costs a round trip, so several must be on their way at once.
const SIZE = 8;

/** Runs a few tasks at once, and remembers the first failure. */
class Crew {
  private readonly running = new Set<Promise<void>>();
  private failure: { error: unknown } | undefined;

  /** Returns when the task has started. */
  async start(task: () => Promise<void>): Promise<void> {
    while (this.running.size >= SIZE) await Promise.race(this.running);
    this.throwIfFailed();
    const ended = task()
      .catch((error: unknown) => void (this.failure ??= { error }))
      .finally(() => this.running.delete(ended));
    this.running.add(ended);
  }

  async idle(): Promise<void> {
    await Promise.all(this.running);
  }

  throwIfFailed(): void {
    if (this.failure) throw this.failure.error;
  }
}

export type StartTask = Crew['start'];

/** When this returns or throws, none of the tasks that `hand` started is still running. */
export async function withCrew(hand: (start: StartTask) => Promise<void>): Promise<void> {
  const crew = new Crew();
  await hand((task) => crew.start(task)).finally(() => crew.idle());
  crew.throwIfFailed();
}
