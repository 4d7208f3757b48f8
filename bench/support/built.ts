import { createRequire } from 'node:module';

/** A module of the server as it ships. Through tsx, its exports and its scan processes would cost more. */
export const built = <Module>(name: string): Module => createRequire(__filename)(`../../dist/server/${name}`);
