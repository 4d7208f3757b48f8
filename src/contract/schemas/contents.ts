import { Type, type Static } from '@sinclair/typebox';
import { FileRow } from './files';

/** A file that was unpacked from the one asked about. */
export const ChildRow = Type.Composite([
  FileRow,
  Type.Object({
    path: Type.String({ description: 'Where it lies in its container' }),
    has_children: Type.Boolean(),
  }),
]);
export type ChildRow = Static<typeof ChildRow>;

/** A container that holds the file asked about. */
export const ParentRow = Type.Composite([
  FileRow,
  Type.Object({ path: Type.String({ description: 'Where the file asked about lies in this container' }) }),
]);
export type ParentRow = Static<typeof ParentRow>;
