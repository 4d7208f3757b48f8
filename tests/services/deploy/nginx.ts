import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findProgram, listensAt, startDaemon } from '../../support/daemon';
import { freePort } from '../../support/freePort';
import { Product } from '../../support/product';

const ROOT = path.resolve(__dirname, '../../..');

/** Real nginx with a shipped configuration, in which only the ports and this machine's paths are changed, and Assay behind it. */
export async function startBehindNginx(site: 'static' | 'proxy', basePath = '') {
  const folder = mkdtempSync(path.join(tmpdir(), 'assay-nginx-'));
  // Started by root, nginx reads its files as nobody.
  chmodSync(folder, 0o755);
  const port = await freePort();
  const url = `https://127.0.0.1:${port}${basePath}`;
  const product = await Product.start({ ASSAY_PUBLIC_URL: url, ASSAY_TRUST_PROXY: '127.0.0.1' });

  const certificate = [
    '-x509',
    '-newkey',
    'rsa:2048',
    '-nodes',
    '-subj',
    '/CN=test',
    '-keyout',
    'key.pem',
    '-out',
    'certificate.pem',
  ];
  execFileSync('openssl', ['req', ...certificate], { cwd: folder, stdio: 'ignore' });
  cpSync(path.join(ROOT, 'dist/web'), path.join(folder, 'intel'), { recursive: true });

  const server = readFileSync(path.join(ROOT, `deploy/nginx/${site}.conf`), 'utf8')
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('http://127.0.0.1:8080', product.url)
    .replace(/\/etc\/ssl\/assay|\/var\/log\/nginx|\/var\/www/g, folder);
  const temporaryPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (use) => `${use}_temp_path ${folder}/${use};`,
  );
  writeFileSync(
    path.join(folder, 'nginx.conf'),
    `daemon off; pid ${folder}/pid; events {} http { include /etc/nginx/mime.types; ${temporaryPaths.join(' ')}\n${server}}`,
  );

  const nginx = findProgram('nginx', ['/usr/sbin'], 'Install nginx.');
  const command = [nginx, '-e', 'stderr', '-c', path.join(folder, 'nginx.conf')];
  const { kill } = await startDaemon(command, {}, listensAt({ host: '127.0.0.1', port }));

  return {
    url,
    product,
    accessLog: () => readFileSync(path.join(folder, 'assay.log'), 'utf8'),
    async stop() {
      await kill('SIGTERM');
      await product.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
