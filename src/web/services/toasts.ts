import { createElement } from 'react';
import { toast } from 'react-toastify/unstyled';
import { ToastContent, type ToastContentProps } from '../ui';

export interface Toast extends ToastContentProps {
  type: 'success' | 'error' | 'default';
  /** False keeps it until it is dismissed. */
  autoClose: number | false;
}

export function showToast({ type, autoClose, ...content }: Toast): void {
  toast(createElement(ToastContent, content), { type, autoClose });
}

export const dismissToasts = (): void => toast.dismiss();
