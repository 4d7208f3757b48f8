import { createReadStream } from 'node:fs';
import { formatBytes } from '../../../contract/bytes';
import type { IcapService } from '../../platform/settings/scanners';
import { SECOND } from '../../platform/time';
import { EngineFailure } from '../failure';
import type { EngineSpec, Sample } from '../types';
import { exchange, type Exchange } from './exchange';
import { findingsOfThreat } from './threatNames';

const PROBE_LIMIT_MS = 5 * SECOND;
const CHECK_SERVICE = 'Check the service and its log, then rescan the file.';
const REMEDIES = { unreachable: 'Start the service, then rescan the file.', hungUp: CHECK_SERVICE };

// RFC 3507 has no header for a threat. These are from its extensions draft, and from vendors.
const THREAT_HEADERS = [
  /^X-Infection-Found:.*?\bType=0;.*?\bThreat=([^;\r\n]+)/im,
  /^X-Virus-(?:ID|Name):[ \t]*(?!no threats)(\S.*)/im,
  /^X-Violations-Found:[ \t]*[1-9]\d*\r\n[ \t].*\r\n[ \t]+(\S.*)/im,
];
// Type 1 is a breach of policy, and type 2 a container that it could not take apart.
const REFUSAL_HEADER = /^X-Infection-Found:.*?\bType=[12];.*?\bThreat=([^;\r\n]+)/im;

const head = (...lines: string[]): string => `${lines.join('\r\n')}\r\n\r\n`;

async function ask(
  { hostname, port, protocol }: URL,
  request: Exchange['request'],
  timeLimitMs: number,
): Promise<{ status: number; statusLine: string; headers: string; isFullySent: boolean }> {
  const secure = protocol === 'icaps:';
  const address = {
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port) || (secure ? 11344 : 1344),
    secure,
  };
  const terminator = '\r\n\r\n';
  const { answer, isFullySent } = await exchange(address, {
    request,
    terminator,
    timeLimitMs,
    remedies: REMEDIES,
  });
  const [, statusLine] = /^ICAP\/1\.\d (\d{3}.{0,100})/.exec(answer) ?? [];
  if (!statusLine) throw new EngineFailure('Its answer is not ICAP.', 'Check its address in ASSAY_ICAP.');
  return { status: parseInt(statusLine, 10), statusLine, headers: answer, isFullySent };
}

const requestLine = (method: string, { host, pathname, search }: URL): string =>
  `${method} icap://${host}${pathname}${search} ICAP/1.0\r\nHost: ${host}`;

/** The file as the answer to a download. It goes under its hash, since a service may skip files by extension. */
async function* respmod(url: URL, { path, size, sha256 }: Sample): AsyncIterable<Buffer | string> {
  const request = head(`GET /${sha256} HTTP/1.1`, 'Host: assay.invalid');
  const response = head(
    'HTTP/1.1 200 OK',
    'Content-Type: application/octet-stream',
    `Content-Length: ${size}`,
  );
  const offsets = `req-hdr=0, res-hdr=${request.length}, res-body=${request.length + response.length}`;
  yield head(requestLine('RESPMOD', url), 'Allow: 204', 'Connection: close', `Encapsulated: ${offsets}`);
  yield request + response;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    yield Buffer.concat([Buffer.from(`${chunk.length.toString(16)}\r\n`), chunk, Buffer.from('\r\n')]);
  }
  yield '0\r\n\r\n';
}

/** Throws unless the service is there and takes files. Returns its ISTag, which changes with its signatures. */
export async function checkIcap({ url }: IcapService): Promise<string | undefined> {
  const request = [head(requestLine('OPTIONS', url), 'Encapsulated: null-body=0')];
  const { status, statusLine, headers } = await ask(url, request, PROBE_LIMIT_MS);
  if (status !== 200)
    throw new EngineFailure(`It answered "${statusLine}".`, 'Check its path in ASSAY_ICAP.');
  if (!/^Methods:.*RESPMOD/im.test(headers)) {
    throw new EngineFailure(
      'It does not offer RESPMOD.',
      "Name the scanner's RESPMOD service in ASSAY_ICAP.",
    );
  }
  return /^ISTag:(.*)/im.exec(headers)?.[1];
}

export const icapEngine = ({ name, url }: IcapService, maxBytes: number): EngineSpec => ({
  name,
  signatureCount: null,
  defTime: null,
  async scan(sample, context) {
    const answer = await ask(url, respmod(url, sample), context.timeLimitMs);
    const refusal = REFUSAL_HEADER.exec(answer.headers)?.[1];
    if (refusal) throw new EngineFailure(`It did not scan all of the file (${refusal}).`, CHECK_SERVICE);
    const threat = THREAT_HEADERS.map((header) => header.exec(answer.headers)?.[1]).find(Boolean);
    if (threat) return findingsOfThreat(threat.trim(), context);

    if (answer.status !== 204) {
      throw new EngineFailure(`It answered "${answer.statusLine}" and named no threat.`, CHECK_SERVICE);
    }
    if (sample.size > maxBytes) {
      throw new EngineFailure(
        `The file is over ${formatBytes(maxBytes)}, where a service may pass it without a scan.`,
        'Set ASSAY_ICAP_MAX_BYTES to the size that the service really scans, then rescan the file.',
      );
    }
    if (!answer.isFullySent)
      throw new EngineFailure('It passed the file before it had all of it.', CHECK_SERVICE);
    return [];
  },
});
