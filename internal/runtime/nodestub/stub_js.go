package nodestub

import "syscall/js"

// A stub gives another for whatever is read from it, called or constructed.
const stubs = `{
	const stub = new Proxy(function () {}, { get: (_, key) => (key === Symbol.toPrimitive ? () => 0 : stub), set: () => true, apply: () => stub, construct: () => stub });
	for (const name of ["window", "document", "navigator", "screen"]) globalThis[name] ??= stub;
	globalThis.Document = class { get hidden() { return true; } };
}`

func init() {
	if js.Global().Get("document").IsUndefined() {
		js.Global().Call("eval", stubs)
	}
}
