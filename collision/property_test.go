package collision_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/exactgeom"
)

// dice makes random shapes of about 16 times its scale.
type dice struct {
	*rand.Rand
	scale float64
}

func newDice(seed int, scale float64) dice {
	return dice{rand.New(rand.NewPCG(uint64(seed), 7)), scale}
}

// number is a whole multiple of the scale half of the time, so that many shapes touch exactly.
func (d dice) number(low, high float64) float64 {
	x := low + d.Float64()*(high-low)
	if d.IntN(2) == 0 {
		x = math.Round(x)
	}
	return x * d.scale
}

func (d dice) point(reach float64) xy {
	return xy{X: d.number(-reach, reach), Y: d.number(-reach, reach)}
}

func (d dice) place(reach float64) at {
	p := d.point(reach)
	return at{X: p.X, Y: p.Y, Rotation: []float64{0, 0, 90, d.Float64() * 360}[d.IntN(4)]}
}

func (d dice) shape() collision.Collider {
	var c collision.Collider
	switch d.IntN(3) {
	case 0:
		c = box(2*d.number(1, 12), 2*d.number(1, 12))
	case 1:
		c = circle(d.number(1, 12))
	default:
		c = polygon()
		corners, winding := 3+d.IntN(5), float64(1-2*d.IntN(2))
		for i := range corners {
			p := xy{X: d.number(2, 16)}.Rotate(winding * (float64(i) + 0.4*d.Float64()) * 360 / float64(corners))
			c.Points = append(c.Points, [2]float64{p.X, p.Y})
		}
	}
	if d.IntN(4) == 0 {
		c.Offset = d.point(6)
	}
	return c
}

func exactShape(c *collision.Collider, t at) exactgeom.Shape {
	centre := exactgeom.Polygon(t.X, t.Y, t.Rotation, [][2]float64{{c.Offset.X, c.Offset.Y}}).Points[0]
	switch c.Shape {
	case collision.Box:
		return exactgeom.Box(centre[0], centre[1], c.Width, c.Height, t.Rotation)
	case collision.Circle:
		return exactgeom.Circle(centre[0], centre[1], c.Radius)
	}
	return exactgeom.Polygon(centre[0], centre[1], t.Rotation, c.Points)
}

// judge runs an exact test on a shape, and says whether the answer is clear. It is not if a shift of a
// millionth changes it: there the shapes touch, and rounding in making them decides.
func judge(a exactgeom.Shape, test func(exactgeom.Shape) bool) (answer, clear bool) {
	answer = test(a)
	for _, d := range []xy{{X: 1e-6, Y: 2e-6}, {X: -2e-6, Y: 1e-6}, {X: -1e-6, Y: -2e-6}, {X: 2e-6, Y: -1e-6}} {
		if test(a.Moved(d.X, d.Y)) != answer {
			return answer, false
		}
	}
	return answer, true
}

// agrees lets a miss pass only where the shapes merely touch. An overlap must be there in any case.
func agrees(got bool, a exactgeom.Shape, test func(exactgeom.Shape) bool) bool {
	if got == test(a) {
		return true
	}
	_, clear := judge(a, test)
	return !got && !clear
}

var scales = []float64{1.0 / 32, 1, 40}

func TestOverlapsAndSweepsMatchTheExactTest(t *testing.T) {
	for seed, scale := range scales {
		d, s, found := newDice(seed, scale), newStage(t), 0
		for i := range 400 {
			a, b, aAt, bAt, step := d.shape(), d.shape(), d.place(20), d.place(5), xy{}
			if i%2 == 1 {
				aAt, step = d.place(40), d.point(80)
			}
			s.add("body", aAt, a, speed(step.Scale(60)))
			s.add("zone", bAt, b, trigger{})
			s.log = nil
			s.run(1)
			zone := exactShape(&b, bAt)
			if !agrees(len(s.log) > 0, exactShape(&a, aAt), func(body exactgeom.Shape) bool { return exactgeom.Crossed(body, step.X, step.Y, zone) }) {
				t.Fatalf("%+v at %v moving %v, and %+v at %v: got %q", a, aAt, step, b, bAt, s.log)
			}
			found += len(s.log)
			s.SwapScene(ecs.Swap{})
		}
		if found < 80 || found > 320 || len(s.faults) > 0 {
			t.Errorf("%d of 400 met, with the faults %q", found, s.faults)
		}
	}
}

