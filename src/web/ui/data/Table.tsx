import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import { EmptyState } from '../feedback/EmptyState';
import styles from './Table.module.scss';
import { ScreenReaderOnly } from './Text';

export interface Column<Row> {
  header: string;
  /** The header is for screen readers only. */
  isHeaderHidden?: boolean;
  /** Pixels or a percentage. Columns without one share the rest. */
  width?: number | string;
  align?: 'end';
  render: (row: Row) => ReactNode;
}

interface TableProps<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row, index: number) => string | number;
  isSelected?: (row: Row) => boolean;
  /** Newer rows are on their way. */
  isBusy?: boolean;
}

export function Table<Row>({
  label,
  columns,
  rows,
  rowKey,
  isSelected,
  isBusy,
}: TableProps<Row>): ReactElement {
  if (rows.length === 0) return <EmptyState title="No Results" />;
  return (
    <table className={styles.table} aria-label={label} aria-busy={isBusy}>
      <thead>
        <tr>
          {columns.map(({ header, isHeaderHidden, width, align }) => (
            <th key={header} scope="col" className={clsx(align && styles.end)} style={{ width }}>
              {isHeaderHidden ? <ScreenReaderOnly>{header}</ScreenReaderOnly> : header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={rowKey(row, index)} data-tone={isSelected?.(row) ? 'accent' : undefined}>
            {columns.map(({ header, align, render }) => (
              <td key={header} className={clsx(align && styles.end)}>
                {render(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
