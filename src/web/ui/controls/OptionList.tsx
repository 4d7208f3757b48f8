import type { ReactElement, ReactNode } from 'react';
import styles from './OptionList.module.scss';

export interface Option<T> {
  value: T;
  label: ReactNode;
}

interface OptionListProps<T> {
  id: string;
  label: string;
  options: readonly Option<T>[];
  highlighted: number | null;
  onPick: (option: Option<T>) => void;
}

export const optionId = (listId: string, index: number): string => `${listId}-${index}`;

const keepInView = (element: HTMLElement | null): void => element?.scrollIntoView?.({ block: 'nearest' });

/** The list under a combobox. The focus stays on the combobox, which handles the keys. */
export function OptionList<T>({ id, label, options, highlighted, onPick }: OptionListProps<T>): ReactElement {
  if (options.length === 0) {
    return (
      <p id={id} role="status" className={styles.empty}>
        No Results
      </p>
    );
  }
  return (
    <ul
      id={id}
      role="listbox"
      aria-label={label}
      className={styles.list}
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
    >
      {options.map((option, index) => (
        <li
          key={index}
          id={optionId(id, index)}
          role="option"
          aria-selected={index === highlighted}
          ref={index === highlighted ? keepInView : undefined}
          onClick={() => onPick(option)}
        >
          {option.label}
        </li>
      ))}
    </ul>
  );
}