func TestCastsMatchTheExactTest(t *testing.T) {
	for seed, scale := range scales {
		d, s, found := newDice(seed, scale), newStage(t), 0
		shapes := map[ecs.Entity]exactgeom.Shape{}
		for range 15 {
			c, place := d.shape(), d.place(50)
			shapes[s.add("thing", place, c)] = exactShape(&c, place)
		}
		for i := range 30 {
			from, to, size, turn := d.point(60), d.point(60), d.number(1, 8), d.place(0).Rotation
			way := to.Sub(from)
			var hits []collision.Hit
			var reaches func(share float64, s exactgeom.Shape) bool
			crosses := func(cast exactgeom.Shape) func(float64, exactgeom.Shape) bool {
				return func(share float64, s exactgeom.Shape) bool {
					return exactgeom.Crossed(cast, way.X*share, way.Y*share, s)
				}
			}
			switch i % 3 {
			case 0:
				from, way = from.Add(xy{X: 1e-3, Y: 2e-3}), way.Sub(xy{X: 1e-3, Y: 2e-3}) // A ray counts a touch.
				hits = s.space.CastRay(nil, from, from.Add(way), filter{})
				reaches = func(share float64, s exactgeom.Shape) bool {
					return exactgeom.Segment(from.X, from.Y, from.X+way.X*share, from.Y+way.Y*share, s)
				}
			case 1:
				hits, reaches = s.space.CastCircle(nil, from, to, size, filter{}), crosses(exactgeom.Circle(from.X, from.Y, size))
			default:
				hits, reaches = s.space.CastBox(nil, from, to, xy{X: size, Y: 3 * size}, turn, filter{}), crosses(exactgeom.Box(from.X, from.Y, size, 3*size, turn))
			}
			for e, shape := range shapes {
				k := slices.IndexFunc(hits, func(h collision.Hit) bool { return h.Entity == e })
				if !agrees(k >= 0, shape, func(s exactgeom.Shape) bool { return reaches(1, s) }) {
					t.Fatalf("scale %v, cast %d: %v is at %d among the hits", scale, i, shape, k)
				}
				if k >= 0 && (!reaches(hits[k].Fraction+1e-6, shape) || hits[k].Fraction > 1e-6 && reaches(hits[k].Fraction-1e-6, shape)) {
					t.Fatalf("scale %v, cast %d: %v is not first reached at %+v", scale, i, shape, hits[k])
				}
			}
			if !slices.IsSortedFunc(hits, func(a, b collision.Hit) int { return int((a.Distance - b.Distance) * 1e5) }) {
				t.Fatalf("not nearest first: %+v", hits)
			}
			found += len(hits)
		}
		if found < 30 {
			t.Errorf("only %d hits", found)
		}
	}
}

// The brute force asks Explain of every pair, which leaves out the broad phase and the sweeps.
func TestContactsMatchBruteForceWhileTheWorldChurns(t *testing.T) {
	d, s := newDice(1, 1), newStage(t)
	var all []ecs.Entity
	spawn := func() {
		c := onLayer([]string{"", "a", "b"}[d.IntN(3)], d.shape())
		if d.IntN(40) == 0 {
			c = box(1e5, 60)
		}
		e := s.add("thing", d.place(120), c)
		if d.IntN(2) == 0 {
			s.Set(e, trigger{Mask: [][]string{nil, {"a"}}[d.IntN(2)]})
		}
		all = append(all, e)
	}
	for range 90 {
		spawn()
	}
	inside, enters := map[[2]ecs.Entity]bool{}, 0
	for range 50 {
		for i, e := range all {
			switch roll := d.IntN(120); {
			case !s.Alive(e):
			case roll == 0:
				s.Destroy(e)
				spawn()
			case roll == 1 || !s.Enabled(e) && roll < 20:
				s.SetEnabled(e, !s.Enabled(e))
			case roll == 2:
				s.Set(e, d.shape())
			case roll == 3 || i%5 == 0:
				s.Set(e, d.place(120))
			}
		}
		all = slices.DeleteFunc(all, func(e ecs.Entity) bool { return !s.Alive(e) })
		s.run(1)
		for c := range s.space.Contacts() {
			pair := [2]ecs.Entity{c.Trigger, c.Entity}
			if inside[pair] == (c.Phase == collision.Enter) {
				t.Fatalf("tick %d: %v is out of turn", s.Now(), c)
			}
			if inside[pair] = true; c.Phase == collision.Exit {
				delete(inside, pair)
			} else if c.Phase == collision.Enter {
				enters++
			}
		}
		want := 0
		for _, zone := range all {
			for _, e := range all {
				if !s.Active(zone) || ecs.Of[trigger](s.World).Get(zone) == nil {
					break
				}
				if s.space.Explain(zone, e) == collision.Overlapping {
					if want++; !inside[[2]ecs.Entity{zone, e}] {
						t.Fatalf("tick %d: %v in %v was missed", s.Now(), e, zone)
					}
				}
			}
		}
		if len(inside) != want {
			t.Fatalf("tick %d: %d contacts, want %d", s.Now(), len(inside), want)
		}
	}
	if enters < 200 {
		t.Errorf("only %d enters", enters)
	}
}

