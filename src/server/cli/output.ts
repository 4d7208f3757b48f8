import { withVisibleMarks } from '../platform/text';

/** Data, for a script to read. */
export const print = (line: string): void => void process.stdout.write(`${line}\n`);

/** All else, for a person. */
export const say = (line: string): void => void process.stderr.write(`${line}\n`);

/** Columns line up for a person; in a pipe they are set apart by tabs, and the header is left out. */
export function printTable(header: string[], data: string[][]): void {
  const rows = data.map((row) => row.map(withVisibleMarks));
  if (!process.stdout.isTTY) return rows.forEach((row) => print(row.join('\t')));
  const widths = header.map((title, column) =>
    Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  for (const row of [header, ...rows])
    print(
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    );
}
