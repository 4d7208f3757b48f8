import { EngineFailure } from './failure';
import type { EngineResult, EngineSpec, Sample, ScanContext } from './types';

/** Turns whatever an engine does into a result. It never throws, so one engine cannot stop another. */
export async function runEngine(
  engine: EngineSpec,
  sample: Sample,
  context: ScanContext,
): Promise<EngineResult> {
  const { name, signatureCount, defTime } = engine;
  const info = { name, signatureCount, defTime };
  try {
    const findings = await engine.scan(sample, context);
    const isDetected = findings.some(({ severity }) => severity !== 'info');
    return { ...info, state: isDetected ? 'detected' : 'undetected', findings };
  } catch (error) {
    const { message, remedy } = EngineFailure.from(error);
    return { ...info, state: 'failed', reason: message, remedy };
  }
}
