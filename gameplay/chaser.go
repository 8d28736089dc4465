package gameplay

import (
	"math"
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Chaser steers its entity round the still solids towards a target.
type Chaser struct {
	Target ecs.Entity `json:"target" doc:"Whom it chases. With none alive, it stands."`
	Speed  float64    `json:"speed" validate:"gte=0" doc:"Pixels a second."`
	Range  float64    `json:"range,omitzero" validate:"gte=0" doc:"It stands while the target is further than this. 0 is any distance."`
}

func installChaser(w *ecs.World) {
	scenes.Register(w, Chaser{Speed: 50}, scenes.Doc("Walks round the still solids towards a target."))
	spatial.DeclareController[Chaser](w, spatial.AxisX|spatial.AxisY)
}

// Chasers is the system that runs each [Chaser].
func Chasers(w *ecs.World) ecs.System {
	space, filter := collision.SpaceOf(w), stillSolids(w)
	var hits []collision.Hit
	s := &chasing{
		world: w, paths: ecs.Shared[PathMap](w), transforms: ecs.Of[spatial.Transform](w),
		chasers: ecs.NewQuery3[Chaser, spatial.Transform, spatial.Velocity](w, ecs.ReadOnly()),
		passable: func(from, to spatial.Vec) bool {
			hits = space.CastRay(hits[:0], from, to, filter)
			return len(hits) == 0
		},
	}
	w.OnRestore(s.restored)
	return ecs.System{Name: "gameplay.Chasers", Update: s.update}
}

type chasing struct {
	world      *ecs.World
	paths      *PathMap
	transforms *ecs.Component[spatial.Transform]
	chasers    *ecs.Query3[Chaser, spatial.Transform, spatial.Velocity]
	passable   func(from, to spatial.Vec) bool

	// targets is a direct-mapped cache by entity index. An entry counts only in its own pass.
	targets [256]chaseTarget
	pass    uint64
	// waiting has the chasers whose goals have no field of their own.
	waiting []waitingChaser
	// cache is the map's, which a restore would lose.
	cache *pathCache
}

func (s *chasing) restored() {
	if s.cache != nil && !s.cache.follow(s.paths) {
		s.cache = nil
	}
	s.paths.cache = s.cache
}

type chaseTarget struct {
	entity ecs.Entity
	pass   uint64
	alive  bool
	at     spatial.Vec
	x, y   int    // its cell
	field  *field // nil until a chaser needs it, and while the target is beyond the map
}

type waitingChaser struct {
	goalCell   int
	from, goal spatial.Vec
	speed      float64
	velocity   *spatial.Velocity
}

type chaserChunk = ecs.Chunk3[Chaser, spatial.Transform, spatial.Velocity]

func (s *chasing) update() {
	if s.pass++; s.paths.cache != nil {
		s.paths.cache.beginTick()
	}
	for chunk := range s.chasers.Chunks() {
		if s.paths.Rebuilds == 0 {
			s.world.Status().Changed = true // The scene's first chaser did not come from a factory.
		}
		for i := s.steerKnown(&chunk, 0); i < len(chunk.A); i = s.steerKnown(&chunk, i) {
			if !s.prepare(&chunk.A[i], chunk.B[i].Position(), &chunk.C[i]) {
				i++
			}
		}
	}
	// In order of their goals, so that each goal takes one search in the spare field.
	slices.SortFunc(s.waiting, func(a, b waitingChaser) int { return a.goalCell - b.goalCell })
	for _, c := range s.waiting {
		*c.velocity, _ = towards(c.from, s.paths.next(c.from, c.goal, s.passable), c.speed)
	}
	s.waiting, s.cache = s.waiting[:0], s.paths.cache
}

// steerKnown steers chasers from i on, and returns the index of the first whose target or way is not cached. It gives
// the same bits as PathMap.next and towards, which it spells out because in wasm a call would make all of the loop slow.
func (s *chasing) steerKnown(chunk *chaserChunk, i int) int {
	m, chasers, places, velocities := s.paths, chunk.A, chunk.B, chunk.C
	for ; i < len(chasers); i++ {
		c, from := &chasers[i], spatial.Vec{X: places[i].X, Y: places[i].Y}
		t := &s.targets[uint8(c.Target.Index())]
		if t.pass != s.pass || t.entity != c.Target {
			break
		}
		next := t.at
		if !t.alive || c.Range != 0 && !(next.Sub(from).Length() <= c.Range) {
			velocities[i] = spatial.Velocity{}
			continue
		}
		if m.width > 0 {
			p := m.inCells(from)
			if t.field == nil || !m.covers(p) {
				break
			}
			x, y := int(p.X), int(p.Y)
			here := m.cache.cell(x, y)
			if way := t.field.ways[here]; way > inSight {
				dx, dy := way.offset()
				next = m.centre(x+dx, y+dy)
			} else if way == unknown {
				break
			} else if way == inSight && m.cache.nearby[here] > 0 {
				next = m.centre(x, y).Add(alongLine(t.x-x, t.y-y, m.cellSize))
			}
		}
		v := next.Sub(from).Scale(ecs.TicksPerSecond)
		if length := math.Sqrt(v.Dot(v)); length > c.Speed+1e-6 {
			v = spatial.Vec{X: v.X / length, Y: v.Y / length}.Scale(c.Speed)
		}
		velocities[i] = spatial.Velocity(v)
	}
	return i
}

// prepare caches something that steerKnown lacks for a chaser, and returns true; or else it deals with the chaser itself.
func (s *chasing) prepare(c *Chaser, from spatial.Vec, v *spatial.Velocity) (retry bool) {
	m, t := s.paths, &s.targets[uint8(c.Target.Index())]
	if t.pass != s.pass || t.entity != c.Target {
		*t = chaseTarget{entity: c.Target, pass: s.pass}
		if place := s.transforms.Read(c.Target); place != nil {
			t.alive, t.at = true, place.Position()
			t.x, t.y = m.cellAt(m.inCells(t.at))
		}
		return true
	}
	if t.field == nil {
		cache := m.cached()
		goal := cache.cell(t.x, t.y)
		if cache.keptField(goal) == nil {
			s.waiting = append(s.waiting, waitingChaser{goal, from, t.at, c.Speed, v})
			return false
		}
		if m.covers(m.inCells(t.at)) {
			t.field = cache.fieldFor(goal)
			return true
		}
	} else if p := m.inCells(from); m.covers(p) {
		if here := m.cache.cell(int(p.X), int(p.Y)); m.cache.blank[here] != wall {
			t.field.ways[here] = m.cache.findWay(t.field, here)
			return true
		}
	}
	*v, _ = towards(from, m.next(from, t.at, s.passable), c.Speed)
	return false
}
