import type { Indicator } from '../../../../contract/schemas/analysis';

export interface IndicatorTables {
  /** The URLs, domains and addresses in a file's own bytes, as its last scan found them. */
  file_indicators: Indicator & { file_id: number; position: number };
}
