import { startAssay, type Assay } from '../../support/assay';
import { zipOf } from '../../support/samples/archives';
import { eicar } from '../../support/samples/eicar';
import { uniqueText } from '../../support/samples/unique';
import { digest } from '../../support/scanning';
import { queryPostgres } from '../../support/stores/postgres';
import { until } from '../../support/until';

let assay: Assay, ana;
beforeEach(async () => {
  assay = await startAssay({ ASSAY_SCAN_PROCESSES: '1' }, { scans: false });
  ana = await assay.account();
});
afterEach(() => assay.stop());

async function waitingFor(kind: 'advisory' | 'transactionid') {
  const waiting = `select 1 from pg_stat_activity where datname = current_database() and wait_event = '${kind}'`;
  return (await queryPostgres(assay.platform.settings.databaseUrl!, waiting)).length;
}

/** Starts a transaction, and keeps it open after `work`. Returns the function that commits it. */
async function held(kind: 'transaction' | 'concurrentTransaction', work = async () => {}) {
  let release;
  const ended = assay.platform.database[kind](() => work().then(() => new Promise((go) => (release = go))));
  await until(() => release);
  return () => (release(), ended);
}

/** Holds transactions back until so many wait, and then lets them all go in the same instant. */
async function together<T>(count: number, start: () => T) {
  const release = await held('transaction');
  const started = start();
  await until(async () => (await waitingFor('advisory')) >= count);
  await release();
  return started;
}

const scanTogether = async (uploads) => {
  await together(uploads.length, () => assay.services.scanRunner.startWorker());
  return Promise.all(uploads.map(({ body }) => ana.settled('uploads', body.job_uuid)));
};

const failures = () => assay.logLines.filter((line) => /"level":"(warn|error)"/.test(line));

test('uploads of the same bytes make one file with every name', async () => {
  const [content, names] = [uniqueText(), ['a', 'b', 'c', 'd']];
  await together(names.length, () => Promise.all(names.map((name) => ana.upload(content, { name }))));
  expect((await ana.details(digest('sha1', content))).names.sort()).toEqual(names);
});

test('scans of one file each end, and tell its subscriber once', async () => {
  const content = uniqueText();
  await ana.ok('POST', '/dashboard/subscribed/hashes/', { hash: digest('md5', content) });
  const jobs = await scanTogether(await Promise.all([1, 2].map(() => ana.upload(content))));
  expect(jobs.map((job) => job.file.malware_status)).toEqual(['clean', 'clean']);
  expect((await assay.services.inbox.after(ana, 0)).notices).toHaveLength(1);
  expect(failures()).toEqual([]);
});

test('a scan whose engine failed keeps the detection that another is storing at that moment', async () => {
  const { database } = assay.platform;
  const { verdicts } = assay.services.scanRunner.needs;
  const save = jest.spyOn(verdicts, 'save').mockResolvedValueOnce();
  assay.services.scanRunner.startWorker();
  const { sha1 } = await ana.scan(eicar());
  const [[fileId, report, scope]] = save.mock.calls;
  const results = report.results.map((result) => ({
    ...result,
    state: 'failed',
    reason: 'Down.',
    remedy: 'Start it.',
  }));

  const commitDetection = await held('concurrentTransaction', () => verdicts.save(fileId, report, scope));
  const failed = database.concurrentTransaction(() => verdicts.save(fileId, { ...report, results }, scope));
  await until(() => waitingFor('transactionid'));
  await commitDetection();
  await failed;
  expect((await ana.details(sha1)).malware_status).toBe('malicious');
});

test('archives that hold the same files in opposite orders both get all their members', async () => {
  const members = Array.from({ length: 10 }, (_, index) => [`${index}.txt`, uniqueText()]);
  const zips = [members, members.toReversed()].map((entries) => zipOf(Object.fromEntries(entries)));
  for (const { file } of await scanTogether(
    await Promise.all(zips.map(async (zip) => ana.upload(await zip))),
  )) {
    expect(file.malware_status).toBe('clean');
    expect((await ana.ok('GET', `/dashboard/files/${file.hash}/children/`)).count).toBe(10);
  }
  expect(failures()).toEqual([]);
});

test("an account's notices commit in the order of their ids, so a stream passes over none", async () => {
  const { database } = assay.platform;
  await ana.upload(uniqueText());
  const { id } = await database.sql.selectFrom('files').select('id').executeTakeFirstOrThrow();
  const tell = () => assay.services.inbox.add({ account_id: ana.id, file_id: id, kind: 'arrival' });

  const commitFirst = await held('concurrentTransaction', tell);
  let isSecondDone = false;
  const second = database.concurrentTransaction(tell).then(() => (isSecondDone = true));
  await until(async () => isSecondDone || (await waitingFor('transactionid')));
  const seenEarly = await assay.services.inbox.lastId(ana);
  await commitFirst();
  await second;
  expect((await assay.services.inbox.after(ana, seenEarly)).notices).toHaveLength(2);
});

test('two administrators who demote each other leave one', async () => {
  const admins = [await assay.account('admin'), await assay.account('admin')];
  const demote = (doer, other) => doer.patch(`/dashboard/admin/accounts/${other.id}/`, { role: 'viewer' });
  const answers = await together(2, () =>
    Promise.all([demote(admins[0], admins[1]), demote(admins[1], admins[0])]),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
});

test('an upload beside a deletion of the same bytes either keeps them or is refused', async () => {
  for (let round = 0; round < 5; round++) {
    const content = uniqueText();
    const first = await ana.upload(content);
    const [, second] = await together(2, () =>
      Promise.all([ana.ok('DELETE', `/dashboard/uploads/${first.body.job_uuid}/`), ana.upload(content)]),
    );
    const { status, body } = await ana.get(`/files/details/${digest('sha1', content)}/`);
    expect([second.status, status, Boolean(body.url)]).toEqual(
      second.status === 200 ? [200, 200, true] : [409, 404, false],
    );
  }
});
