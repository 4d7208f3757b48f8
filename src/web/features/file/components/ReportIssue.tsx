import { Flag } from 'lucide-react';
import type { ReactElement } from 'react';
import { useAppDispatch, useAppSelector } from '../../../core';
import { Actions, Button, Form, Modal, Note, TextAreaField } from '../../../ui';
import { selectReportFlow } from '../selectors';
import { reportDismissed, reportOpened, reportSubmitted } from '../slice';

export function ReportIssue({ sha1 }: { sha1: string }): ReactElement {
  const dispatch = useAppDispatch();
  const flow = useAppSelector(selectReportFlow);
  const dismiss = (): void => void dispatch(reportDismissed());

  return (
    <>
      <Button icon={Flag} onClick={() => dispatch(reportOpened())}>
        Report Issue
      </Button>
      {flow.step !== 'closed' && (
        <Modal title="Report Issue" variant="aside" width={460} onClose={dismiss}>
          <Note>
            Your email address and this file's SHA-1 go with the report: <code>{sha1}</code>
          </Note>
          <Form
            initialValues={{ message: '' }}
            serverErrors={flow.step === 'writing' ? flow.fieldErrors : undefined}
            onSubmit={({ message }) => dispatch(reportSubmitted({ sha1, message }))}
          >
            {({ values }) => (
              <>
                <TextAreaField
                  name="message"
                  label="Message"
                  placeholder="A wrong verdict, a missing tag, something that should not be here…"
                />
                <Actions>
                  <Button onClick={dismiss}>Cancel</Button>
                  <Button
                    type="submit"
                    variant="primary"
                    disabled={!values.message.trim()}
                    isWorking={flow.step === 'sending'}
                  >
                    Submit
                  </Button>
                </Actions>
              </>
            )}
          </Form>
        </Modal>
      )}
    </>
  );
}
