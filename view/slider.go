package view

import (
	"cmp"
	"math"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/expr"
)

// Slider changes a number. It takes the focus as a [Button] does; left and right then move it a step.
type Slider struct {
	Value condition.Expression `json:"value" names:"number" doc:"The target that it shows and changes: a counter, a field or one of Vars."`
	Min   float64              `json:"min" doc:"The value at its left end."`
	Max   float64              `json:"max" doc:"The value at its right end."`
	Step  float64              `json:"step" validate:"gte=0" doc:"The distance between its stops, which count from min. The default is a tenth of the range."`
	Control
}

// Check requires a value and a range.
func (s *Slider) Check(report func(field, problem string)) {
	if s.checkWith(&s.Value, `a counter or "self.speed"`, report); s.Max <= s.Min {
		report("max", "must be more than min")
	}
}

func (s *Slider) step() float64 { return cmp.Or(s.Step, (s.Max-s.Min)/10, 1) }

// stop returns the value of the n-th stop. It is rounded, so that three steps of 0.1 are 0.3.
func (s *Slider) stop(n float64) float64 {
	const digits = 1e8
	return max(s.Min, min(s.Max, math.Round(float64((s.Min+float64(n*s.step()))*digits))/digits)) + 0
}

// nudge moves a slider to the next stop to its right, or with a negative way to its left.
func (m *menus) nudge(e ecs.Entity, way float64) {
	const onStop = 1e-4
	s := m.sliders.Get(e)
	now, _ := m.Value(e)
	n := (max(s.Min, min(s.Max, now.X)) - s.Min) / s.step()
	if way > 0 {
		n = math.Floor(n+onStop) + 1
	} else {
		n = math.Ceil(n-onStop) - 1
	}
	m.change(e, expr.Number(s.stop(n)))
}

// shareAt returns where along a slider's track a point of the screen is, from 0 to 1, and whether it is beside the label.
func (m *menus) shareAt(e ecs.Entity, x float64) (share float64, onTrack bool) {
	box, _ := m.Box(e)
	track := m.onScreen(e, m.Well(m.sliders.Get(e).Control, box))
	return max(0, min(1, (x-track.X)/track.Width)), x >= track.X-controlInset
}

// slide moves a slider to the stop that is nearest to the pointer.
func (m *menus) slide(e ecs.Entity) {
	s := m.sliders.Get(e)
	share, _ := m.shareAt(e, m.in.Pointer().X)
	wanted := float64(share * (s.Max - s.Min))
	n := math.Floor(wanted / s.step())
	below, above := s.stop(n), s.stop(n+1)
	if wanted += s.Min; wanted-below < above-wanted {
		above = below
	}
	m.change(e, expr.Number(above))
}
