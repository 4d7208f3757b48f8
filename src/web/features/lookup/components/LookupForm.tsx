import type { DragEvent, KeyboardEvent, ReactElement } from 'react';
import { useAppDispatch, useAppSelector } from '../../../core';
import { Actions, Button, Callout, Card, DropZone, Note, Stack, TextArea } from '../../../ui';
import { selectLookupDraft } from '../selectors';
import { filesDropped, textEdited, textSubmitted } from '../slice';
import styles from './LookupForm.module.scss';

export function LookupForm({ refusal, isReading }: { refusal?: string; isReading: boolean }): ReactElement {
  const dispatch = useAppDispatch();
  const draft = useAppSelector(selectLookupDraft);
  const submit = (): void => void dispatch(textSubmitted(draft));
  const read = (files: File[]): void => void dispatch(filesDropped(files));
  const handleDrop = ({ dataTransfer: { files } }: DragEvent): void => {
    if (files.length > 0) read(Array.from(files));
  };
  const handleKeyDown = ({ key, ctrlKey, metaKey }: KeyboardEvent): void => {
    if (key === 'Enter' && (ctrlKey || metaKey)) submit();
  };

  return (
    <>
      {refusal && (
        <Callout tone="danger" role="alert">
          {refusal}
        </Callout>
      )}
      <Card>
        <div className={styles.sources}>
          <Stack tight>
            <TextArea
              aria-label="Text with hashes"
              placeholder="Paste a threat report, a mail or a list. Every MD5, SHA-1 and SHA-256 in it is looked up."
              rows={14}
              autoFocus
              spellCheck={false}
              value={draft}
              onChange={({ target }) => dispatch(textEdited(target.value))}
              onKeyDown={handleKeyDown}
              onDrop={handleDrop}
            />
            <Actions>
              <Note>Only the hashes leave your browser.</Note>
              <Button variant="primary" isWorking={isReading} onClick={submit}>
                Look Up
              </Button>
            </Actions>
          </Stack>
          <DropZone title="Or read a file" hint="Drag one CSV or text file here." onFiles={read} />
        </div>
      </Card>
    </>
  );
}
