import type { ReactElement } from 'react';
import styles from './Avatar.module.scss';

const DEFAULT_SIZE = 32;
// Each carries white text at WCAG AA.
const COLOURS = ['#b4532a', '#4f5d75', '#7a4fc0', '#0f766e', '#a83a73', '#2f6ba8', '#667019', '#8a5a2b'];

interface AvatarProps {
  name: string;
  src?: string;
  size?: number;
}

export function Avatar({ name, src, size = DEFAULT_SIZE }: AvatarProps): ReactElement {
  if (src) return <img className={styles.avatar} src={src} alt={name} width={size} height={size} />;

  const [initial = '?'] = name.trim().toUpperCase();
  const backgroundColor = COLOURS[(initial.codePointAt(0) ?? 0) % COLOURS.length];
  return (
    <span
      role="img"
      aria-label={name}
      className={styles.avatar}
      style={{ width: size, height: size, fontSize: size * 0.42, backgroundColor }}
    >
      {initial}
    </span>
  );
}
