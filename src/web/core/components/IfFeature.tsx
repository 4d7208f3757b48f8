import type { ReactNode } from 'react';
import type { Feature } from '../../../contract/config';
import { selectHasFeature } from '../config/selectors';
import { useAppSelector } from '../hooks';

export const useFeature = (feature: Feature): boolean =>
  useAppSelector((state) => selectHasFeature(state, feature));

interface IfFeatureProps {
  name: Feature;
  otherwise?: ReactNode;
  children: ReactNode;
}

/** Shows its children where config.json lists the feature. */
export function IfFeature({ name, otherwise, children }: IfFeatureProps): ReactNode {
  return useFeature(name) ? children : otherwise;
}
