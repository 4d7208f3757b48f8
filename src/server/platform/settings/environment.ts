import { readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { decodeText } from '../../../contract/text';
import { codeOf, messageOf, Refusal } from '../errors';

export type Environment = Record<string, string | undefined>;

function readEnvFile(file: string): Environment {
  let text: string;
  try {
    text = decodeText(readFileSync(file));
  } catch (error) {
    // A folder of this name is usually a Python environment.
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'EISDIR') return {};
    throw new Refusal(`Cannot read ${file}: ${messageOf(error)}`);
  }
  const variables = parse(text);
  // dotenv passes over a line that it cannot read, which would quietly leave a setting at its default.
  for (const [index, line] of text.split('\n').entries()) {
    const name = /^[^#=]*?\b(ASSAY_\w+)/i.exec(line)?.[1]?.toUpperCase();
    if (name && !(name in variables))
      throw new Refusal(`${file}, line ${index + 1}: write it as ${name}=value.`);
  }
  return variables;
}

/** The process's environment, over the `.env` file of the current folder. */
export const readEnvironment = (file = '.env'): Environment => ({ ...readEnvFile(file), ...process.env });
