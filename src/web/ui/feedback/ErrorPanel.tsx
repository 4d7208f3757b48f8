import { TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { EmptyState } from './EmptyState';

export interface ErrorPanelProps {
  /** The cause, where it is known. */
  detail?: string | null;
  supportEmail?: string | null;
  action?: ReactNode;
  heading?: 'h1' | 'h2';
}

export function SupportContact({ email }: { email?: string | null }): ReactNode {
  return email ? <a href={`mailto:${email}`}>{email}</a> : 'your administrator';
}

export function ErrorPanel({ detail, supportEmail, ...rest }: ErrorPanelProps): ReactElement {
  const message = (
    <>
      {detail && (
        <>
          <span>{detail}</span>
          <br />
        </>
      )}
      If it happens again, please contact <SupportContact email={supportEmail} />.
    </>
  );
  return (
    <div role="alert">
      <EmptyState
        icon={TriangleAlert}
        tone="danger"
        title="Something went wrong…"
        message={message}
        {...rest}
      />
    </div>
  );
}
