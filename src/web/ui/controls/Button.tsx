import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, MouseEvent, ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { Spinner } from '../feedback/Spinner';
import styles from './Button.module.scss';

export type ButtonVariant = 'primary' | 'success' | 'danger' | 'secondary' | 'empty';

interface Look {
  variant?: ButtonVariant;
  size?: 'small' | 'medium' | 'large';
  icon?: LucideIcon;
}

export interface ButtonProps extends Look, Omit<ComponentProps<'button'>, 'className'> {
  isWorking?: boolean;
}

const classes = ({ variant = 'secondary', size = 'medium' }: Look, hasText: boolean): string =>
  clsx(styles.button, styles[variant], styles[size], !hasText && styles.iconOnly);

const ignore = (event: MouseEvent): void => event.preventDefault();

/** A disabled or working button stays focusable: the keyboard keeps its place, and can reach a tooltip that says why. */
export function Button(props: ButtonProps): ReactElement {
  const { variant, size, icon: Icon, isWorking, disabled, onClick, children, ...rest } = props;
  const isInactive = disabled || isWorking;
  return (
    <button
      type="button"
      {...rest}
      className={classes({ variant, size }, Boolean(children))}
      aria-disabled={isInactive || undefined}
      aria-busy={isWorking || undefined}
      onClick={isInactive ? ignore : onClick}
    >
      {isWorking ? <Spinner size={15} /> : Icon && <Icon size={15} />}
      {children}
    </button>
  );
}

export function ButtonLink(props: Look & { to: string; children: string }): ReactElement {
  const { to, icon: Icon, children } = props;
  return (
    <Link to={to} className={classes(props, true)}>
      {Icon && <Icon size={15} />}
      {children}
    </Link>
  );
}

/** Leads out of the dashboard. */
export function ButtonAnchor(props: Look & { href: string; children: string }): ReactElement {
  const { href, icon: Icon, children } = props;
  return (
    <a href={href} className={classes(props, true)}>
      {Icon && <Icon size={15} />}
      {children}
    </a>
  );
}

/** An action that reads as a link, for use in or beside text. */
export function TextButton(props: Omit<ComponentProps<'button'>, 'className'>): ReactElement {
  return <button type="button" {...props} className={styles.text} />;
}
