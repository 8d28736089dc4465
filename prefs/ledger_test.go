package prefs_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/prefs"
)

func TestABadValueIsReportedOnceAndSparesTheOthers(t *testing.T) {
	for _, bad := range []string{"", "7", "\x00\xff", `{"format":1}`, `{"format":1,"value":7`, `{"value":7}`, string(stored("null")),
		string(stored(`"7"`)), string(stored("1e999")), string(stored("7" + strings.Repeat(" ", 1<<20)))} {
		storage := prefs.Memory{
			"counter.best": []byte(bad), "value.score": []byte(`{"format":1,"value":{"Points":"many"}}`),
			"counter.fastest": stored("8"), "setting.music": stored("40"), "counter.%zz": nil, "unknown": nil,
		}
		v := start(t, arcade(storage))
		v.Run(2)
		v.prefs.Refresh()
		equal(t, "the values", fmt.Sprint(v.Get("best"), v.Get("fastest"), v.mixer.Music, score(v.World).Get().Name), "0 8 1nobody")
		v.Set("best", 3)
		v.prefs.Flush()
		equal(t, "the mended value", string(storage["counter.best"]), string(stored("3")))
		v.expectReport(t, "counter.best cannot be read", "value.score cannot be read")
	}
}

func TestAValueOfANewerFormatIsLeftAsItIs(t *testing.T) {
	const newer = `{"format":2,"value":[1,2]}`
	storage := prefs.Memory{"counter.best": []byte(newer)}
	v := start(t, arcade(storage))
	v.Set("best", 3)
	v.Set("fastest", 4)
	v.prefs.Flush()
	v.Run(1)
	v.expectReport(t, "newer format")
	equal(t, "in the game", v.Get("best"), 3)
	equal(t, "in storage", string(storage["counter.best"])+string(storage["counter.fastest"]), newer+string(stored("4")))
}

func TestFailingStorageIsReportedOnceAndTriedAgain(t *testing.T) {
	for _, listless := range []error{nil, errors.New("no room")} {
		storage := &guarded{Memory: prefs.Memory{}, full: errors.New("no room"), listless: listless}
		v := start(t, arcade(storage))
		for i := range 3 {
			v.Set("best", float64(i+1))
			v.mixer.Muted = true
			v.prefs.Flush()
			v.prefs.Refresh()
			v.Run(1)
		}
		v.expectReport(t, "only for this visit: no room")
		equal(t, "the counter", v.Get("best"), 3)
		storage.full = nil
		v.prefs.Flush()
		equal(t, "once there is room", string(storage.Memory["counter.best"]), string(stored("3")))
	}
}

func TestAValueThatCannotBeStoredIsReportedOnce(t *testing.T) {
	storage := prefs.Memory{}
	v := start(t, arcade(storage))
	v.Set("best", math.NaN())
	v.Set("fastest", 1)
	score(v.World).Get().Name = strings.Repeat("x", 1<<20)
	v.prefs.Flush()
	v.prefs.Flush()
	v.expectReport(t, "counter.best cannot be stored", "value.score cannot be stored: it is over 1 MiB")
	equal(t, "the keys", len(storage), 1)
}

func TestTwoTabsKeepEachOthersValues(t *testing.T) {
	storage := prefs.Memory{"counter.best": stored("10")}
	a, b := start(t, arcade(storage)), start(t, arcade(storage))
	a.Set("best", 50)
	a.prefs.SetLocal(internal.Token{}, "keys", "KeyZ")
	a.prefs.Flush()
	b.mixer.Muted = true
	b.prefs.Flush()
	equal(t, "the best score", string(storage["counter.best"]), string(stored("50")))

	heard := 0
	b.prefs.OnChange(func() { heard++ })
	b.prefs.Refresh()
	equal(t, "between ticks", b.Get("best"), 10)
	b.Run(2)
	onBoard, _ := b.World.Board().Number("best")
	equal(t, "in the next tick", fmt.Sprintln(b.Get("best"), onBoard, b.prefs.Local(internal.Token{}, "keys"), b.mixer.Muted, heard), "50 50 KeyZ true 1\n")

	clear(storage)
	b.prefs.Refresh()
	b.Run(1)
	b.prefs.Flush()
	equal(t, "once the storage is cleared", fmt.Sprint(b.Get("best"), b.mixer.Muted, len(storage)), "0 false 0")
}

func TestOfTwoChangesToANumberTheFurtherWins(t *testing.T) {
	for _, c := range []struct{ first, second, want float64 }{
		{50, 20, 50}, {20, 50, 50}, {3, 7, 3}, {7, 3, 3}, {50, 0, 0},
	} {
		storage := prefs.Memory{"counter.best": stored("10")}
		a, b := start(t, arcade(storage)), start(t, arcade(storage))
		a.Set("best", c.first)
		b.Set("best", c.second)
		for _, v := range []visit{a, b, a} {
			v.prefs.Flush()
			v.prefs.Refresh()
			v.Run(1)
		}
		equal(t, fmt.Sprint(c), fmt.Sprintf("%v %v %s", a.Get("best"), b.Get("best"), storage["counter.best"]),
			fmt.Sprintf("%v %[1]v %s", c.want, stored(fmt.Sprint(c.want))))
	}
}
