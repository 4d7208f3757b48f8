import { ConnectedRouter } from 'connected-react-router';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Provider } from 'react-redux';
import { chunkLost } from '../core';
import { createHistory } from '../services/history';
import { App } from './App';
import { startStore } from './store';

const history = createHistory();
const store = startStore(history);

function onCaughtError(error: unknown): void {
  if (error instanceof Error && error.name === 'ChunkLoadError') store.dispatch(chunkLost());
  else console.error(error);
}

const container = document.getElementById('root');
if (!container) throw new Error('index.html has no #root.');

// StrictMode goes inside the router, which would otherwise report the first location twice.
createRoot(container, { onCaughtError }).render(
  <Provider store={store}>
    <ConnectedRouter history={history}>
      <StrictMode>
        <App />
      </StrictMode>
    </ConnectedRouter>
  </Provider>,
);
