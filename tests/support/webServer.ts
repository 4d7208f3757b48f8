import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';

/** An HTTP server on loopback for the tests of a file. `requests` has the target of each request to it. */
export function useWebServer(handler: RequestListener, host = '127.0.0.1') {
  const site = { port: 0, url: '', requests: [] as string[] };
  const server = createServer((request, response) => {
    site.requests.push(request.url!);
    handler(request, response);
  });
  beforeAll(async () => {
    await once(server.listen(0, host), 'listening');
    site.port = (server.address() as AddressInfo).port;
    site.url = `http://${isIPv6(host) ? `[${host}]` : host}:${site.port}`;
  });
  beforeEach(() => void (site.requests.length = 0));
  afterAll(() => {
    server.closeAllConnections();
    server.close();
  });
  return site;
}
