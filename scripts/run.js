const { spawn } = require('node:child_process');
const path = require('node:path');

const ROOT = path.resolve(__dirname, '..');

/** Runs a program in the project's root. Its output goes to standard error, which keeps standard output for data. */
const run = (program, args, options = {}) =>
  new Promise((resolve, reject) => {
    spawn(program, args, { cwd: ROOT, stdio: ['ignore', 2, 2], ...options })
      .on('error', reject)
      .on('exit', (code) =>
        code === 0 ? resolve() : reject(new Error(`"${[program, ...args].join(' ')}" failed.`)),
      );
  });

function fail(error) {
  console.error(error.message);
  process.exitCode = 1;
}

module.exports = { ROOT, run, fail };
