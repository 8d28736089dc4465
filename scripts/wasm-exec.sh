#!/usr/bin/env bash
# Runs a wasm test binary under Node, for 'go test -exec'. Go caches no result of such a test. So if
# FLINT_PASSED names a folder, passes are noted there, and a binary that has passed is not run again.
set -euo pipefail

passed=
if [ -n "${FLINT_PASSED:-}" ]; then
  passed=$FLINT_PASSED/$({ cat "$1" && echo "${@:2}"; } | git hash-object --stdin)
  [ ! -e "$passed" ] || exit 0
fi
# The environment is passed in the module's memory, where it has little room.
env -i "PATH=$(dirname "$(command -v node)"):/usr/bin:/bin" "$(go env GOROOT)/lib/wasm/go_js_wasm_exec" "$@"
[ -z "$passed" ] || { mkdir -p "$FLINT_PASSED" && touch "$passed"; }
