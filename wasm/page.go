//go:build js

package wasm

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"syscall/js"

	"github.com/flintecs/flint/internal/runtime/session"
)

// page is the frame's side of the bridge; Host in web/types.d.ts describes it.
type page struct{ host js.Value }

// options are the element's attributes, and where the game is.
type options struct {
	Base, Manifest string
	Scene, Seed    string
	Paused, Muted  bool
	Record, Exact  bool
	// Live is set under 'flint serve', where the element has one more button.
	Live bool
	// Lang is the page's language for the game, and Languages are the browser's.
	Lang      string
	Languages []string
}

func findPage() (page, error) {
	p := page{js.Global().Get("flintHost")}
	if p.host.IsUndefined() {
		return p, errors.New("this player runs inside <flint-game>; use 'flint serve' or 'flint build'")
	}
	return p, nil
}

func (p page) options() (options, error) {
	var o options
	err := json.Unmarshal([]byte(p.host.Get("options").String()), &o)
	return o, err
}

func (o options) seed() (uint64, error) {
	if o.Seed == "" {
		return 1, nil
	}
	seed, err := strconv.ParseUint(strings.TrimSpace(o.Seed), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("the seed must be random, or a whole number from 0 to 18446744073709551615, not %q", o.Seed)
	}
	return seed, nil
}

// Emit sends an event or a reply to the element.
func (p page) Emit(kind string, detail any) {
	data, err := json.Marshal(detail)
	if err != nil {
		panic(fmt.Errorf("wasm: the detail of %q is not JSON: %w", kind, err))
	}
	p.host.Call("emit", kind, string(data))
}

// listen passes on each of the element's calls, those made so far first. receive must not block.
func (p page) listen(receive func(session.Call)) {
	p.host.Call("attach", js.FuncOf(func(_ js.Value, args []js.Value) any {
		message := args[0]
		call := session.Call{
			ID:    message.Get("id").Int(),
			Name:  message.Get("name").String(),
			Args:  []byte(message.Get("args").String()),
			Early: message.Get("early").Truthy(),
		}
		if bytes := message.Get("bytes"); bytes.Truthy() {
			call.Bytes = make([]byte, bytes.Length())
			js.CopyBytesToGo(call.Bytes, bytes)
		}
		receive(call)
		return nil
	}))
}
