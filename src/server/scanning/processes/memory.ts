let keptBytes = 0;

/** Loads something that this process keeps on purpose, so that a large rule pack does not count as a leak. */
export function keepInMemory<T>(load: () => T): T {
  const before = process.memoryUsage.rss();
  const loaded = load();
  keptBytes += Math.max(0, process.memoryUsage.rss() - before);
  return loaded;
}

export const surplusBytes = (): number => process.memoryUsage.rss() - keptBytes;
