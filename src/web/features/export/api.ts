import type { SagaGenerator } from 'typed-redux-saga';
import type { ExportFormat } from '../../../contract/schemas/export';
import type { SearchFilters } from '../../../contract/schemas/search';
import { request } from '../../core';
import { lookupBody } from '../lookup';

const AS_FILE = { responseType: 'blob', arrayFormat: 'unindexed' } as const;

export function* exportSearch(filters: SearchFilters, format: ExportFormat): SagaGenerator<Blob> {
  return (yield* request('GET', '/dashboard/search/export/', { ...filters, format }, AS_FILE)) as Blob;
}

export function* exportLookup(hashes: string[], format: ExportFormat): SagaGenerator<Blob> {
  return (yield* request(
    'POST',
    `/dashboard/lookup/export/?format=${format}`,
    lookupBody(hashes),
    AS_FILE,
  )) as Blob;
}
