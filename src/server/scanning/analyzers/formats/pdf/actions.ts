import type { PdfAction } from '../../../../../contract/schemas/analysis';
import type { PdfFile } from './file';
import { PdfDictionary, PdfReference, type PdfValue } from './syntax';
import { fileNameOf, textOf } from './text';

type Trigger = Pick<PdfAction, 'trigger' | 'is_automatic'>;

// Moving about within the document is left out: a long manual has thousands of such actions.
const REPORTED = /^(JavaScript|Launch|URI|SubmitForm|ImportData|GoToR|GoToE)$/;
const ON_OPENING: Trigger = { trigger: 'Document opens', is_automatic: true };
const ON_CLICK: Trigger = { trigger: 'Click', is_automatic: false };
const UNUSED: Trigger = { trigger: 'Unknown', is_automatic: false };
const EVENTS = new Map<string, Trigger>([
  ...['O', 'PO', 'PV'].map((key) => [key, { trigger: 'Page opens', is_automatic: true }] as const),
  ...['PC', 'PI', 'WC'].map(
    (key) => [key, { trigger: 'Page or document closes', is_automatic: true }] as const,
  ),
  ...['WS', 'DS', 'WP', 'DP'].map(
    (key) => [key, { trigger: 'Saving or printing', is_automatic: false }] as const,
  ),
]);
const ON_INPUT: Trigger = { trigger: 'Use of a field', is_automatic: false };

function startsOf(pdf: PdfFile): [PdfValue, Trigger][] {
  const under = (key: string): PdfValue[] =>
    pdf.dictionaries.flatMap((one) => (one.has(key) ? [one.get(key) ?? null] : []));
  const paired = (key: string, trigger: Trigger): [PdfValue, Trigger][] =>
    under(key).map((action) => [action, trigger]);
  const eventLists = new Set(
    pdf.dictionaries.map((one) => pdf.get(one, 'AA')).filter((list) => list instanceof PdfDictionary),
  );
  return [
    ...paired('OpenAction', ON_OPENING),
    ...paired('JavaScript', ON_OPENING),
    ...paired('A', ON_CLICK),
    ...[...eventLists].flatMap((list) =>
      Array.from(list, ([event, action]): [PdfValue, Trigger] => [action, EVENTS.get(event) ?? ON_INPUT]),
    ),
  ];
}

/** What a value may stand for, but nothing for an object that `seen` has met: many may refer to one that has many meanings. */
function newMeanings(pdf: PdfFile, value: PdfValue | undefined, seen: Set<number>): PdfValue[] {
  if (value instanceof PdfReference && seen.has(value.id)) return [];
  if (value instanceof PdfReference) seen.add(value.id);
  return pdf.meanings(value);
}

const automaticFirst = (a: Trigger, b: Trigger): number => Number(b.is_automatic) - Number(a.is_automatic);

/** What sets off each action: through the chain of `Next`, and through the tree of the document's own scripts. */
function triggersOf(pdf: PdfFile): Map<PdfValue, Trigger> {
  // The last is taken first, so that an action with several triggers gets an automatic one.
  const pending = startsOf(pdf).sort(([, a], [, b]) => automaticFirst(b, a));
  const triggers = new Map<PdfValue, Trigger>();
  const seen = new Set<number>();
  for (let next; (next = pending.pop());) {
    const [start, trigger] = next;
    for (const value of newMeanings(pdf, start, seen).filter((one) => !triggers.has(one))) {
      triggers.set(value, trigger);
      const onward =
        value instanceof PdfDictionary ? ['Next', 'Names', 'Kids'].map((key) => value.get(key)) : value;
      if (Array.isArray(onward)) for (const item of onward) if (item) pending.push([item, trigger]);
    }
  }
  return triggers;
}

function targetOf(pdf: PdfFile, action: PdfDictionary): string {
  const windows = pdf.get(action, 'Win');
  const words = [pdf.get(action, 'URI'), pdf.get(action, 'F'), pdf.get(windows, 'F'), pdf.get(windows, 'P')];
  return words
    .map((word) => fileNameOf(pdf, word))
    .filter(Boolean)
    .join(' ');
}

/** Each distinct action once, the automatic ones first. A script's `target` is its source. */
export function readActions(pdf: PdfFile): PdfAction[] {
  const triggers = triggersOf(pdf);
  const found = pdf.dictionaries
    .map((action) => ({ action, type: action.has('JS') ? 'JavaScript' : pdf.name(action, 'S') }))
    .filter(({ type }) => REPORTED.test(type))
    .map((one) => ({ ...one, ...(triggers.get(one.action) ?? UNUSED) }))
    .sort(automaticFirst);
  const seen = new Set<number>();
  const actions = found.flatMap(({ action, ...rest }) =>
    action.has('JS')
      ? newMeanings(pdf, action.get('JS'), seen).map((script) => ({ ...rest, target: textOf(pdf, script) }))
      : { ...rest, target: targetOf(pdf, action) },
  );
  return [...new Map(actions.map((one) => [`${one.type} ${one.trigger} ${one.target}`, one])).values()];
}
