import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { MIB } from '../../../contract/limits';
import { memberOf, type Member } from './archive';
import type { Row } from './bulkAccess';
import { TABLES } from './manifest';

const CHUNK_CHARACTERS = 4 * MIB;

/** A table as members of bounded size, each of gzipped JSON with one row a line. */
export async function* chunksOf(table: string, rows: AsyncIterable<Row>): AsyncIterable<Member> {
  let [text, number] = ['', 0];
  const take = (): Member => {
    const member = memberOf(`${TABLES}/${table}/${++number}.jsonl.gz`, gzipSync(text, { level: 1 }));
    text = '';
    return member;
  };
  for await (const row of rows) {
    text += `${JSON.stringify(row)}\n`;
    if (text.length >= CHUNK_CHARACTERS) yield take();
  }
  if (text) yield take();
}

export async function rowsIn({ content }: Member): Promise<Row[]> {
  const text = gunzipSync(await buffer(content)).toString();
  return text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line) as Row);
}
