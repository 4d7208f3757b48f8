import { Search } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { selectConfig, useAppSelector, useFeature } from '../../../core';
import { searchPath } from '../../../lib/paths';
import { findModifier } from '../../../lib/query/modifiers';
import { HostileText } from '../../../ui';
import styles from './searchLinks.module.scss';

interface HashSearchProps {
  name: string;
  modifier: string;
  hash: string;
}

/** Stands beside a hash, because a click on the hash itself copies it. */
export function HashSearch({ name, modifier, hash }: HashSearchProps): ReactElement | null {
  const { features } = useAppSelector(selectConfig);
  if (!useFeature('similar') || !findModifier(modifier, features)) return null;
  const label = `Search by ${name}`;
  return (
    <Link to={searchPath(`${modifier}:${hash}`)} className={styles.hash} aria-label={label} title={label}>
      <Search size={14} />
    </Link>
  );
}

// A query cannot hold a quote, so each part around one is asked for.
const threatQuery = (name: string): string =>
  (name.match(/[^"“”„\p{Cf}]+/gu) ?? [])
    .map((part) => (/\s/.test(part) ? `identity:"${part}"` : `identity:${part}`))
    .join(' ');

export function ThreatName({ name }: { name: string }): ReactElement {
  const text = <HostileText text={name} />;
  if (!useFeature('similar')) return text;
  return (
    <Link to={searchPath(threatQuery(name))} className={styles.threat}>
      {text}
    </Link>
  );
}
