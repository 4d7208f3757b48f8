import { useField } from 'formik';
import { useId, type ReactElement, type ReactNode } from 'react';
import { TextButton } from '../controls/Button';
import { Checkbox } from '../controls/Checkbox';
import type { Option } from '../controls/OptionList';
import { Select } from '../controls/Select';
import { TextArea, TextInput, type TextInputProps } from '../controls/TextInput';
import styles from './fields.module.scss';

interface FieldProps {
  name: string;
  label: string;
  hint?: string;
  /** The text of a link that empties the field. */
  clearLabel?: string;
}

interface Control {
  id: string;
  name: string;
  value: string;
  onBlur: () => void;
  'aria-invalid': boolean;
  'aria-describedby': string | undefined;
}

type FrameProps = FieldProps & {
  children: (control: Control, setValue: (value: string) => void) => ReactNode;
};

function Frame({ name, label, hint, clearLabel, children }: FrameProps): ReactElement {
  const id = useId();
  const [{ value }, meta, helpers] = useField<string>(name);
  const error = meta.touched ? meta.error : undefined;
  const note = error ?? hint;
  const setValue = (next: string): void => void helpers.setValue(next);
  const control: Control = {
    id,
    name,
    value,
    onBlur: () => void helpers.setTouched(true),
    'aria-invalid': Boolean(error),
    'aria-describedby': note && `${id}-note`,
  };

  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      {children(control, setValue)}
      {clearLabel && <TextButton onClick={() => setValue('')}>{clearLabel}</TextButton>}
      {note && (
        <p id={`${id}-note`} role={error && 'alert'} className={error ? styles.error : styles.hint}>
          {note}
        </p>
      )}
    </div>
  );
}

type InputOptions = Pick<
  TextInputProps,
  'type' | 'placeholder' | 'autoComplete' | 'autoFocus' | 'size' | 'filter'
>;

export function TextField({
  name,
  label,
  hint,
  clearLabel,
  ...input
}: FieldProps & InputOptions): ReactElement {
  return (
    <Frame {...{ name, label, hint, clearLabel }}>
      {(control, setValue) => <TextInput {...input} {...control} onChange={setValue} />}
    </Frame>
  );
}

export function TextAreaField({
  placeholder,
  ...field
}: FieldProps & { placeholder?: string }): ReactElement {
  return (
    <Frame {...field}>
      {(control, setValue) => (
        <TextArea {...control} placeholder={placeholder} onChange={(event) => setValue(event.target.value)} />
      )}
    </Frame>
  );
}

export function SelectField({
  options,
  ...field
}: FieldProps & { options: readonly Option<string>[] }): ReactElement {
  return (
    <Frame {...field}>
      {({ id, value, 'aria-describedby': noteId }, setValue) => (
        <Select
          id={id}
          aria-describedby={noteId}
          label={field.label}
          options={options}
          value={value}
          onChange={setValue}
        />
      )}
    </Frame>
  );
}

export function CheckboxField({ name, label }: Pick<FieldProps, 'name' | 'label'>): ReactElement {
  const [{ checked, onChange }] = useField({ name, type: 'checkbox' });
  return <Checkbox name={name} label={label} checked={checked} onChange={onChange} />;
}
