import { Component, type ReactNode } from 'react';

interface Props {
  fallback: ReactNode;
  /** When it changes, the children get another try. */
  resetKey?: string;
  children: ReactNode;
}

interface State {
  hasFailed: boolean;
}

export class ErrorBoundary extends Component<Props, State> {
  override state: State = { hasFailed: false };

  static getDerivedStateFromError(): State {
    return { hasFailed: true };
  }

  override componentDidUpdate(previous: Props, previousState: State): void {
    if (previousState.hasFailed && previous.resetKey !== this.props.resetKey)
      this.setState({ hasFailed: false });
  }

  override render(): ReactNode {
    return this.state.hasFailed ? this.props.fallback : this.props.children;
  }
}
