import { Pencil, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { MAX_LOOKUP_HASHES } from '../../../../contract/limits';
import { Loaded, useAppDispatch, useAppSelector } from '../../../core';
import { countOf } from '../../../lib/display';
import { revealInvisible } from '../../../lib/hostileText';
import { Button, Page } from '../../../ui';
import { selectLookupFlow } from '../selectors';
import { editRequested, lookupCleared } from '../slice';
import { LookupForm } from './LookupForm';
import { LookupResults, type LookupResultsProps } from './LookupResults';

const TITLE = 'Bulk Lookup';
const hashCount = (count: number): string => countOf(count, 'hash', 'hashes');

export function LookupScreen(props: LookupResultsProps): ReactElement {
  const dispatch = useAppDispatch();
  const flow = useAppSelector(selectLookupFlow);
  if (flow.step !== 'asked') {
    return (
      <Page title={TITLE} description={`See what is known of up to ${hashCount(MAX_LOOKUP_HASHES)} at once.`}>
        <LookupForm
          refusal={flow.step === 'editing' ? flow.refusal : undefined}
          isReading={flow.step === 'reading'}
        />
      </Page>
    );
  }

  const { hashes, fileName, results } = flow;
  const actions = (
    <>
      {fileName === null && (
        <Button icon={Pencil} onClick={() => dispatch(editRequested())}>
          Edit Text
        </Button>
      )}
      <Button icon={Plus} onClick={() => dispatch(lookupCleared())}>
        New Lookup
      </Button>
    </>
  );
  const source = fileName === null ? 'your text' : revealInvisible(fileName);
  return (
    <Page title={TITLE} description={`Found ${hashCount(hashes.length)} in ${source}`} actions={actions}>
      <Loaded from={results}>{() => <LookupResults {...props} />}</Loaded>
    </Page>
  );
}
