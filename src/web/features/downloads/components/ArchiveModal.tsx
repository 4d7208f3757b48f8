import { lazy, Suspense, type ReactElement } from 'react';
import { useAppSelector } from '../../../core';
import { selectDownloadFlow } from '../selectors';

// Any screen can start a download, but the form's libraries are fetched only when one does.
const ArchiveDialog = lazy(async () => ({
  default: (await import(/* webpackChunkName: "archive" */ './ArchiveDialog')).ArchiveDialog,
}));

export function ArchiveModal(): ReactElement {
  const flow = useAppSelector(selectDownloadFlow);
  return <Suspense>{flow.step !== 'closed' && <ArchiveDialog flow={flow} />}</Suspense>;
}
