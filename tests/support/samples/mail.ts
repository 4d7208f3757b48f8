import MailComposer from 'nodemailer/lib/mail-composer';

/** An .eml file. `attachments` maps names to contents. */
export const mailOf = ({ attachments = {}, ...fields }): Promise<Buffer> =>
  new MailComposer({
    from: 'sender@example.org',
    to: 'ana@example.org',
    subject: 'Your invoice',
    attachments: Object.entries(attachments).map(([filename, content]) => ({ filename, content })),
    ...fields,
  })
    .compile()
    .build();

export function uuencoded(name, bytes) {
  const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
  const letter = (value) => String.fromCharCode(value > 0 ? 32 + value : 96);
  const line = (part) =>
    letter(part.length) + [...part.toString('base64')].map((one) => letter(ALPHABET.indexOf(one))).join('');
  return `begin 644 ${name}\n${line(bytes.subarray(0, 45))}\n${line(bytes.subarray(45))}\n\`\nend\n`;
}
