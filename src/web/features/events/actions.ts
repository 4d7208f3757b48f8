import { createAction } from '@reduxjs/toolkit';
import type { Notice } from '../../../contract/schemas/events';

/** The server has news from a subscription or a hunt. */
export const newsArrived = createAction<Notice>('events/newsArrived');
