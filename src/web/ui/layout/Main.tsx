import { useEffect, useRef, type ReactElement, type ReactNode, type RefObject } from 'react';

interface MainProps {
  ref: RefObject<HTMLElement | null>;
  /** Changes with the page, and not with its tabs or its query. */
  pageKey: string;
  children: ReactNode;
}

/** As after a page load, a new page starts at its top, and the keyboard starts in it. */
export function Main({ ref, pageKey, children }: MainProps): ReactElement {
  const shownKey = useRef(pageKey);
  useEffect(() => {
    if (shownKey.current === pageKey) return;
    shownKey.current = pageKey;
    window.scrollTo(0, 0);
    if (!ref.current?.contains(document.activeElement)) ref.current?.focus({ preventScroll: true });
  }, [pageKey, ref]);

  return (
    <main ref={ref} tabIndex={-1}>
      {children}
    </main>
  );
}
