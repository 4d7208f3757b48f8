import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, KeyboardEvent, ReactElement } from 'react';
import styles from './TextInput.module.scss';

export interface TextInputProps extends Omit<
  ComponentProps<'input'>,
  'onChange' | 'onSubmit' | 'size' | 'className'
> {
  value: string;
  /** Called on every change. Where the reaction should wait for a pause in typing, a saga debounces it. */
  onChange: (value: string) => void;
  /** Called on Enter. */
  onSubmit?: (value: string) => void;
  /** A change that does not match is ignored. */
  filter?: RegExp;
  icon?: LucideIcon;
  size?: 'medium' | 'large';
}

export function TextInput(props: TextInputProps): ReactElement {
  const { onChange, onSubmit, onKeyDown, filter, icon: Icon, size, ...rest } = props;

  const handleKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    onKeyDown?.(event);
    // In an input method, Enter picks a candidate.
    if (event.key !== 'Enter' || event.nativeEvent.isComposing || event.defaultPrevented || !onSubmit) return;
    event.preventDefault();
    onSubmit(event.currentTarget.value);
  };

  return (
    <span className={clsx(styles.box, size === 'large' && styles.large)}>
      {Icon && <Icon size={16} />}
      <input
        type="text"
        autoComplete="off"
        spellCheck={false}
        {...rest}
        className={styles.input}
        onKeyDown={handleKeyDown}
        onChange={({ target: { value } }) => {
          if (!filter || filter.test(value)) onChange(value);
        }}
      />
    </span>
  );
}

export function TextArea(props: Omit<ComponentProps<'textarea'>, 'className'>): ReactElement {
  return <textarea rows={4} {...props} className={styles.area} />;
}
