/** Runs `work` with the date moved ahead. Timers go on as usual. */
export async function later<T>(milliseconds: number, work: () => Promise<T>): Promise<T> {
  const RealDate = Date;
  const now = () => RealDate.now() + milliseconds;
  globalThis.Date = new Proxy(RealDate, {
    construct: (_date, args) => Reflect.construct(RealDate, args.length > 0 ? args : [now()]),
    get: (_date, property) => (property === 'now' ? now : Reflect.get(RealDate, property)),
  });
  try {
    return await work();
  } finally {
    globalThis.Date = RealDate;
  }
}
