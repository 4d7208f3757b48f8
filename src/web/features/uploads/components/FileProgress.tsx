import { File } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { formatBytes } from '../../../../contract/bytes';
import { useAppDispatch } from '../../../core';
import { Actions, Button, ConfirmDialog, FileName, Note, ProgressBar } from '../../../ui';
import { uploadCancelled, uploadDismissed } from '../slice';
import type { ChosenFile } from '../../../lib/fileRegistry';
import { Subject } from './Subject';

/** Without a percentage, the file has been sent and is being scanned. */
export function FileProgress({ file, percent }: { file: ChosenFile; percent?: number }): ReactElement {
  const dispatch = useAppDispatch();
  const [isConfirming, setIsConfirming] = useState(false);
  const isScanning = percent === undefined;
  const title = isScanning ? 'Your file is being scanned' : 'Your file is being uploaded';

  return (
    <>
      <h2 aria-live="polite">{title}</h2>
      <Subject icon={File} detail={formatBytes(file.size)}>
        <FileName name={file.name} />
      </Subject>
      <ProgressBar label={title} percent={percent} />
      <Note>You can go to other screens meanwhile. A notice will link to the result.</Note>
      <Actions>
        <Button autoFocus onClick={() => setIsConfirming(true)}>
          Cancel Upload
        </Button>
        {isScanning && <Button onClick={() => dispatch(uploadDismissed())}>Upload Another File</Button>}
      </Actions>
      {isConfirming && (
        <ConfirmDialog
          title="Are you sure you want to cancel the upload process?"
          message={
            isScanning
              ? 'The server has the file already and keeps it. You will only stop waiting for the result.'
              : undefined
          }
          confirmLabel="Yes, Cancel Upload"
          onConfirm={() => dispatch(uploadCancelled({ id: file.id }))}
          onCancel={() => setIsConfirming(false)}
        />
      )}
    </>
  );
}
