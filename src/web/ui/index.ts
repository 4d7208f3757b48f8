export { ToastContent, type ToastContentProps } from './ToastContent';
