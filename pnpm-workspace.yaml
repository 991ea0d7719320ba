packages:
  - packages/*
  - examples
  - examples/slack-bot
  - scripts/harnesses

# The tests find the harnesses in the root's node_modules/.bin.
publicHoistPattern:
  - "@anthropic-ai/claude-code"
  - "@earendil-works/pi-coding-agent"
  - "@openai/codex"

catalog:
  execa: ^9.6.0
  zod: ^4.1.0

onlyBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - better-sqlite3
  - esbuild

# vite 8 needs Node 22.
overrides:
  vite: ^7.3.0

ignoredBuiltDependencies:
  - "@swc/core"
  - protobufjs
