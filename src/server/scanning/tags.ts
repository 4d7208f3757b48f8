const MAX_TAG_LENGTH = 64;
const NOT_A_FAMILY = /^(generic|agent|unknown|none|n-a|true|false)?$/;

/** Search splits tags at spaces and commas, so a tag has neither. */
export const toTag = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_.:+]+/gu, '-')
    .replace(/^-|-$/g, '')
    .slice(0, MAX_TAG_LENGTH);

export const familyTags = (names: string[]): string[] =>
  names
    .map(toTag)
    .filter((name) => !NOT_A_FAMILY.test(name))
    .map((name) => toTag(`family:${name}`));
