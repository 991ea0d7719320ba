import { useState } from "preact/hooks";
import { isTryingLink, signIn } from "../state/session.ts";
import { token } from "../state/settings.ts";

export function SignIn() {
  const [pasted, setPasted] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    // A token that was refused before is tried again.
    token.value = "";
    signIn(pasted);
  };
  if (isTryingLink.value) return null;
  return (
    <main class="sign-in">
      <img src="icon.svg" alt="" width="40" height="40" />
      <h1>{token.value === "" ? "This page needs its token" : "That token does not fit"}</h1>
      <p>
        Open the link that <code>awf serve</code> printed, or paste it here. Each start makes a new
        token, unless <code>AWF_SERVE_TOKEN</code> sets one.
      </p>
      <form onSubmit={submit}>
        <input
          type="password"
          aria-label="The link or the token"
          placeholder="The link or the token"
          required
          value={pasted}
          onInput={({ currentTarget }) => setPasted(currentTarget.value)}
        />
        <button type="submit" class="primary">
          Open
        </button>
      </form>
    </main>
  );
}
