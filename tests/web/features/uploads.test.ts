import { selectPreviousUploads, selectUploadFlow, selectUrlDraft } from '../../../src/web/features/uploads';
import {
  fileChosen,
  fileRejected,
  fileUploadConfirmed,
  uploadCancelled,
  uploadDismissed,
  urlEdited,
  urlSubmitted,
  urlUploadConfirmed,
} from '../../../src/web/features/uploads/slice';
import { openDashboard } from '../support/dashboard';
import { A, B, listOf, NO_CONNECTION, row } from '../support/wire';

const SEND = 'POST /dashboard/uploads/file/';
const FETCH = 'POST /dashboard/fetch/url/';
const LIST = 'GET /dashboard/uploads/';
const poll = (job = 'one') => `GET /dashboard/uploads/${job}/`;
const FAILED = 'error: File processing failed, please try again';
const CANCELLED = 'success: Your upload was cancelled successfully.';
const OPTIONS = { notificationEmail: 'ana@example.org', isPrivate: false };

const flow = (app) => selectUploadFlow(app.state);
const send = (app, options = OPTIONS) =>
  app.dispatch(fileChosen(new File(['x'.repeat(2048)], 'bill.exe')), fileUploadConfirmed(options));

async function uploading() {
  const app = await openDashboard('/uploads');
  await send(app);
  return app;
}

async function scanning() {
  const app = await uploading();
  await app.api.last(SEND).answer({ job_uuid: 'one', file: { hash: A } });
  return app;
}

describe('a file', () => {
  test('goes from prepare through uploading and scanning to a 30-second toast with a link', async () => {
    const app = await openDashboard('/uploads');
    await app.dispatch(fileChosen(new File(['x'], 'bill.exe')));
    expect(flow(app)).toMatchObject({ step: 'preparing', name: 'bill.exe', size: 1 });

    await app.dispatch(fileUploadConfirmed(OPTIONS), fileUploadConfirmed(OPTIONS));
    expect(app.api.all(SEND).map((call) => call.body)).toEqual([
      {
        file_obj: expect.any(File),
        is_consented: 'true',
        is_private: 'false',
        notification_email: 'ana@example.org',
      },
    ]);
    await app.api.last(SEND).progress(2, 3);
    expect(flow(app)).toMatchObject({ step: 'uploading', percent: 67 });

    await app.api.last(SEND).answer({ job_uuid: 'one', file: { hash: A } });
    expect(flow(app).step).toBe('scanning');
    await app.api.last(poll()).answer({ processing_status: 'completed' });
    expect(flow(app).step).toBe('idle');
    expect(app.notices).toEqual([
      {
        kind: 'success',
        message: 'bill.exe was uploaded and scanned successfully.',
        link: { to: `/files/${A}`, label: 'Click to View Details' },
        durationMs: 30_000,
      },
    ]);
  });

  test('sends no email field once that is cleared', async () => {
    const app = await openDashboard('/uploads');
    await send(app, { notificationEmail: '', isPrivate: true });
    expect(app.api.last(SEND).body).toEqual({
      file_obj: expect.any(File),
      is_consented: 'true',
      is_private: 'true',
    });
  });

  test('is polled at once, then 7.5 s after each answer, also from another screen, until it is done', async () => {
    const app = await scanning();
    await app.go('/settings');
    await app.wait(60_000);
    expect(app.api.all(poll())).toHaveLength(1);
    await app.api.last(poll()).answer({ processing_status: 'queued' });
    await app.wait(7499);
    expect(app.api.all(poll())).toHaveLength(1);
    await app.wait(1);
    await app.api.last(poll()).answer({ processing_status: 'success' });
    await app.wait(60_000);
    expect([app.api.all(poll()).length, app.said.length]).toEqual([2, 1]);
  });

  test.each([
    [{ processing_status: 'error', status_description: 'Disk full' }, 200, FAILED],
    [{ processing_status: 'failed' }, 200, FAILED],
    [{ detail: 'No such job' }, 404, 'error: No such job'],
  ])('stops polling at %j', async (body, status, message) => {
    const app = await scanning();
    await app.api.last(poll()).answer(body, status);
    await app.wait(60_000);
    expect([flow(app).step, app.said, app.api.all(poll()).length]).toEqual(['idle', [message], 1]);
  });

  test.each([
    [
      '<html><h1>413 Request Entity Too Large</h1></html>',
      413,
      'bill.exe is 2 KiB, which is more than the server accepts.',
    ],
    [{ detail: 'An upload can be at most 1 KiB.' }, 413, 'An upload can be at most 1 KiB.'],
    [{ fields: { file_obj: 'Empty' }, detail: 'The file is empty.' }, 400, 'The file is empty.'],
    [{}, 200, 'The server took the request, but named no job to follow.'],
    [undefined, undefined, NO_CONNECTION],
  ])('ends its progress bar with a message at %j', async (body, status, message) => {
    const app = await uploading();
    await (status ? app.api.last(SEND).answer(body, status) : app.api.last(SEND).dropConnection());
    expect([flow(app).step, app.said]).toEqual(['idle', [`error: ${message}`]]);
  });

  test('returns to its form when the server refuses the email, and can be sent again', async () => {
    const app = await uploading();
    await app.api.last(SEND).answer({ fields: { notification_email: 'Not yours' } }, 400);
    expect(flow(app)).toMatchObject({
      step: 'preparing',
      options: OPTIONS,
      fieldErrors: { notificationEmail: 'Not yours' },
    });
    await app.dispatch(fileUploadConfirmed(OPTIONS));
    expect([app.api.all(SEND).length, app.said]).toEqual([2, []]);
  });

  test('that the drop zone turns away is explained', async () => {
    const app = await openDashboard('/uploads');
    await app.dispatch(fileRejected('Too large.'));
    expect(app.said).toEqual(['error: Too large.']);
  });
});

