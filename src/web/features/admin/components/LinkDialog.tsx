import type { ReactElement } from 'react';
import { Copy, useAppDispatch } from '../../../core';
import { Actions, CodeBlock, Modal, Time } from '../../../ui';
import { dialogClosed } from '../slice';
import type { Dialog } from '../types';

export function LinkDialog({ email, link, expires }: Extract<Dialog, { kind: 'link' }>): ReactElement {
  const dispatch = useAppDispatch();
  return (
    <Modal title={`Sign-in link for ${email}`} onClose={() => dispatch(dialogClosed())}>
      <p>
        This server sends no mail, so hand the link over yourself. Whoever opens it before{' '}
        <Time value={expires} /> is signed in to that account.
      </p>
      <CodeBlock>{link}</CodeBlock>
      <Actions>
        <Copy label="Copy Link" text={link} />
      </Actions>
    </Modal>
  );
}
