package harness

import (
	"encoding/json"
	"syscall/js"
	"time"
)

const target = "wasm"

// now reads the precise clock; package time's wall clock counts milliseconds here.
func now() time.Duration {
	return time.Duration(js.Global().Get("performance").Call("now").Float() * float64(time.Millisecond))
}

// Main runs the suite with the settings in the global benchSettings, and passes the report to benchDone.
func Main(suite Suite) {
	var r report
	err := json.Unmarshal([]byte(js.Global().Get("benchSettings").String()), &r.Bench)
	if err == nil {
		err = suite.Run(&r.Bench)
	}
	if err != nil {
		r.Error = err.Error()
	}
	text, err := json.Marshal(r)
	if err != nil {
		panic(err)
	}
	js.Global().Call("benchDone", string(text))
}

// ScriptSide makes a Side of a JavaScript object with the methods run and,
// optionally, prepare and check. Its time leaves out the call from Go.
func ScriptSide(name string, object js.Value) Side {
	side := Side{Name: name, Measure: func() time.Duration {
		return time.Duration(js.Global().Call("benchTime", object).Float() * float64(time.Millisecond))
	}}
	if object.Get("prepare").Truthy() {
		side.Prepare = func() { object.Call("prepare") }
	}
	if object.Get("check").Truthy() {
		side.Check = func() float64 { return object.Call("check").Float() }
	}
	return side
}

// Await waits for a promise. Its rejection becomes a js.Error.
func Await(promise js.Value) (value js.Value, err error) {
	done := make(chan struct{})
	settle := func(keep func(js.Value)) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			keep(args[0])
			close(done)
			return nil
		})
	}
	resolved, rejected := settle(func(v js.Value) { value = v }), settle(func(v js.Value) { err = js.Error{Value: v} })
	defer resolved.Release()
	defer rejected.Release()
	promise.Call("then", resolved, rejected)
	<-done
	return value, err
}
