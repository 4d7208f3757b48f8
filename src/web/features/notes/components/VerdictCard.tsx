import type { ReactElement } from 'react';
import type { VerdictRequest } from '../../../../contract/schemas/notes';
import { Loaded, useAppDispatch, useAppSelector } from '../../../core';
import {
  Actions,
  Button,
  Card,
  Form,
  Modal,
  Note,
  Row,
  Select,
  Stack,
  TextAreaField,
  verdictName,
} from '../../../ui';
import { selectDialog, selectOwnVerdict, selectVerdicts } from '../selectors';
import { dialogDismissed, dialogOpened } from '../slice';
import { useChange } from './useChange';

const CHOICES = (['clean', 'suspicious', 'malicious'] as const).map((value) => ({
  value,
  label: verdictName(value),
}));

function VerdictDialog(): ReactElement {
  const dispatch = useAppDispatch();
  const own = useAppSelector(selectOwnVerdict);
  const fieldErrors = useAppSelector(selectDialog)?.fieldErrors;
  const give = useChange('giveVerdict');
  const dismiss = (): void => void dispatch(dialogDismissed());
  return (
    <Modal title="Your Verdict" onClose={dismiss}>
      <Form<{ verdict: VerdictRequest['verdict'] | null; reason: string }>
        initialValues={{ verdict: own?.verdict ?? null, reason: own?.reason ?? '' }}
        serverErrors={fieldErrors}
        onSubmit={({ verdict, reason }) => verdict && give.request({ verdict, reason })}
      >
        {({ values, setFieldValue }) => (
          <>
            <Row>
              <Select
                label="Verdict"
                placeholder="Choose a verdict"
                options={CHOICES}
                value={values.verdict}
                onChange={(verdict) => void setFieldValue('verdict', verdict)}
              />
            </Row>
            <TextAreaField
              name="reason"
              label="Reason"
              hint="It is shown with the verdict, and kept in the audit record."
            />
            <Actions>
              <Button onClick={dismiss}>Cancel</Button>
              <Button
                type="submit"
                variant="primary"
                disabled={!values.verdict || !values.reason.trim()}
                isWorking={give.isPending}
              >
                Save Verdict
              </Button>
            </Actions>
          </>
        )}
      </Form>
    </Modal>
  );
}

export function VerdictCard(): ReactElement {
  const dispatch = useAppDispatch();
  const own = useAppSelector(selectOwnVerdict);
  const isGiving = useAppSelector(selectDialog)?.kind === 'giveVerdict';
  const withdraw = useChange('withdrawVerdict');
  return (
    <Card title="Your verdict">
      <Loaded from={useAppSelector(selectVerdicts)}>
        {() => (
          <Stack>
            <Note>
              For a false positive, or a threat that the engines missed. It stands beside their verdict, and
              does not replace it.
            </Note>
            <Row>
              <Button onClick={() => dispatch(dialogOpened({ kind: 'giveVerdict' }))}>
                {own ? 'Change Verdict' : 'Give a Verdict'}
              </Button>
              {own && (
                <Button isWorking={withdraw.isPending} onClick={() => withdraw.request({})}>
                  Withdraw
                </Button>
              )}
            </Row>
          </Stack>
        )}
      </Loaded>
      {isGiving && <VerdictDialog />}
    </Card>
  );
}
