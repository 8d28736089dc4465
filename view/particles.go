package view

import (
	"fmt"

	"github.com/flintecs/flint/spatial"
)

// Particles describes the particles that an [Emitter] or a [Burst] gives off. They
// are only drawn: they are no entities, and no part of the simulation.
type Particles struct {
	Seconds   float64     `json:"seconds" validate:"gt=0,lte=60" doc:"How long each lives, at most."`
	Speed     float64     `json:"speed" validate:"gte=0" doc:"How fast each starts, at most, in pixels a second."`
	Variation float64     `json:"variation" validate:"gte=0,lte=1" doc:"The share by which one's life and speed may fall short of those."`
	Direction float64     `json:"direction" doc:"Where they head, in degrees clockwise from the right; -90 is up."`
	Spread    float64     `json:"spread" validate:"gte=0,lte=360" doc:"The width of the fan around that direction, in degrees."`
	Offset    spatial.Vec `json:"offset" doc:"Where they start, from the entity."`
	Area      spatial.Vec `json:"area" doc:"The width and height of the box that they start in."`
	Gravity   spatial.Vec `json:"gravity" doc:"Their acceleration, in pixels a second each second."`
	Size      float64     `json:"size" validate:"gt=0" doc:"Their width, in pixels."`
	Growth    float64     `json:"growth" validate:"gte=-1" doc:"The share by which they have grown in the end; -1 shrinks them to nothing."`
	Color     Color       `json:"color" doc:"Their colour at first."`
	EndColor  Color       `json:"endColor" doc:"Their colour in the end. By default they fade out."`
	Image     string      `json:"image" ref:"image" doc:"A picture for each, instead of a square."`
	Layer     int         `json:"layer" validate:"gte=-32768,lte=32767" doc:"They are drawn over all else in this layer."`
	Blend     Blend       `json:"blend,omitzero" since:"1" validate:"omitempty,oneof=normal add multiply screen erase" doc:"How they are mixed with what lies beneath. erase cuts a hole in their own layer."`
}

func defaultParticles() Particles {
	return Particles{Seconds: 0.5, Speed: 60, Variation: 0.5, Spread: 360, Size: 2, Layer: 100}
}

// MaxParticles is the most particles that are shown at once. Further ones are not made.
const MaxParticles = 20_000

// Emitter gives off particles steadily at the entity's Transform, and turns with it.
type Emitter struct {
	Rate   float64 `json:"rate" validate:"gte=0,lte=20000" doc:"Particles a second."`
	Paused bool    `json:"paused" doc:"Give off none."`
	Particles
}

// Burst is the single-fire component that throws out particles at its receiver, even one that has just died.
type Burst struct {
	Count int `json:"count" validate:"gte=1" doc:"How many."`
	Particles
	Place Place `json:"-"`

	noted bool `since:"1"` // Place was filled in at the firing, not given
}

// Check reports a bad colour.
func (p *Particles) Check(report func(field, problem string)) {
	p.Color.check("color", report)
	p.EndColor.check("endColor", report)
}

// Check reports a bad colour, and too many particles.
func (b *Burst) Check(report func(field, problem string)) {
	b.Particles.Check(report)
	if b.Count > MaxParticles {
		report("count", fmt.Sprintf("at most %d particles are shown at once", MaxParticles))
	}
}
