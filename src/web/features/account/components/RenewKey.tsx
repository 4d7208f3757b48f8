import { RefreshCw } from 'lucide-react';
import type { ReactElement } from 'react';
import { useAppDispatch, useAppSelector } from '../../../core';
import { Button, ConfirmDialog } from '../../../ui';
import { selectQuestion } from '../selectors';
import { keyRenewalRequested, questionClosed, questionConfirmed } from '../slice';

export function RenewKey(): ReactElement {
  const dispatch = useAppDispatch();
  const { about } = useAppSelector(selectQuestion);
  return (
    <>
      <Button size="small" icon={RefreshCw} onClick={() => dispatch(keyRenewalRequested())}>
        Renew
      </Button>
      {about === 'keyRenewal' && (
        <ConfirmDialog
          title="Renew your API key?"
          message="The old key stops working at once, in every script that uses it."
          confirmLabel="Yes, Renew Key"
          onConfirm={() => dispatch(questionConfirmed())}
          onCancel={() => dispatch(questionClosed())}
        />
      )}
    </>
  );
}
