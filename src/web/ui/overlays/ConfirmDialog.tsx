import { useState, type ReactElement } from 'react';
import { Button, type ButtonVariant } from '../controls/Button';
import { Actions } from '../layout/Stack';
import { Modal } from './Modal';

interface ConfirmDialogProps {
  title: string;
  message?: string;
  confirmLabel: string;
  cancelLabel?: string;
  variant?: ButtonVariant;
  /** The confirm button shows that it works from this call until the dialog is closed. */
  onConfirm: () => void;
  onCancel: () => void;
}

export function ConfirmDialog(props: ConfirmDialogProps): ReactElement {
  const {
    title,
    message,
    confirmLabel,
    cancelLabel = 'Nevermind',
    variant = 'danger',
    onConfirm,
    onCancel,
  } = props;
  const [isWorking, setIsWorking] = useState(false);
  const confirm = (): void => {
    setIsWorking(true);
    onConfirm();
  };

  return (
    <Modal title={title} onClose={onCancel}>
      {message && <p>{message}</p>}
      <Actions>
        <Button onClick={onCancel}>{cancelLabel}</Button>
        <Button variant={variant} isWorking={isWorking} onClick={confirm}>
          {confirmLabel}
        </Button>
      </Actions>
    </Modal>
  );
}
