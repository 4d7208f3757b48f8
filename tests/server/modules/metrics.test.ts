import { useAssay } from '../../support/assay';
import { uniqueText } from '../../support/samples/unique';
import { useWebServer } from '../../support/webServer';

// It speaks HTTP, so as an ICAP service it fails on every file.
const notIcap = useWebServer((_request, response) => response.end());
const assay = useAssay(() => ({ ASSAY_ICAP: `broken=icap://127.0.0.1:${notIcap.port}/avscan` }));

test("an administrator reads requests by route, the queue, each engine and the dashboard's own reports", async () => {
  const admin = await assay.account('admin');
  const { sha1 } = await admin.scan(uniqueText());
  await assay.app.inject({ method: 'POST', url: '/metrics/latency', body: { duration: 0.25 } });
  await assay.app.inject({ method: 'POST', url: '/metrics/availability' });
  await assay.idle();

  const { body } = await assay.app.inject({
    url: '/metrics',
    headers: { authorization: `Bearer ${admin.token}` },
  });
  expect(body.split('\n')).toEqual(
    expect.arrayContaining([
      'assay_request_seconds_count{method="GET",route="/api/v3/files/details/:hash/",status="200"} 1',
      'assay_queue_jobs{kind="scan",state="waiting"} 0',
      'assay_queue_oldest_seconds{kind="scan"} 0',
      'assay_engine_runs_total{engine="Starter pack"} 1',
      'assay_engine_failures_total{engine="Starter pack"} 0',
      'assay_engine_failures_total{engine="broken"} 1',
      expect.stringMatching(/^assay_engine_seconds_total\{engine="Starter pack"\} [\d.]*[1-9]/),
      'assay_dashboard_request_seconds_sum 0.25',
      'assay_dashboard_loads_total 1',
    ]),
  );
  expect(body).not.toContain(sha1);
});
