import { selectFile } from '../../file';
import { useAppDispatch, useAppSelector } from '../../../core';
import { selectDraft, selectIsPending } from '../selectors';
import { changeRequested, draftEdited, keyOf } from '../slice';
import type { Change } from '../types';

interface Changer<Kind extends Change['kind']> {
  request: (fields: Omit<Extract<Change, { kind: Kind }>, 'kind'>) => void;
  isPending: boolean;
  draft: string;
  setDraft: (text: string) => void;
}

/** One kind of change to the file that is open. */
export function useChange<Kind extends Change['kind']>(kind: Kind): Changer<Kind> {
  const dispatch = useAppDispatch();
  const sha1 = useAppSelector(selectFile)?.sha1 ?? '';
  const key = keyOf(sha1, kind);
  return {
    request: (fields) => dispatch(changeRequested({ sha1, change: { kind, ...fields } as Change })),
    isPending: useAppSelector((state) => selectIsPending(state, key)),
    draft: useAppSelector((state) => selectDraft(state, key)),
    setDraft: (text) => dispatch(draftEdited({ key, text })),
  };
}
