import { createAction } from '@reduxjs/toolkit';

export interface Notice {
  kind: 'success' | 'neutral' | 'error';
  message: string;
  link?: { to: string; label: string };
  /** 6 seconds unless given. An error stays until it is dismissed. */
  durationMs?: number;
  /** A notice replaces the one before it, unless this is set. */
  keepsPrevious?: boolean;
}

export const noticeRaised = createAction<Notice>('notices/noticeRaised');
export const noticesCleared = createAction('notices/noticesCleared');
