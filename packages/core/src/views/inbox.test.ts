import { expect, test } from "vitest";
import { inboxItemOf } from "./inbox.ts";

test("a held item has the login command only if the hold has one", () => {
  const hold = { code: "login", why: "codex is logged out.", next: "awf retry w/1" };
  const item = { v: 1, ref: "w/1", at: "1970-01-01T00:00:00.000Z", kind: "held", ...hold };
  const entry = { type: "held", at: 0, ...hold };
  expect(inboxItemOf("w/1", entry)).toStrictEqual(item);
  const login = "codex login";
  expect(inboxItemOf("w/1", { ...entry, login })).toStrictEqual({ ...item, login });
});
