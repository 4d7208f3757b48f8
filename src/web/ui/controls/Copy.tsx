import { Check, Copy } from 'lucide-react';
import type { ReactElement } from 'react';
import { ScreenReaderOnly } from '../data/Text';
import { Button } from './Button';
import styles from './Copy.module.scss';

interface CopyState {
  isCopied: boolean;
  onCopy: () => void;
}

export interface CopyButtonProps {
  label: string;
  /** The label is for screen readers only. */
  iconOnly?: boolean;
}

export interface CopyValueProps {
  text: string;
  /** What the value is, for screen readers. */
  name: string;
  /** One line, with an ellipsis, instead of wrapping. */
  truncate?: boolean;
}

function CopiedFlag({ isCopied }: Pick<CopyState, 'isCopied'>): ReactElement {
  return (
    <span aria-live="polite" className={styles.flag}>
      {isCopied && 'Copied'}
    </span>
  );
}

export function CopyButton({ label, iconOnly, isCopied, onCopy }: CopyButtonProps & CopyState): ReactElement {
  const icon = isCopied ? Check : Copy;
  if (!iconOnly) {
    return (
      <Button size="small" icon={icon} aria-live="polite" onClick={onCopy}>
        {isCopied ? 'Copied' : label}
      </Button>
    );
  }
  return (
    <span className={styles.anchor}>
      <Button variant="empty" size="small" icon={icon} aria-label={label} title={label} onClick={onCopy} />
      <CopiedFlag isCopied={isCopied} />
    </span>
  );
}

/** A hash or a command that copies itself on a click. */
export function CopyValue({
  text,
  name,
  truncate,
  isCopied,
  onCopy,
}: CopyValueProps & CopyState): ReactElement {
  const Icon = isCopied ? Check : Copy;
  return (
    <span className={styles.anchor}>
      <button type="button" className={styles.value} onClick={onCopy}>
        <ScreenReaderOnly>Copy {name} </ScreenReaderOnly>
        <code className={truncate ? styles.truncated : undefined}>{text}</code>
        <Icon size={13} />
      </button>
      <CopiedFlag isCopied={isCopied} />
    </span>
  );
}
