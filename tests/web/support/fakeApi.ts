import axios, { AxiosError, CanceledError, type InternalAxiosRequestConfig } from 'axios';

/** Lets every saga run as far as it can without time passing. */
export const settle = () => jest.advanceTimersByTimeAsync(0);

/** One HTTP call, as it would go on the wire. It stays open until the test answers it. */
export class Call {
  readonly url: URL;
  /** Such as `GET /dashboard/search/`: without the API's prefix and without the query. */
  readonly route: string;
  readonly outcome = withResolvers();
  isAborted = false;
  isOpen = true;

  constructor(readonly config: InternalAxiosRequestConfig) {
    this.url = new URL(config.url);
    this.route = `${config.method.toUpperCase()} ${this.url.pathname.replace(/^\/api\/v3/, '')}`;
    config.signal.addEventListener('abort', () => {
      this.isAborted = this.isOpen;
      this.isOpen = false;
      this.outcome.reject(new CanceledError());
    });
  }

  get query() {
    return decodeURIComponent(this.url.search);
  }

  get body() {
    const { data } = this.config;
    return data instanceof FormData ? Object.fromEntries(data) : JSON.parse(data);
  }

  header(name: string) {
    return this.config.headers.get(name);
  }

  end(data, status?: number) {
    this.isOpen = false;
    const response = status && { data, status, headers: {}, config: this.config };
    if (status < 300) this.outcome.resolve(response);
    else this.outcome.reject(new AxiosError('Failed', undefined, this.config, {}, response));
  }

  async answer(data: unknown = {}, status = 200) {
    this.end(data, status);
    await settle();
  }

  async dropConnection() {
    this.end(undefined);
    await settle();
  }

  async progress(loaded: number, total: number) {
    (this.config.onUploadProgress ?? this.config.onDownloadProgress)({ loaded, total });
    await settle();
  }
}

function withResolvers() {
  let resolve, reject;
  const promise = new Promise((...settlers) => ([resolve, reject] = settlers));
  return { promise, resolve, reject };
}

/** Stands where axios would reach the network. Routes in `answers` are answered at once; the others wait. */
export function fakeApi(answers: Record<string, unknown>) {
  const calls: Call[] = [];
  axios.defaults.adapter = (config) => {
    const call = new Call(config);
    calls.push(call);
    if (answers[call.route] !== undefined) call.end(answers[call.route], 200);
    return call.outcome.promise;
  };

  const all = (route: string) => calls.filter((call) => call.route === route);
  return {
    calls,
    all,
    /** The newest call to this route. */
    last(route: string) {
      const call = all(route).at(-1);
      if (!call)
        throw new Error(`No call to ${route}, only: ${calls.map((other) => other.route).join(', ')}`);
      return call;
    },
  };
}
