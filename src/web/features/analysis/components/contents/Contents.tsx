import { ChevronDown, ChevronRight, File } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { useAppDispatch, useAppSelector } from '../../../../core';
import { countOf } from '../../../../lib/display';
import { revealInvisible } from '../../../../lib/hostileText';
import { filePath } from '../../../../lib/paths';
import { Button, Card, FileName, Muted, Note, Spinner, TextButton, VerdictBadge } from '../../../../ui';
import { selectBranch } from '../../selectors';
import { branchRequested } from '../../slice';
import type { Relative } from '../../types';
import styles from './Contents.module.scss';

function Member({ member, depth }: { member: Relative; depth: number }): ReactElement {
  const dispatch = useAppDispatch();
  const [isOpen, setIsOpen] = useState(false);
  const { hash, path, hasChildren, malwareStatus, avscanScore } = member;
  const toggle = (): void => {
    if (!isOpen) dispatch(branchRequested({ hash, offset: 0 }));
    setIsOpen(!isOpen);
  };

  return (
    <li>
      <div className={styles.member} style={indent(depth)}>
        {hasChildren ? (
          <Button
            variant="empty"
            size="small"
            icon={isOpen ? ChevronDown : ChevronRight}
            aria-label={`Contents of ${revealInvisible(path)}`}
            aria-expanded={isOpen}
            onClick={toggle}
          />
        ) : (
          <File size={15} />
        )}
        <Link to={filePath(hash)}>
          <FileName name={path} />
        </Link>
        <VerdictBadge status={malwareStatus} />
        <Muted>{avscanScore}</Muted>
      </div>
      {isOpen && <Branch hash={hash} depth={depth + 1} />}
    </li>
  );
}

const indent = (depth: number): { paddingLeft: number } => ({ paddingLeft: 10 + 22 * depth });

function Branch({ hash, depth }: { hash: string; depth: number }): ReactElement {
  const dispatch = useAppDispatch();
  const branch = useAppSelector((state) => selectBranch(state, hash));
  const { rows = [], totalCount = 0 } = branch.status === 'loaded' ? branch.data : {};
  const request = (): void => void dispatch(branchRequested({ hash, offset: rows.length }));
  const isWhole = branch.status === 'loaded' && rows.length >= totalCount;

  return (
    <ul>
      {rows.map((member) => (
        <Member key={`${member.hash} ${member.path}`} member={member} depth={depth} />
      ))}
      {!isWhole && (
        <li className={styles.status} style={indent(depth + 0.3)}>
          {branch.status === 'loading' && <Spinner size={15} />}
          {branch.status === 'failed' && <Muted>The contents could not be loaded.</Muted>}
          {branch.status !== 'loading' && (
            <TextButton onClick={request}>
              {branch.status === 'failed' ? 'Try again' : `Show more (${totalCount - rows.length} left)`}
            </TextButton>
          )}
        </li>
      )}
    </ul>
  );
}

/** The tree of what was unpacked from a file. Most files hold none, so it shows only once there is something to say. */
export function Contents({ sha1 }: { sha1: string }): ReactElement | null {
  const branch = useAppSelector((state) => selectBranch(state, sha1));
  const count = branch.status === 'loaded' ? branch.data.totalCount : null;
  if (branch.status === 'loading' || count === 0) return null;
  return (
    <Card title="Contents" actions={count && <Note>{countOf(count, 'file')}</Note>} flush>
      <div className={styles.tree}>
        <Branch hash={sha1} depth={0} />
      </div>
    </Card>
  );
}
