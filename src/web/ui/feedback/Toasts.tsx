import { CircleAlert, CircleCheck, Info, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { ToastContainer, type CloseButtonProps, type IconProps } from 'react-toastify/unstyled';
import { Button } from '../controls/Button';
import 'react-toastify/ReactToastify.css';
import styles from './Toasts.module.scss';

function ToastIcon({ type }: IconProps): ReactElement {
  if (type === 'success') return <CircleCheck size={18} />;
  return type === 'error' ? <CircleAlert size={18} /> : <Info size={18} />;
}

function CloseButton({ closeToast }: CloseButtonProps): ReactElement {
  return (
    <Button variant="empty" size="small" icon={X} aria-label="Dismiss" onClick={() => closeToast(true)} />
  );
}

/** Where toasts appear. What they say, and for how long, is up to whoever shows them. */
export function Toasts(): ReactElement {
  return (
    <ToastContainer
      className={styles.toasts}
      aria-label="Notifications"
      position="top-right"
      closeOnClick
      hideProgressBar
      draggable={false}
      icon={ToastIcon}
      closeButton={CloseButton}
    />
  );
}
