import type { ReactElement } from 'react';
import { Copy, selectConfig, useAppSelector } from '../../../../core';
import { curlCommand, MASK } from '../../../../lib/display';
import { Card, CodeBlock } from '../../../../ui';
import { selectAccount } from '../../../auth';

export function CurlCard({ sha1 }: { sha1: string }): ReactElement | null {
  const { apiBase } = useAppSelector(selectConfig);
  const apiKey = useAppSelector(selectAccount)?.apiKey;
  if (!apiKey) return null;

  const url = `${apiBase}/files/details/${sha1}/`;
  return (
    <Card title="API" actions={<Copy label="Copy to cURL" text={curlCommand(url, apiKey)} />}>
      <CodeBlock>{curlCommand(url, MASK)}</CodeBlock>
    </Card>
  );
}
