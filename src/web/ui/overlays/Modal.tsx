import clsx from 'clsx';
import { X } from 'lucide-react';
import { useId, useRef, type ReactElement, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { Button } from '../controls/Button';
import styles from './Modal.module.scss';
import { useDialogBehaviour } from './useDialogBehaviour';

const DEFAULT_WIDTH = 600;

interface ModalProps {
  title: string;
  variant?: 'center' | 'aside';
  width?: number;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. Not a `<dialog>`, whose top layer would bury the toasts. */
export function Modal({
  title,
  variant = 'center',
  width = DEFAULT_WIDTH,
  onClose,
  children,
}: ModalProps): ReactElement {
  const titleId = useId();
  const dialog = useRef<HTMLDivElement>(null);
  useDialogBehaviour(dialog, onClose);

  return createPortal(
    <div
      className={clsx(styles.backdrop, styles[variant])}
      // On the press, so that a text selection which ends outside the dialog does not close it.
      onMouseDown={(event) => {
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        onClose();
      }}
    >
      <div
        ref={dialog}
        role="dialog"
        aria-modal
        aria-labelledby={titleId}
        tabIndex={-1}
        className={styles.dialog}
        style={{ width }}
      >
        <h2 id={titleId}>{title}</h2>
        {children}
        <span className={styles.close}>
          <Button variant="empty" size="small" icon={X} aria-label="Close" onClick={onClose} />
        </span>
      </div>
    </div>,
    document.body,
  );
}
