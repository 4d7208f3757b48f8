import { createFileRegistry } from '../../lib/fileRegistry';

export const { registerFile, registeredFile } = createFileRegistry();
