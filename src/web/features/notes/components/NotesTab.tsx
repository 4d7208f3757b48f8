import { NotebookPen } from 'lucide-react';
import type { ReactElement } from 'react';
import { PagedList, useAppSelector } from '../../../core';
import { Button, Card, Columns, EmptyState, Note, Stack, TextArea } from '../../../ui';
import { selectIsViewer } from '../../auth';
import { selectFile } from '../../file';
import { selectNotes } from '../selectors';
import { NoteDialogs } from './NoteDialogs';
import { NoteItem } from './NoteItem';
import styles from './Notes.module.scss';
import { TagsCard } from './TagsCard';
import { useChange } from './useChange';
import { VerdictCard } from './VerdictCard';

function Composer(): ReactElement {
  const { request, isPending, draft, setDraft } = useChange('addNote');
  const isPrivate = useAppSelector(selectFile)?.isPrivate;
  const add = (): void => void (draft.trim() && request({ text: draft }));
  return (
    <div className={styles.composer}>
      <Stack tight>
        <TextArea
          aria-label="New note"
          placeholder="What you found, where it came from, what to do next…"
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
          onKeyDown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && add()}
        />
        <div className={styles.spread}>
          <Note>
            {isPrivate
              ? 'This file is private, so only you will ever see this note.'
              : 'Everyone with an account will see this note.'}
          </Note>
          <Button variant="primary" disabled={!draft.trim()} isWorking={isPending} onClick={add}>
            Add Note
          </Button>
        </div>
      </Stack>
    </div>
  );
}

export function NotesTab(): ReactElement {
  const notes = useAppSelector(selectNotes);
  const canWrite = !useAppSelector(selectIsViewer);
  const aside = (
    <>
      <TagsCard canWrite={canWrite} />
      {canWrite && <VerdictCard />}
    </>
  );
  return (
    <Columns aside={aside}>
      <Card title="Notes" flush>
        {canWrite && <Composer />}
        <PagedList listing={notes} empty={<EmptyState icon={NotebookPen} title="No notes yet" />}>
          {({ rows }) => (
            <ul aria-label="Notes" className={styles.notes}>
              {rows.map((note) => (
                <NoteItem key={note.id} note={note} canWrite={canWrite} />
              ))}
            </ul>
          )}
        </PagedList>
      </Card>
      <NoteDialogs />
    </Columns>
  );
}
