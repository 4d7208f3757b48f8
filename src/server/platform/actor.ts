import type { Role } from '../../contract/roles';

/** The account on whose behalf something is done. */
export interface Actor {
  id: number;
  email: string;
  role: Role;
  /** The network address of the request, where there is one. */
  address?: string;
}
