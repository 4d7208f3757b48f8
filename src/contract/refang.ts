const REPLACEMENTS: [RegExp, string][] = [
  [/\[:\/\/\]/g, '://'],
  [/\[:\]/g, ':'],
  [/\[\/\]/g, '/'],
  [/\[\.\]|\(\.\)|\[dot\]/gi, '.'],
  [/^hxxps(?=:)/i, 'https'],
  [/^hxxp(?=:)/i, 'http'],
];

/** Undoes the usual ways in which reports make an address unclickable. The path and query keep their case. */
export const undoDefanging = (text: string): string =>
  REPLACEMENTS.reduce((result, [from, to]) => result.replace(from, to), text.trim());

/** A URL that can be fetched. No scheme means plain HTTP. */
export function refang(text: string): string {
  const url = undoDefanging(text);
  return /^[a-z][a-z\d+.-]*:\/\//i.test(url) ? url : `http://${url}`;
}
