import { createAction } from '@reduxjs/toolkit';

/** The pager of the current screen was used. Pages count from 1. */
export const pageSelected = createAction<number>('location/pageSelected');
