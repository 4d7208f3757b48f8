/** Runs a query once, and gives its rows for each file's id. */
export async function rowsByFile<Row extends { file_id: number }>(query: {
  execute: () => Promise<Row[]>;
}): Promise<(fileId: number) => Row[]> {
  const groups = new Map<number, Row[]>();
  for (const row of await query.execute()) {
    const group = groups.get(row.file_id);
    if (group) group.push(row);
    else groups.set(row.file_id, [row]);
  }
  return (fileId) => groups.get(fileId) ?? [];
}
