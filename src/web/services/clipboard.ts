/** The only way on plain HTTP, where `navigator.clipboard` is missing. */
function copyByCommand(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  const focused = document.activeElement;
  // Safari copies only while something is selected. A modal dialog makes all outside it unselectable.
  const field = Object.assign(document.createElement('textarea'), { value: text, readOnly: true });
  Object.assign(field.style, { position: 'fixed', top: '0', opacity: '0' });
  (focused?.closest('dialog, [role="dialog"]') ?? document.body).append(field);
  field.select();
  document.addEventListener('copy', fill);
  try {
    return document.execCommand('copy');
  } finally {
    document.removeEventListener('copy', fill);
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
  }
}

export async function writeClipboard(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyByCommand(text)) throw new Error('The browser did not allow copying.');
  }
}
