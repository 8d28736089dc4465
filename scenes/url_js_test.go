package scenes_test

import (
	"context"
	"strings"
	"syscall/js"
	"testing"
	"time"

	"github.com/flintecs/flint/scenes"
)

// nodeServer starts Node's own web server on loopback, and calls back with it.
const nodeServer = `
	const server = require("http").createServer((request, response) => {
		switch (decodeURIComponent(request.url)) {
		case "/game/a #1.json": return response.end("x".repeat(300000));
		case "/game/forbidden": return response.writeHead(403).end();
		case "/game/cut": return response.writeHead(200, {"Content-Length": 99}).write("{", () => response.destroy());
		case "/game/silent": return;
		default: return response.writeHead(404).end();
		}
	}).listen(0, "127.0.0.1", () => listening(server));`

func TestFetchInWasm(t *testing.T) {
	if js.Global().Get("require").IsUndefined() {
		t.Skip("this needs Node for its server")
	}
	started := make(chan js.Value, 1)
	listening := js.FuncOf(func(_ js.Value, args []js.Value) any {
		started <- args[0]
		return nil
	})
	defer listening.Release()
	js.Global().Get("Function").New("listening", nodeServer).Invoke(listening)
	server := <-started
	defer server.Call("closeAllConnections")
	defer server.Call("close")
	source := scenes.URLSource{Base: "http://127.0.0.1:" + js.Global().Call("String", server.Call("address").Get("port")).String() + "/game/"}

	data, err := source.Fetch(context.Background(), "a #1.json")
	equal(t, "error", err, nil)
	equal(t, "all of the file", string(data) == strings.Repeat("x", 300000), true)
	for path, want := range map[string]string{"lost": "404", "forbidden": "403", "cut": "the connection was cut", "silent": "timed out"} {
		if source.Timeout = 0; path == "silent" {
			source.Timeout = 100 * time.Millisecond
		}
		if _, err := source.Fetch(context.Background(), path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", path, err, want)
		}
	}
}
