import type { Settings } from '../../platform/settings/settings';
import { checkIcap, icapEngine } from '../../scanning/engines/icap';
import { describeFailure, summaryOf, type EngineSource } from './source';

export const icapSource = ({ icapServices, icapMaxBytes }: Settings): EngineSource => ({
  active: () => Promise.resolve(icapServices.map((service) => icapEngine(service, icapMaxBytes))),
  list: () =>
    Promise.all(
      icapServices.map(async (service) => {
        const problem = await checkIcap(service).then(() => null, describeFailure);
        return summaryOf(icapEngine(service, icapMaxBytes), 'icap', problem);
      }),
    ),
  versions: () => Promise.all(icapServices.map(async (service) => [service.name, await checkIcap(service)])),
});
