import type { OfficeAnalysis } from '../../../../../contract/schemas/analysis';
import { decodedPart, type Reading } from '../../analyzer';
import type { Budget } from '../budget';
import type { CompoundStream } from '../compound';
import { embeddedFiles } from './embedded';

/** Undoes the cheapest disguises: a line continued with `_`, and a string split as in `"power" & "shell"`. */
const joined = (source: string): string =>
  source.replace(/ _\n[ \t]*/g, ' ').replace(/"[ \t]*[&+][ \t]*"/g, '');

/** What every kind of Office file has in common. `streams` are those of the compound files that it is or holds. */
export function officeReading(found: OfficeAnalysis, streams: CompoundStream[], budget: Budget): Reading {
  const macros = found.macros.filter(({ source }) => source);
  const sources = macros.map(({ source }) => joined(source));
  const references = found.references.map(({ kind, target }) => `${kind} ${target}`.replace(/\s+/g, ' '));
  return {
    view: { office: { macros, references: found.references } },
    texts: [...sources, ...references],
    *parts() {
      // All modules are one part, since one may start what another does.
      yield* decodedPart('macros', sources);
      yield* decodedPart('references', references);
      yield* embeddedFiles(streams, budget);
      // In the file, a stream's sectors may lie in any order.
      yield* decodedPart(
        'streams',
        streams.map((stream) => (budget.spend(stream.size), stream.read())),
      );
    },
  };
}
