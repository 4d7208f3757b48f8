import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { sampleKey } from '../../../src/server/modules/files/samples';
import { DAY, HOUR, SECOND } from '../../../src/server/platform/time';
import { sweep } from '../../../src/server/workers';
import { useAssay } from '../../support/assay';
import { later } from '../../support/clock';
import { uniqueText } from '../../support/samples/unique';
import { digest } from '../../support/scanning';
import { collect, putBlob } from '../../support/stores/platform';
import { until } from '../../support/until';

const assay = useAssay({ ASSAY_RETENTION_DAYS: '30' });

async function strayBytes() {
  const sha256 = digest('sha256', uniqueText());
  await putBlob(assay.platform, sampleKey(sha256), 'bytes');
  return { sha256 };
}

let admin, ana, ben, olderThanDatabase;
beforeAll(async () => {
  olderThanDatabase = await strayBytes();
  [admin, ana, ben] = [await assay.account('admin'), await assay.account(), await assay.account()];
});

const isStored = ({ sha256 }) => assay.platform.blobs.has(sampleKey(sha256));
const isKnownTo = async (client, { sha1 }) => (await client.get(`/files/details/${sha1}/`)).status === 200;
const download = async (client, { sha1 }) => (await client.get(`/files/${sha1}/download`)).status;
const withhold = (client, { job_uuid }, is_withheld) =>
  client.ok('PATCH', `/dashboard/uploads/${job_uuid}/`, { is_withheld });
const deleteUpload = (client, { job_uuid }) => client.ok('DELETE', `/dashboard/uploads/${job_uuid}/`);
const inDataFolder = (...parts) => path.join(assay.platform.settings.dataDir, ...parts);

describe('a submitter', () => {
  test('withholds a file and shares it again; its verdict stays in view', async () => {
    const file = await ana.scan(uniqueText());
    expect(await withhold(ana, file, true)).toMatchObject({
      is_withheld: true,
      file: { is_downloadable: false },
    });
    expect([await download(ben, file), await download(admin, file)]).toEqual([403, 403]);
    expect(await ben.details(file.sha1)).toMatchObject({ malware_status: 'clean', url: null });
    await withhold(ana, file, false);
    expect(await download(ben, file)).toBe(200);
  });

  test('cannot lock up what another has shared', async () => {
    const content = uniqueText();
    await ben.scan(content);
    const file = await ana.scan(content, { is_withheld: true });
    expect(await download(admin, file)).toBe(200);
  });

  test('deletes an upload, and its record and bytes go', async () => {
    const file = await ana.scan(uniqueText());
    await deleteUpload(ana, file);
    expect([await isKnownTo(ana, file), await isStored(file)]).toEqual([false, false]);
    expect((await ana.get(`/dashboard/uploads/${file.job_uuid}/`)).status).toBe(404);
  });

  test("takes only her own name and date from a file that is also another's", async () => {
    const content = uniqueText();
    const first = await ana.scan(content, { name: 'ana.txt' });
    const second = await ben.scan(content, { name: 'ben.txt' });
    await deleteUpload(ana, first);
    expect(await ana.details(first.sha1)).toMatchObject({
      names: ['ben.txt'],
      first_seen: second.last_seen,
      malware_status: 'clean',
    });
    expect(await download(ana, first)).toBe(200);
  });

  test('cannot tell after deleting that another still has the file in private', async () => {
    const content = uniqueText();
    await ben.scan(content, { is_private: true });
    const file = await ana.scan(content);
    const rescan = await ana.ok('POST', '/dashboard/rescans/', { hash: file.sha1 });
    await deleteUpload(ana, file);
    expect((await ana.get(`/dashboard/rescans/${rescan.job_uuid}/`)).status).toBe(404);
    expect([await isKnownTo(ana, file), await download(ben, file)]).toEqual([false, 200]);
  });

  test('may delete while others upload the same bytes: what was acknowledged keeps them', async () => {
    for (let round = 0; round < 10; round++) {
      const content = uniqueText();
      const { body: upload } = await ana.upload(content);
      const [answer] = await Promise.all([ben.upload(content), deleteUpload(ana, upload)]);
      expect([
        [200, true],
        [409, false],
      ]).toContainEqual([answer.status, await isStored({ sha256: digest('sha256', content) })]);
    }
  });
});

