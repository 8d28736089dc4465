#!/usr/bin/env bash
# Runs every test: natively with the race detector, as wasm under Node, and in
# browsers. As root on Debian it installs the tools it lacks. Otherwise it skips
# what needs them and says so, unless CI is set, when that is a failure.
# --quick leaves out the browsers and the race detector, and caches the wasm tests as Go does the others.
set -euo pipefail
cd "$(dirname "$0")/.."

case $* in
  "") quick= ;;
  --quick) quick=yes ;;
  *) echo "usage: scripts/test.sh [--quick]" >&2 && exit 2 ;;
esac

failed=()
skipped=()
updated=

# has NAME looks for a command, or for a font if the name starts with "font ".
has() {
  case $1 in
    "font "*) [ -n "$(fc-list "${1#font }" 2>/dev/null)" ] ;;
    *) command -v "$1" >/dev/null ;;
  esac
}

# need NAME PURPOSE DEBIAN_PACKAGE...
need() {
  local command=$1 purpose=$2
  shift 2
  has "$command" && return
  if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    echo "== installing $*"
    [ -n "$updated" ] || { apt-get update -qq && updated=yes; }
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null || true
    has "$command" && return
  fi
  skipped+=("$purpose, for want of $command (sudo apt-get install $*)")
  return 1
}

# stage NAME COMMAND... goes on after a failure, so that one run shows them all.
stage() {
  local name=$1 start=$SECONDS
  shift
  echo "== $name"
  "$@" || failed+=("$name")
  echo "== $name took $((SECONDS - start)) s"
}

# packages PATTERN lists the packages with tests that do, or with -v do not, import PATTERN.
packages() {
  go list -f '{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}} {{.TestImports}} {{.XTestImports}}{{end}}' ./... |
    grep "$@" | cut -d' ' -f1
}

race=-race=false
if [ -z "$quick" ]; then
  ! need "$(go env CC | cut -d' ' -f1)" "the race detector" gcc libc6-dev || race=-race
  command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null ||
    need "${FLINT_CHROMIUM:-chromium}" "the browser tests" chromium || true
  need "font Noto Sans Arabic" "the tests of text" fontconfig fonts-noto-core || true
  need "font Noto Sans CJK JP" "the tests of text" fontconfig fonts-noto-cjk || true
  need "font Noto Color Emoji" "the tests of text" fontconfig fonts-noto-color-emoji || true
  { need firefox-esr "the Firefox test" firefox-esr && need xvfb-run "the Firefox test" xvfb xauth libgl1-mesa-dri libegl1 libgl1; } || true
fi
[ ! -d ../shared/maps ] || need tmxrasterizer "the comparison with Tiled's pictures" tiled || true

read -r -d '' -a native < <(packages -v internal/testkit/browsertest) || true
read -r -d '' -a browser < <(packages internal/testkit/browsertest) || true
stage "native tests" go test $race -timeout 30m "${native[@]}"
stage "native tests beside the browser tests" go test $race -short "${browser[@]}"

if [ "$race" = -race ]; then
  stage "tests too large for the race detector" go test -run 'TestTheLargestFiles|TestEntitiesThatPersist|TestNoValueInASave|FuzzSave' ./scenes ./saves
fi

# With fused multiply-add, as on arm64, the simulation must give the same bits.
if [ "$(go env GOARCH)" = amd64 ] && grep -qw fma /proc/cpuinfo 2>/dev/null && grep -qw avx2 /proc/cpuinfo; then
  stage "tests with fused multiply-add" env GOAMD64=v3 go test . ./spatial ./collision/... ./gameplay
fi

if need node "the wasm tests" nodejs; then
  simulation=$(GOOS=js GOARCH=wasm packages -vE 'internal/testkit/browsertest|^[^ ]*/flint/(app|audio|cmd|examples|internal|render|wasm|web)\b')
  passed=
  if [ -n "$quick" ] && [ -e .git ]; then
    # A test may read any file that is not Go, so a pass holds only while those and Node stay the same.
    inputs=$({ node --version && git ls-files -s -- ':!*.go' && git ls-files -mo --exclude-standard -z -- ':!*.go' |
      { xargs -0 cksum /dev/null 2>&1 || true; }; } | git hash-object --stdin)
    passed=$(go env GOCACHE)-flint-passed/$inputs
  fi
  # shellcheck disable=SC2086
  stage "wasm tests" env GOOS=js GOARCH=wasm "FLINT_PASSED=$passed" go test -timeout 30m -exec "'$PWD/scripts/wasm-exec.sh'" $simulation
fi

if [ -f bench/go.mod ]; then
  stage "benchmark harness tests" go -C bench test ./...
fi

if [ -z "$quick" ]; then
  stage "the demo site" scripts/build.sh
  # Go's test cache cannot see the players that these tests build. Browsers draw
  # in software here, so one package runs at a time.
  stage "browser and installation tests" go test -count=1 -p 1 -timeout 40m "${browser[@]}"
fi

for what in ${skipped[@]+"${skipped[@]}"}; do
  echo "SKIPPED: $what"
  [ -z "${CI:-}" ] || failed+=("$what")
done
for what in ${failed[@]+"${failed[@]}"}; do
  echo "FAILED: $what"
done
[ ${#failed[@]} -eq 0 ]
