import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import {
  cabOf,
  isoOf,
  packed,
  rar5Of,
  rarOf,
  rawEntry,
  rawZipOf,
  zipOf,
} from '../../../support/samples/archives';
import { join, noise, utf16 } from '../../../support/samples/bytes';
import { compoundFile } from '../../../support/samples/compound';
import { mailOf, uuencoded } from '../../../support/samples/mail';
import { macro, newerDocument, olderDocument, packageStreams } from '../../../support/samples/office';
import { pdfFile, pdfWithAttachment, scriptedForm } from '../../../support/samples/pdf';
import { peFile } from '../../../support/samples/pe';
import { pathsIn, PAYLOAD, useUnpacking } from '../../../support/unpacking';

const { scan } = useUnpacking();

const outlookMail = (name, bytes) =>
  compoundFile({
    '__properties_version1.0': Buffer.alloc(32),
    '__substg1.0_0037001F': utf16('Your invoice'),
    '__attach_version1.0_#00000000/__substg1.0_3707001F': utf16(name),
    '__attach_version1.0_#00000000/__substg1.0_37010102': bytes,
  });

const inMailbox = (...mails) =>
  join(mails.map((mail) => join('From a@example.org Thu Jan  1 10:00:00 2026\n', mail, '\n')));

const CONTAINERS = {
  zip: (bytes) => zipOf({ 'a.bin': bytes }),
  '7z': (bytes) => packed('7z', { 'a.bin': bytes }),
  'RAR 4': (bytes) => rarOf('a.bin', bytes),
  'RAR 5': (bytes) => rar5Of('a.bin', bytes),
  tar: (bytes) => packed('tar', { 'a.bin': bytes }),
  'tar from before POSIX': async (bytes) => {
    const tar = (await packed('tar', { 'a.bin': bytes })).fill(0, 257, 512).fill(' ', 148, 156);
    const checksum = tar.subarray(0, 512).reduce((sum, byte) => sum + byte);
    return tar.fill(`${checksum.toString(8).padStart(6, '0')}\0`, 148, 155);
  },
  gzip: (bytes) => gzipSync(bytes),
  bzip2: (bytes) => packed('bzip2', { 'a.bin': bytes }),
  xz: (bytes) => packed('xz', { 'a.bin': bytes }),
  cab: (bytes) => cabOf('a.bin', bytes),
  ISO: (bytes) => isoOf('a.bin', bytes),
  '.eml': (bytes) => mailOf({ text: 'See the attachment.', attachments: { 'a.bin': bytes } }),
  '.msg': (bytes) => outlookMail('a.bin', bytes),
  'mail with uuencoded text': (bytes) =>
    `From: a@example.org\nSubject: Old\n\nHello\n\n${uuencoded('a.bin', bytes)}`,
  'self-extracting zip': async (bytes) => peFile({ overlay: await zipOf({ 'a.bin': bytes }) }),
  'self-extracting 7z': async (bytes) =>
    peFile({ overlay: join(';!@Install@!UTF-8!\n', await packed('7z', { 'a.bin': bytes })) }),
  'picture followed by a zip': async (bytes) => join('GIF89a', noise(999), await zipOf({ 'a.bin': bytes })),
  'PDF with an attachment': (bytes) => pdfWithAttachment('a.bin', bytes),
  'Word document with a package': (bytes) => olderDocument({ streams: packageStreams('a.bin', bytes) }),
};

it.each(Object.entries(CONTAINERS))('a %s takes the verdict of what it holds', async (_, wrap) => {
  expect(await scan(wrap(PAYLOAD), { name: 'a.bin.packed' })).toMatchObject({
    status: 'malicious',
    foundAt: 'a.bin',
    reasons: '',
  });
  expect(await scan(wrap(noise(50)))).toMatchObject({ status: 'clean', reasons: '' });
});

it('follows a nest of formats, and says where the threat lies', async () => {
  const tar = await packed('tar', { 'readme.txt': 'hello', 'disc.iso': isoOf('run.exe', PAYLOAD) });
  const mail = await mailOf({ attachments: { 'bill.zip': await zipOf({ 'docs/счёт.tgz': gzipSync(tar) }) } });
  const { foundAt } = await scan(inMailbox(await mailOf({ text: 'First' }), mail));
  expect(foundAt).toBe('message-2.eml/bill.zip/docs/счёт.tgz/счёт.tar/disc.iso/run.exe');
});

