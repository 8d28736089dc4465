#!/usr/bin/env bash
# Checks the form of all Go code, for this machine and for wasm, then the
# JavaScript and the workflows. It needs Go and Node, and fetches the linters.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=$(go env GOCACHE)-flint-tools
failed=()

# tool PACKAGE VERSION prints the path of a Go program, which it builds if need be.
tool() {
  local dir=$tools/${1##*/}-$2
  [ -x "$dir/${1##*/}" ] || GOBIN=$dir go install "$1@$2" >&2
  echo "$dir/${1##*/}"
}

check() {
  local name=$1
  shift
  echo "== $name"
  "$@" || failed+=("$name")
}

formatted() {
  local unformatted
  unformatted=$(git ls-files -z --cached --others --exclude-standard '*.go' | xargs -0 gofmt -l) || return
  echo -n "$unformatted${unformatted:+$'\n'}"
  [ -z "$unformatted" ]
}

# within DIR COMMAND...
within() (
  cd "$1" && shift && "$@"
)

golangci=$(tool github.com/golangci/golangci-lint/v2/cmd/golangci-lint v2.15.0)
actionlint=$(tool github.com/rhysd/actionlint/cmd/actionlint v1.7.12)
npm ci --no-audit --no-fund --loglevel=error

check gofmt formatted
for module in $(git ls-files go.mod '*/go.mod' | grep -v testdata/ | xargs -n1 dirname); do
  for target in "$(go env GOHOSTOS)/$(go env GOHOSTARCH)" js/wasm; do
    platform=(env "GOOS=${target%/*}" "GOARCH=${target#*/}")
    check "go vet in $module for $target" within "$module" "${platform[@]}" go vet ./...
    check "golangci-lint in $module for $target" within "$module" "${platform[@]}" "$golangci" run --config "$PWD/.golangci.yml"
  done
done
# "./..." leaves out the programs that tests build.
read -r -d '' -a fixtures < <(git ls-files '*/testdata/*.go' | xargs -n1 dirname | sort -u | sed 's|^|./|') || true
check "golangci-lint in testdata" env GOOS=js GOARCH=wasm "$golangci" run "${fixtures[@]}"
check eslint npm run --silent lint
check tsc npm run --silent types
check actionlint "$actionlint" .github/workflows/*.yml

for what in ${failed[@]+"${failed[@]}"}; do
  echo "FAILED: $what"
done
[ ${#failed[@]} -eq 0 ]