// newCrowd is a walled room of 400 by 400 with odd solids, portals, and bodies that are kicked about.
func newCrowd(t *testing.T, seed int) *stage {
	d, s := newDice(seed, 1), newStage(t)
	s.add("room", at{}, solid(polygon(-201, -201, 201, -201, 201, 201, -201, 201, -201, -201, -200, -200, -200, 200, 200, 200, 200, -200, -200, -200)))
	for i := range 30 {
		s.add("rock", d.place(130), solid(d.shape()))
		s.add("body", d.place(130), d.shape(), speed{})
		if i%3 == 0 {
			s.add("zone", d.place(180), d.shape(), trigger{Once: i%2 == 0})
		}
	}
	bodies, speeds := ecs.NewQuery(s.World, ecs.All[speed]()).AppendEntities(nil), []float64{60, 600, 6000, 1e7}
	s.InsertBefore("collision.Movement", ecs.System{Name: "kick", Update: func() {
		for _, e := range bodies {
			if s.Rand().Int(0, 7) == 0 {
				*s.speed(e) = speed(xy{X: speeds[s.Rand().Int(0, 3)]}.Rotate(float64(s.Rand().Int(0, 23) * 15)))
			}
		}
	}})
	return s
}

func TestBodiesNeverEnterASolidOrLeaveTheRoom(t *testing.T) {
	for seed := range 5 {
		s := newCrowd(t, seed)
		bodies := ecs.NewQuery(s.World, ecs.All[speed]()).AppendEntities(nil)
		rocks := ecs.NewQuery(s.World, ecs.All[collision.Collider](), ecs.Exclude[speed](), ecs.Exclude[trigger]()).AppendEntities(nil)[1:]
		for tick := range 200 {
			s.Tick()
			for i, e := range bodies {
				body := exactShape(s.collider(e), *s.place(e))
				if low, high := body.Bounds(); max(-low[0], -low[1], high[0], high[1]) > 200+1e-6 {
					t.Fatalf("seed %d, tick %d: %v is out at %v", seed, tick, e, *s.place(e))
				}
				for _, rock := range rocks {
					if (tick+i)%10 != 0 {
						break
					}
					shape := exactShape(s.collider(rock), *s.place(rock))
					if test := func(b exactgeom.Shape) bool { return exactgeom.Overlap(b, shape) }; !agrees(false, body, test) && stuck(body, test) {
						t.Fatalf("seed %d, tick %d: %v is in %v", seed, tick, body, shape)
					}
				}
			}
		}
	}
}

// stuck looks in more directions than judge does, for a body that is wedged in a narrow notch.
func stuck(body exactgeom.Shape, overlaps func(exactgeom.Shape) bool) bool {
	for degrees := range 72 {
		if d := (xy{X: 1e-5}).Rotate(float64(degrees * 5)); !overlaps(body.Moved(d.X, d.Y)) {
			return false
		}
	}
	return true
}

func TestARestoredWorldRunsOnAlike(t *testing.T) {
	build := func() *stage {
		s := newCrowd(t, 4)
		s.wall(-150, 0, 30, 30, speed{X: 90, Y: 20})
		s.zone("a", -100, 170, box(150, 40), trigger{OnEnter: jumpTo(100, -170), OnExit: say("bye")})
		s.zone("b", 100, -170, box(150, 40), trigger{OnStay: jumpTo(-100, 170)})
		return s
	}
	s := build()
	for round := range 8 {
		if round == 5 {
			s.Destroy(s.Find("a"))
		}
		other := build()
		other.run(round)
		if err := other.Restore(s.Snapshot()); err != nil {
			t.Fatal(err)
		}
		s.log, other.log = nil, nil
		s.run(13)
		other.run(13)
		if s.Hash() != other.Hash() || len(s.log) == 0 || fmt.Sprint(s.log) != fmt.Sprint(other.log) {
			t.Fatalf("round %d: the runs differ:\n%q\n%q", round, s.log, other.log)
		}
	}
}

func TestTheHashOfNoContactsDoesNotDependOnThePast(t *testing.T) {
	s, fresh := newStage(t), newStage(t)
	s.hero(0, 0, 120, 0)
	s.zone("zone", 0, 0, box(8, 8), trigger{})
	s.run(9)
	if err := fresh.Restore(s.Snapshot()); err != nil {
		t.Fatal(err)
	}
	for range 3 {
		s.Tick()
		if fresh.Tick(); s.Hash() != fresh.Hash() {
			t.Fatalf("the hashes differ on tick %d", s.Now())
		}
	}
}
