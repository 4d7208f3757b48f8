import type * as Wire from '../../../contract/schemas/hunts';
import type { FileRow } from '../../core';
import type { Camelized } from '../../lib/keys';
import type { FieldErrors, Listing, Loadable } from '../../lib/loadable';

export type Hunt = Camelized<Wire.Hunt>;
export type HuntSummary = Camelized<Wire.HuntSummary>;
export type HuntFields = Camelized<Wire.HuntRequest>;
export type RetroHunt = Camelized<Wire.RetroHunt>;
export type RulesCheck = Camelized<Wire.RulesCheck>;
export type Match = FileRow & { rule: string };

/** What the address names: a saved hunt, or the one that is being written. */
export type HuntId = number | 'new';

/** What can be asked of the open hunt. */
export type Command =
  | { kind: 'save'; fields: HuntFields }
  | { kind: 'setLive'; isLive: boolean }
  | { kind: 'startRetro' }
  | { kind: 'cancelRetro' }
  | { kind: 'delete' };

export interface HuntsState {
  list: Loadable<Listing<HuntSummary>>;
  /** Null where the account has no such hunt. */
  hunt: Loadable<Hunt | null>;
  matches: Loadable<Listing<Match>>;
  /** What the compiler says of the rules in the editor. */
  check: Loadable<RulesCheck>;
  running: Command['kind'][];
  fieldErrors?: FieldErrors;
  isConfirmingDeletion: boolean;
  /** Rules that are not saved yet. They outlast a look at a match. */
  drafts: Partial<Record<HuntId, string>>;
}
