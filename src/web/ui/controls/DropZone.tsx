import clsx from 'clsx';
import { FileUp } from 'lucide-react';
import { useEffect, useRef, useState, type DragEvent, type ReactElement } from 'react';
import { Button } from './Button';
import styles from './DropZone.module.scss';

interface DropZoneProps {
  title: string;
  hint: string;
  /** Narrows the file dialog. A drop can bring anything, so whoever takes the files checks them. */
  accept?: string;
  onFiles: (files: File[]) => void;
}

/** A browser opens a file that is dropped beside the zone, and here that file may be malware. */
function ignoreStrayDrops(): () => void {
  const ignore = (event: globalThis.DragEvent): void => {
    if (event.dataTransfer?.types?.includes('Files')) event.preventDefault();
  };
  const listening = new AbortController();
  window.addEventListener('dragover', ignore, { signal: listening.signal });
  window.addEventListener('drop', ignore, { signal: listening.signal });
  return () => listening.abort();
}

export function DropZone({ title, hint, accept, onFiles }: DropZoneProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [isOver, setIsOver] = useState(false);
  useEffect(ignoreStrayDrops, []);

  const take = (files: FileList | null): void => {
    if (files?.length) onFiles(Array.from(files));
  };
  const handleDrag = (event: DragEvent): void => {
    event.preventDefault();
    setIsOver(event.type === 'dragover');
    if (event.type === 'drop') take(event.dataTransfer.files);
  };

  return (
    <div
      className={clsx(styles.zone, isOver && styles.over)}
      data-tone="accent"
      onDragOver={handleDrag}
      onDragLeave={handleDrag}
      onDrop={handleDrag}
    >
      <span className={styles.icon}>
        <FileUp size={22} />
      </span>
      <h2>{title}</h2>
      <p>{hint}</p>
      <Button variant="primary" onClick={() => input.current?.click()}>
        Select File
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        onChange={({ target }) => {
          take(target.files);
          // Otherwise choosing the same file again would be no change.
          target.value = '';
        }}
      />
    </div>
  );
}
