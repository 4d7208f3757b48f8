import { useAppSelector } from '../../../core';
import { selectIsViewer } from '../../auth';

interface Sample {
  isDownloadable: boolean;
  withoutFile: boolean;
}

/** Gives the reason why this account cannot download a sample, or null when it can. */
export function useDownloadRefusal(): (sample: Sample) => string | null {
  const isViewer = useAppSelector(selectIsViewer);
  return ({ isDownloadable, withoutFile }) => {
    if (isDownloadable) return null;
    if (withoutFile) return 'We have a record of this file, but not the file itself.';
    if (isViewer) return 'Your account is a viewer, and viewers cannot download samples.';
    return 'The submitter of this sample may not have made it available for download.';
  };
}
