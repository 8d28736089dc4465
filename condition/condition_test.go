package condition_test

import (
	"testing"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
)

func TestHolds(t *testing.T) {
	w := ecs.NewWorld(1)
	condition.Install(w)
	if condition.Holds(w, &condition.Condition{Counter: "keys"}) || !condition.Holds(w, nil) {
		t.Error("with no counters, a counter must read 0, and no condition must hold")
	}
	condition.SetCounters(w, func(name string) float64 { return map[string]float64{"keys": 2}[name] })
	for _, c := range []struct {
		condition condition.Condition
		want      bool
	}{
		{condition.Condition{Counter: "keys"}, true},
		{condition.Condition{Counter: "coins"}, false},
		{condition.Condition{Counter: "coins", AtMost: new(0.0)}, true},
		{condition.Condition{Counter: "keys", AtLeast: new(2.0), AtMost: new(2.0)}, true},
		{condition.Condition{Counter: "keys", AtLeast: new(3.0)}, false},
		{condition.Condition{Counter: "keys", AtMost: new(1.0)}, false},
	} {
		if got := condition.Holds(w, &c.condition); got != c.want {
			t.Errorf("%+v: got %v", c.condition, got)
		}
	}
}

func TestCheckRefusesAnEmptyRange(t *testing.T) {
	var faulty string
	(&condition.Condition{Counter: "keys", AtLeast: new(2.0), AtMost: new(1.0)}).Check(func(field, _ string) { faulty = field })
	if faulty != "atLeast" {
		t.Errorf("the fault is at %q", faulty)
	}
}
