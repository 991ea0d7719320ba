import { Hono, type MiddlewareHandler } from "hono";
import { ENDPOINTS, FOR_WEBHOOKS } from "./api.ts";
import type { Assets } from "./assets.ts";
import type { Env } from "./call.ts";
import { LINK_ENDPOINTS } from "./link.ts";
import { HttpRefusal, sendFailure, sendText } from "./responses.ts";
import { callerOf, type Tokens } from "./tokens.ts";

const STOPPING = new HttpRefusal(503, "unreachable", "awf serve is stopping. Try again later.");

/** Which request goes where, and who may make it. The first route that matches answers. */
export function createApp(assets: Assets, tokens: Tokens): Hono<Env> {
  // A path is matched as it was sent: hono would decode it first.
  const app = new Hono<Env>({ getPath: ({ url }) => new URL(url).pathname });

  for (const [path, { body, type }] of assets)
    app.all(path, takes("GET", "HEAD"), () => sendText(body, type));

  // These check the token of a question's link, which no other route accepts.
  for (const [path, [method, answer]] of LINK_ENDPOINTS) app.all(path, takes(method), answer);

  app.use("/api/*", requireToken(tokens));
  for (const [path, [method, answer]] of ENDPOINTS) app.all(path, takes(method), answer);
  app.all("/api/*", ({ req }) => {
    const known = [...ENDPOINTS.keys()].join(", ");
    throw new HttpRefusal(404, "not-found", `There is no ${req.path}. The API has: ${known}.`);
  });

  app.notFound(({ req }) =>
    sendFailure(new HttpRefusal(404, "not-found", `There is no ${req.path}. The page is at /.`)),
  );
  app.onError((error, { env }) => sendFailure(env.signal.aborted ? STOPPING : error));
  return app;
}

function requireToken(tokens: Tokens): MiddlewareHandler<Env> {
  return (call, next) => {
    const caller = callerOf(call.env.incoming, tokens);
    if (caller === "webhook" && !FOR_WEBHOOKS.includes(call.req.path)) {
      const why = `The webhook's token is only for ${FOR_WEBHOOKS.join(" and ")}.`;
      throw new HttpRefusal(403, "forbidden", why);
    }
    call.set("caller", caller);
    return next();
  };
}

function takes(method: string, ...others: string[]): MiddlewareHandler<Env> {
  return ({ req }, next) => {
    if (req.method === method || others.includes(req.method)) return next();
    throw new HttpRefusal(405, "usage", `${req.path} takes ${method}.`, { allow: method });
  };
}