it("keeps members' paths off the disk, whatever they are", async () => {
  const names = [
    '../../escaped',
    '/absolute',
    'twice',
    'twice',
    'twice/inner',
    'a\n- forged',
    'x'.repeat(4000),
  ];
  const { status, report, scratch } = await scan(
    rawZipOf(names.map((name, index) => rawEntry(name, noise(9, index)))),
  );
  expect(status).toBe('clean');
  expect(pathsIn(report).slice(0, 6)).toEqual([...names.slice(0, 5), 'a_- forged']);
  expect(readdirSync(scratch)).toEqual(names.map(() => expect.stringMatching(/^[0-9a-f-]{36}$/)));
});

describe('an archive that plays tricks', () => {
  const harmless = () => zipOf({ 'note.txt': noise(2000) });

  it.each([
    ['a wrong checksum', () => rawZipOf([{ ...rawEntry('a.bin', PAYLOAD), crc: 1 }])],
    [
      'a second archive after the first',
      async () => join(await harmless(), await zipOf({ 'a.bin': PAYLOAD })),
    ],
    ['the marks of a document', () => zipOf({ '[Content_Types].xml': '', 'a.dat': gzipSync(PAYLOAD) })],
    [
      'a missing directory',
      async () => (await zipOf({ 'a.bin': PAYLOAD }, { dataDescriptor: false })).subarray(0, -30),
    ],
    [
      'a missing directory, with sizes after the data',
      async () => (await zipOf({ first: noise(99), 'a.bin': PAYLOAD }, { zip64: false })).subarray(0, -30),
    ],
  ])('hides nothing by %s', async (_, build) => {
    expect((await scan(build())).status).toBe('malicious');
  });

  it.each([
    ['zip', harmless],
    ['7z', () => packed('7z', { a: noise(2000) })],
    ['gzip', async () => gzipSync(noise(2000))],
  ])('is not clean as a %s that is cut short', async (_, build) => {
    expect(await scan((await build()).subarray(0, 1000))).toMatchObject({
      status: 'none',
      reasons: expect.stringContaining('damaged'),
    });
  });
});

it.each([
  ['a virtual disk', join(noise(4096), 'conectix', Buffer.alloc(504))],
  ['a virtual disk', join('vhdxfile', noise(999))],
  ['a OneNote file', join(Buffer.from('e4525c7b8cd8a74daeb15378d02996d3', 'hex'), noise(999))],
  ['a Windows Installer package', compoundFile({ '\u4840\u3f3f\u4577\u446c': noise(99) })],
  ['winmail.dat', join('\x78\x9f\x3e\x22', noise(999))],
  ['an installer', peFile({ overlay: join('zlb\x1a', noise(999)) })],
  ['encrypted', olderDocument({ isEncrypted: true })],
  ['encrypted', pdfFile({ trailer: '/Encrypt 5 0 R', objects: ['<< /Filter /Standard /V 1 /R 2 >>'] })],
])('what is not opened is not clean, nor is its container: %s', async (what, bytes) => {
  const { status, reasons } = await scan(zipOf({ inner: bytes }));
  expect(status).toBe('none');
  expect(reasons).toMatch(new RegExp(`^In inner: .*${what}`));
});

describe('a document', () => {
  const jar = (bytes) => zipOf({ 'META-INF/MANIFEST.MF': 'Manifest-Version: 1.0', 'org/A.class': bytes });

  it.each([
    ['docx', () => newerDocument()],
    ['xlsm', () => newerDocument({ workbook: true, macros: macro('Total', 'x = 1') })],
    ['doc', () => olderDocument()],
    ['PDF', scriptedForm],
    ['jar', () => jar(noise(99))],
  ])('is clean as an ordinary %s, and its parts get no pages', async (_, build) => {
    expect(await scan(build())).toMatchObject({ status: 'clean', report: { members: [] } });
  });

  it('is scanned inside', async () => {
    expect(await scan(jar(PAYLOAD))).toMatchObject({
      status: 'malicious',
      worstMember: { path: 'org/A.class', hash: null },
      report: { members: [] },
    });
  });
});
