import type { Assay } from './assay';
import { Client } from './client';

/** Opens a sign-in link as the dashboard does. */
export async function openLink({ url }: { url: string }, link: string) {
  const { email, token } = Object.fromEntries(new URL(link).searchParams);
  const session = await new Client(url).ok('POST', '/dashboard/auth/token/', { email, token });
  return new Client(url, session.token, email);
}

export const signIn = async (assay: Assay, email: string) =>
  openLink(assay, (await assay.services.links.create(email)).link);
