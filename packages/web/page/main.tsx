import "./styles/base.css";
import "./styles/frame.css";
import "./styles/inbox.css";
import "./styles/markdown.css";
import "./styles/runs.css";
import "./styles/commands.css";
import "./styles/timeline.css";
import { render } from "preact";
import { App } from "./app.tsx";
import { listenForKeys } from "./keys.ts";
import { sweepClosedCards } from "./state/closed-cards.ts";
import { stayConnected } from "./state/connection.ts";
import { followAddress } from "./state/place.ts";

followAddress();
listenForKeys();
stayConnected();
sweepClosedCards();
render(<App />, document.body);
