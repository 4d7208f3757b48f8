import { mustBe, url, type Parser } from './parsers';

export interface S3Location {
  /** Undefined for Amazon's own. */
  endpoint: string | undefined;
  region: string | undefined;
  bucket: string;
  /** Empty, or ends in a slash. */
  prefix: string;
  /** Undefined leaves it to the usual AWS variables, files and roles. */
  credentials: { accessKeyId: string; secretAccessKey: string } | undefined;
}

const FORM =
  'https://KEY:SECRET@HOST/BUCKET or s3://BUCKET, with any / ? # or % in the secret percent-encoded';

function readLocation(value: string): S3Location | undefined {
  const { protocol, origin, host, pathname, username, password, searchParams } = new URL(
    url('http', 'https', 's3')(value),
  );
  const isBucketFirst = protocol === 's3:';
  const path = isBucketFirst ? `${host}${pathname}` : pathname;
  const [bucket, ...folders] = decodeURIComponent(path).split('/').filter(Boolean);
  if (!bucket || path.includes('@') || Boolean(username) !== Boolean(password)) return undefined;
  return {
    endpoint: isBucketFirst ? (searchParams.get('endpoint') ?? undefined) : origin,
    region: searchParams.get('region') ?? undefined,
    bucket,
    prefix: folders.map((folder) => `${folder}/`).join(''),
    credentials: username
      ? { accessKeyId: decodeURIComponent(username), secretAccessKey: decodeURIComponent(password) }
      : undefined,
  };
}

export const s3Location: Parser<S3Location> = (value) => {
  try {
    return readLocation(value) ?? mustBe(FORM);
  } catch {
    return mustBe(FORM);
  }
};
