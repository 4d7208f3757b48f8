import type { Database } from '../../platform/database/database';
import type { Secrets } from '../../platform/secrets';
import { EVERYONE, type Viewer } from '../files/visibility';

/** The passwords that have opened a file, kept for its rescans. One from a private upload serves that account alone. */
export class PasswordRepository {
  constructor(
    private readonly database: Database,
    private readonly secrets: Secrets,
  ) {}

  async knownTo(audience: Viewer, fileId: number): Promise<string[]> {
    const rows = await this.database.sql
      .selectFrom('container_passwords')
      .select('sealed')
      .where('file_id', '=', fileId)
      .where('audience', 'in', [EVERYONE.id, audience.id])
      .execute();
    return rows.flatMap(({ sealed }) => JSON.parse(this.secrets.unseal(sealed) ?? '[]') as string[]);
  }

  async save(audience: Viewer, fileId: number, passwords: string[]): Promise<void> {
    const all = new Set([...passwords, ...(await this.knownTo(audience, fileId))]);
    const sealed = this.secrets.seal(JSON.stringify([...all]));
    await this.database.sql
      .insertInto('container_passwords')
      .values({ file_id: fileId, audience: audience.id, sealed })
      .onConflict((conflict) => conflict.columns(['file_id', 'audience']).doUpdateSet({ sealed }))
      .execute();
  }
}
