import { useId, useRef, useState, type ReactElement } from 'react';
import { dataOf, type Loadable } from '../../../lib/loadable';
import { HostileText, TextButton } from '../../../ui';
import type { RulesCheck } from '../types';
import styles from './RuleEditor.module.scss';

// The stylesheet has the same figure.
const LINE_PX = 20;
// Enough for the tallest screen. A megabyte of rules has some thirty thousand lines.
const LINES_DRAWN = 150;

interface RuleEditorProps {
  rules: string;
  check: Loadable<RulesCheck>;
  /** Why the server would not save them. */
  refusal?: string;
  onChange: (rules: string) => void;
}

function summarise(check: Loadable<RulesCheck>): string {
  if (check.status === 'loading') return 'Checking…';
  if (check.status === 'failed') return `The rules were not checked. ${check.message}`;
  const { problems, ruleCount } = check.data;
  if (problems.length > 0) return problems.length === 1 ? '1 error' : `${problems.length} errors`;
  return `${ruleCount === 1 ? '1 rule' : `${ruleCount} rules`}, no errors`;
}

/** A plain text area, over a layer that scrolls with it and holds the line numbers and the marks. */
export function RuleEditor({ rules, check, refusal, onChange }: RuleEditorProps): ReactElement {
  const id = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const [scrollTop, setScrollTop] = useState(0);
  const problems = dataOf(check)?.problems ?? [];
  const lines = rules.split('\n');
  const above = Math.max(Math.floor(scrollTop / LINE_PX) - 1, 0);
  const drawn = lines.slice(above, above + LINES_DRAWN).map((_text, index) => above + index + 1);

  function goTo(line: number): void {
    const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    area.current?.focus();
    area.current?.setSelectionRange(start, start);
    if (area.current) area.current.scrollTop = (line - 4) * LINE_PX;
  }

  return (
    <div className={styles.field}>
      <label htmlFor={id}>YARA rules</label>
      <div className={styles.editor}>
        <div aria-hidden className={styles.lines} style={{ top: above * LINE_PX - scrollTop }}>
          {drawn.map((number) => (
            <div
              key={number}
              data-line={number}
              data-tone={problems.some(({ line }) => line === number) ? 'danger' : undefined}
            />
          ))}
        </div>
        <textarea
          id={id}
          ref={area}
          rows={12}
          wrap="off"
          spellCheck={false}
          autoCapitalize="off"
          value={rules}
          aria-invalid={problems.length > 0}
          aria-describedby={`${id}-check`}
          onChange={({ target }) => onChange(target.value)}
          onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
        />
      </div>
      <div id={`${id}-check`} role="status" className={styles.check}>
        <p>{summarise(check)}</p>
        {problems.length > 0 && (
          <ul>
            {problems.map(({ line, message }, index) => (
              <li key={index}>
                <TextButton onClick={() => goTo(line)}>Line {line}</TextButton> <HostileText text={message} />
              </li>
            ))}
          </ul>
        )}
      </div>
      {refusal && (
        <p role="alert" className={styles.refusal}>
          The hunt was not saved. {problems.length === 0 && <HostileText text={refusal} />}
        </p>
      )}
    </div>
  );
}
