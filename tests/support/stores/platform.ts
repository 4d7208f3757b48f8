import { rmSync, writeFileSync } from 'node:fs';
import { createLogger } from '../../../src/server/platform/logger';
import { openPlatform, type Platform } from '../../../src/server/platform/platform';
import { parseSettings } from '../../../src/server/platform/settings/settings';
import { closeStore, connectStore, type Store } from '../../../src/server/platform/store';
import { testEnvironment, type Environment } from '../environment';

/** Makes stores without a server around them, and tidies up after each test. */
export function useStores() {
  const tidying: (() => unknown)[] = [];
  afterEach(async () => {
    for (const tidy of tidying.splice(0).reverse()) await tidy();
  });

  return {
    afterTest: (tidy: () => unknown) => void tidying.push(tidy),

    /** The settings of a store that does not exist yet. */
    async fresh(overrides?: Environment) {
      const env = await testEnvironment(overrides);
      tidying.push(() => rmSync(env.ASSAY_DATA_DIR, { recursive: true, force: true }));
      return env;
    },

    /** Opens it as one more process would. */
    async open(env?: Environment, { create = true } = {}) {
      const settings = parseSettings(env ?? (await this.fresh()));
      const platform = await openPlatform(settings, createLogger('silent'), { create });
      tidying.push(() => platform.queue.stop().then(() => closeStore(platform)));
      return platform;
    },
  };
}

/** Connects without migrating, for as long as `use` takes. */
export async function withStore<T>(env: Environment, use: (store: Store) => Promise<T>) {
  const store = await connectStore(parseSettings(env), { create: true });
  return use(store).finally(() => closeStore(store));
}

export const putBlob = (
  store: Pick<Platform, 'blobs' | 'temporaryFiles'>,
  key: string,
  bytes: Buffer | string,
) =>
  store.temporaryFiles.with((file) => {
    writeFileSync(file, bytes, { mode: 0o600 });
    return store.blobs.put(key, file);
  });

export async function collect<T>(items: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}
