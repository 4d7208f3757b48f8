import {
  selectDetections,
  selectFile,
  selectFileNames,
  selectFileView,
  selectIsRescanning,
  selectReportFlow,
} from '../../../src/web/features/file';
import {
  reportDismissed,
  reportOpened,
  reportSubmitted,
  rescanRequested,
} from '../../../src/web/features/file/slice';
import { openDashboard, TOKEN } from '../support/dashboard';
import { A, B } from '../support/wire';

const details = (hash = A) => `GET /dashboard/files/details/${hash}/`;
const detections = (hash = A) => `GET /dashboard/detections/${hash}/`;
const RESCAN = 'POST /dashboard/rescans/';
const poll = (job = 'one') => `GET /dashboard/rescans/${job}/`;

async function opened(config = {}) {
  const app = await openDashboard(`/files/${A}/details`, { config });
  await app.api.last(details()).answer({ sha1: A, malware_status: 'clean' });
  await app.api.last(detections()).answer({ scan_results: [] });
  return app;
}

describe('the file page', () => {
  test('takes an MD5 in any case, loads the detections by SHA-1, and not again for another tab', async () => {
    const md5 = 'f'.repeat(32);
    const app = await openDashboard(`/files/${md5.toUpperCase()}`);
    expect(selectFileView(app.state).status).toBe('loading');
    await app.api
      .last(details(md5))
      .answer({ sha1: A, names: ['b', 'a', 'b'], trID: 'PE32', origin_source: 'Undefined' });
    expect(selectFile(app.state)).toMatchObject({
      trID: ['PE32'],
      originSource: null,
      tlsh: null,
      url: null,
    });
    expect(selectFileNames(app.state)).toEqual(['a', 'b']);

    await app.api
      .last(detections())
      .answer({ scan_results: [{ av_name: 'One', threat_found: null, def_time: '2025-01-01' }] });
    await app.go(`/files/${md5}/detections`);
    expect(selectDetections(app.state).data).toMatchObject([
      { avName: 'One', threatFound: '', defTime: '2025-01-01' },
    ]);
    expect(app.api.all(details(md5))).toHaveLength(1);
  });

  test.each([
    ['clean', 'clean'],
    ['Malicious', 'malicious'],
    ['suspicious', 'suspicious'],
    ['none', 'none'],
    ['whitelisted', 'none'],
    [null, 'none'],
  ])('reads the status %j as %s', async (status, verdict) => {
    const app = await openDashboard(`/files/${A}`);
    await app.api.last(details()).answer({ sha1: A, malware_status: status });
    expect(selectFile(app.state).malwareStatus).toBe(verdict);
  });

  test('an unknown hash is no error, and its page fills when the file arrives', async () => {
    const app = await openDashboard(`/files/${A}`);
    await app.api.last(details()).answer({ detail: 'Not found' }, 404);
    expect([selectFileView(app.state).status, app.said]).toEqual(['unknown', []]);
    await app.publish({ type: 'fileChanged', sha1: A, cause: 'server' });
    await app.api.last(details()).answer({ sha1: A });
    expect(selectFile(app.state).sha1).toBe(A);
  });

  test('a failed load gives the error view', async () => {
    const app = await openDashboard(`/files/${A}`);
    await app.api.last(details()).answer({ detail: 'Down' }, 500);
    expect(selectFileView(app.state)).toEqual({ status: 'failed', message: 'Down' });
  });

  test("nothing of A shows on B, though A's answers are still on their way", async () => {
    const app = await openDashboard(`/files/${A}`);
    await app.api.last(details()).answer({ sha1: A });
    await app.go(`/files/${B}`);
    expect(selectFileView(app.state).status).toBe('loading');
    await app.api.last(details(B)).answer({ sha1: B });
    await app.api.last(detections()).answer({ scan_results: [{ threat_found: 'Of.A' }] });
    expect([selectFile(app.state).sha1, selectDetections(app.state).status, app.said]).toEqual([
      B,
      'loading',
      [],
    ]);
  });
});

