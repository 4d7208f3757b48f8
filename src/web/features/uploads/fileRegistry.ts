import { nanoid } from '@reduxjs/toolkit';
import type { ChosenFile } from './types';

// Actions and state hold plain data, so the File waits here. The screen holds one file at a time.
let waiting: { id: string; file: File } | null = null;

export function registerFile(file: File): ChosenFile {
  waiting = { id: nanoid(), file };
  return { id: waiting.id, name: file.name, size: file.size };
}

export function registeredFile(id: string): File {
  if (waiting?.id !== id) throw new Error('The file is no longer available. Please select it again.');
  return waiting.file;
}
