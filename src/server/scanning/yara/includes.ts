import path from 'node:path';
import type { RuleProblem } from '../../../contract/schemas/engines';
import { splitStatements, type RuleFile, type Statement } from './statements';

/**
 * Groups a pack's statements into namespaces: one for each file, with what it includes. So a global rule or a
 * repeated name reaches no further than its author meant. The compiler never sees an include, and opens no file.
 */
export function resolveIncludes(files: RuleFile[]): { namespaces: Statement[][]; problems: RuleProblem[] } {
  const statementsByPath = new Map(files.map((file) => [file.path, splitStatements(file)]));
  const missing = new Set<Statement>();

  function expand(file: string, seen: Set<string>): Statement[] {
    if (seen.has(file)) return [];
    seen.add(file);
    return (statementsByPath.get(file) ?? []).flatMap((statement) => {
      if (statement.include === undefined) return [statement];
      const wanted = statement.include.replaceAll('\\', '/');
      const target = [path.posix.dirname(file), '.']
        .map((folder) => path.posix.join(folder, wanted))
        .find((candidate) => statementsByPath.has(candidate));
      if (target) return expand(target, seen);
      missing.add(statement);
      return [];
    });
  }

  // Packs come with index files that include the rest. Largest first, so that those files run only once.
  const covered = new Set<Statement>();
  const namespaces = files
    .map((file) => expand(file.path, new Set()))
    .sort((a, b) => b.length - a.length)
    .filter((statements) => {
      const isNew = statements.some((statement) => statement.text.trim() && !covered.has(statement));
      for (const statement of statements) covered.add(statement);
      return isNew;
    });

  const problems = [...missing].map(({ file, line, include }) => ({
    file,
    line,
    rule: null,
    message: `the included file "${include}" is not in the pack`,
  }));
  return { namespaces, problems };
}
