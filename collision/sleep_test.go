package collision_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/testkit/exactgeom"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Marked picks what a query of the test writes.
type Marked struct{}

// meddler changes a few of many colliders in each tick, by every means there is.
type meddler struct {
	*stage
	all     *ecs.Query
	marked  *ecs.Query1[at]
	answers []string
}

func newMeddler(t *testing.T) *meddler {
	m := &meddler{stage: newStage(t)}
	m.all, m.marked = ecs.NewQuery(m.World, ecs.All[at](), ecs.IncludeDisabled()), ecs.NewQuery1[at](m.World, ecs.All[Marked]())
	for _, before := range []string{"collision.Movement", "collision.Triggers", "hear"} {
		m.InsertBefore(before, ecs.System{Name: "meddle before " + before, Update: m.meddle})
		m.InsertBefore(before, ecs.System{Name: "ask before " + before, Update: m.ask})
	}
	return m
}

func (m *meddler) spawn(d dice) {
	shape, parts := onLayer(fmt.Sprint(d.IntN(3)), d.shape()), []any{d.place(150)}
	switch d.IntN(8) {
	case 0, 1:
		parts = append(parts, trigger{Mask: [][]string{nil, {"0"}, {"1", "2"}}[d.IntN(3)], Once: d.IntN(3) == 0})
	case 2, 3:
		shape.Solid = true
	}
	m.add("thing", append(parts, shape)...)
}

func (m *meddler) meddle() {
	d, all := newDice(m.Rand().Int(0, 1<<30), 1), m.all.AppendEntities(nil)
	e, other, places := all[d.IntN(len(all))], all[d.IntN(len(all))], ecs.Of[at](m.World)
	switch d.IntN(17) {
	case 0:
		place := places.Get(e)
		m.ask() // The pointer outlives a question.
		*place = d.place(150)
	case 1:
		m.Set(e, d.place(150))
	case 2:
		places.Add(e, d.place(150))
	case 3:
		*(*at)(places.Type().Pointer(internal.Private, e)) = d.place(150)
	case 4:
		ecs.Of[collision.Collider](m.World).Stored(e).Layer = fmt.Sprint(d.IntN(3))
	case 5:
		m.Set(e, d.shape())
	case 6:
		m.Destroy(e)
		m.spawn(d)
	case 7:
		m.SetEnabled(e, !m.Enabled(e))
	case 8:
		m.Set(e, Marked{})
	case 9:
		for _, place := range m.marked.All() {
			m.ask()
			place.X += 3
		}
	case 10:
		m.Set(e, speed(d.point(90)))
	case 11:
		ecs.Of[speed](m.World).Remove(e)
	case 12:
		if e != other && ecs.Of[ecs.Children](m.World).Get(e) == nil {
			m.SetParent(e, other)
			m.Set(e, spatial.Offset(d.place(30)))
		}
	case 13:
		if zone := ecs.Of[trigger](m.World).Get(e); zone != nil {
			zone.Spent, zone.Mask = false, []string{fmt.Sprint(d.IntN(3))}
		}
	case 14:
		m.space.Glide(e, spatial.AxisX|spatial.AxisRotation, d.place(150))
	case 15:
		m.Set(e, trigger{})
	case 16:
		ecs.Of[spatial.Offset](m.World).Remove(e)
	}
}

func (m *meddler) ask() {
	for _, f := range []filter{{Everything: true}, {Mask: []string{"1"}}} {
		for _, hit := range m.space.OverlapBox(nil, xy{}, xy{X: 300, Y: 200}, 0, f) {
			m.answers = append(m.answers, fmt.Sprint(hit.Entity, hit.Distance, hit.Solid))
		}
	}
}

// A world that has just been restored reads every collider, so it shows what one that has run on has missed.
func TestNoChangeToAStillColliderIsMissed(t *testing.T) {
	for seed := range 4 {
		s, fresh, d := newMeddler(t), newMeddler(t), newDice(seed, 1)
		for range 200 {
			s.spawn(d)
			for range 16 { // so that no other shares its mark
				s.add("filler")
			}
		}
		*s.Rand() = ecs.NewRand(uint64(seed))
		for range 100 {
			if err := fresh.Restore(s.Snapshot()); err != nil {
				t.Fatal(err)
			}
			s.answers, fresh.answers = nil, nil
			s.Tick()
			if fresh.Tick(); s.Hash() != fresh.Hash() || !slices.Equal(s.answers, fresh.answers) {
				t.Fatalf("seed %d, tick %d: the worlds differ; the answers agree: %v", seed, s.Now(), slices.Equal(s.answers, fresh.answers))
			}
		}
		if awake := s.space.Awake(); awake < 20 || awake > 150 || len(s.log) < 100 {
			t.Errorf("%d are awake, and %d things happened", awake, len(s.log))
		}
	}
}

