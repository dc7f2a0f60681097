// Hermes keeps the logins and keys of all its providers in one auth.json. A lap gets a copy of just one.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { type Account, isClaudeLoginToken } from "../agent/account.ts";
import { parseJson } from "../agent/lap-file.ts";
import { Fields, type Layout, Token } from "../agent/login.ts";
import { claimsOf, expiryIn } from "../profile/any-login.ts";

export const AuthStore = z.object({
  active_provider: z.string().nullish(),
  providers: z.record(z.string(), Fields).catch({}),
  credential_pool: z.record(z.string(), z.array(Fields)).catch({}),
});
export type AuthStore = z.output<typeof AuthStore>;

const Grant = z
  .object({
    access_token: Token,
    refresh_token: Token,
    expires_at: z.iso.datetime({ offset: true }).nullish(),
    expires_at_ms: z.number().nullish(),
  })
  .transform((fields) => ({ fields, expiresAt: expiryIn(fields), owner: claimsOf(fields.access_token)?.sub }));

/** What `hermes model` saved for a provider, and then what `hermes auth add` did. */
export function savedAccounts(folder: string, store: AuthStore, provider: string): Account[] {
  const [own, pool = []] = [store.providers[provider], store.credential_pool[provider]];
  const added = pool.filter(({ source, access_token }) => access_token && String(source).startsWith("manual"));
  const fix = `run \`hermes auth add ${provider}\``;

  function account(copied: Fields, take: (store: AuthStore) => Fields | undefined): Account[] {
    const first = take(store);
    if (!first?.access_token) return [];
    if (isClaudeLoginToken(first.access_token) || (provider === "anthropic" && first.refresh_token)) return [];
    const layout: Layout = {
      take: (whole) => take(AuthStore.catch({ providers: {}, credential_pool: {} }).parse(whole)),
      put(saved, whole) {
        if (!whole) return withGrant({ version: 1, active_provider: provider, ...copied }, first.refresh_token, saved);
        const oldToken = Fields.parse(layout.take(whole)).refresh_token;
        if (provider === "nous") refreshShared(folder, oldToken, saved);
        return withGrant(whole, oldToken, saved);
      },
    };
    const login = { file: path.join(folder, "auth.json"), copyPath: "auth.json", layout };
    if (!first.refresh_token) return [{ kind: "key", name: `the ${provider} key that Hermes saved`, fix, login }];
    return [{ kind: "login", name: `your ${provider} login in Hermes`, fix, login: { ...login, Grant } }];
  }

  return [
    ...account({ providers: { [provider]: own } }, ({ providers }) => {
      return Fields.safeParse(providers[provider]?.tokens).data ?? providers[provider];
    }),
    ...added.flatMap((entry) =>
      account({ providers: {}, credential_pool: { [provider]: [entry] } }, ({ credential_pool }) => {
        return credential_pool[provider]?.find(({ id }) => id === entry.id);
      }),
    ),
  ];
}

/** Hermes holds one login in several places, and using an old token from any of them can revoke it. */
function withGrant(document: Fields, oldToken: unknown, saved: Fields): Fields {
  const fields = Grant.safeParse(saved).data?.fields;
  return JSON.parse(JSON.stringify(document), (_, value) =>
    fields && oldToken && value?.refresh_token === oldToken ? { ...value, ...fields } : value,
  );
}

/** A Nous login is also kept where all of a user's Hermes profiles can find it, and that copy overrides auth.json. */
function refreshShared(folder: string, oldToken: unknown, saved: Fields) {
  const root = path.basename(path.dirname(folder)) === "profiles" ? path.join(folder, "../..") : folder;
  const file = path.join(root, "shared/nous_auth.json");
  const shared = existsSync(file) ? Fields.safeParse(parseJson(readFileSync(file, "utf8"))).data : undefined;
  if (shared) writeFileSync(file, JSON.stringify(withGrant(shared, oldToken, saved), null, 2));
}
