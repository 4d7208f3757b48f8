import type { Indicator } from '../../../contract/schemas/analysis';

/**
 * An indicator as the index holds it, in lower case. A domain is turned round, `org.example.files.`,
 * so that its key starts with the key of each domain above it.
 */
export const searchKeyOf = ({ kind, value }: Indicator): string =>
  (kind === 'domain' ? `${value.split('.').reverse().join('.')}.` : value).toLowerCase();
