package spatial

import (
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
)

// throwTicks is how long a throw takes to die away.
const throwTicks = ecs.TicksPerSecond / 4

// throw is what is left of a knockback. It is added to the steering in each tick.
type throw struct {
	velocity  Vec
	ticksLeft int
}

type throws map[ecs.Entity]throw

// Steering knows which axes of an entity's Velocity a controller sets in every tick. Writing to those would have no
// effect, so it keeps a throw for them instead.
type Steering struct {
	world       *ecs.World
	velocities  *ecs.Component[Velocity]
	throws      *throws
	controllers []controller
	// intents has this tick's steering, by entity index.
	intents []intent
}

type controller struct {
	name  string
	axes  Axes
	query *ecs.Query1[Velocity]
}

type intent struct {
	entity   ecs.Entity
	tick     uint64
	velocity Velocity
}

func installSteering(w *ecs.World) {
	s := &Steering{world: w, velocities: ecs.Of[Velocity](w), throws: ecs.ShareCollection(w, throws{}, ecs.KeepAlways)}
	w.OnRestore(func() { clear(s.intents) })
	w.AddSystems(ecs.Basic, ecs.PassiveSystem("spatial.Steering", s))
}

// SteeringOf returns the world's one Steering. Keep it in a system.
func SteeringOf(w *ecs.World) *Steering {
	Install(w)
	return ecs.Passive[*Steering](w)
}

// DeclareController says that a system sets these axes of the Velocity of each entity with a T, in every tick and
// ahead of [Throws]. Such an entity can be thrown, and faces the way that it steers. Steered along y, it stands on nothing.
func DeclareController[T any](w *ecs.World, axes Axes) {
	s := SteeringOf(w)
	s.controllers = append(s.controllers, controller{ecs.Of[T](w).Type().Name(), axes, ecs.NewQuery1[Velocity](w, ecs.All[T]())})
}

// Controllers lists the names of the components that steer.
func (s *Steering) Controllers(internal.Token) (names []string) {
	for _, c := range s.controllers {
		names = append(names, c.name)
	}
	return slices.Compact(names)
}

// Axes returns those on which e is steered.
func (s *Steering) Axes(e ecs.Entity) (axes Axes) {
	for _, c := range s.controllers {
		if c.query.Matches(e) {
			axes |= c.axes
		}
	}
	return axes
}

// Intent is the way that e means to go: on the steered axes what its controller asked for in this tick, whatever
// blocked or threw it, and on the others its Velocity.
func (s *Steering) Intent(e ecs.Entity) Vec {
	v := s.velocities.Get(e)
	if v == nil {
		return Vec{}
	}
	if i := e.Index(); i < len(s.intents) && s.intents[i].entity == e && s.intents[i].tick == s.world.Now() {
		if asked := s.intents[i].velocity; asked != *v {
			return s.Axes(e).Pick(Vec(asked), Vec(*v))
		}
	}
	return Vec(*v)
}

// SetVelocity sets some axes of e's Velocity. On those that are steered it replaces e's throw.
func (s *Steering) SetVelocity(e ecs.Entity, axes Axes, to Vec) {
	if v := s.velocities.Get(e); v != nil {
		*v = Velocity(axes.Pick(to, Vec(*v)))
		s.setThrow(e, axes, to)
	}
}

// AddVelocity adds to e's Velocity, and on the steered axes to its throw.
func (s *Steering) AddVelocity(e ecs.Entity, more Vec) {
	if v := s.velocities.Get(e); v != nil {
		*v = Velocity(Vec(*v).Add(more))
		s.setThrow(e, AxisX|AxisY, more.Add((*s.throws)[e].velocity))
	}
}

func (s *Steering) setThrow(e ecs.Entity, axes Axes, to Vec) {
	if axes &= s.Axes(e); axes == 0 {
		return
	}
	if to = axes.Pick(to, (*s.throws)[e].velocity); to != (Vec{}) {
		(*s.throws)[e] = throw{to, throwTicks}
	} else {
		delete(*s.throws, e)
	}
}

// Throws is the system that notes what the controllers asked for, and adds each throw. It belongs between them and movement.
func Throws(w *ecs.World) ecs.System {
	s := SteeringOf(w)
	return ecs.System{Name: "spatial.Throws", Update: func() {
		s.noteIntents()
		// No throw depends on another, so the map's order plays no part.
		for e, t := range *s.throws {
			if w.Frozen(e) {
				continue
			}
			if t.velocity = s.Axes(e).Pick(t.velocity, Vec{}); t.velocity != (Vec{}) {
				v := s.velocities.Get(e)
				*v = Velocity(Vec(*v).Add(t.velocity))
			}
			if t.ticksLeft > 1 && t.velocity != (Vec{}) {
				(*s.throws)[e] = throw{t.velocity.Scale(float64(t.ticksLeft-1) / float64(t.ticksLeft)), t.ticksLeft - 1}
			} else {
				delete(*s.throws, e)
			}
		}
	}}
}

func (s *Steering) noteIntents() {
	now := s.world.Now()
	for _, c := range s.controllers {
		for chunk := range c.query.Chunks() {
			for i, e := range chunk.Entities {
				for e.Index() >= len(s.intents) {
					s.intents = append(s.intents, intent{})
				}
				s.intents[e.Index()] = intent{e, now, chunk.A[i]}
			}
		}
	}
}