describe('a rescan', () => {
  async function polling() {
    const app = await opened();
    await app.dispatch(rescanRequested(A), rescanRequested(A));
    await app.api.last(RESCAN).answer({ job_uuid: 'one' });
    return app;
  }

  test('is polled every 7.5 s, and its end reaches the file page over the channel', async () => {
    const app = await polling();
    expect([app.api.all(RESCAN).map((call) => call.body), selectIsRescanning(app.state, A)]).toEqual([
      [{ hash: A }],
      true,
    ]);
    await app.api.last(poll()).answer({ processing_status: 'scanning' });
    await app.wait(7500);
    await app.api.last(poll()).answer({ processing_status: 'completed' });
    expect([app.said, selectIsRescanning(app.state, A)]).toEqual([
      ['success: Rescan was completed successfully.'],
      false,
    ]);

    expect(selectFile(app.state).malwareStatus).toBe('clean');
    await app.api.last(details()).answer({ sha1: A, malware_status: 'malicious' });
    await app.wait(60_000);
    expect(selectFile(app.state).malwareStatus).toBe('malicious');
    expect([app.api.all(poll()).length, app.api.all(detections()).length]).toEqual([2, 2]);
  });

  test.each([
    [{ detail: 'Down' }, 500, 'Down'],
    [{ processing_status: 'error', status_description: 'No bytes' }, 200, 'No bytes'],
    [{ processing_status: 'error' }, 200, 'The rescan failed, please try again'],
  ])('stops at %j, shows the error, and can be started again', async (body, status, message) => {
    const app = await polling();
    await app.api.last(poll()).answer(body, status);
    await app.wait(60_000);
    expect([app.said, app.api.all(poll()).length]).toEqual([[`error: ${message}`], 1]);
    await app.dispatch(rescanRequested(A));
    expect(app.api.all(RESCAN)).toHaveLength(2);
  });

  test("of A goes on beside one of B, and its end does not touch B's page", async () => {
    const app = await polling();
    await app.go(`/files/${B}`);
    await app.api.last(details(B)).answer({ sha1: B });
    await app.dispatch(rescanRequested(B));
    await app.api.last(RESCAN).answer({ job_uuid: 'two' });
    await app.api.last(poll()).answer({ processing_status: 'completed' });
    expect([selectIsRescanning(app.state, A), selectIsRescanning(app.state, B)]).toEqual([false, true]);
    expect(app.api.all(details(B))).toHaveLength(1);
  });

  test.each(['during a poll', 'between polls'])('stops at a sign-out %s', async (moment) => {
    const app = await polling();
    if (moment === 'between polls') await app.api.last(poll()).answer({ processing_status: 'queued' });
    await app.go('/logout');
    await app.wait(60_000);
    expect(app.api.all(poll())).toMatchObject([{ isOpen: false }]);
    expect(app.said).toEqual(['neutral: You are signed out.']);
  });

  test('outlives a 429, which says nothing of the job', async () => {
    const app = await polling();
    await app.api.last(poll()).answer({ detail: 'Slow down' }, 429);
    await app.wait(7500);
    await app.api.last(poll()).answer({ processing_status: 'completed' });
    expect(app.said).toEqual(['error: Slow down', 'success: Rescan was completed successfully.']);
  });

  test('is asked about at once when the bus has news of its job, even news that overtook an answer', async () => {
    const app = await polling();
    await app.publish({ type: 'jobChanged', jobUuid: 'one' });
    await app.api.last(poll()).answer({ processing_status: 'queued' });
    expect(app.api.all(poll())).toHaveLength(2);
    await app.api.last(poll()).answer({ processing_status: 'scanning' });
    await app.publish({ type: 'jobChanged', jobUuid: 'other' });
    expect(app.api.all(poll())).toHaveLength(2);
    await app.publish({ type: 'jobChanged', jobUuid: 'one' });
    expect(app.api.all(poll())).toHaveLength(3);
  });
});

describe('a report', () => {
  const ELSEWHERE = { reportIssueUrl: 'https://forms.test/report' };
  const REPORT = 'POST /report';
  async function report(config, message = 'Wrong verdict') {
    const app = await opened(config);
    await app.dispatch(reportOpened(), reportSubmitted({ sha1: A, message }));
    return app;
  }

  test.each([
    ['https://forms.test/report', undefined],
    ['https://api.test/report', `Token ${TOKEN}`],
  ])('to %s has the authorization %s', async (reportIssueUrl, authorization) => {
    const app = await report({ reportIssueUrl });
    const call = app.api.last(REPORT);
    expect(call.body).toEqual({
      email: 'ana@example.org',
      message: 'Wrong verdict',
      subject: expect.stringContaining(A),
    });
    expect(call.header('Authorization')).toBe(authorization);
    await call.answer('<html>Thanks</html>');
    expect([app.said, selectReportFlow(app.state).step]).toEqual([
      ['success: Your report was sent successfully'],
      'closed',
    ]);
  });

  test('must not be blank', async () => {
    const app = await report(ELSEWHERE, ' \n');
    expect([app.api.all(REPORT), selectReportFlow(app.state).step]).toEqual([[], 'writing']);
  });

  test("stays open when it is refused, and another host's 401 signs nobody out", async () => {
    const app = await report(ELSEWHERE);
    await app.api.last(REPORT).answer({ message: 'Form closed' }, 401);
    expect([app.said, selectReportFlow(app.state).step, app.state.auth.isSignedIn]).toEqual([
      ['error: Form closed'],
      'writing',
      true,
    ]);
  });

  test('is aborted by Cancel', async () => {
    const app = await report(ELSEWHERE);
    await app.dispatch(reportDismissed());
    expect([app.api.last(REPORT).isAborted, app.said]).toEqual([true, []]);
  });

  test('opens a mail to support where there is no address to post to', async () => {
    const app = await report({ supportEmail: 'soc@example.org' });
    expect(app.browser.openMail).toHaveBeenCalledWith(
      'soc@example.org',
      expect.stringContaining(A),
      'Wrong verdict',
    );
  });

  test('says what is missing where there is neither', async () => {
    expect((await report({})).said).toEqual([
      expect.stringMatching(/^error: .*reportIssueUrl.*supportEmail/),
    ]);
  });
});
