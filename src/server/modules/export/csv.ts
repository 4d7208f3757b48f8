import { stringify } from 'csv-stringify/sync';
import { counted, withVisibleMarks } from '../../platform/text';
import type { EngineRecord, FileRecord, LookupRecord } from './records';

type Cell = string | number | null;

const joined = (texts: string[]): string => texts.join(' | ');

const describeEngine = ({ name, signature_count }: EngineRecord): string =>
  signature_count === null ? name : `${name} (${counted(signature_count, 'signature')})`;

const detecting = ({ engines }: FileRecord): EngineRecord[] => engines.filter((one) => one.threat_found);

// The score is two columns, because a spreadsheet reads `1/2` as a date.
const FILE_COLUMNS: Record<string, (file: FileRecord) => Cell> = {
  sha256: (file) => file.sha256,
  sha1: (file) => file.sha1,
  md5: (file) => file.md5,
  filename: (file) => file.filename,
  filesize: (file) => file.filesize,
  file_type: (file) => file.file_type,
  first_seen: (file) => file.first_seen,
  last_scanned: (file) => file.last_scanned,
  malware_status: (file) => file.malware_status,
  engines_detected: (file) => detecting(file).length,
  engines_finished: (file) => file.engines.length,
  threats: (file) => joined(detecting(file).map(({ name, threat_found }) => `${name}: ${threat_found}`)),
  engines: (file) => joined(file.engines.map(describeEngine)),
  not_scanned: (file) =>
    joined(file.gaps.map(({ engine, reason }) => (engine ? `${engine}: ${reason}` : reason))),
  tags: (file) => joined(file.tags),
  is_private: (file) => String(file.is_private),
  link: (file) => file.link,
};

const fileCells = (file: FileRecord | null): Cell[] =>
  Object.values(FILE_COLUMNS).map((cell) => file && cell(file));

// Where the list separator is a semicolon, a spreadsheet starts a cell after one, whatever the quotes say.
const asText = (text: string): string =>
  withVisibleMarks(text).replace(/(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "'");

/** With a byte order mark, without which Excel misreads every name that is not ASCII. */
const toCsv = (rows: Cell[][]): string =>
  stringify(rows, { bom: true, record_delimiter: 'windows', quoted_match: ';', cast: { string: asText } });

export const filesCsv = (files: FileRecord[]): string =>
  toCsv([Object.keys(FILE_COLUMNS), ...files.map(fileCells)]);

export const lookupCsv = (records: LookupRecord[]): string =>
  toCsv([
    ['hash', 'known', 'bad_lists', 'good_lists', ...Object.keys(FILE_COLUMNS)],
    ...records.map(({ hash, lists, file }) => [
      hash,
      String(file !== null),
      joined(lists.filter(({ is_good }) => !is_good).map(({ name }) => name)),
      joined(lists.filter(({ is_good }) => is_good).map(({ name }) => name)),
      ...fileCells(file),
    ]),
  ]);
