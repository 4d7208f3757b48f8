import type { ReactElement } from 'react';
import { selectConfig, useAppSelector, useFeature } from '../core';
import { RenewKey } from '../features/account';
import { AccountCard, ApiKeyCard } from '../features/auth';
import { Card, Columns, Page, SupportContact } from '../ui';

export default function SettingsPage(): ReactElement {
  const { supportEmail } = useAppSelector(selectConfig);
  const canRenew = useFeature('account');
  const help = (
    <Card title="Need Help?">
      <p>
        For questions about your account or a verdict, contact <SupportContact email={supportEmail} />.
      </p>
    </Card>
  );
  return (
    <Page title="Settings" description="Your account, and your key to the API.">
      <Columns aside={help}>
        <AccountCard />
        <ApiKeyCard renewal={canRenew && <RenewKey />} />
      </Columns>
    </Page>
  );
}
