// webpack finds the worker by this very form. It has a file of its own because Jest cannot read `import.meta`.
export const startHashWorker = (): Worker =>
  new Worker(/* webpackChunkName: "hashWorker" */ new URL('./hashWorker.ts', import.meta.url));
