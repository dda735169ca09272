# Runs the tests on the hardware that .ci/run can only emulate.
name: native

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-14, macos-15, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - name: Install linkers, debuggers and emulators
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y gdb gdb-multiarch llvm lld clang qemu-user gcc-x86-64-linux-gnu libc6-dev-amd64-cross
      - run: go vet ./...
      - run: go test -timeout 30m ./...
      - name: Build and run a program for this system
        run: |
          go build -o "$RUNNER_TEMP/quince" ./cmd/quince
          cd "$RUNNER_TEMP"
          echo 'console.log(process.platform, process.arch)' > where.ts
          ./quince build where.ts
          test "$(./where)" = "$(go env GOOS) arm64"
