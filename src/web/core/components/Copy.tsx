import { useId, type ReactElement } from 'react';
import { CopyButton, CopyValue, type CopyButtonProps, type CopyValueProps } from '../../ui';
import { copyRequested, selectIsCopied } from '../clipboard/slice';
import { useAppDispatch, useAppSelector } from '../hooks';

function useCopy(text: string): { isCopied: boolean; onCopy: () => void } {
  const id = useId();
  const dispatch = useAppDispatch();
  const isCopied = useAppSelector((state) => selectIsCopied(state, id));
  return { isCopied, onCopy: () => dispatch(copyRequested({ id, text })) };
}

export function Copy({ text, ...props }: CopyButtonProps & { text: string }): ReactElement {
  return <CopyButton {...props} {...useCopy(text)} />;
}

export function Copyable(props: CopyValueProps): ReactElement {
  return <CopyValue {...props} {...useCopy(props.text)} />;
}
