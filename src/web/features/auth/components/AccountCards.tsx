import { Eye, EyeOff } from 'lucide-react';
import { useState, type ReactElement } from 'react';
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

export function ApiKeyCard(): ReactElement | null {
  const apiKey = useAppSelector(selectAccount)?.apiKey;
  const [isRevealed, setIsRevealed] = useState(false);
  if (!apiKey) return null;

  const actions = (
    <>
      <Button size="small" icon={isRevealed ? EyeOff : Eye} onClick={() => setIsRevealed(!isRevealed)}>
        {isRevealed ? 'Hide' : 'Reveal'}
      </Button>
      <Copy label="Copy" text={apiKey} />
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
