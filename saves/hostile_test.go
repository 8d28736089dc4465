//go:build !race

package saves_test

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"testing"
	"time"
	"unsafe"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/flinttest"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/scenes"
)

// survives loads a state, and if that is accepted runs it. A hang ends the program, which alone can stop it.
func survives(t testing.TB, game *flint.Game, state []byte, what string) {
	t.Helper()
	watchdog := time.AfterFunc(time.Minute, func() { panic("the game hangs on " + what) })
	defer watchdog.Stop()
	if _, err := game.Scenes.Internals(internal.Token{}).Resume(state, scenes.Request{}, game.World.Restore); err == nil {
		ok(t, game.Step(t.Context(), 3))
		game.World.Hash()
	}
}

// The state is fuzzed without its wrapping, since the checksum would turn nearly all else away.
func FuzzSave(f *testing.F) {
	played := flinttest.Load(f, sample, flinttest.Options{})
	for _, action := range []string{"right", "right", "pause"} {
		hold(played, action, 47)
		f.Add(played.World.EncodeSnapshot(played.World.Snapshot()))
	}
	f.Add(encode(f, played.Game))
	game, err := flint.New(f.Context(), flint.Options{Source: scenes.FromDir(sample)})
	ok(f, err)
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = game.Saves.Open(data)
		survives(t, game, data, fmt.Sprintf("%q", data))
		game.State()
	})
}

// Each field of each type in the demo takes absurd values in turn, as only a forged save would give them.
func TestNoValueInASaveHangsOrEndsTheGame(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("in wasm the watchdog could not interrupt a hang")
	}
	source, victim, seen := startDemo(t, 1), startDemo(t, 1), map[string]bool{}
	w := source.World
	for source.Scenes.Scene() != "ending" {
		if botTick(t, source); w.Now()%500 != 0 {
			continue
		}
		for _, e := range append(ecs.NewQuery(w).AppendEntities(nil), w.Messenger()) {
			for _, typ := range w.TypesOn(e) {
				if typ.Kind() != ecs.KindConfig {
					spoil(reflect.ValueOf(typ.Get(e)).Elem(), typ.Name(), seen, func(what string) {
						survives(t, victim, w.EncodeSnapshot(w.Snapshot()), what)
					})
				}
			}
		}
	}
	if len(seen) < 200 {
		t.Errorf("only %d fields were tried", len(seen))
	}
}

// spoil calls try with v changed in each way that has not been seen, and leaves v as it was.
func spoil(v reflect.Value, path string, seen map[string]bool, try func(what string)) {
	v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem() // Unexported fields are saved too.
	var absurd []any
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[ecs.Entity]():
		absurd = []any{ecs.NewWorld(0).Messenger()}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			spoil(v.Field(i), path+"."+v.Type().Field(i).Name, seen, try)
		}
	case kind == reflect.Slice && v.Len() > 0:
		spoil(v.Index(0), path+"[0]", seen, try)
		absurd = []any{v.Slice(0, 0).Interface()}
	case kind == reflect.Array:
		spoil(v.Index(0), path+"[0]", seen, try)
	case v.CanFloat():
		absurd = []any{math.NaN(), math.Inf(1), -1e18, 1e-300}
	case v.CanInt() || v.CanUint():
		absurd = []any{-1, 0, math.MaxInt64 / 2}
	}
	if len(absurd) == 0 || seen[path] {
		return
	}
	seen[path] = true
	sound := reflect.ValueOf(v.Interface())
	for _, value := range absurd {
		v.Set(reflect.ValueOf(value).Convert(v.Type()))
		try(fmt.Sprintf("%s = %v", path, value))
	}
	v.Set(sound)
}
