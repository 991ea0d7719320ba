import { type Command, command } from "./command.ts";
import { withWatchdog } from "./with-watchdog.ts";

const json = { type: "boolean", describe: "Print JSON, one document a line" } as const;

const place = {
  cwd: { type: "folder", describe: "The project's folder (default: this one)" },
  runRoot: {
    type: "path",
    describe: "The folder of the record (default: the project's .awf/runs)",
  },
} as const;

const run = {
  type: "string",
  position: "required",
  describe: "{workflow}/{id}, or the id alone where it is unique",
  completes: "runs",
} as const;

const message = {
  run,
  agent: { type: "string", position: "required", describe: "The agent's key" },
  text: {
    type: "string",
    position: "optional",
    describe: "The text; left out, standard input. Put -- before one that starts with -",
  },
  as: { type: "string", describe: "The participant to speak as, when the run has several" },
  author: { type: "string", describe: "Who wrote it, for the record" },
} as const;

const launch = {
  file: {
    type: "string",
    position: "required",
    describe: "A .ts, .mts, .js or .mjs file whose default export is a workflow",
  },
  id: { type: "string", describe: "The run's id (default: the workflow's, or a new one)" },
  continue: { type: "boolean", describe: "Go on with a run, reusing what it has finished" },
  redo: { type: "boolean", describe: "With --continue: start the unfinished stage afresh" },
  fromStage: { type: "string", describe: "With --continue: redo this stage and those after it" },
  clean: {
    type: "boolean",
    describe: "With --redo or --from-stage: first put the redone work's worktrees back",
  },
  dryRun: { type: "boolean", describe: "With --continue: only list the steps that stop counting" },
  args: { type: "string", describe: "The workflow's args, as JSON or @file" },
  park: { type: "boolean", describe: "Exit while it only waits; an answer or a tick wakes it" },
  remote: { type: "boolean", describe: "Have the workers run it, and follow it from here" },
  detach: { type: "boolean", describe: "Run it in the background, print its ref and exit" },
  budget: {
    type: "string",
    describe: "Interrupt it after so many tokens (500k) or dollars (5usd)",
  },
  timeout: { type: "string", describe: "The run's deadline, such as 90s or 2h" },
  maxAgents: { type: "string", describe: "How many agents may work at once (default: 8)" },
  onLimit: {
    type: "string",
    describe:
      "Whether agents wait out a usage limit (default: wait if detached or on a list of runtimes)",
    choices: ["wait", "fail"],
  },
  placement: {
    type: "string",
    describe: "Where agents run unless they say: tui is a tmux pane (default: headless)",
    choices: ["headless", "tui"],
  },
  keepPanes: {
    type: "string",
    describe: "When to leave the panes running after the run (default: never)",
    choices: ["never", "on-failure", "always"],
  },
  here: { type: "boolean", describe: "Run detached, with the calling agent's session as an agent" },
  sandbox: {
    type: "string",
    describe: "A JSON file of what every agent may read, write and reach",
  },
  rehearse: { type: "string", describe: "A file of scripts to play in place of the agents" },
  json: { type: "boolean", describe: "Print the ending as one line of JSON, and ask nothing" },
  ...place,
} as const;

const afk = { type: "boolean", describe: "Start with /afk on: nothing is asked of you" } as const;

const front = () => import("../running/front-process.ts");

const RUN_EXITS =
  "Exit codes: 0 completed or parked, 1 failed or timed out, 2 refused before starting, 3 stopped or over budget, 130 cancelled, 128 + signal interrupted.";

const HOLDER_EXITS = "Exit codes: 0 worked, 1 refused, 2 usage, 3 record unreachable.";

