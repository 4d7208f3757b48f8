import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { useAssay } from '../support/assay';
import { CONDA_PROGRAMS, findProgram } from '../support/daemon';
import { eicar } from '../support/samples/eicar';
import { digest } from '../support/scanning';

const assay = useAssay();

test('vt-py uploads, waits, reads the report, rescans and downloads', async () => {
  const { token } = await assay.account();
  const [sample, copy] = ['счёт.com', 'copy'].map((name) => path.join(assay.platform.settings.dataDir, name));
  writeFileSync(sample, eicar());
  const sha256 = digest('sha256', eicar());

  const script = path.join(__dirname, 'vtPy.py');
  const python = findProgram('python3', [CONDA_PROGRAMS], 'Install it with vt-py; .ci/install does.');
  const { stdout } = await promisify(execFile)(python, [script, assay.url, token!, sample, sha256, copy]);

  expect(JSON.parse(stdout)).toEqual({
    before: 'NotFoundError',
    upload: ['completed', 1],
    report: [sha256, 'счёт.com', 68, 'EICAR_Test_File', 'datetime'],
    rescan: ['completed', 1],
  });
  expect(readFileSync(copy)).toEqual(eicar());
});
