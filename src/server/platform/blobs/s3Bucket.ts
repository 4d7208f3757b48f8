import type { PutObjectCommandInput, S3, S3ServiceException } from '@aws-sdk/client-s3';
import { messageOf, Refusal, Unreachable } from '../errors';
import type { S3Location } from '../settings/s3';
import { MINUTE, SECOND } from '../time';

export interface Bucket {
  client: S3;
  name: string;
  prefix: string;
  /** For messages. It holds no secret. */
  place: string;
  /** In parts where the object is large, so that memory stays bounded and each part can be tried again. */
  upload(object: PutObjectCommandInput): Promise<unknown>;
}

const asS3Error = (error: unknown): Partial<S3ServiceException> => error as Partial<S3ServiceException>;

/** No such object. An answer to HEAD has no body, and so no finer name. */
export const isNotFound = (error: unknown): boolean =>
  ['NoSuchKey', 'NotFound'].includes(asS3Error(error).name ?? '');

export function explainS3(error: unknown): never {
  const { $metadata } = asS3Error(error);
  if ($metadata && ($metadata.httpStatusCode ?? 500) >= 500)
    throw new Unreachable('file storage', messageOf(error));
  throw error;
}

async function checkBucket(client: S3, { bucket, prefix }: S3Location, create: boolean): Promise<void> {
  // Listing, because without that right S3 answers 403 for a missing object, and a failed HEAD gives no reason.
  const list = (): Promise<unknown> => client.listObjectsV2({ Bucket: bucket, Prefix: prefix, MaxKeys: 1 });
  try {
    await list();
  } catch (error) {
    if (!create || asS3Error(error).name !== 'NoSuchBucket') throw error;
    // Another process may be making it too.
    await client
      .createBucket({ Bucket: bucket })
      .catch((refusal: Error) => list().catch(() => Promise.reject(refusal)));
  }
}

/** Loads the SDK, which an installation on disk never pays for. With `create`, a missing bucket is made. */
export async function openBucket(location: S3Location, { create }: { create: boolean }): Promise<Bucket> {
  const { endpoint, region, bucket, prefix, credentials } = location;
  // The SDK warns that its later versions need a later Node. Ours is pinned.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  const [{ S3 }, { Upload }] = await Promise.all([
    import('@aws-sdk/client-s3'),
    import('@aws-sdk/lib-storage'),
  ]);
  const client = new S3({
    endpoint,
    credentials,
    region: region ?? process.env.AWS_REGION ?? 'us-east-1',
    forcePathStyle: endpoint !== undefined,
    followRegionRedirects: true,
    // Many S3 servers refuse the checksums that the SDK would add. The signature covers each body's hash.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: { connectionTimeout: 10 * SECOND, socketTimeout: 2 * MINUTE },
  });
  const place = `${endpoint ?? 's3:/'}/${bucket}/${prefix}`;
  try {
    await checkBucket(client, location, create);
  } catch (error) {
    client.destroy();
    throw new Refusal(`Cannot use the bucket ${place} (${messageOf(error)}). Check ASSAY_S3_URL.`);
  }
  return { client, name: bucket, prefix, place, upload: (params) => new Upload({ client, params }).done() };
}
