import type { RootState } from '../../app/rootState';

/** The command that adds signatures, while the starter pack is the only engine; otherwise null. */
export const selectAddRulesCommand = ({ engines }: RootState): string | null =>
  engines?.starterOnly ? engines.addRulesCommand : null;