describe('cancelling', () => {
  const isPageHeld = () => !window.dispatchEvent(new Event('beforeunload', { cancelable: true }));

  test('at the form sends nothing', async () => {
    const app = await openDashboard('/uploads');
    await app.dispatch(fileChosen(new File([], 'a')), uploadDismissed(), fileUploadConfirmed(OPTIONS));
    expect([flow(app).step, app.api.all(SEND), app.said]).toEqual(['idle', [], []]);
  });

  test('aborts the transfer, lets the page be closed again, and lets another upload start', async () => {
    const app = await uploading();
    expect(isPageHeld()).toBe(true);
    await app.dispatch(uploadCancelled({ id: flow(app).id }));
    expect([app.api.last(SEND).isAborted, flow(app).step, app.said, isPageHeld()]).toEqual([
      true,
      'idle',
      [CANCELLED],
      false,
    ]);
    await send(app);
    expect(app.api.last(SEND).isOpen).toBe(true);
  });

  test.each(['during a poll', 'between polls'])('%s stops the polling', async (moment) => {
    const app = await scanning();
    if (moment === 'between polls') await app.api.last(poll()).answer({ processing_status: 'scanning' });
    await app.dispatch(uploadCancelled({ id: flow(app).id }));
    await app.wait(60_000);
    expect(app.api.all(poll())).toMatchObject([{ isOpen: false }]);
    expect([flow(app).step, app.said]).toEqual(['idle', [CANCELLED]]);
  });

  test.each([
    ['uploading', uploading],
    ['scanning', scanning],
  ])('by signing out while %s ends every call', async (_, reach) => {
    const app = await reach();
    const callCount = app.api.calls.length;
    await app.go('/logout');
    await app.wait(60_000);
    expect([app.api.calls.length, app.api.calls.filter((call) => call.isOpen)]).toEqual([callCount, []]);
    expect([flow(app).step, app.said]).toEqual(['idle', ['neutral: You are signed out.']]);
  });
});

