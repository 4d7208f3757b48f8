import { Bell, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { Loaded, useAppDispatch, useAppSelector } from '../../../core';
import { dataOf } from '../../../lib/loadable';
import { Button, Card, ConfirmDialog, EmptyState } from '../../../ui';
import { selectClearAllStep, selectSubscriptions } from '../selectors';
import { clearAllConfirmed, clearAllDismissed, clearAllRequested } from '../slice';
import { SubscriptionTable } from './SubscriptionTable';

function ClearAll({ disabled }: { disabled: boolean }): ReactElement {
  const dispatch = useAppDispatch();
  const step = useAppSelector(selectClearAllStep);
  return (
    <>
      <Button size="small" icon={Trash2} disabled={disabled} onClick={() => dispatch(clearAllRequested())}>
        Clear All
      </Button>
      {step !== 'closed' && (
        <ConfirmDialog
          title="Are you sure you want to clear all subscriptions?"
          message="You will no longer be notified about any of these hashes."
          confirmLabel="Yes, Unsubscribe From Everything"
          onConfirm={() => dispatch(clearAllConfirmed())}
          onCancel={() => dispatch(clearAllDismissed())}
        />
      )}
    </>
  );
}

export function SubscriptionList(): ReactElement {
  const list = useAppSelector(selectSubscriptions);
  return (
    <Card title="Your subscriptions" actions={<ClearAll disabled={!dataOf(list)?.length} />} flush>
      <Loaded from={list}>
        {(subscriptions) =>
          subscriptions.length > 0 ? (
            <SubscriptionTable subscriptions={subscriptions} />
          ) : (
            <EmptyState
              icon={Bell}
              title="No Results"
              message="Add a hash above, or click Subscribe on a file's page."
            />
          )
        }
      </Loaded>
    </Card>
  );
}
