import type { ComponentProps, ReactElement } from 'react';
import styles from './Checkbox.module.scss';

export interface CheckboxProps extends Omit<ComponentProps<'input'>, 'type' | 'className'> {
  /** Without one, give an `aria-label`. */
  label?: string;
}

export function Checkbox({ label, ...rest }: CheckboxProps): ReactElement {
  return (
    <label className={styles.checkbox}>
      <input type="checkbox" {...rest} />
      {label}
    </label>
  );
}
