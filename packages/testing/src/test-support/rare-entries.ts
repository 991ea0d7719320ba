const usage = { inputTokens: 3, cachedInputTokens: 1, outputTokens: 2, costUsd: 0.25 };
const runtime = { harness: "other", resumes: true };
const tree = { key: "tree", path: "tree", branch: "b", base: "main", copied: [] };
const landing = { step: "land:tree#1", worktree: "tree", onto: "main" };
const request = { id: "r", participant: "p", revision: 1 };
const held = { code: "load", why: "It does not load.", next: "awf retry" };

/**
 * Mixes in the entries that take real git, a terminal, another machine or an older awf to make. The
 * fold judges nothing, so they may stand anywhere. Work in a worktree is the commonest, and overlaps.
 */
export function withRareEntries(entries, random) {
  const agents = entries.flatMap(({ agent }) => agent ?? []);
  const { launch } = entries[0];
  return entries.flatMap((entry, n) => {
    const files = { commit: `c${n}`, tree: `t${n}`, head: "h" };
    const about = {
      agent: random.pick([...agents, "a"]),
      step: `step:rare#${n % 3}`,
      files,
      launch,
    };
    const added = [
      ...(n === 0 ? [{ type: "worktree-made", ...tree }, saved(files, { openedIn: "" })] : []),
      ...(random.chance(0.5) ? random.pick(worktreeWork(about)) : []),
      ...(random.chance(0.3) ? [random.pick(others(about))] : []),
    ];
    return [entry, ...added.map((body) => ({ ...body, at: entry.at }))];
  });
}

function saved(files, about) {
  return { type: "checkpoint-saved", worktree: "tree", ...files, ...about };
}

function worktreeWork({ step, files }) {
  const started = { type: "step-started", step, worktrees: ["tree"] };
  const ended = [saved(files, { step }), { type: "step-ended", step }];
  return [[started], ended, ended, [started, ...ended], [saved(files)]];
}

function others({ agent, step, files, launch }) {
  const check = { agent, try: 1, tries: 2, tree: files.tree };
  return [
    { type: "created", launch },
    { type: "submitted", launch },
    { type: "detached" },
    { type: "cancel-requested" },
    { type: "files-changed" },
    { type: "wake-failed", reason: "It does not load.", held },
    { type: "held", ...held },
    { type: "diverged", step, stale: "all", reason: "--redo" },
    { type: "upgraded", renamed: { [step]: "step:rare#9" } },
    { type: "step-kept", step, moved: true },
    { type: "retry-requested", items: [], mayRepeat: "any" },
    { type: "rewound", cause: "retry", steps: [step], restores: [{ worktree: "tree", to: files }] },
    { type: "restore-started", worktree: "tree", replaced: { ...files, ref: "refs/kept" } },
    { type: "restore-ended", worktree: "tree" },
    { type: "folder-confined", folder: "/tree", agent, cwd: "/tree" },
    { type: "landing-merging", ...landing, head: "h", tip: "t" },
    { type: "landing-judged", ...landing, ...files, tip: "t", ok: false },
    {
      type: "landing-blocked",
      ...landing,
      problem: { kind: "hook", output: "" },
      agent,
      prompt: "Fix.",
    },
    { type: "landing-given-up", ...landing, reason: "No." },
    { type: "check-changed", agent, terms: { command: "test", tries: 2 } },
    { type: "check-started", ...check },
    { type: "check-ended", ...check, result: "failed" },
    { type: "session-changed", agent, step: "set:a#1", how: "set", runtime, usage },
    { type: "session-lost", agent, on: "another machine" },
    { type: "limit-reached", agent, runtime: "codex", login: "codex", until: 9, reason: "Spent." },
    { type: "limit-awaited", agent, runtimes: ["codex"], until: 9 },
    { type: "retry-scheduled", agent, retryAt: 9, reason: "Busy." },
    { type: "handed-over", agent, from: "codex", runtime, reason: "Spent." },
    { type: "tool-called", agent, call: { name: "look", input: {}, output: "lone \ud83d" } },
    { type: "asked", id: "q", from: agent, text: "Ship?", options: [] },
    { type: "ask-ended", id: "q", from: agent, end: { kind: "answered", text: "Yes." } },
    { type: "word", id: "w", agent, text: "Hurry." },
    { type: "undelivered", id: "w", from: "p", to: agent, text: "Hi.", reason: "No.", kept: true },
    { type: "messages-shown", agent, carries: ["w"] },
    { type: "agent-closed", agent, reason: "Done." },
    { type: "request", ...request, labels: {} },
    { type: "request-ended", ...request, end: { kind: "answered", text: "Yes.", via: "test" } },
    { type: "timer-cancelled", step: "timer:week#1" },
  ];
}
