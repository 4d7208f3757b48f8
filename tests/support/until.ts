/** Waits for a state that no event announces, and returns what showed it. The test's own time limit ends the wait. */
export async function until<T>(isReached: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (;;) {
    const reached = await isReached();
    if (reached) return reached;
    await new Promise((resolve) => setTimeout(resolve, 20).unref());
  }
}
