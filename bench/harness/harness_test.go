package harness_test

import (
	"strings"
	"testing"
	"time"

	"github.com/flintecs/flint/bench/harness"
)

func scripted(name string, order *[]string, check float64, times ...time.Duration) harness.Side {
	return harness.Side{Name: name, Check: func() float64 { return check }, Measure: func() time.Duration {
		*order = append(*order, name)
		next := times[0]
		times = times[1:]
		return next
	}}
}

func TestCompareInterleavesAndKeepsTheBest(t *testing.T) {
	var order []string
	b := harness.Bench{Rounds: 3}
	if err := b.Compare("work", 10, scripted("f", &order, 1, 90, 30, 50), scripted("p", &order, 1, 200, 400, 300)); err != nil {
		t.Fatal(err)
	}
	if r := b.Results[0]; r.FlintNs != 3 || r.PeerNs != 20 || r.Peer != "p" || strings.Join(order, "") != "fpfpfp" {
		t.Errorf("got %+v in the order %v", r, order)
	}
}

func TestCompareRefusesUnequalWork(t *testing.T) {
	var order []string
	b := harness.Bench{Rounds: 1}
	err := b.Compare("work", 1, scripted("f", &order, 1, 1), scripted("lazy", &order, 0, 1))
	if err == nil || !strings.Contains(err.Error(), "lazy") || len(b.Results) > 0 {
		t.Errorf("got %v and %v", err, b.Results)
	}
}
