name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          # The tests take the last release from git history.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          # The oldest Node that awf supports. `.ci/run` fetches Node 24 and tests on both.
          node-version: "20.19"
      - uses: mamba-org/setup-micromamba@v2
      - name: Allow the user namespaces that codex's sandbox needs
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
