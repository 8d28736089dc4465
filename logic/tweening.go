package logic

import (
	"encoding/hex"
	"fmt"
	"math"
	"slices"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
)

// Tweening is on an entity while it runs a [Tween].
type Tweening struct {
	Runs []TweenRun `json:"runs" scene:"state"`
}

// TweenRun is a Tween under way.
type TweenRun struct {
	// Ticks is how long it has run, and Seconds how long one way takes.
	Ticks   int     `json:"ticks"`
	Seconds float64 `json:"seconds"`

	tracks []track
	repeat int
	ease   ease
	yoyo   bool
	ending *ending
	// serial is greater for a later tween.
	serial uint64
}

type ending struct {
	fire    ecs.Firings
	context condition.Context
}

// track is one target of a tween: a place's entity and path, with its two ends.
type track struct {
	entity   ecs.Entity
	from, to float64
	// field is nil until it is looked up, and for a counter or a variable.
	field  *expr.Field `ecs:"-"`
	colors *colorSpan
	path   string
}

type colorSpan struct {
	from, to         [4]float64
	fromText, toText string
}

// orphans are the tweens whose receivers have died, as a key does that opens a door.
type orphans []orphan

type orphan struct {
	receiver ecs.Entity
	overlay  int
	running  Tweening
}

func eachTweening(holders *ecs.Query1[Tweening], others orphans, visit func(*Tweening)) {
	for _, running := range holders.All() {
		visit(running)
	}
	for i := range others {
		visit(&others[i].running)
	}
}

// Tweens is the system that lets each [Tween] go on. It belongs ahead of movement.
func Tweens(_ internal.Token, w *ecs.World) ecs.System {
	t := &tweener{Runtime: expr.Of(w), all: ecs.NewQuery1[Tweening](w), holders: everyHolder[Tweening](w), running: ecs.Of[Tweening](w), orphans: ecs.Shared[orphans](w)}
	return ecs.System{Name: "logic.Tweens", When: func() bool { return t.holders.Any() || len(*t.orphans) > 0 }, Update: t.update}
}

type tweener struct {
	*expr.Runtime
	all, holders *ecs.Query1[Tweening]
	running      *ecs.Component[Tweening]
	idle         []ecs.Entity
	orphans      *orphans
}

func (t *tweener) update() {
	if t.World.Now()%(expr.KeepTicks/2) == 0 {
		t.keep()
	}
	for chunk := range t.all.Chunks() {
		still := !slices.ContainsFunc(t.Moving[:], func(c *ecs.Type) bool { return c.Pointer(internal.Private, chunk.Entities[0]) != nil })
		for i := 0; i < len(chunk.A); i++ {
			if i += advancePlain(chunk.Entities[i:], chunk.A[i:], still); i < len(chunk.A) {
				t.advanceAll(chunk.Entities[i], &chunk.A[i])
			}
		}
	}
	for i := range *t.orphans {
		if o := &(*t.orphans)[i]; o.overlay == t.World.Overlays() {
			t.advanceAll(o.receiver, &o.running)
		}
	}
	*t.orphans = slices.DeleteFunc(*t.orphans, func(o orphan) bool { return len(o.running.Runs) == 0 || o.overlay > t.World.Overlays() })
	for _, e := range t.idle {
		t.running.Remove(e)
	}
	t.idle = t.idle[:0]
}

func (t *tweener) keep() {
	eachTweening(t.holders, *t.orphans, func(running *Tweening) {
		for i := range running.Runs {
			if end := running.Runs[i].ending; end != nil {
				t.Keep(&end.context)
			}
		}
	})
}

