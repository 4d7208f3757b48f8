import type { RouterState } from 'connected-react-router';
import type { StateFromReducersMapObject } from 'redux';
import type { Reducers } from './rootReducer';

export type RootState = StateFromReducersMapObject<Reducers> & { router: RouterState };
