package gameplay

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Spawner makes waves of a prefab, and rests while any of a wave lives.
type Spawner struct {
	Prefab      string      `json:"prefab" ref:"prefab" validate:"required" doc:"What to make."`
	MinInterval float64     `json:"minInterval" limit:"none" validate:"gte=0" doc:"The shortest wait for a wave, in seconds. The first wave waits a quarter as long."`
	MaxInterval float64     `json:"maxInterval" limit:"none" validate:"gte=0" doc:"The longest wait."`
	MinCount    int         `json:"minCount" limit:"none" validate:"gte=0" doc:"The smallest wave."`
	MaxCount    int         `json:"maxCount" limit:"none" validate:"gte=0" doc:"The largest wave."`
	Enabled     bool        `json:"enabled" doc:"If not, it does nothing."`
	Scatter     float64     `json:"scatter,omitzero" validate:"gte=0" doc:"Each is placed up to this far away, along each axis."`
	MaxWaves    int         `json:"maxWaves,omitzero" validate:"gte=0" doc:"It stops after this many waves. 0 is never."`
	OnCleared   ecs.Firings `json:"onCleared,omitzero" doc:"Fired on it when the last of maxWaves has died."`
	Spawned     int         `json:"spawned" scene:"state" doc:"How many it has made in all."`
	Alive       int         `json:"alive" scene:"state" doc:"How many of them live."`
	Waves       int         `json:"waves" scene:"state" doc:"How many waves it has made."`

	wave []ecs.Entity
	// wait is the seconds to the next wave, or 0 if none are drawn yet.
	wait float64
}

// Check refuses bounds that nothing lies between, and waves that no world could hold.
func (s *Spawner) Check(report func(field, problem string)) {
	if s.MinInterval > s.MaxInterval {
		report("minInterval", fmt.Sprintf("minInterval (%v) exceeds maxInterval (%v)", s.MinInterval, s.MaxInterval))
	}
	if s.MinCount > s.MaxCount {
		report("minCount", fmt.Sprintf("minCount (%d) exceeds maxCount (%d)", s.MinCount, s.MaxCount))
	}
	if s.MaxCount >= ecs.MaxEntities {
		report("maxCount", fmt.Sprintf("a wave of %d and its spawner would pass the limit of 1,000,000 entities in a world", s.MaxCount))
	}
}

func installSpawner(w *ecs.World) {
	scenes.Register(w, Spawner{MinInterval: 2, MaxInterval: 60, MinCount: 1, MaxCount: 1, Enabled: true},
		scenes.Doc("Makes waves of a prefab at its own position, and rests while any of a wave lives."))
}

// Spawners is the system that runs each [Spawner]. Between the destroy factory
// and the create factory, its counts are exact when the tick ends.
func Spawners(w *ecs.World) ecs.System {
	spawners := ecs.NewQuery2[Spawner, spatial.Transform](w, ecs.Optional[spatial.Transform](), ecs.ReadOnly())
	report := reporter(w)
	return spawners.System("gameplay.Spawners", func(e ecs.Entity, s *Spawner, place *spatial.Transform) {
		s.wave = slices.DeleteFunc(s.wave, func(member ecs.Entity) bool { return !w.Alive(member) && !w.Pending(member) })
		s.Alive = len(s.wave)
		if !s.Enabled || s.Alive > 0 {
			return
		}
		if s.MaxWaves > 0 && s.Waves >= s.MaxWaves {
			s.Enabled = false
			fireAll(w, e, e, s.OnCleared)
			return
		}
		if s.wait == 0 {
			if s.wait = w.Rand().Float(s.MinInterval, s.MaxInterval); s.Waves == 0 {
				s.wait /= 4
			}
		}
		if !countDown(&s.wait) {
			return
		}
		if place == nil {
			place = &spatial.Transform{}
		}
		if err := s.makeWave(w, place.Position()); err != nil {
			s.Enabled = false
			report(fmt.Errorf("the Spawner of %s has stopped: %w", w.Describe(e), err))
		}
	})
}

func (s *Spawner) makeWave(w *ecs.World, centre spatial.Vec) (err error) {
	// Go code may have set the fields.
	s.Check(func(_, problem string) { err = errors.New(problem) })
	if err != nil {
		return err
	}
	size := w.Rand().Int(s.MinCount, s.MaxCount)
	if size > ecs.MaxEntities-w.Len() {
		return fmt.Errorf("no room for a wave of %d: %w", size, ecs.ErrEntityLimit)
	}
	s.Waves++
	for range size {
		at := centre
		if s.Scatter > 0 {
			at = at.Add(spatial.Vec{X: w.Rand().Float(-s.Scatter, s.Scatter), Y: w.Rand().Float(-s.Scatter, s.Scatter)})
		}
		member, err := SpawnAt(w, s.Prefab, at)
		if err != nil {
			return err
		}
		s.wave = append(s.wave, member)
		s.Spawned++
		s.Alive++
	}
	return nil
}
