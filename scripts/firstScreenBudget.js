const { gzipSync } = require('node:zlib');
const { WebpackError } = require('webpack');

const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;

/** A webpack plugin that fails the build when the named chunk groups together gzip to more than `maxBytes`. */
module.exports = function firstScreenBudget({ chunkGroups, maxBytes }) {
  return (compiler) =>
    compiler.hooks.thisCompilation.tap('firstScreenBudget', (compilation) => {
      compilation.hooks.afterProcessAssets.tap('firstScreenBudget', () => {
        const fail = (message) => compilation.errors.push(new WebpackError(message));
        const missing = chunkGroups.find((name) => !compilation.namedChunkGroups.has(name));
        if (missing) return fail(`The first screen cannot be measured: no chunk is named "${missing}".`);

        const files = new Set(
          chunkGroups.flatMap((name) => compilation.namedChunkGroups.get(name).getFiles()),
        );
        const sizes = [...files].map((file) => gzipSync(compilation.getAsset(file).source.buffer()).length);
        const total = sizes.reduce((sum, size) => sum + size, 0);
        const summary = `The first screen loads ${kilobytes(total)} of gzipped script and styles`;
        if (total > maxBytes) fail(`${summary}, and may load ${kilobytes(maxBytes)}.`);
        else compilation.getLogger('firstScreenBudget').info(`${summary}.`);
      });
    });
};
