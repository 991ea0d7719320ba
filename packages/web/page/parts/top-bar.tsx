import { showsKeys } from "../keys.ts";
import { connection } from "../state/connection.ts";
import { canNotify, notifies, permission, toggleNotifications } from "../state/notifications.ts";
import { place } from "../state/place.ts";
import { project } from "../state/project.ts";
import { openCount } from "../state/questions.ts";
import { unreadReports } from "../state/reports.ts";
import { authorName } from "../state/settings.ts";
import { Icon } from "./icon.tsx";

const STATES = { connecting: "Connecting", live: "Live", lost: "Offline", "signed-out": "" };

export function TopBar() {
  const { view } = place.value;
  const current = (...views: string[]) => (views.includes(view) ? "page" : undefined);
  const { state } = connection.value;
  const blocked = permission.value === "denied";
  return (
    <div class="bar">
      <span class="brand">
        <img src="icon.svg" alt="" width="22" height="22" />
        <span>awf</span>
      </span>
      <span class="project" title={project.value?.dir}>
        {project.value?.name}
      </span>
      <nav>
        <a href="#/" aria-current={current("inbox")}>
          Inbox
          {openCount.value > 0 && <span class="count">{openCount.value}</span>}
          {unreadReports.value.length > 0 && (
            <span class="unread-dot" role="img" aria-label="with unread reports" />
          )}
        </a>
        <a href="#/report" aria-current={current("report")}>
          Report
        </a>
        <a href="#/runs" aria-current={current("runs", "run")}>
          Runs
        </a>
      </nav>
      <span class={`link-state ${state}`}>
        <span>{STATES[state]}</span>
      </span>
      <label class="author" title="Recorded with your answers">
        <Icon name="person" />
        <input
          aria-label="Your name, recorded with your answers"
          placeholder="Your name"
          maxLength={80}
          value={authorName.value}
          onInput={({ currentTarget }) => {
            authorName.value = currentTarget.value;
          }}
        />
      </label>
      {canNotify && (
        <button
          type="button"
          class="quiet square"
          aria-label="Notify me of new questions"
          title={
            blocked
              ? "Allow notifications in the browser's settings for this site"
              : "Notify me of new questions"
          }
          aria-pressed={notifies.value}
          onClick={toggleNotifications}
        >
          <Icon name={notifies.value ? "bell" : "bell-off"} />
        </button>
      )}
      <button
        type="button"
        class="quiet square with-keyboard"
        aria-label="Keys"
        title="Keys (?)"
        onClick={() => {
          showsKeys.value = true;
        }}
      >
        <Icon name="keys" />
      </button>
    </div>
  );
}
