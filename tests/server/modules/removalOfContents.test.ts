import { sampleKey } from '../../../src/server/modules/files/samples';
import { useAssay } from '../../support/assay';
import { zipOf } from '../../support/samples/archives';
import { uniqueText } from '../../support/samples/unique';
import { digest } from '../../support/scanning';

const assay = useAssay();
let admin, ana, ben;
beforeAll(async () => {
  [admin, ana, ben] = [await assay.account('admin'), await assay.account(), await assay.account()];
});

/** Ana uploads outer.zip(top, inner.zip(deep, shared)). Ben uploads `shared` by itself. */
async function uploadNest() {
  const [top, deep, shared] = [uniqueText(), uniqueText(), uniqueText()];
  const inner = await zipOf({ deep, shared });
  const outer = await zipOf({ top, 'inner.zip': inner });
  await ben.scan(shared);
  const { job_uuid } = await ana.scan(outer);
  const files = { outer, top, inner, deep, shared };

  async function stateOf(content: Buffer) {
    const sha256 = digest('sha256', content);
    const { status, body } = await ben.get(`/files/details/${sha256}/`);
    const isStored = await assay.platform.blobs.has(sampleKey(sha256));
    if (status === 404) return isStored ? 'hidden' : 'gone';
    return body.url ? 'shared' : isStored ? 'withheld' : 'record';
  }
  return {
    upload: `/dashboard/uploads/${job_uuid}/`,
    adminPath: (name: string) => `/dashboard/admin/files/${digest('sha1', files[name])}/`,
    /** Of outer, top, inner, deep and shared. */
    states: async () => (await Promise.all(Object.values(files).map(stateOf))).join(' '),
  };
}

test('withholding and deleting an upload reach every level, and spare what another uploaded', async () => {
  const { upload, states } = await uploadNest();
  await ana.ok('PATCH', upload, { is_withheld: true });
  expect(await states()).toBe('withheld withheld withheld withheld shared');
  await ana.ok('DELETE', upload);
  expect(await states()).toBe('gone gone gone gone shared');
});

test.each([
  ['outer', '', 'gone gone gone gone shared'],
  ['inner', '', 'shared shared gone gone shared'],
  ['outer', 'bytes/', 'record record record record shared'],
  ['inner', 'bytes/', 'shared shared record record shared'],
])("an administrator's deletion of %s/%s leaves: %s", async (name, part, expected) => {
  const { adminPath, states } = await uploadNest();
  await admin.ok('DELETE', adminPath(name) + part);
  expect(await states()).toBe(expected);
});

test("a deleted upload's password goes with it, though the archive stays for another", async () => {
  const member = uniqueText();
  const archive = await zipOf({ member }, { password: 'a secret of ana' });
  await ben.scan(archive, { is_private: true });
  const { job_uuid, sha1 } = await ana.scan(archive, { password: 'a secret of ana' });
  const memberStatus = async () => (await ben.get(`/files/details/${digest('sha1', member)}/`)).status;
  expect(await memberStatus()).toBe(200);
  await ana.ok('DELETE', `/dashboard/uploads/${job_uuid}/`);
  await ben.rescan(sha1);
  expect(await memberStatus()).toBe(404);
});
