import type { PdfAction } from '../../../../../contract/schemas/analysis';
import { Budget } from '../budget';
import type { PdfFile } from './file';
import { PdfDictionary, type PdfValue } from './syntax';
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

function startsIn(pdf: PdfFile, dictionary: PdfDictionary): [PdfValue | undefined, Trigger][] {
  const events = pdf.get(dictionary, 'AA');
  return [
    [dictionary.get('OpenAction'), ON_OPENING],
    [dictionary.get('JavaScript'), ON_OPENING],
    [dictionary.get('A'), ON_CLICK],
    ...(events instanceof PdfDictionary ? [...events].slice(0, 32) : []).map(
      ([event, action]): [PdfValue, Trigger] => [action, EVENTS.get(event) ?? ON_INPUT],
    ),
  ];
}

/** What sets off each action: through the chain of `Next`, and through the tree of the document's own scripts. */
function triggersOf(pdf: PdfFile): Map<PdfValue, Trigger> {
  const starts = pdf.dictionaries.flatMap((one) => startsIn(pdf, one).filter(([action]) => action));
  // The last is taken first, so that an action with several triggers gets an automatic one.
  const pending = starts.sort(([, a], [, b]) => Number(a.is_automatic) - Number(b.is_automatic));
  const triggers = new Map<PdfValue, Trigger>();
  for (let next; (next = pending.pop());) {
    const [start, trigger] = next;
    for (const value of pdf.meanings(start)) {
      if (triggers.has(value)) continue;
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
  const budget = new Budget();
  const actions = new Map<string, PdfAction>();
  for (const action of pdf.dictionaries) {
    const type = action.has('JS') ? 'JavaScript' : pdf.name(action, 'S');
    if (!REPORTED.test(type)) continue;
    const cause = triggers.get(action) ?? UNUSED;
    for (const script of pdf.meanings(action.get('JS'))) {
      const target = script === null ? targetOf(pdf, action) : textOf(pdf, script);
      budget.spend(target.length + 64);
      actions.set(`${type} ${cause.trigger} ${target}`, { type, ...cause, target });
    }
  }
  return [...actions.values()].sort((a, b) => Number(b.is_automatic) - Number(a.is_automatic));
}
