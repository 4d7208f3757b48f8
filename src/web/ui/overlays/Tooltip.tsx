import {
  cloneElement,
  useId,
  useState,
  type CSSProperties,
  type ReactElement,
  type SyntheticEvent,
} from 'react';
import styles from './Tooltip.module.scss';

interface TooltipProps {
  /** Without it, the child stands alone. */
  text?: string | null;
  /** Puts it level with the child, this far from the window's left edge, instead of above or below. */
  left?: string;
  children: ReactElement<{ 'aria-describedby'?: string }>;
}

const GAP = 6;
const ROOM_ABOVE = 80;

/** Against the viewport, so that no table or card clips it; it grows towards the middle of the screen. */
function placeBy({ top, bottom, left, right }: DOMRect): CSSProperties {
  const { clientWidth, clientHeight } = document.documentElement;
  return {
    ...(top > ROOM_ABOVE ? { bottom: clientHeight - top + GAP } : { top: bottom + GAP }),
    ...(left < clientWidth / 2 ? { left } : { right: clientWidth - right }),
  };
}

export function Tooltip({ text, left, children }: TooltipProps): ReactElement {
  const id = useId();
  const [place, setPlace] = useState<CSSProperties>();
  if (!text) return children;

  const show = (event: SyntheticEvent): void => {
    const anchor = event.currentTarget.getBoundingClientRect();
    setPlace(left ? { left, top: anchor.top + GAP } : placeBy(anchor));
  };
  const hide = (): void => setPlace(undefined);
  return (
    <span
      className={styles.anchor}
      onMouseEnter={show}
      onMouseLeave={hide}
      onFocus={show}
      onBlur={hide}
      onKeyDown={(event) => event.key === 'Escape' && hide()}
    >
      {cloneElement(children, { 'aria-describedby': id })}
      <span id={id} role="tooltip" hidden={!place} className={styles.tooltip} style={place}>
        {text}
      </span>
    </span>
  );
}
