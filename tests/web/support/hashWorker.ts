import { settle } from './fakeApi';

/** Stands in for the Web Worker, which jsdom lacks. It says nothing until the test makes it. */
class HashWorker {
  file: File;
  isStopped = false;
  onmessage: (event: { data: object }) => void;
  onerror: () => void;

  postMessage(file: File) {
    this.file = file;
  }

  terminate() {
    this.isStopped = true;
  }

  async say(data: object) {
    this.onmessage({ data });
    await settle();
  }
}

export const hashWorkers: HashWorker[] = [];

export function startHashWorker() {
  hashWorkers.push(new HashWorker());
  return hashWorkers.at(-1);
}
