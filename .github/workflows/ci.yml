name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # Debian's image, since Ubuntu has Chromium only as a snap.
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    container:
      image: node:${{ matrix.node }}-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run

  # Many other tests need Unix's signals, modes or programs.
  desktop:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm start
      - name: Work a session
        run: |
          node apps/cli/bin/lb.js open examples/shop.html --allow-file
          node apps/cli/bin/lb.js get text | grep 'Desk lamp'
          node apps/cli/bin/lb.js close
      - run: >-
          npm test -- --project lb
          packages/dom/ packages/html/ packages/css/ packages/js/ packages/layout/ packages/semantic/
          packages/core/test/web/ apps/cli/test/stages apps/cli/test/mcp

  wpt:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          path: lb
      - uses: actions/checkout@v4
        with:
          repository: web-platform-tests/wpt
          ref: 9bcdd3eaee3e228bc4db953e0479d46f166c12d6
          path: wpt
          # The folders of wpt/folders.txt, and those that their tests load from.
          sparse-checkout: |
            IndexedDB
            common
            css/cssom
            css/support
            custom-elements
            dom
            domparsing
            fonts
            html
            images
            interfaces
            resources
            service-workers
            shadow-dom
            streams
            url
            webmessaging
            webstorage
            workers
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm run setup && npm run wpt -- ../wpt
        working-directory: lb

  docker:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: docker build --tag lb .
      - run: docker run --detach --env LB_TOKEN=test --publish 127.0.0.1:9222:9222 lb
      - run: curl --fail --retry 20 --retry-all-errors --retry-delay 1 'http://127.0.0.1:9222/health?token=test'
