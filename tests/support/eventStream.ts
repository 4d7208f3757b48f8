import { get, type IncomingMessage } from 'node:http';
import type { Client } from './client';
import { until } from './until';

/** An open event stream, with all that it has said so far. */
export async function listen({ url, token }: Client, headers: Record<string, string> = {}) {
  const request = get(`${url}/api/v3/dashboard/events/`, {
    headers: { authorization: `Token ${token}`, ...headers },
    agent: false,
  });
  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    request.on('response', resolve).on('error', reject),
  );
  let text = '';
  response.setEncoding('utf8').on('data', (chunk) => (text += chunk));

  const events = () =>
    [...text.matchAll(/^(?:id: (.*)\n)?event: (.*)\ndata: (.*)\n\n/gm)].map(([, id, name, data]) => ({
      id,
      name,
      ...JSON.parse(data),
    }));
  const all = (wanted: Record<string, unknown>) =>
    events().filter((event) => Object.entries(wanted).every(([key, value]) => event[key] === value));

  if (response.statusCode === 200) await until(() => events()[0]);
  return {
    status: response.statusCode,
    headers: response.headers,
    text: () => text,
    all,
    /** Waits for the first event with these fields. */
    heard: (wanted: Record<string, unknown>) => until(() => all(wanted)[0]),
    /** True when the server ended it in good order. */
    ended: () => until(() => response.closed).then(() => response.complete),
    close: () => void request.destroy(),
  };
}
