import type { RouterState } from 'connected-react-router';
import type { StateFromReducersMapObject } from 'redux';
import type { reducers } from './rootReducer';

export type RootState = StateFromReducersMapObject<typeof reducers> & { router: RouterState };
