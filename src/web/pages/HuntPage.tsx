import type { ReactElement } from 'react';
import { ForAnalysts, HuntScreen } from '../features/hunts';

export default function HuntPage(): ReactElement {
  return (
    <ForAnalysts>
      <HuntScreen />
    </ForAnalysts>
  );
}
