import { Type, type Static } from '@sinclair/typebox';
import { Nullable, Time } from './common';

/** Why a YARA rule, an import or an include was left out. */
export const RuleProblem = Type.Object({
  file: Type.String(),
  line: Type.Integer(),
  rule: Nullable(Type.String()),
  message: Type.String(),
});
export type RuleProblem = Static<typeof RuleProblem>;

export const EngineSummary = Type.Object({
  name: Type.String(),
  kind: Type.String(),
  signature_count: Nullable(Type.Integer()),
  def_time: Nullable(Time),
  problem: Nullable(Type.String({ description: 'Why it cannot scan now, or does so only in part' })),
});
export type EngineSummary = Static<typeof EngineSummary>;

export const EngineList = Type.Object({
  results: Type.Array(EngineSummary),
  starter_only: Type.Boolean({ description: 'The starter pack is the only engine, so clean means little' }),
  add_rules_command: Type.String(),
});
export type EngineList = Static<typeof EngineList>;
