import type { EngineSummary } from '../../../contract/schemas/engines';
import type { EngineSpec } from '../../scanning';
import { EngineFailure } from '../../scanning/failure';

/** Where the engines of one kind come from. */
export interface EngineSource {
  /** Asked before every scan, so it must be cheap. */
  active(): Promise<EngineSpec[]>;
  /** May ask each engine how it is. */
  list(): Promise<EngineSummary[]>;
  /** Values that change with the signatures. Throws while an engine is down. Without it, their dates and counts serve. */
  versions?(): Promise<unknown[]>;
}

export const summaryOf = (engine: EngineSpec, kind: string, problem: string | null): EngineSummary => ({
  name: engine.name,
  kind,
  signature_count: engine.signatureCount,
  def_time: engine.defTime,
  problem,
});

export function describeFailure(error: unknown): string {
  const { message, remedy } = EngineFailure.from(error);
  return `${message} ${remedy}`;
}
