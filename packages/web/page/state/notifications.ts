import type { InboxItem } from "@awf/client";
import { computed, signal } from "@preact/signals";
import { escapeControls } from "../format.ts";
import { runLink } from "./place.ts";
import { askerOf, isQuestion, keyOf } from "./questions.ts";
import { muted } from "./settings.ts";

/** Browsers offer notifications only on loopback and over HTTPS. */
export const canNotify = "Notification" in window && isSecureContext;
export const permission = signal(canNotify ? Notification.permission : "denied");
export const notifies = computed(() => permission.value === "granted" && muted.value === "");

const shown = new Map<string, Notification>();

export async function toggleNotifications(): Promise<void> {
  muted.value = notifies.value ? "yes" : "";
  permission.value = await Notification.requestPermission();
}

/** Shows a browser notification for a new question, and removes it when the question closes. */
export function updateNotifications(item: InboxItem): void {
  if (!("id" in item)) return;
  const tag = keyOf(item);
  if (item.kind === "answered" || item.kind === "expired") {
    shown.get(tag)?.close();
    shown.delete(tag);
  }
  if (!isQuestion(item) || "updated" in item || !notifies.value) return;
  try {
    const title = `${askerOf(item)} asks, in ${item.ref}`;
    const assume = item.kind === "message" ? item.assume : undefined;
    const assumes =
      assume === undefined ? "" : `\nAssumes: ${escapeControls(assume).slice(0, 120)}`;
    const body = escapeControls(item.text ?? "").slice(0, 240) + assumes;
    const notification = new Notification(title, { body, tag });
    notification.onclick = () => {
      focus();
      location.hash = runLink(item.ref);
      notification.close();
    };
    shown.set(tag, notification);
  } catch {
    // Phones leave notifications to service workers. The tab's title still has the count.
  }
}
