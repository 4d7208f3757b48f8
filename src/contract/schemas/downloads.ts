import { Type, type Static } from '@sinclair/typebox';
import { MAX_ARCHIVE_FILES } from '../limits';
import { OneOf } from './common';

export const DownloadRequest = Type.Object({
  files: Type.Array(Type.String(), { minItems: 1, maxItems: MAX_ARCHIVE_FILES }),
  secret_password: Type.Optional(Type.String({ maxLength: 200 })),
  /** ZipCrypto is the default because Windows Explorer opens nothing else. */
  encryption: Type.Optional(OneOf(['zipcrypto', 'aes256'])),
});
export type DownloadRequest = Static<typeof DownloadRequest>;

export const DownloadJob = Type.Object({ job_uuid: Type.String(), link: Type.Optional(Type.String()) });
export type DownloadJob = Static<typeof DownloadJob>;
