// Packs the built product with its dependencies, for a machine that has Node and no network.
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const path = require('node:path');
const { ROOT, run, fail } = require('./run');
const { files, version } = require('../package.json');
const { packages } = require('../package-lock.json');

// A nested package has its own entry in the lock file. Of SQLite's sources and build folder, only the binary is needed.
const LEFT_OUT = /node_modules|better-sqlite3\/(deps|src|build\/Release\/(?!better_sqlite3\.node))/;

function copyDependencies(target) {
  for (const [place, { dev }] of Object.entries(packages)) {
    const source = path.join(ROOT, place);
    // An optional package for another platform is not there.
    if (place === '' || dev || !fs.existsSync(source)) continue;
    const filter = (file) => !LEFT_OUT.test(path.relative(path.dirname(source), file).replaceAll('\\', '/'));
    fs.cpSync(source, path.join(target, place), { recursive: true, filter });
  }
}

async function bundle(folder = '.') {
  const name = `assay-${version}`;
  // SQLite's binary fits one platform and one major version of Node.
  const fits = `${process.platform}-${process.arch}-node${parseInt(process.versions.node, 10)}`;
  const archive = path.resolve(folder, `${name}-${fits}.tar.gz`);
  const stage = fs.mkdtempSync(path.join(tmpdir(), 'assay-bundle-'));
  try {
    for (const entry of [...files, 'package.json', 'README.md', 'LICENSE']) {
      fs.cpSync(path.join(ROOT, entry), path.join(stage, name, entry), { recursive: true });
    }
    copyDependencies(path.join(stage, name));
    await run('tar', ['-czf', archive, '-C', stage, name]);
  } finally {
    fs.rmSync(stage, { recursive: true, force: true });
  }
  console.log(archive);
}

bundle(process.argv[2]).catch(fail);
