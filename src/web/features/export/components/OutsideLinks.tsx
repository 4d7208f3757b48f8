import { ArrowUpRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { selectRouteHash, useAppSelector } from '../../../core';
import { fillLinks } from '../../../lib/outsideLinks';
import { Card, Note, Stack } from '../../../ui';
import { selectFile } from '../../file';
import { selectOutsideLinks } from '../selectors';
import styles from './OutsideLinks.module.scss';

/** `hashes` are all of one file. */
export function OutsideLinks({ hashes }: { hashes: (string | null)[] }): ReactElement {
  return (
    <div className={styles.links}>
      {fillLinks(useAppSelector(selectOutsideLinks), hashes).map(({ name, url }, index) => (
        <a key={index} href={url} target="_blank" rel="noreferrer">
          {name}
          <ArrowUpRight size={13} />
        </a>
      ))}
    </div>
  );
}

/** For the file whose page is open, or for the hash in the address where no file has it. */
export function OutsideLinksCard(): ReactElement | null {
  const file = useAppSelector(selectFile);
  const routeHash = useAppSelector(selectRouteHash);
  const hashes = file ? [file.sha256, file.sha1, file.md5] : [routeHash];
  if (fillLinks(useAppSelector(selectOutsideLinks), hashes).length === 0) return null;
  return (
    <Card title="Elsewhere">
      <Stack tight>
        <OutsideLinks hashes={hashes} />
        <Note>{file?.isPrivate && 'This file is private. '}Opening a link tells that site the hash.</Note>
      </Stack>
    </Card>
  );
}
