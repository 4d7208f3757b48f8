interface Slot {
  read: () => string | null;
  /** Null removes the value. Returns whether the change will outlast the page. */
  write: (value: string | null) => boolean;
  /** Calls the listener when another tab changes the value. Returns what stops that. */
  onChangeElsewhere: (listener: () => void) => () => void;
}

function slot(key: string): Slot {
  // Where the browser refuses storage, a session still lasts as long as the page.
  let inMemory: string | null | undefined;
  return {
    read() {
      try {
        return inMemory === undefined ? localStorage.getItem(key) : inMemory;
      } catch {
        return null;
      }
    },
    write(value) {
      try {
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, value);
        inMemory = undefined;
      } catch {
        inMemory = value;
      }
      return inMemory === undefined;
    },
    onChangeElsewhere(listener) {
      const handle = (event: StorageEvent): void => {
        // No key means that the whole storage was cleared.
        if (event.key === key || event.key === null) listener();
      };
      window.addEventListener('storage', handle);
      return () => window.removeEventListener('storage', handle);
    },
  };
}

export const stored = {
  authToken: slot('authToken'),
  theme: slot('theme'),
  returnTo: slot('returnTo'),
  reloadedAt: slot('reloadedAt'),
};