/** Every command. Parsing, help and completion all read this, and a handler loads only when called. */
export const COMMANDS: Readonly<Record<string, Command>> = {
  do: command({
    summary: "Take each task to a checked and reviewed branch, with no workflow file",
    details: `Each task gets a worktree outside the project, an implementer who may ask you, a check and a reviewer. Its work is committed on its own branch, and landed if you give --onto. Nothing is pushed. \`awf init --template backlog\` writes this workflow out to edit.\n\n${RUN_EXITS} A failed task makes it 1.`,
    parameters: {
      task: {
        type: "string",
        position: "optional",
        repeats: true,
        describe: "What to do, each in quotes. Put -- before one that starts with -",
      },
      from: {
        type: "string",
        describe: "A file of tasks, as a Markdown list or one a line; - is standard input",
      },
      check: { type: "string", describe: "The command that must pass (default: the test script)" },
      noCheck: { type: "boolean", describe: "Run no check" },
      setup: {
        type: "string",
        describe: "Runs once in each worktree (default: the lock file's install)",
      },
      noSetup: { type: "boolean", describe: "Run no set-up" },
      copy: {
        type: "string",
        repeats: true,
        describe: "An untracked file that each worktree needs, such as .env; may be repeated",
      },
      onto: { type: "string", describe: "The branch to land the work on; created if missing" },
      assume: {
        type: "boolean",
        describe: "Let agents go on with a guess until you answer (default with --detach)",
      },
      noAssume: { type: "boolean", describe: "Have agents wait for your answers" },
      runtime: {
        type: "string",
        describe: "Who implements; with claude,codex the second takes over at a usage limit",
      },
      reviewer: {
        type: "string",
        describe: "Who reviews (default: another vendor's CLI, if one is logged in)",
      },
      concurrency: {
        type: "string",
        describe: "How many tasks are under way at once, waiting ones included (default: 8)",
      },
      maxAgents: { type: "string", describe: "How many agents may work at once (default: 4)" },
      id: { type: "string", describe: "The run's id (default: a new one)" },
      continue: launch.continue,
      redo: launch.redo,
      clean: launch.clean,
      dryRun: launch.dryRun,
      park: launch.park,
      detach: launch.detach,
      budget: launch.budget,
      onLimit: {
        ...launch.onLimit,
        describe: "What an agent does at a usage limit (default: wait)",
      },
      timeout: launch.timeout,
      placement: launch.placement,
      keepPanes: launch.keepPanes,
      sandbox: launch.sandbox,
      rehearse: launch.rehearse,
      afk,
      json: launch.json,
      ...place,
    },
    refusalExit: 2,
    examples: [
      ['awf do "Fix the flaky test" "Add --json"', "Two tasks, each to its own branch"],
      ["awf do --from tasks.md --onto night --detach", "Land a list on one branch overnight"],
      ["awf do --id tonight --continue", "Go on after a crash or Ctrl-C"],
    ],
    load: async () =>
      (await front()).behindFront(
        withWatchdog(async () => (await import("../commands/do.ts")).doTasks),
      ),
  }),

  run: command({
    summary: "Run a workflow",
    details: `Progress goes to standard error and the result to standard output. In a terminal, and without --json, it shows the run live, asks you each question, and passes what you type to an agent; /help there lists the keys.\n\n${RUN_EXITS}`,
    parameters: { ...launch, afk },
    passesOn: "workflow flags",
    refusalExit: 2,
    examples: [
      ["awf run review.ts -- --ticket ABC-1", "Give the workflow its args as flags"],
      ["awf run review.ts -- --help", "List the workflow's own flags"],
      ["awf run review.ts --detach", "Leave it running, and close the terminal"],
      ["awf run review.ts --id r1 --continue", "Go on after a crash or a failure"],
      ["awf run review.ts --id r1 --continue --dry-run", "See what that would do again"],
      ["awf run review.ts --args @in.json --json", "Run it from a script"],
    ],
    load: async () =>
      (await front()).behindFront(
        withWatchdog(async () => (await import("../commands/run.ts")).run),
      ),
  }),

  exec: command({
    summary: "Run a workflow with nobody at the prompt",
    details: `As \`awf run\`, with one plain line for each change. An agent that asks its user is told that nobody answered; a question to a participant waits for \`awf reply\`.\n\n${RUN_EXITS}`,
    parameters: launch,
    passesOn: "workflow flags",
    refusalExit: 2,
    examples: [["awf exec review.ts -- --ticket ABC-1", "Run it unattended"]],
    load: withWatchdog(async () => (await import("../commands/run.ts")).exec),
  }),

  drill: command({
    summary: "Find what a crash, a park, a usage limit or a silence would do to a workflow",
    details:
      "It runs the workflow on scripts and virtual time: once, and then with a crash after every entry, a park at every wait, a usage limit at every turn, and each question left unanswered. It records no run.\n\nExit codes: 0 no faults, 1 faults, 2 refused, or the first pass failed or was not covered.",
    parameters: {
      file: launch.file,
      rehearse: { type: "string", describe: "A file of scripts, with any of a test's options" },
      realSteps: {
        type: "boolean",
        describe: "In the first pass, really run the steps, commands and git that have no script",
      },
      args: launch.args,
      cwd: {
        type: "folder",
        describe: "The run's folder (default: a temporary one, or with --real-steps this one)",
      },
      json: { type: "boolean", describe: "Print the report as one line of JSON" },
    },
    passesOn: "workflow flags",
    refusalExit: 2,
    examples: [
      ["awf drill flow.ts --rehearse scripts.ts", "Drill it with nothing real"],
      ["awf drill flow.ts -- --ticket ABC-1", "Give the workflow its args"],
    ],
    load: async () => (await import("../commands/drill.ts")).drill,
  }),

  retry: command({
    summary: "Redo a run's failed items, or try a held run again",
    details: `Each item starts again, in the same sessions and worktrees, and the other items are replayed. A finished step outside the failed items repeats only if you confirm it, or with --yes. A run that is still running is asked to do the retry, and the command exits with 0 at once. On any other run with no failed item, this is \`awf run --continue\`. A run that is held for anything but changed code is only woken, here and now.\n\n${RUN_EXITS}`,
    parameters: {
      run,
      item: {
        type: "string",
        repeats: true,
        describe: "Redo this item instead, by its key; may be repeated",
        completes: "items",
      },
      message: { type: "string", describe: "Added to the first prompt of each retried item" },
      clean: { type: "boolean", describe: "First put the redone work's worktrees back" },
      dryRun: { type: "boolean", describe: "Only list the steps that stop counting" },
      yes: { type: "boolean", describe: "Repeat finished steps without asking" },
      detach: launch.detach,
      json: launch.json,
      ...place,
    },
    refusalExit: 2,
    examples: [
      ["awf retry tickets/t1", "Redo every item that failed"],
      ["awf retry t1 --item A-7 --message 'Use pnpm.'", "Redo one, with a hint"],
      ["awf retry t1 --clean", "Redo them without what the failed tries wrote"],
    ],
    load: async () =>
      (await front()).behindFront(async () => (await import("../commands/retry.ts")).retry),
  }),

  upgrade: command({
    summary: "Have a run adopt its workflow's changed code",
    details: `Finished results stand, steps that the code no longer reaches are dropped, and added steps run. It lists each of them, and wakes the run if that is due.\n\n${HOLDER_EXITS}`,
    parameters: {
      run: { ...run, position: "optional", replacedBy: "workflow" },
      workflow: {
        type: "string",
        describe: "In place of a run: all of this workflow's that have not completed",
        completes: "workflows",
      },
      dryRun: { type: "boolean", describe: "Only list what differs" },
      json,
      ...place,
    },
    examples: [
      ["awf upgrade review/r1", "Let a held run go on, repeating nothing"],
      ["awf upgrade --workflow review --dry-run", "See what an edit means for its runs"],
    ],
    load: async () => (await import("../commands/upgrade.ts")).upgrade,
  }),

  inbox: command({
    summary: "Read what agents and participants said",
    details: HOLDER_EXITS,
    parameters: {
      run: { ...run, position: "optional" },
      open: { type: "boolean", describe: "Only the questions that still wait for an answer" },
      workflow: { type: "string", describe: "Only this workflow's runs" },
      as: { type: "string", describe: "Only this participant's items" },
      after: { type: "string", describe: "Read on from this cursor, as --json gave it" },
      wait: { type: "string", describe: "When nothing is new, wait up to this long, such as 100s" },
      json,
      ...place,
    },
    examples: [
      ["awf inbox --open", "See what waits for you"],
      ["awf inbox --json --after CURSOR --wait 5m", "Follow every run from an app"],
    ],
    load: async () => (await import("../commands/inbox.ts")).inbox,
  }),

  reply: command({
    summary: "Answer an agent's question, or the workflow's request",
    details: `The first answer wins; a later one is refused as expired.\n\n${HOLDER_EXITS}`,
    parameters: {
      ...message,
      agent: { ...message.agent, describe: "The agent that asked; for a request, the participant" },
      to: { type: "string", describe: "The question's or request's id; needed among several" },
      confirm: {
        type: "boolean",
        describe: "Agree with what the agent assumes, in place of a text",
      },
      json,
      ...place,
    },
    examples: [
      ["awf reply review/r1 reviewer --to 1.2 'Ship it.'", "Answer question 1.2"],
      ["awf reply r1 dev --confirm", "Confirm what dev has assumed"],
      ["awf reply r1 reviewer < answer.md", "Answer with a file's text"],
      ["awf reply approval/launch owner 'Yes.'", "Answer the workflow's request to owner"],
    ],
    load: async () => (await import("../commands/message.ts")).reply,
  }),

  send: command({
    summary: "Message an agent",
    details: `A busy agent reads it with its next turn; an idle one gets a turn for it.\n\n${HOLDER_EXITS}`,
    parameters: {
      ...message,
      messageId: {
        type: "string",
        describe: "Your id for it, so that sending it again adds nothing",
      },
      json,
      ...place,
    },
    examples: [["awf send review/r1 reviewer 'Skip the docs.'", "Add to what it was told"]],
    load: async () => (await import("../commands/message.ts")).send,
  }),

  emit: command({
    summary: "Send an event to a run, and wake it",
    details: `With --target and --id in place of <run>, the event creates the run if there is none.\n\n${HOLDER_EXITS}`,
    parameters: {
      run: { ...run, position: "optional", replacedBy: "target" },
      event: {
        type: "string",
        position: "required",
        describe: "A name that the workflow declares",
      },
      data: {
        type: "string",
        position: "optional",
        describe: "JSON; left out, standard input, or else {}",
      },
      eventId: {
        type: "string",
        describe: "Your id for the event, so that a resend is a duplicate",
      },
      target: { type: "string", describe: "The workflow's file" },
      id: { type: "string", describe: "With --target: the run's id" },
      args: { type: "string", describe: "With --target: a new run's args, as JSON or @file" },
      rehearse: { type: "string", describe: "With --target: scripts to play a new run's agents" },
      remote: { type: "boolean", describe: "With --target: have the workers run a new run" },
      json,
      ...place,
    },
    examples: [
      [`awf emit deploy/d1 ci '{"ok":true}' --event-id 812`, "Tell a run, exactly once"],
      ["awf emit --target pr.ts --id 42 opened < pr.json", "Tell it, or create it"],
    ],
    load: async () => (await import("../commands/emit.ts")).emit,
  }),

  tick: command({
    summary: "Wake the runs that are due, and start scheduled ones",
    details:
      "It covers every project, unless --cwd or --run-root names one. It shows each held run, and tries one again once its files change. The exit code is 1 when a run could not be woken.",
    parameters: {
      watch: { type: "boolean", describe: "Stay, and wake each run when it is due" },
      json,
      ...place,
    },
    examples: [
      ["awf tick", "Wake what is due, as from cron"],
      ["awf tick --watch", "Keep every timer on time"],
    ],
    load: async () => (await import("../commands/tick.ts")).tick,
  }),

  service: command({
    summary: "Run, inspect or install the service that wakes runs",
    details:
      "The service wakes due runs in every project, starts schedules and sends notifications. --detach starts it when it is needed. Install it to have runs go on after a reboot. The exit code of status is 1 when it is not running.",
    parameters: {
      action: {
        type: "string",
        position: "required",
        describe: "What to do",
        choices: ["run", "status", "stop", "install", "uninstall"],
      },
      print: { type: "boolean", describe: "With install: only show the file that it would write" },
      json,
    },
    examples: [
      ["awf service status", "See what it waits for"],
      ["awf service install", "Have systemd or launchd keep it running"],
    ],
    load: async () => (await import("../commands/service.ts")).service,
  }),

  notify: command({
    summary: "Try the notification targets",
    details:
      "The targets are `notify` in awf.config.ts. The exit code is 1 when one of them did not take the test.",
    parameters: {
      test: { type: "boolean", describe: "Send each target a test, even in its quiet hours" },
      json,
      cwd: place.cwd,
    },
    examples: [["awf notify --test", "See that each target can be reached"]],
    load: async () => (await import("../commands/notify.ts")).notify,
  }),

  schedule: command({
    summary: "Start a workflow at set times",
    details:
      "Each run is detached, and gets the project's .env. The service, `awf tick` and `awf worker` start the runs. Of times that were missed only the latest runs, and a time is skipped while the last run still works.",
    parameters: {
      action: {
        type: "string",
        position: "required",
        describe: "What to do",
        choices: ["add", "list", "remove"],
      },
      target: {
        type: "string",
        position: "optional",
        describe: "The workflow's file to add, or the name of the schedule to remove",
      },
      cron: { type: "string", describe: "When: minute, hour, day, month and weekday" },
      tz: { type: "string", describe: "The time zone of --cron (default: this machine's)" },
      name: { type: "string", describe: "The schedule's name (default: the workflow's)" },
      args: launch.args,
      remote: { type: "boolean", describe: "Have the workers run each run" },
      budget: launch.budget,
      timeout: launch.timeout,
      maxAgents: launch.maxAgents,
      onLimit: launch.onLimit,
      placement: launch.placement,
      keepPanes: launch.keepPanes,
      sandbox: launch.sandbox,
      rehearse: launch.rehearse,
      json,
      ...place,
    },
    passesOn: "workflow flags",
    examples: [
      ["awf schedule add deps.ts --cron '0 2 * * *'", "Run it at two every night"],
      ["awf schedule list", "See what ran, and what comes next"],
      ["awf schedule remove deps", "Start no more runs"],
    ],
    load: async () => (await import("../commands/schedule.ts")).schedule,
  }),

  serve: command({
    summary: "Serve the inbox to a browser, with an HTTP API",
    details:
      "It prints a link that holds a random token; AWF_SERVE_TOKEN sets a lasting one. AWF_WEBHOOK_TOKEN sets a second, which only starts the listed workflows and sends them events. It also wakes each run when it is due, as `awf tick --watch` does. `serve` in awf.config.ts gives defaults for --port, --host and --origin.",
    parameters: {
      port: { type: "string", describe: "The port; 0 takes a free one (default: 4810)" },
      host: { type: "string", describe: "The address to listen on (default: 127.0.0.1)" },
      origin: { type: "string", describe: "Its address behind a proxy or a tunnel" },
      json: { type: "boolean", describe: "Print { url, token } as one line of JSON" },
      ...place,
    },
    examples: [
      ["awf serve", "Answer this project's questions in a browser"],
      ["awf serve --port 0 --json", "Start it from a script"],
    ],
    load: async () => (await import("../commands/serve.ts")).serve,
  }),

  mcp: command({
    summary: "Serve the inbox to a coding agent, as MCP tools",
    details:
      "It speaks MCP on standard input and output, until its input closes. The tools are report, runs, inbox, reply, send and emit. Whoever has them can read and answer every run of this project, as any participant.",
    parameters: place,
    examples: [
      ["claude mcp add awf -- awf mcp", "Give it to claude"],
      ["codex mcp add awf -- awf mcp", "Give it to codex"],
    ],
    load: async () => (await import("../commands/mcp.ts")).mcp,
  }),

  report: command({
    summary: "Say what needs you, what failed, what is ready, and what it cost",
    details: `It covers all that waits, and the runs that were active lately. Each row has the command for its next step. It asks no model.\n\n${HOLDER_EXITS}`,
    parameters: {
      run: { ...run, position: "optional" },
      since: { type: "string", describe: "How far back to look, such as 12h (default: 24h)" },
      all: { type: "boolean", describe: "Cover every run of that time, not just the latest 100" },
      json,
      markdown: { type: "boolean", describe: "Print Markdown, for a pull request or a chat" },
      ...place,
    },
    examples: [
      ["awf report", "See what the night did"],
      ["awf report --since 7d --markdown", "Write up the week"],
    ],
    load: async () => (await import("../commands/report.ts")).report,
  }),

  runs: command({
    summary: "List the runs, or describe one",
    parameters: {
      run: { ...run, position: "optional" },
      all: { type: "boolean", describe: "List every run, not just the newest 100" },
      json,
      ...place,
    },
    examples: [
      ["awf runs", "List this folder's runs, oldest first"],
      ["awf runs review/r1 --json", "Give its result, attempts, stages, items and agents"],
    ],
    load: async () => (await import("../commands/runs.ts")).runs,
  }),

  logs: command({
    summary: "Show what happened in a run",
    parameters: {
      run,
      follow: { type: "boolean", describe: "Go on printing until the attempt ends" },
      agent: { type: "string", describe: "Only this agent, with its transcript" },
      json,
      ...place,
    },
    examples: [
      ["awf logs review/r1 --follow", "Watch a run from another terminal"],
      ["awf logs r1 --agent reviewer --json", "Give one agent's entries in the record"],
    ],
    load: async () => (await import("../commands/logs.ts")).logs,
  }),

  diff: command({
    summary: "Show what a run changed in its worktrees",
    details:
      "It compares a worktree's last checkpoint with its base, so it also works once the worktree is deleted. In a pipe, the output is a patch for `git apply`.",
    parameters: {
      run,
      name: {
        type: "string",
        position: "optional",
        describe: "The key of a worktree, an item or an agent (default: every worktree)",
        completes: "diffs",
      },
      stat: {
        type: "boolean",
        describe: "Only list the files, with their lines added and removed",
      },
      turn: { type: "string", describe: "Only the changes of this turn, counted from 1" },
      assumption: {
        type: "string",
        describe: "Only the changes that rest on the assumption of the question with this id",
      },
      json,
      ...place,
    },
    examples: [
      ["awf diff tickets/t1 --stat", "See how much each worktree changed"],
      ["awf diff t1 reviewer --turn 2", "See what one turn did"],
      ["awf diff t1 A-7 | git apply", "Bring an item's work into this checkout"],
    ],
    load: async () => (await import("../commands/diff.ts")).diff,
  }),

  attach: command({
    summary: "Watch an agent in its pane, and type to it",
    details: "Ctrl-B N shows the next agent, and Ctrl-B D leaves them all running.",
    parameters: {
      run,
      agent: { type: "string", position: "optional", describe: "The agent's key" },
      json: { type: "boolean", describe: "Print the tmux command, and do not run it" },
      ...place,
    },
    examples: [["awf attach review/r1 reviewer", "Open its pane"]],
    load: async () => (await import("../commands/attach.ts")).attach,
  }),

  cancel: command({
    summary: "Cancel a run, and close its questions",
    details: HOLDER_EXITS,
    parameters: { run, json, ...place },
    examples: [["awf cancel review/r1", "End it as Ctrl-C would"]],
    load: async () => (await import("../commands/cancel.ts")).cancel,
  }),

  prune: command({
    summary: "Remove old runs, with their folders and clean worktrees",
    details:
      "A live or parked run stays. So does an interrupted one that will be woken or has a question or message waiting, and any with work in a worktree that no branch holds. Branches stay.",
    parameters: {
      olderThan: { type: "string", describe: "Since anything happened in it (default: 30d)" },
      dryRun: { type: "boolean", describe: "Only say what would be removed" },
      json,
      ...place,
    },
    examples: [
      ["awf prune --dry-run", "See what has been over for 30 days"],
      ["awf prune --older-than 0s", "Remove every run that is over"],
    ],
    load: async () => (await import("../commands/prune.ts")).prune,
  }),

  worker: command({
    summary: "Run the attempts of --remote runs",
    details:
      "It needs a store and a scheduler in awf.config.ts. Ctrl-C or SIGTERM winds its attempts down and hands their runs back.",
    parameters: {
      concurrency: { type: "string", describe: "How many attempts at once (default: 4)" },
      name: {
        type: "string",
        describe: "Its runs come back to this name (default: the host and the folder)",
      },
      cwd: place.cwd,
    },
    examples: [["awf worker --concurrency 8", "Work in this checkout of the project"]],
    load: async () => (await import("../commands/worker.ts")).worker,
  }),

  migrate: command({
    summary: "Copy a SQLite record to the configured store",
    details: "It can be repeated. The exit code is 1 when a run was not copied.",
    parameters: {
      from: { type: "folder", describe: "The SQLite record's folder (default: .awf/runs)" },
      json,
      cwd: place.cwd,
    },
    examples: [["awf migrate", "Bring this project's runs to Postgres"]],
    load: async () => (await import("../commands/migrate.ts")).migrate,
  }),

  doctor: command({
    summary: "Check the harnesses and their logins, tmux and the sandbox",
    details: "It asks no model. The exit code is 1 when no harness is ready.",
    parameters: { json, cwd: place.cwd },
    examples: [["awf doctor", "See what a workflow can run on"]],
    load: async () => (await import("../commands/doctor.ts")).doctor,
  }),

  init: command({
    summary: "Write a workflow to start from, with its test",
    details: "A file that is already there is left as it is.",
    parameters: {
      template: {
        type: "string",
        describe: "hello (the default), backlog (what awf do runs) or pr (a pull request's fixer)",
        choices: ["hello", "backlog", "pr"],
      },
      skills: { type: "boolean", describe: "Install awf's skills for coding agents instead" },
      cwd: place.cwd,
    },
    examples: [
      ["awf init", "Write hello.ts, hello.test.ts and hello.rehearsal.ts"],
      ["awf init --template backlog", "Write out the workflow of awf do, to edit"],
      ["awf init --skills", "Teach your agent to write workflows and coordinate runs"],
    ],
    load: async () => (await import("../commands/init.ts")).init,
  }),

  completion: command({
    summary: "Print a shell completion script",
    parameters: {
      shell: {
        type: "string",
        position: "optional",
        describe: "The shell (default: from $SHELL)",
        choices: ["bash", "zsh"],
      },
    },
    examples: [
      ["awf completion bash >> ~/.bashrc", "Set it up for bash"],
      ["awf completion zsh >> ~/.zshrc", "Set it up for zsh, after compinit"],
    ],
    load: async () => (await import("../commands/completion.ts")).completion,
  }),
};

export function commandNamed(name: string | undefined): Command | undefined {
  return name !== undefined && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
}
