/** Null when `work` throws: a damaged file costs only what that one reader would have found. */
export async function attempt<T>(work: () => T | Promise<T>): Promise<T | null> {
  try {
    return await work();
  } catch {
    return null;
  }
}
