import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import styles from './Subject.module.scss';

interface SubjectProps {
  icon: LucideIcon;
  detail?: ReactNode;
  children: ReactNode;
}

/** The file or URL that an upload is about. */
export function Subject({ icon: Icon, detail, children }: SubjectProps): ReactElement {
  return (
    <div className={styles.subject}>
      <Icon size={20} />
      <div>
        <strong>{children}</strong>
        {detail && <p>{detail}</p>}
      </div>
    </div>
  );
}
