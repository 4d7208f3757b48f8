import { Hash } from 'lucide-react';
import type { ReactElement } from 'react';
import { useAppDispatch, useAppSelector } from '../../../core';
import { Button, Row, TextInput } from '../../../ui';
import { selectHashDraft, selectIsChangePending } from '../selectors';
import { hashEdited, subscribeRequested } from '../slice';

export function SubscribeBox(): ReactElement {
  const dispatch = useAppDispatch();
  const draft = useAppSelector(selectHashDraft);
  const isPending = useAppSelector((state) => selectIsChangePending(state, draft));
  const subscribe = (): void => void dispatch(subscribeRequested(draft));

  return (
    <Row>
      <TextInput
        size="large"
        icon={Hash}
        aria-label="Hash"
        placeholder="Enter an MD5, SHA1 or SHA256 hash"
        value={draft}
        onChange={(text) => dispatch(hashEdited(text))}
        onSubmit={subscribe}
      />
      <Button variant="primary" size="large" isWorking={isPending} onClick={subscribe}>
        Subscribe
      </Button>
    </Row>
  );
}
