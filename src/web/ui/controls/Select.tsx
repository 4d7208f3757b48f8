import { ChevronDown } from 'lucide-react';
import { useId, useState, type KeyboardEvent, type ReactElement } from 'react';
import { OptionList, optionId, type Option } from './OptionList';
import styles from './Select.module.scss';

interface SelectProps<T> {
  id?: string;
  'aria-describedby'?: string;
  label: string;
  options: readonly Option<T>[];
  value: T | null;
  onChange: (value: T) => void;
  placeholder?: string;
}

export function Select<T>({
  label,
  options,
  value,
  onChange,
  placeholder = 'Select',
  ...trigger
}: SelectProps<T>): ReactElement {
  const listId = useId();
  const [highlighted, setHighlighted] = useState<number | null>(null);
  const selected = options.findIndex((option) => option.value === value);
  const isOpen = highlighted !== null;

  const open = (): void => setHighlighted(Math.max(selected, 0));
  const close = (): void => setHighlighted(null);
  const pick = (option?: Option<T>): void => {
    close();
    if (option) onChange(option.value);
  };

  const handleKeyDown = (event: KeyboardEvent): void => {
    const last = Math.max(options.length - 1, 0);
    const actions: Partial<Record<string, () => void>> = isOpen
      ? {
          ArrowDown: () => setHighlighted(Math.min(highlighted + 1, last)),
          ArrowUp: () => setHighlighted(Math.max(highlighted - 1, 0)),
          Home: () => setHighlighted(0),
          End: () => setHighlighted(last),
          Enter: () => pick(options[highlighted]),
          Escape: close,
        }
      : { ArrowDown: open, ArrowUp: open };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    // Escape closes the list, and not also the dialog around it.
    event.stopPropagation();
    action();
  };

  return (
    <div className={styles.select}>
      <button
        {...trigger}
        type="button"
        role="combobox"
        className={styles.trigger}
        aria-label={label}
        aria-expanded={isOpen}
        aria-controls={isOpen ? listId : undefined}
        aria-activedescendant={isOpen && options.length > 0 ? optionId(listId, highlighted) : undefined}
        onClick={isOpen ? close : open}
        onKeyDown={handleKeyDown}
        onBlur={close}
      >
        {options[selected]?.label ?? placeholder}
        <ChevronDown size={14} />
      </button>
      {isOpen && (
        <div className={styles.dropdown}>
          <OptionList id={listId} label={label} options={options} highlighted={highlighted} onPick={pick} />
        </div>
      )}
    </div>
  );
}
