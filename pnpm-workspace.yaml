packages:
  - packages/*
  - examples
  - examples/slack-bot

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
  - protobufjs
