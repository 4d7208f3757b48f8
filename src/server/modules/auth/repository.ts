import type { Database } from '../../platform/database/database';
import type { Tables } from '../../platform/database/tables';
import type { LinkSource } from '../../platform/database/tables/accounts';
import { now } from '../../platform/time';
import type { Account } from '../accounts/repository';

export class AuthRepository {
  constructor(private readonly database: Database) {}

  async insertLink(link: Tables['sign_in_links']): Promise<void> {
    await this.database.sql.insertInto('sign_in_links').values(link).execute();
  }

  /** Takes one use of a link; undefined when it has none left, has expired, or is another address's. */
  async spendLink(tokenHash: string, email: string): Promise<LinkSource | undefined> {
    const link = await this.database.sql
      .updateTable('sign_in_links')
      .set((eb) => ({ uses_left: eb('uses_left', '-', 1) }))
      .where('token_hash', '=', tokenHash)
      .where('email', '=', email)
      .where('uses_left', '>', 0)
      .where('expires_at', '>', now())
      .returning('source')
      .executeTakeFirst();
    return link?.source;
  }

  async insertSession(session: Tables['sessions']): Promise<void> {
    await this.database.sql.insertInto('sessions').values(session).execute();
  }

  accountOfSession(tokenHash: string): Promise<Account | undefined> {
    return this.database.sql
      .selectFrom('sessions')
      .innerJoin('accounts', 'accounts.id', 'sessions.account_id')
      .selectAll('accounts')
      .where('token_hash', '=', tokenHash)
      .where('expires_at', '>', now())
      .executeTakeFirst();
  }

  async deleteSession(tokenHash: string): Promise<void> {
    await this.database.sql.deleteFrom('sessions').where('token_hash', '=', tokenHash).execute();
  }

  /** Adds one to a counter, which starts again once it has expired. */
  countAttempt(key: string, expiresAt: string): Promise<Tables['sign_in_attempts']> {
    return this.database.concurrentTransaction(async () => {
      const { sql } = this.database;
      await sql
        .deleteFrom('sign_in_attempts')
        .where('key', '=', key)
        .where('expires_at', '<=', now())
        .execute();
      return sql
        .insertInto('sign_in_attempts')
        .values({ key, count: 1, expires_at: expiresAt })
        .onConflict((conflict) =>
          conflict.column('key').doUpdateSet((eb) => ({ count: eb('sign_in_attempts.count', '+', 1) })),
        )
        .returningAll()
        .executeTakeFirstOrThrow();
    });
  }

  async deleteExpired(): Promise<void> {
    for (const table of ['sign_in_links', 'sessions', 'sign_in_attempts'] as const) {
      await this.database.sql.deleteFrom(table).where('expires_at', '<=', now()).execute();
    }
  }
}
