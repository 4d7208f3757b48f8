import type { ReactElement } from 'react';
import type { Field, Script } from '../../../../../contract/schemas/analysis';
import { Copy } from '../../../../core';
import { defangUrls } from '../../../../lib/defang';
import { revealInvisible } from '../../../../lib/hostileText';
import { Card, Fact, Facts, HostileText, Stack } from '../../../../ui';
import styles from './text.module.scss';

export const hexOffset = (offset: number): string => `0x${offset.toString(16).padStart(8, '0')}`;

/** A value from the sample, in monospace. */
export function Value({ text }: { text: string }): ReactElement {
  return (
    <code className={styles.value}>
      <HostileText text={text.replaceAll('\t', '  ')} />
    </code>
  );
}

/** Many lines from the sample. Long ones wrap, so that nothing hides far to the right. */
export function TextBlock({ label, text }: { label: string; text: string }): ReactElement {
  return (
    <pre className={styles.block} role="group" aria-label={label} tabIndex={0} dir="ltr">
      {text.replace(/[^\t\r\n]+/g, revealInvisible)}
    </pre>
  );
}

export function FieldRows({ fields }: { fields: Field[] }): ReactElement {
  return (
    <Facts labelWidth={168}>
      {fields.map(({ name, value }, index) => (
        <Fact key={index} label={revealInvisible(name)}>
          <HostileText text={defangUrls(value.replace(/[\t\r\n ]+/g, ' '))} />
        </Fact>
      ))}
    </Facts>
  );
}

export function FieldsCard({ title, fields }: { title: string; fields: Field[] }): ReactElement | null {
  if (fields.length === 0) return null;
  return (
    <Card title={title} flush>
      <FieldRows fields={fields} />
    </Card>
  );
}

export function Scripts({ scripts }: { scripts: Script[] }): ReactElement {
  return (
    <Stack>
      {scripts.map(({ name, source }, index) => (
        <Stack key={index} tight>
          <div className={styles.title}>
            <h3>
              <HostileText text={name} />
            </h3>
            <Copy label={`Copy ${revealInvisible(name)}`} text={source} iconOnly />
          </div>
          <TextBlock label={revealInvisible(name)} text={source} />
        </Stack>
      ))}
    </Stack>
  );
}
