import type { Feature } from '../../../contract/config';
import type { Role } from '../../../contract/roles';
import { selectConfig, useAppSelector } from '../../core';
import { selectAccount } from '../../features/auth';

/** What must hold for a page or a navigation item to be offered. */
export interface Conditions {
  feature?: Feature;
  roles?: readonly Role[];
}

export function useOffered<Entry extends Conditions>(entries: readonly Entry[]): Entry[] {
  const { features } = useAppSelector(selectConfig);
  const role = useAppSelector(selectAccount)?.role;
  return entries.filter(
    ({ feature, roles }) =>
      (!feature || features.includes(feature)) && (!roles || (role && roles.includes(role))),
  );
}
