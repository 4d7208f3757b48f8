import { useEffect, useEffectEvent, useState, type RefObject } from 'react';

const TABBABLE =
  ':is(a[href], button, input, textarea, [tabindex]):not([tabindex="-1"], :disabled, [hidden])';

function keepTabInside(dialog: HTMLElement, event: KeyboardEvent): void {
  const stops = Array.from(dialog.querySelectorAll<HTMLElement>(TABBABLE));
  if (event.shiftKey) stops.reverse();
  const position = stops.findIndex((stop) => stop === document.activeElement);
  if (position !== -1 && position !== stops.length - 1) return;
  event.preventDefault();
  stops[0]?.focus();
}

/** Holds the focus in a dialog and gives it back afterwards, locks the page's scrolling, and closes on Escape. */
export function useDialogBehaviour(dialog: RefObject<HTMLElement | null>, onClose: () => void): void {
  const [opener] = useState(() => document.activeElement);
  const close = useEffectEvent(onClose);

  useEffect(() => {
    const element = dialog.current;
    if (!element) return;
    const handleKeyDown = (event: KeyboardEvent): void => {
      if (event.key === 'Escape' && !event.defaultPrevented) close();
      if (event.key === 'Tab') keepTabInside(element, event);
    };
    const { overflow } = document.body.style;

    document.body.style.overflow = 'hidden';
    document.addEventListener('keydown', handleKeyDown);
    if (!element.contains(document.activeElement)) element.querySelector<HTMLElement>(TABBABLE)?.focus();
    return () => {
      document.body.style.overflow = overflow;
      document.removeEventListener('keydown', handleKeyDown);
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, [dialog, opener]);
}
