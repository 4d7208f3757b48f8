import type { AccountTables } from './accounts';
import type { EngineTables } from './engines';
import type { FileTables } from './files';
import type { HuntTables } from './hunts';
import type { IndicatorTables } from './indicators';
import type { JobTables } from './jobs';
import type { NoteTables } from './notes';
import type { RequestTables } from './requests';

/** The schema as the migrations leave it. */
export interface Tables
  extends
    JobTables,
    HuntTables,
    NoteTables,
    AccountTables,
    FileTables,
    RequestTables,
    EngineTables,
    IndicatorTables {}
