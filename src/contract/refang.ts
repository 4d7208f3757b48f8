const REPLACEMENTS: [RegExp, string][] = [
  [/\[:\/\/\]/g, '://'],
  [/\[:\]/g, ':'],
  [/\[\/\]/g, '/'],
  [/\[\.\]|\(\.\)|\[dot\]/gi, '.'],
  [/^hxxps(?=:)/i, 'https'],
  [/^hxxp(?=:)/i, 'http'],
];

/** Undoes the usual ways in which reports make a URL unclickable. The path and query keep their case. */
export function refang(text: string): string {
  const url = REPLACEMENTS.reduce((result, [from, to]) => result.replace(from, to), text.trim());
  return /^[a-z][a-z\d+.-]*:\/\//i.test(url) ? url : `http://${url}`;
}
