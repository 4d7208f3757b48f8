import { useDispatch, useSelector } from 'react-redux';
import type { Dispatch } from 'redux';
import type { RootState } from '../app/rootState';

export const useAppSelector = useSelector.withTypes<RootState>();
export const useAppDispatch = useDispatch.withTypes<Dispatch>();