func TestAPointerThatIsKeptStillWorks(t *testing.T) {
	s := newStage(t)
	s.zone("zone", 100, 0, box(8, 8), trigger{})
	parent, child := s.add("parent", at{}), s.add("child", at{}, spatial.Offset{Y: 50}, box(8, 8))
	s.SetParent(child, parent)
	thing := s.add("thing", at{}, box(8, 8))
	place, offset := s.place(thing), ecs.Of[spatial.Offset](s.World).Get(child)
	s.run(40)
	place.X = 100
	s.run(2)
	*offset = spatial.Offset{X: 100}
	s.run(1)
	s.expect("41 enter zone thing", "43 enter zone child")
}

func TestALevelThatKeepsStillIsAsleep(t *testing.T) {
	rows := `"` + strings.Repeat(strings.Repeat("#.", 20)+`", "`+strings.Repeat(".#", 20)+`", "`, 20) + `."`
	coins := strings.Repeat(`{"components": {"Transform": {"x": 8}, "Shape": {}, "Collider": {"shape": "circle", "radius": 2}, "Trigger": {}}}, `, 500)
	game, err := flint.New(t.Context(), flint.Options{Source: scenes.FromFS(fstest.MapFS{
		"game.json": {Data: []byte(`{"start": "main", "scenes": {"main": "main.json"}}`)},
		"main.json": {Data: []byte(`{"entities": [{"name": "level", "components": {"Transform": {"x": 3}}, "children": [` + coins + `
			{"components": {"Transform": {}, "Tilemap": {"rows": [` + rows + `], "legend": {"#": {"color": "gray", "solid": true}}}}}]},
			{"name": "hero", "components": {"Transform": {"x": 27, "y": 8}, "Collider": {"shape": "circle", "radius": 3}, "TopDown": {}, "Camera": {}}},
			{"components": {"Transform": {"x": 59, "y": 8}, "Collider": {"shape": "circle", "radius": 3}, "Chaser": {"target": "hero"}}}]}`)},
	})})
	if err != nil || game.Step(t.Context(), 30) != nil {
		t.Fatal(err)
	}
	defer game.Close()
	space := collision.SpaceOf(game.World)
	if space.Awake() > 40 {
		t.Errorf("%d of %d are awake", space.Awake(), game.World.Len())
	}
	ecs.Of[at](game.World).Get(game.World.Find("level")).Y = -1000
	game.World.Tick()
	if hits := space.OverlapPoint(nil, xy{X: 8, Y: -995}, filter{}); len(hits) != 1 {
		t.Errorf("the tiles have not gone along: %v", hits)
	}
}

func TestNearestMatchesBruteForce(t *testing.T) {
	for seed, scale := range scales {
		d, s, found := newDice(seed, scale), newStage(t), 0
		var all []ecs.Entity
		for i := range 400 {
			shape := onLayer(fmt.Sprint(d.IntN(1+i/10)), d.shape())
			if i%50 == 0 {
				shape.Offset = d.point(300)
			}
			if all = append(all, s.add("thing", d.place(200), shape)); i%2 == 0 {
				s.Set(all[i], speed(d.point(60)))
			}
		}
		s.run(1)
		for range 300 {
			from, within := d.point(400), []float64{math.Inf(1), d.number(0, 100)}[d.IntN(2)]
			f := filter{Mask: [][]string{nil, {fmt.Sprint(d.IntN(40))}}[d.IntN(2)], Accept: func(e ecs.Entity) bool { return e.Index()%5 > 0 }}
			var want ecs.Entity
			least := within
			for _, e := range slices.Backward(all) {
				if distance := s.place(e).Position().Sub(from).Length(); distance <= least && f.Accept(e) && (f.Mask == nil || f.Mask[0] == s.collider(e).Layer) {
					want, least = e, distance
				}
			}
			hit, ok := s.space.Nearest(from, within, f)
			if hit.Entity != want || ok == want.IsZero() || ok && hit.Distance != least {
				t.Fatalf("from %v within %v: got %+v, want %v at %v", from, within, hit, want, least)
			} else if ok {
				found++
			}
		}
		if found < 100 {
			t.Errorf("only %d were found", found)
		}
	}
}

func TestALargePolygonActsAsItsPieces(t *testing.T) {
	d, s := newDice(1, 1), newStage(t)
	ground := polygon()
	for i := range 600 {
		ground.Points = append(ground.Points, [2]float64{float64(8 * i), math.Round(20 * math.Sin(float64(i)/5))})
	}
	ground.Points = append(ground.Points, [2]float64{599 * 8, 200}, [2]float64{0, 200})
	e := s.add("ground", at{}, ground)
	for _, rotation := range []float64{0, 30} {
		s.place(e).Rotation = rotation
		shape, found := s.exact(e), 0
		for range 60 {
			centre := xy{X: d.Float64() * 4800, Y: d.Float64()*60 - 40}.Rotate(rotation)
			hits := s.space.OverlapCircle(nil, centre, 4, filter{})
			if found += len(hits); len(hits) == 1 != exactgeom.Overlap(exactgeom.Circle(centre.X, centre.Y, 4), shape) {
				t.Fatalf("at %v, turned %v: %v", centre, rotation, hits)
			}
		}
		if found < 10 || found > 50 {
			t.Errorf("%d of 60 overlap", found)
		}
	}
}
