import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import type { MemberRef } from '../../../../contract/schemas/files';
import { filePath } from '../../../lib/paths';
import { HostileText } from '../../../ui';

/** Something inside a file. It is a link where it has a page of its own. */
export function MemberName({ member: { path, hash } }: { member: MemberRef }): ReactElement {
  const name = (
    <strong>
      <HostileText text={path} />
    </strong>
  );
  return hash ? <Link to={filePath(hash)}>{name}</Link> : name;
}
