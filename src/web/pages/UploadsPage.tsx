import type { ReactElement } from 'react';
import { PreviousUploads, UploadPanel } from '../features/uploads';
import { Page } from '../ui';

export default function UploadsPage(): ReactElement {
  return (
    <Page title="File Upload" description="Send a file to be scanned, from your disk or from a URL.">
      <UploadPanel />
      <PreviousUploads />
    </Page>
  );
}
