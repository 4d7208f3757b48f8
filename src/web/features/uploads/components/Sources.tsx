import { Link2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatBytes } from '../../../../contract/bytes';
import { selectConfig, useAppDispatch, useAppSelector } from '../../../core';
import { findRefusal } from '../../../lib/fileFilter';
import { Button, Card, DropZone, Row, TextInput } from '../../../ui';
import { selectUrlDraft } from '../selectors';
import { fileChosen, fileRejected, urlEdited, urlSubmitted } from '../slice';
import styles from './Sources.module.scss';

function FileSource(): ReactElement {
  const dispatch = useAppDispatch();
  const { upload } = useAppSelector(selectConfig);
  const take = (files: File[]): void => {
    const refusal = findRefusal(files, upload);
    if (refusal) dispatch(fileRejected(refusal));
    else if (files[0]) dispatch(fileChosen(files[0]));
  };
  const limit = upload.maxBytes ? `, up to ${formatBytes(upload.maxBytes)}` : '';
  return (
    <DropZone
      title="Submit a file for analysis"
      hint={`Drag one file here${limit}.`}
      accept={upload.accept.join(',')}
      onFiles={take}
    />
  );
}

function UrlSource(): ReactElement {
  const dispatch = useAppDispatch();
  const draft = useAppSelector(selectUrlDraft);
  const submit = (): void => void dispatch(urlSubmitted(draft));
  return (
    <div className={styles.url}>
      <h2>Or upload from URL</h2>
      <Row>
        <TextInput
          icon={Link2}
          aria-label="URL"
          inputMode="url"
          placeholder="https://… or defanged, as in hxxps://files.example[.]org/setup.exe"
          value={draft}
          onChange={(text) => dispatch(urlEdited(text))}
          onSubmit={submit}
        />
        <Button onClick={submit}>Submit</Button>
      </Row>
    </div>
  );
}

export function Sources(): ReactElement {
  return (
    <Card>
      <FileSource />
      <UrlSource />
    </Card>
  );
}
