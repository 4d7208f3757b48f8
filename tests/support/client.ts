import { until } from './until';

export interface UploadOptions {
  name?: string;
  [field: string]: string | boolean | undefined;
}

/** Calls the API as one account, or without a token as nobody. */
export class Client {
  constructor(
    readonly url: string,
    readonly token?: string,
    readonly email = '',
  ) {}

  /** `path` is under `/api/v3`. A body that is not a form or bytes goes as JSON. */
  async send(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const isJson = body !== undefined && !(body instanceof FormData) && !Buffer.isBuffer(body);
    const response = await fetch(`${this.url}/api/v3${path}`, {
      method,
      headers: {
        ...(this.token && { authorization: `Token ${this.token}` }),
        ...(isJson && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: isJson ? JSON.stringify(body) : (body as BodyInit),
      redirect: 'manual',
    });
    const text = await response.text();
    const isJsonAnswer = response.headers.get('content-type')?.includes('json') && text !== '';
    return {
      status: response.status,
      headers: response.headers,
      body: isJsonAnswer ? JSON.parse(text) : text,
    };
  }

  get = (path: string) => this.send('GET', path);
  post = (path: string, body?: unknown) => this.send('POST', path, body);
  patch = (path: string, body?: unknown) => this.send('PATCH', path, body);
  delete = (path: string, body?: unknown) => this.send('DELETE', path, body);

  /** The body of a call that must succeed. */
  async ok(method: string, path: string, body?: unknown) {
    const answer = await this.send(method, path, body);
    if (answer.status !== 200)
      throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  upload(content: Buffer | string, options?: UploadOptions) {
    return this.post('/dashboard/uploads/file/', uploadForm(content, options));
  }

  /** Polls an upload's or a rescan's job to its end. */
  settled(kind: 'uploads' | 'rescans', job: string) {
    return until(async () => {
      const state = await this.ok('GET', `/dashboard/${kind}/${job}/`);
      return ['completed', 'error'].includes(state.processing_status) && state;
    });
  }

  /** Uploads, waits for the verdict, and returns the file's details with the upload's `job_uuid`. */
  async scan(content: Buffer | string, options?: UploadOptions) {
    const { job_uuid, file } = await this.ok(
      'POST',
      '/dashboard/uploads/file/',
      uploadForm(content, options),
    );
    await this.settled('uploads', job_uuid);
    return { ...(await this.details(file.hash)), job_uuid };
  }

  /** Rescans, waits, and returns the file's details. */
  async rescan(hash: string) {
    await this.settled('rescans', (await this.ok('POST', '/dashboard/rescans/', { hash })).job_uuid);
    return this.details(hash);
  }

  details = (hash: string) => this.ok('GET', `/files/details/${hash}/`);
  detections = async (hash: string) => (await this.ok('GET', `/dashboard/detections/${hash}/`)).scan_results;
  search = (query: string) => this.ok('GET', `/dashboard/search/?${query}`);
}

function uploadForm(content: Buffer | string, { name = 'sample.bin', ...fields }: UploadOptions = {}) {
  const form = new FormData();
  form.set('file_obj', new Blob([content as BlobPart]), name);
  for (const [field, value] of Object.entries(fields)) form.set(field, String(value));
  return form;
}