describe('an administrator', () => {
  test('deletes a file for everyone, and its submitters read why', async () => {
    const content = uniqueText();
    const [file, hidden] = [await ana.scan(content), await ben.scan(content, { is_private: true })];
    await admin.ok('DELETE', `/dashboard/admin/files/${file.md5}/`);
    expect([await isKnownTo(ana, file), await isKnownTo(ben, file), await isStored(file)]).toEqual([
      false,
      false,
      false,
    ]);
    expect(await ben.ok('GET', `/dashboard/uploads/${hidden.job_uuid}/`)).toMatchObject({
      processing_status: 'error',
      status_description: 'An administrator deleted this file.',
      file: null,
    });
    await deleteUpload(ben, hidden);
  });

  test('deletes only the bytes: the record stays, an archive made before is refused, and an upload brings them back', async () => {
    const content = uniqueText();
    const file = await ana.scan(content);
    const { job_uuid } = await ana.ok('POST', '/dashboard/downloads/', { files: [file.sha1] });
    await assay.idle();
    const { link } = await ana.ok('GET', `/dashboard/downloads/${job_uuid}/`);

    await admin.ok('DELETE', `/dashboard/admin/files/${file.sha1}/bytes/`);
    expect((await ana.search(`hash=${file.sha1}`)).results).toMatchObject([
      { without_file: true, malware_status: 'clean' },
    ]);
    expect([await isStored(file), (await fetch(link)).status]).toEqual([false, 409]);
    expect(await ana.scan(content)).toMatchObject({ without_file: false });
  });
});

test('a file that an antivirus took from the store becomes a record without bytes', async () => {
  const file = await ana.scan(uniqueText());
  await assay.platform.blobs.remove(sampleKey(file.sha256));
  expect((await ana.post('/dashboard/rescans/', { hash: file.sha1 })).body.detail).toMatch(/no longer holds/);
  expect((await ana.search(`hash=${file.sha1}`)).results).toMatchObject([
    { without_file: true, is_downloadable: false },
  ]);
});

describe('the sweep', () => {
  async function survives(file, milliseconds) {
    await later(milliseconds, () => assay.services.sampleSweeper.removeOrphans(file.sha256.slice(0, 2)));
    return isStored(file);
  }

  test('removes bytes that a crash left without a record, after a day', async () => {
    // S3 dates to the second, and these bytes must be younger than the first account.
    const { created_at } = await assay.services.accounts.get(admin.id);
    await until(() => Date.now() > Date.parse(created_at) + SECOND);
    const stray = await strayBytes();
    expect([await survives(stray, HOUR), await survives(stray, DAY + HOUR)]).toEqual([true, false]);
  });

  test('spares recorded files, and bytes that are older than the database', async () => {
    expect(await survives(await ana.scan(uniqueText()), 2 * DAY)).toBe(true);
    expect(await survives(olderThanDatabase, 2 * DAY)).toBe(true);
  });

  test('finishes a deletion that was cut short', async () => {
    const file = await ana.scan(uniqueText());
    jest.spyOn(assay.platform.blobs, 'remove').mockRejectedValueOnce(new Error('The store is away'));
    await ana.delete(`/dashboard/uploads/${file.job_uuid}/`);
    expect([await isKnownTo(ana, file), await isStored(file)]).toEqual([false, true]);
    expect(await survives(file, 2 * DAY)).toBe(false);
  });

  test('removes expired archives and old temporary files', async () => {
    const file = await ana.scan(uniqueText());
    await ana.ok('POST', '/dashboard/downloads/', { files: [file.sha1] });
    await assay.idle();
    writeFileSync(inDataFolder('tmp', `${process.pid}-left`), '');
    const left = async () => [
      (await collect(assay.platform.blobs.list('archives'))).length > 0,
      readdirSync(inDataFolder('tmp')).length > 0,
    ];
    await sweep(assay.services);
    expect(await left()).toEqual([true, true]);
    await later(2 * DAY, () => sweep(assay.services));
    expect(await left()).toEqual([false, false]);
  });

  test('removes bytes past retention, counted from their last upload, and keeps the records', async () => {
    const content = uniqueText();
    const [old, hidden, again] = [
      await ana.scan(uniqueText()),
      await ana.scan(uniqueText(), { is_private: true }),
      await ana.scan(content),
    ];
    await later(2 * DAY, () => ben.scan(content));
    await later(31 * DAY, () => sweep(assay.services));
    expect([await isStored(old), await isStored(hidden), await isStored(again)]).toEqual([
      false,
      false,
      true,
    ]);
    expect(await ana.details(old.sha1)).toMatchObject({ without_file: true, malware_status: 'clean' });

    const { results } = await admin.ok('GET', '/dashboard/admin/audit/?actor=retention&limit=999');
    const subjects = results.map(({ subject }) => subject);
    expect(subjects).toEqual(expect.arrayContaining([old.sha256, 'a private file']));
    expect(subjects).not.toContain(hidden.sha256);
  });
});
