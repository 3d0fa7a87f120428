// Release 7510220 kept a copy of its seats' tokens beside the games, where it outlasted local storage.

import { adoptTokens } from "../people/earlier.js";
import { read, write } from "./database.js";

const ROW = "seat-keys";

export async function adoptSeatKeys() {
  const row = (await read([[ROW, ROW]]))[ROW];
  if (!row) return;
  await adoptTokens(Object.values(JSON.parse(row)).flatMap((keys) => keys.map(({ token = "" }) => token)));
  await write({ [ROW]: null });
}
