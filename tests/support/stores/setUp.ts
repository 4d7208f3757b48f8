import { startPostgres } from './postgres';
import { startS3 } from './s3';

/** Starts one server of each kind for all test files of the `networked` suite. */
export default async function setUp() {
  const [s3, postgres] = await Promise.all([startS3(), startPostgres()]);
  process.env.TEST_POSTGRES_URL = postgres.url;
  process.env.TEST_S3_URL = s3.url;
  Object.assign(globalThis, { stopStores: () => Promise.all([postgres.stop(), s3.stop()]) });
}
