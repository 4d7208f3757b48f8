import type { Feature } from '../contract/config';
import { keyRoutes, settingsRoutes } from './modules/accounts/routes';
import { administrationRoutes } from './modules/administration/routes';
import { analysisRoutes } from './modules/analysis/routes';
import { auditRoutes } from './modules/audit/routes';
import { signInRoutes, signOutRoutes } from './modules/auth/routes';
import { singleSignOnRoutes } from './modules/auth/singleSignOnRoutes';
import { contentsRoutes } from './modules/contents/routes';
import { downloadRoutes } from './modules/downloads/routes';
import { engineRoutes } from './modules/engines/routes';
import { eventRoutes } from './modules/events/routes';
import { exportRoutes } from './modules/export/routes';
import { fileRoutes } from './modules/files/routes';
import { historyRoutes } from './modules/history/routes';
import { huntRoutes } from './modules/hunts/routes';
import { lookupRoutes } from './modules/lookup/routes';
import { metricsRoutes } from './modules/metrics/routes';
import { analystTagRoutes, analystVerdictRoutes, noteRoutes } from './modules/notes/routes';
import { fileRemovalRoutes, uploadRemovalRoutes } from './modules/removal/routes';
import { reportAdminRoutes, reportRoutes } from './modules/reports/routes';
import { scanRoutes, verdictHistoryRoutes } from './modules/scans/routes';
import { searchRoutes } from './modules/search/routes';
import { similarRoutes } from './modules/similar/routes';
import { siteRoutes } from './modules/site/routes';
import { subscriptionRoutes } from './modules/subscriptions/routes';
import { uploadRoutes } from './modules/uploads/routes';
import { virusTotalRoutes } from './modules/virustotal/routes';
import type { Api } from './platform/http/api';
import type { Services } from './services';

type Routes = (api: Api, services: Services) => void;

export const ROOT_ROUTES: Routes[] = [siteRoutes, metricsRoutes];

/** Under the API's prefix. Those that name features exist only while one of them is on. */
export const API_ROUTES: [Routes, ...Feature[]][] = [
  [signInRoutes],
  [settingsRoutes],
  [searchRoutes],
  [historyRoutes],
  [fileRoutes],
  [scanRoutes],
  [uploadRoutes],
  [subscriptionRoutes],
  [downloadRoutes],
  [reportRoutes],
  [lookupRoutes, 'lookup'],
  [similarRoutes, 'similar'],
  [exportRoutes, 'export'],
  [virusTotalRoutes, 'export'],
  [signOutRoutes, 'account'],
  [keyRoutes, 'account'],
  [singleSignOnRoutes, 'account'],
  [uploadRemovalRoutes, 'account'],
  [administrationRoutes, 'admin'],
  [fileRemovalRoutes, 'admin'],
  [analysisRoutes, 'analysis'],
  [eventRoutes, 'events'],
  [huntRoutes, 'hunts'],
  [noteRoutes, 'notes'],
  [analystTagRoutes, 'notes'],
  [analystVerdictRoutes, 'notes'],
  [auditRoutes, 'admin'],
  [reportAdminRoutes, 'admin'],
  [contentsRoutes, 'analysis'],
  [verdictHistoryRoutes, 'engines'],
  [engineRoutes, 'engines', 'admin'],
];
