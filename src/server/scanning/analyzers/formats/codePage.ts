const LABELS: Record<number, string> = {
  874: 'windows-874',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  10000: 'macintosh',
  20866: 'koi8-r',
  65001: 'utf-8',
};

/** Text in a Windows code page. An unknown one reads as Western European. */
export function decodeCodePage(bytes: Uint8Array, codePage = 1252): string {
  const label = LABELS[codePage] ?? `windows-${codePage >= 1250 && codePage <= 1258 ? codePage : 1252}`;
  return new TextDecoder(label).decode(bytes);
}
