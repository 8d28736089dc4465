// Package promise waits for JavaScript. It is empty outside wasm.
package promise
