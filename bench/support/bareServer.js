// The least that a server can do with an upload: hash it, and have it on disk before it answers.
const { createHash, randomUUID } = require('node:crypto');
const { createWriteStream } = require('node:fs');
const path = require('node:path');
const { pipeline } = require('node:stream/promises');

const app = require('fastify')().register(require('@fastify/multipart'));

app.post('/api/v3/dashboard/uploads/file/', async (request) => {
  const { file } = await request.file();
  const hashes = ['md5', 'sha1', 'sha256'].map((algorithm) => createHash(algorithm));
  file.on('data', (chunk) => hashes.forEach((hash) => hash.update(chunk)));
  await pipeline(file, createWriteStream(path.join(process.argv[2], randomUUID()), { flush: true }));
  const [, hash] = hashes.map((each) => each.digest('hex'));
  return { file: { hash } };
});

app.listen({ host: '127.0.0.1', port: 0 }).then((url) => process.send(url));
process.on('disconnect', () => process.exit());
