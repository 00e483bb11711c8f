name: Nightly

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: nightly

env:
  ISADIFF: bin/isadiff
  SHARDS: 4
  TIME: 4h

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup update --no-self-update stable && rustup default stable
      - run: scripts/run --version && install -D target/release/isadiff bin/isadiff
      # The last complete night, fetched once so that every job has the same.
      - uses: actions/cache/restore@v5
        with:
          path: baseline
          key: night-${{ github.run_id }}
          restore-keys: night-
      - run: mkdir -p baseline && tar -cf tools.tar bin baseline
      - uses: actions/upload-artifact@v7
        with:
          name: tools
          path: tools.tar
          retention-days: 3

  shard:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 330
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3] # As many as SHARDS.
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: tools
      - run: tar -xf tools.tar && bash scripts/setup
      - env:
          SHARD: ${{ matrix.shard }}
        run: scripts/nightly --night night --baseline baseline --seed "$GITHUB_RUN_ID" --time "$TIME" --shard "$SHARD/$SHARDS"
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: night
          overwrite: true
          retention-days: 3

  report:
    needs: [build, shard]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: tools
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: night
          merge-multiple: true
      - run: |
          tar -xf tools.tar
          if [[ -f baseline/report.html ]]; then flags=(--baseline baseline); fi
          scripts/nightly --night night --merge "$SHARDS" "${flags[@]}"
      - if: always()
        run: cat night/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: night
          path: night
          overwrite: true
      # Only a complete night is linked as `latest`, and becomes the next baseline.
      - id: keep
        if: always()
        run: if [[ -L latest ]]; then rm -r baseline && mv night baseline && echo complete=true >>"$GITHUB_OUTPUT"; fi
      - if: always() && steps.keep.outputs.complete
        uses: actions/cache/save@v5
        with:
          path: baseline
          key: night-${{ github.run_id }}-${{ github.run_attempt }}
