import { Agent, request } from 'node:http';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';

// Plain node:http, because the client shares the machine with what it measures, and fetch costs several times as much.
const agent = new Agent({ keepAlive: true });

export interface Target {
  url: string;
  token?: string;
}

export function call<Answer>(
  { url, token }: Target,
  path: string,
  headers = {},
  body?: Iterable<Buffer>,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const options = {
      agent,
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Token ${token}`, ...headers },
    };
    const sent = request(`${url}/api/v3${path}`, options, (response) => {
      json(response).then(
        (answer) =>
          response.statusCode === 200 ? resolve(answer as Answer) : reject(new Error(JSON.stringify(answer))),
        reject,
      );
    }).on('error', reject);
    Readable.from(body ?? []).pipe(sent);
  });
}

export interface Accepted {
  job_uuid: string;
  file: { hash: string };
}

const BOUNDARY = '----AssayBenchBoundary7MA4YWxkTrZu0gW';
const HEAD = Buffer.from(
  `--${BOUNDARY}\r\nContent-Disposition: form-data; name="file_obj"; filename="sample.bin"\r\n\r\n`,
);
const TAIL = Buffer.from(`\r\n--${BOUNDARY}--\r\n`);

export function upload(target: Target, chunks: Buffer[]): Promise<Accepted> {
  const body = [HEAD, ...chunks, TAIL];
  const length = body.reduce((sum, chunk) => sum + chunk.length, 0);
  const headers = { 'content-type': `multipart/form-data; boundary=${BOUNDARY}`, 'content-length': length };
  return call(target, '/dashboard/uploads/file/', headers, body);
}
