import "../styles/base.css";
import "../styles/frame.css";
import "../styles/inbox.css";
import "../styles/markdown.css";
import "../styles/link.css";
import { render } from "preact";
import { LinkView } from "./link-view.tsx";
import { load } from "./linked.ts";

// A second link differs only in its fragment. Reload, so that it inherits no state from this one.
addEventListener("hashchange", () => location.reload());
addEventListener("visibilitychange", () => {
  if (!document.hidden) void load();
});
void load();
render(<LinkView />, document.body);
