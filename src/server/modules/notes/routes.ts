import { Done, HashParams, Page, PageQuery } from '../../../contract/schemas/common';
import {
  AnalystTags,
  AnalystVerdicts,
  Note,
  NoteParams,
  NoteRequest,
  TagsRequest,
  VerdictRequest,
} from '../../../contract/schemas/notes';
import type { Api } from '../../platform/http/api';
import type { NoteService } from './service';
import type { AnalystTagService } from './tags';
import type { AnalystVerdictService } from './verdicts';

const FILE = '/dashboard/files/:hash';
const READ = { 'x-access': 'viewer', params: HashParams } as const;
const WRITE = { 'x-access': 'analyst', params: HashParams } as const;

export function noteRoutes(api: Api, { notes }: { notes: NoteService }): void {
  api.get(`${FILE}/notes/`, {
    schema: {
      ...READ,
      summary: "A file's notes, newest first",
      querystring: PageQuery,
      response: { 200: Page(Note) },
    },
    handler: ({ actor, params, query }) => notes.list(actor, params.hash, query),
  });

  api.post(`${FILE}/notes/`, {
    schema: { ...WRITE, summary: 'Add a note', body: NoteRequest, response: { 200: Note } },
    handler: ({ actor, params, body }) => notes.add(actor, params.hash, body.text),
  });

  api.patch(`${FILE}/notes/:id/`, {
    schema: {
      ...WRITE,
      summary: 'Edit your note',
      params: NoteParams,
      body: NoteRequest,
      response: { 200: Note },
    },
    handler: ({ actor, params, body }) => notes.edit(actor, params.hash, params.id, body.text),
  });

  api.delete(`${FILE}/notes/:id/`, {
    schema: { ...WRITE, summary: 'Delete your note', params: NoteParams, response: { 200: Done } },
    handler: async ({ actor, params }) => {
      await notes.remove(actor, params.hash, params.id);
      return { detail: 'The note is deleted.' };
    },
  });
}

export function analystTagRoutes(api: Api, { analystTags }: { analystTags: AnalystTagService }): void {
  const response = { 200: AnalystTags };

  api.get(`${FILE}/tags/`, {
    schema: { ...READ, summary: 'The tags that analysts gave a file', response },
    handler: async ({ actor, params }) => ({ results: await analystTags.list(actor, params.hash) }),
  });

  api.post(`${FILE}/tags/`, {
    schema: { ...WRITE, summary: 'Tag a file', body: TagsRequest, response },
    handler: async ({ actor, params, body }) => {
      await analystTags.add(actor, params.hash, body.tags);
      return { results: await analystTags.list(actor, params.hash) };
    },
  });

  api.delete(`${FILE}/tags/`, {
    schema: { ...WRITE, summary: "Take analysts' tags off a file", body: TagsRequest, response },
    handler: async ({ actor, params, body }) => {
      await analystTags.remove(actor, params.hash, body.tags);
      return { results: await analystTags.list(actor, params.hash) };
    },
  });
}

export function analystVerdictRoutes(
  api: Api,
  { analystVerdicts }: { analystVerdicts: AnalystVerdictService },
): void {
  const response = { 200: AnalystVerdicts };

  api.get(`${FILE}/verdicts/`, {
    schema: { ...READ, summary: "Analysts' verdicts on a file, newest first", response },
    handler: async ({ actor, params }) => ({ results: await analystVerdicts.list(actor, params.hash) }),
  });

  api.post(`${FILE}/verdicts/`, {
    schema: { ...WRITE, summary: 'Give or replace your verdict', body: VerdictRequest, response },
    handler: async ({ actor, params, body }) => {
      await analystVerdicts.give(actor, params.hash, body);
      return { results: await analystVerdicts.list(actor, params.hash) };
    },
  });

  api.delete(`${FILE}/verdicts/`, {
    schema: { ...WRITE, summary: 'Withdraw your verdict', response },
    handler: async ({ actor, params }) => {
      await analystVerdicts.withdraw(actor, params.hash);
      return { results: await analystVerdicts.list(actor, params.hash) };
    },
  });
}