// advancePlain is advanceAll for the usual case, and returns the number of entities up to the first that is not: one
// tween on its first way, of plain numbers of its own entity. still says that nothing could tell motion from a jump.
//
//go:noinline
func advancePlain(entities []ecs.Entity, running []Tweening, still bool) int {
	for i, e := range entities {
		if len(running[i].Runs) != 1 {
			return i
		}
		run := &running[i].Runs[0]
		ways := float64(run.Ticks+1) / float64(run.Seconds*ecs.TicksPerSecond)
		if !(ways < 1-timeEpsilon && ways > 0) || len(run.tracks) == 0 {
			return i
		}
		share := run.ease.at(ways)
		for j := range run.tracks {
			track := &run.tracks[j]
			f := track.field
			if f == nil || track.entity != e || !f.Plain() || !still && f.Moves() {
				return i // advance writes the same again
			}
			cell := f.Cell(e)
			if cell == nil {
				return i
			}
			*cell = f.Clamp(expr.Lerp(track.from, track.to, share))
		}
		run.Ticks++
	}
	return len(entities)
}

func (t *tweener) advanceAll(e ecs.Entity, running *Tweening) {
	kept := 0
	for i := range running.Runs {
		if !t.advance(e, &running.Runs[i]) {
			continue
		}
		if kept != i {
			running.Runs[kept] = running.Runs[i]
		}
		kept++
	}
	if running.Runs = running.Runs[:kept]; kept == 0 && canRun(t.World, e) {
		t.idle = append(t.idle, e)
	}
}

// advance is false when the run has ended.
func (t *tweener) advance(e ecs.Entity, run *TweenRun) bool {
	run.Ticks++
	share, over := run.progress()
	share, there := run.ease.at(share), false
	for i := range run.tracks {
		track := &run.tracks[i]
		if f := track.field; f != nil && t.WriteNumber(track.entity, f, f.Clamp(expr.Lerp(track.from, track.to, share))) {
			there = true
		} else {
			there = t.write(e, track, share) || there
		}
	}
	for i := 0; over && i < len(run.tracks); i++ {
		t.Reshaped(run.tracks[i].entity)
	}
	if !there && len(run.tracks) > 0 {
		drop(t.World, e, "Tween", "its targets are gone")
	} else if there && over && run.ending != nil {
		fireAll(t.Runtime, &run.ending.context, e, run.ending.fire)
	}
	return there && !over
}

// progress returns the share of the time from the first value to the second, and whether the run is over.
func (run *TweenRun) progress() (share float64, over bool) {
	length := max(float64(run.Seconds*ecs.TicksPerSecond), 1)
	ways := float64(run.Ticks) / length
	if ways < 1-timeEpsilon {
		return ways, false
	}
	all := float64(run.repeat + 1)
	if run.yoyo {
		all += all
	}
	if over = run.repeat >= 0 && ways >= all-timeEpsilon; over {
		ways = all
	}
	// A way that has just ended counts as its own end, and not as the start of the next.
	done := math.Ceil(ways-timeEpsilon) - 1
	if share = ways - done; share > 1-timeEpsilon {
		share = 1
	}
	if run.yoyo && int64(done)%2 == 1 {
		return 1 - share, over
	}
	return share, over
}

// write is false if the target is gone.
func (t *tweener) write(e ecs.Entity, track *track, share float64) bool {
	place, ok := t.PlaceAt(track.entity, track.path)
	if !ok {
		return false
	}
	v := expr.Number(expr.Lerp(track.from, track.to, share))
	if track.field = place.Field; track.colors != nil {
		v = codec.Value{Kind: Text, Text: track.colors.at(share)}
	} else if f := place.Field; f != nil && f.Whole() {
		v.X = f.Clamp(math.Round(v.X))
	} else if f != nil {
		v.X = f.Clamp(v.X)
	}
	if now, there := t.Read(&place); !there || now.Kind != v.Kind {
		return false
	}
	err := t.Write(&place, v, true)
	if err != nil && !expr.Missing(err) {
		t.World.Report(fmt.Errorf("the Tween on %s has stopped: %w", t.World.Describe(e), err))
		track.path = "-" // so that it is told once
		track.entity, track.field = e, nil
	}
	return err == nil
}

func (c *colorSpan) at(share float64) string {
	switch share {
	case 0:
		return c.fromText
	case 1:
		return c.toText
	}
	var channels [4]byte
	for i := range channels {
		channels[i] = byte(min(max(math.Round(expr.Lerp(c.from[i], c.to[i], share)), 0), 255))
	}
	return "#" + hex.EncodeToString(channels[:])
}
