import { Microscope, NotebookPen, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { IfFeature, useAppSelector } from '../core';
import { DeleteFile } from '../features/admin';
import { AnalysisTab, PasswordPrompt, WorstMember } from '../features/analysis';
import { VerdictHistory } from '../features/engines';
import { OutsideLinksCard } from '../features/export';
import { FileScreen } from '../features/file';
import { AnalystVerdicts, NotesTab, selectNoteCount } from '../features/notes';
import { SimilarFiles } from '../features/similar';
import { Card, EmptyState, type Tab } from '../ui';

function ComingSoon({ icon }: { icon: LucideIcon }): ReactElement {
  return (
    <Card>
      <EmptyState icon={icon} title="Coming Soon..." />
    </Card>
  );
}

export default function FilePage(): ReactElement {
  const tabs: Tab[] = [
    {
      slug: 'analysis',
      label: 'Analysis',
      content: (
        <IfFeature name="analysis" otherwise={<ComingSoon icon={Microscope} />}>
          <AnalysisTab />
        </IfFeature>
      ),
    },
    {
      slug: 'notes',
      label: 'Notes',
      count: useAppSelector(selectNoteCount),
      content: (
        <IfFeature name="notes" otherwise={<ComingSoon icon={NotebookPen} />}>
          <NotesTab />
        </IfFeature>
      ),
    },
  ];
  const actions = (
    <IfFeature name="admin">
      <DeleteFile />
    </IfFeature>
  );
  const notices = (
    <>
      <AnalystVerdicts />
      <IfFeature name="analysis">
        <WorstMember />
        <PasswordPrompt />
      </IfFeature>
    </>
  );
  const history = (
    <IfFeature name="engines">
      <VerdictHistory />
    </IfFeature>
  );
  const similarFiles = (
    <IfFeature name="similar">
      <SimilarFiles />
    </IfFeature>
  );
  return (
    <FileScreen
      tabs={tabs}
      actions={actions}
      notices={notices}
      detailCards={similarFiles}
      detectionCards={history}
      hashCards={<OutsideLinksCard />}
    />
  );
}
