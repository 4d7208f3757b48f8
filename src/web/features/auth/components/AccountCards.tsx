import { Eye, EyeOff } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Copy, Loaded, useAppSelector } from '../../../core';
import { MASK } from '../../../lib/display';
import { Button, Card, CodeBlock, Fact, Facts, Note, Stack, Time } from '../../../ui';
import { selectAccount, selectAccountState } from '../selectors';

const MISSING = '--';

export function AccountCard(): ReactElement {
  return (
    <Card title="Account" flush>
      <Loaded from={useAppSelector(selectAccountState)}>
        {({ accountName, email, subscriptionValidUntil, lastLogin }) => (
          <Facts labelWidth={170}>
            <Fact label="Account Name">{accountName || MISSING}</Fact>
            <Fact label="Email">{email}</Fact>
            <Fact label="Subscription Ends On">
              <Time value={subscriptionValidUntil} format="day" fallback={MISSING} />
            </Fact>
            <Fact label="Last Sign In">
              <Time value={lastLogin} fallback={MISSING} />
            </Fact>
          </Facts>
        )}
      </Loaded>
    </Card>
  );
}

export function ApiKeyCard({ renewal }: { renewal?: ReactNode }): ReactElement | null {
  const account = useAppSelector(selectAccount);
  const apiKey = account?.apiKey;
  const [isRevealed, setIsRevealed] = useState(false);
  if (!apiKey) {
    return account && renewal ? (
      <Card title="API Key" actions={renewal}>
        <Note>The server can no longer show your key. Renew it to get one that you can copy.</Note>
      </Card>
    ) : null;
  }

  const actions = (
    <>
      <Button size="small" icon={isRevealed ? EyeOff : Eye} onClick={() => setIsRevealed(!isRevealed)}>
        {isRevealed ? 'Hide' : 'Reveal'}
      </Button>
      <Copy label="Copy" text={apiKey} />
      {renewal}
    </>
  );
  return (
    <Card title="API Key" actions={actions}>
      <Stack tight>
        <CodeBlock>{isRevealed ? apiKey : MASK}</CodeBlock>
        <Note>
          Scripts send it in the <code>Authorization: Token</code> header. Whoever has it acts as you.
        </Note>
      </Stack>
    </Card>
  );
}