describe('a URL', () => {
  async function queued() {
    const app = await openDashboard('/uploads');
    await app.dispatch(urlSubmitted('example.org/a'), urlUploadConfirmed());
    await app.api.last(FETCH).answer({ job_uuid: 'one' });
    return app;
  }

  test('must not be empty', async () => {
    const app = await openDashboard('/uploads');
    await app.dispatch(urlSubmitted('  '));
    expect([flow(app).step, app.said]).toEqual(['idle', ['neutral: URL is required']]);
  });

  test('is reviewed first, and Cancel returns to idle', async () => {
    const app = await openDashboard('/uploads');
    await app.dispatch(urlSubmitted('example.org/a'));
    expect(flow(app)).toMatchObject({ step: 'reviewingUrl', url: 'http://example.org/a' });
    await app.dispatch(uploadDismissed(), urlUploadConfirmed());
    expect([flow(app).step, app.api.all(FETCH)]).toEqual(['idle', []]);
  });

  test('is refanged, sent and polled; then the screen resets and the list refreshes', async () => {
    const app = await openDashboard('/uploads');
    await app.dispatch(urlSubmitted(' hxxps://files.example[.]org/A/Setup.EXE?k=Zx '), urlUploadConfirmed());
    expect([flow(app).step, app.api.last(FETCH).body]).toEqual([
      'sendingUrl',
      { url: 'https://files.example.org/A/Setup.EXE?k=Zx' },
    ]);
    await app.api.last(FETCH).answer({ job_uuid: 'one', file: null });
    await app.api.last(poll()).answer({ processing_status: 'scanning', file: row(A) });
    expect(flow(app)).toMatchObject({ step: 'scanningUrl', file: { hash: A, filename: 'a.exe' } });

    await app.wait(7500);
    const listCount = app.api.all(LIST).length;
    await app.api
      .last(poll())
      .answer({ processing_status: 'completed', initial_name: 'Setup.EXE', file: row(A) });
    expect([flow(app).step, app.said]).toEqual([
      'idle',
      ['success: Setup.EXE was uploaded and scanned successfully.'],
    ]);
    expect(app.api.all(LIST)).toHaveLength(listCount + 1);
  });

  test.each([
    [{ detail: 'Bad request', message: { url: ['Not public.', 'Other'] } }, 'error: Not public.'],
    ['Fetcher down', 'error: Fetcher down'],
  ])('that is refused with %j stays in its box', async (body, message) => {
    const app = await openDashboard('/uploads');
    await app.dispatch(urlEdited('a.test'), urlSubmitted('a.test'), urlUploadConfirmed());
    await app.api.last(FETCH).answer(body, 400);
    expect([flow(app).step, selectUrlDraft(app.state), app.said]).toEqual(['idle', 'a.test', [message]]);
  });

  test.each([
    ['It answered 404.', 'error: It answered 404.'],
    [null, FAILED],
  ])('whose job fails with %j resets the screen', async (description, message) => {
    const app = await queued();
    await app.api.last(poll()).answer({ processing_status: 'error', status_description: description });
    expect([flow(app).step, app.said]).toEqual(['idle', [message]]);
  });

  test.each(['completed', 'error'])(
    'whose stale poll says %s leaves the next upload alone',
    async (status) => {
      const app = await queued();
      await app.dispatch(uploadDismissed(), urlSubmitted('example.org/b'), urlUploadConfirmed());
      await app.api.last(FETCH).answer({ job_uuid: 'two', file: row(B) });
      await app.api.last(poll()).answer({ processing_status: status, file: row(A) });
      expect(flow(app)).toMatchObject({ step: 'scanningUrl', file: { hash: B } });
      expect([app.said.length, app.api.last(poll('two')).isOpen]).toEqual([1, true]);
    },
  );
});

describe('previous uploads', () => {
  test('show a verdict only where processing succeeded and a file exists', async () => {
    const app = await openDashboard('/uploads');
    expect([selectPreviousUploads(app.state).status, app.api.last(LIST).query]).toEqual([
      'loading',
      '?limit=20&offset=0',
    ]);
    const uploads = [
      ['completed', row(A)],
      ['scanning', row(A)],
      ['error', row(A)],
      ['completed', null],
    ];
    await app.api
      .last(LIST)
      .answer(listOf(uploads.map(([status, file]) => ({ processing_status: status, file }))));
    expect(selectPreviousUploads(app.state).data.rows.map((upload) => upload.malwareStatus)).toEqual([
      'clean',
      'none',
      'none',
      'none',
    ]);
  });

  test('abort the request for one page when another is asked for', async () => {
    const app = await openDashboard('/uploads');
    await app.go('/uploads?page=2');
    expect(app.api.all(LIST)).toMatchObject([{ isAborted: true }, { query: '?limit=20&offset=20' }]);
  });
});
