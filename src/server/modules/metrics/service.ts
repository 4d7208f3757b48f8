import { Counter, Histogram, Registry } from 'prom-client';

const SECONDS_BUCKETS = [0.005, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60];

/** This process's figures for Prometheus. */
export class MetricsService {
  readonly registry = new Registry();

  readonly dashboardLatency = new Histogram({
    name: 'assay_dashboard_request_seconds',
    help: 'Duration of API calls as browsers measured it',
    buckets: SECONDS_BUCKETS,
    registers: [this.registry],
  });

  readonly dashboardLoads = new Counter({
    name: 'assay_dashboard_loads_total',
    help: 'Times that a browser loaded the dashboard',
    registers: [this.registry],
  });
}
