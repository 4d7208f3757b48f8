import type { Platform } from '../../platform/platform';
import type { AuditService } from '../audit/service';
import type { FileRepository } from '../files/repository';
import type { FileService } from '../files/service';
import type { UploadRepository } from '../uploads/repository';
import { Eraser } from './eraser';
import { RemovalRepository } from './repository';
import { RemovalService } from './service';
import { SampleSweeper } from './sweeper';
import { TraceRepository } from './traces';

interface Needs {
  fileRepository: FileRepository;
  uploadRepository: UploadRepository;
  files: FileService;
  audit: AuditService;
}

export interface Removing {
  removal: RemovalService;
  sampleSweeper: SampleSweeper;
}

export function createRemoving(
  platform: Platform,
  { fileRepository, uploadRepository, files, audit }: Needs,
): Removing {
  const repository = new RemovalRepository(platform.database);
  const traces = new TraceRepository(platform.database);
  const eraser = new Eraser(repository, fileRepository, platform);
  return {
    removal: new RemovalService(
      repository,
      traces,
      uploadRepository,
      fileRepository,
      platform,
      files,
      eraser,
      audit,
    ),
    sampleSweeper: new SampleSweeper(repository, platform, files, eraser, audit),
  };
}
