import { useAssay } from '../../support/assay';
import { uniqueText } from '../../support/samples/unique';
import { useMailbox } from '../../support/smtp';

const mailbox = useMailbox();
const assay = useAssay(() => ({ ASSAY_SMTP_URL: mailbox().url }));
let admin;
beforeAll(async () => void (admin = await assay.account('admin')));

const HOSTILE = [
  '<img src=x onerror=alert(1)>',
  'a\r\nBcc: spy@example.net\r\nX-Injected: 1\r\n\r\nb',
  "'); drop table files; --",
  '"}\n{"level":"forged"}',
];

function expectPlain(mail) {
  const head = mail.raw.split('\r\n\r\n')[0];
  expect(mail.to).toEqual([admin.email]);
  expect(head).toMatch(/^Content-Type: text\/plain/m);
  expect(head).not.toMatch(/^(Bcc|X-Injected):/m);
}

describe.each(HOSTILE)('%j', (text) => {
  test('as a file name, a note and a tag stays text in the API, the audit record, the mail and the headers', async () => {
    const file = await admin.scan(uniqueText(), { name: text, notification_email: admin.email });
    expect(file.names).toEqual([text]);
    expectPlain(await mailbox().take(admin.email));

    const path = `/dashboard/files/${file.sha1}`;
    expect((await admin.ok('POST', `${path}/notes/`, { text })).text).toBe(text);
    const [{ tag }] = (await admin.ok('POST', `${path}/tags/`, { tags: [text] })).results;
    expect((await admin.search(`tag=${encodeURIComponent(tag)}`)).results).toMatchObject([
      { hash: file.sha1 },
    ]);

    const audit = await admin.ok(
      'GET',
      `/dashboard/admin/audit/?action=uploaded&subject=${encodeURIComponent(text)}`,
    );
    expect(audit.results).toMatchObject([{ subject: file.sha256, detail: text }]);

    const { headers } = await admin.get(`/files/${file.sha1}/download`);
    expect(headers.get('content-disposition')).toBe(`attachment; filename="${file.sha256}"`);
    expect(headers.get('x-content-type-options')).toBe('nosniff');
  });

  test('as a report stays text in the list and the mail', async () => {
    await admin.ok('POST', '/dashboard/reports/', { subject: text, message: text });
    expect((await admin.ok('GET', '/dashboard/admin/reports/')).results[0]).toMatchObject({
      subject: text,
      message: text,
    });
    const mail = await mailbox().take(admin.email);
    expectPlain(mail);
    expect(mail.text).toContain(text.replaceAll('\r\n', '\n'));
  });

  test('in a path or an address does not reach the log, where each entry stays one line', async () => {
    assay.logLines.length = 0;
    await admin.get(`/files/details/${encodeURIComponent(text)}/`);
    await admin.get(`/${encodeURIComponent(text)}`);
    await assay.nobody.post('/dashboard/auth/token/', { email: text, token: text });
    const lines = assay.logLines.join('').trim().split('\n');
    expect(lines.map((line) => JSON.parse(line).status).slice(-3)).toEqual([404, 404, 401]);
    expect(lines.join()).not.toMatch(/onerror|Injected|drop|forged/);
  });
});
