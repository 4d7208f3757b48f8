#!/usr/bin/env node
const { existsSync } = require('node:fs');
const path = require('node:path');

const cli = path.join(__dirname, '../dist/server/cli/index.js');

if (existsSync(cli)) {
  require(cli);
} else {
  console.error('assay: Assay has not been built yet. Run "npm start" once.');
  process.exitCode = 1;
}
