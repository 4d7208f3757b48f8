import { Download, RefreshCw } from 'lucide-react';
import type { ReactElement } from 'react';
import { useAppDispatch, useAppSelector } from '../../../core';
import { Button, Tooltip } from '../../../ui';
import { selectIsViewer } from '../../auth';
import { downloadRequested } from '../../downloads';
import { selectIsRescanning } from '../selectors';
import { rescanRequested } from '../slice';
import type { FileDetails } from '../types';
import { useDownloadRefusal } from './useDownloadRefusal';

export function FileActions({ file }: { file: FileDetails }): ReactElement {
  const dispatch = useAppDispatch();
  const isRescanning = useAppSelector((state) => selectIsRescanning(state, file.sha1));
  const isViewer = useAppSelector(selectIsViewer);
  const refusal = useDownloadRefusal()({ isDownloadable: Boolean(file.url), withoutFile: file.withoutFile });
  const download = (): void => void dispatch(downloadRequested({ hashes: [file.sha1], name: file.names[0] }));

  return (
    <>
      <Tooltip text={isViewer ? 'Your account is a viewer, and viewers cannot rescan.' : null}>
        <Button
          disabled={isViewer}
          icon={RefreshCw}
          isWorking={isRescanning}
          onClick={() => dispatch(rescanRequested(file.sha1))}
        >
          Rescan
        </Button>
      </Tooltip>
      <Tooltip text={refusal}>
        <Button variant="primary" icon={Download} disabled={refusal !== null} onClick={download}>
          Download File
        </Button>
      </Tooltip>
    </>
  );
}
