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
