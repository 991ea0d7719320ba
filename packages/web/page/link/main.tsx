import "../styles/base.css";
import "../styles/frame.css";
import "../styles/inbox.css";
import "../styles/markdown.css";
import "../styles/link.css";
import { render } from "preact";
import { LinkView } from "./link-view.tsx";
import { load } from "./linked.ts";

// Another link in the same tab differs only in its fragment, and must share nothing with this one.
addEventListener("hashchange", () => location.reload());
addEventListener("visibilitychange", () => {
  if (!document.hidden) void load();
});
void load();
render(<LinkView />, document.body);
