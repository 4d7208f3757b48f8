import { nanoid } from '@reduxjs/toolkit';

/** Stands for a `File`, which waits in a registry under this id. */
export interface ChosenFile {
  id: string;
  name: string;
  size: number;
}

interface FileRegistry {
  registerFile: (file: File) => ChosenFile;
  registeredFile: (id: string) => File;
}

/** Actions and state hold plain data, so a `File` waits here. A screen holds one file at a time. */
export function createFileRegistry(): FileRegistry {
  let waiting: { id: string; file: File } | null = null;
  return {
    registerFile(file) {
      waiting = { id: nanoid(), file };
      return { id: waiting.id, name: file.name, size: file.size };
    },
    registeredFile(id) {
      if (waiting?.id !== id) throw new Error('The file is no longer available. Please select it again.');
      return waiting.file;
    },
  };
}
