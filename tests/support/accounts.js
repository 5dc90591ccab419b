// Players who have claimed a name.
import { apiOf, newToken } from './client.js';

export const PASSWORD = 'correct horse battery';

/** Gives `{token, player, name, recovery_code, api}`. */
export async function claim(server, name, token = newToken()) {
  const api = apiOf(server, token);
  return { token, api, ...(await api.post('api/me/claim', { name, password: PASSWORD })) };
}

/** Gives `{token, player, name, api}` for a further device. */
export async function signIn(server, name, fields = {}) {
  const device = await apiOf(server).post('api/sign-in', { name, password: PASSWORD, ...fields });
  return { ...device, api: apiOf(server, device.token) };
}

/** A new account to which `host`, the API with the admin token, has granted a role. */
export async function appoint(server, host, name, role, tournament) {
  const account = await claim(server, name);
  await host.post('api/admin/roles', { player: account.player, role, tournament });
  return account;
}
