package collision_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

type trigger = collision.Trigger

func TestCrossingAZoneIsOneEnterAndOneExit(t *testing.T) {
	notched := polygon(-32, -32, 0, -20, 32, -32, 32, 32, 0, 2, -32, 32)
	for _, area := range []collision.Collider{box(64, 64), circle(32), square(64), notched} {
		for _, shape := range eights() {
			s := newStage(t)
			s.add("hero", at{X: -50.5}, speed{X: 60}, shape)
			s.zone("zone", 0, 0, area, trigger{})
			s.run(120)
			s.expect("15 enter zone hero", "87 exit zone hero")
		}
	}
}

func TestEachPhaseFiresInItsOwnTick(t *testing.T) {
	s := newStage(t)
	s.hero(5.5, 0, 60, 0)
	s.zone("zone", 0, 0, box(8, 8), trigger{OnEnter: ecs.Firings{Say{"in"}, Say{"again"}}, OnStay: say("still"), OnExit: say("out"), Self: say("self")})
	var phases []string
	for range 4 {
		s.Tick()
		for c := range s.space.Contacts() {
			phases = append(phases, fmt.Sprint(c.Phase, " ", s.names[c.Trigger], " ", s.names[c.Entity]))
		}
	}
	s.expect("1 enter zone hero", "1 in hero", "1 again hero", "1 self zone", "2 still hero", "3 exit zone hero", "3 out hero")
	if want := []string{"enter zone hero", "stay zone hero", "exit zone hero"}; !slices.Equal(phases, want) {
		t.Errorf("the contacts were %q", phases)
	}
}

func TestTouchingIsNotOverlapping(t *testing.T) {
	for _, origin := range []float64{0, 0.1, -3e6 + 0.1, 9999000.7} {
		for _, shape := range eights() {
			for _, rotation := range []float64{0, 90, -180, 630} {
				s := newStage(t)
				s.add("hero", at{X: origin, Y: origin, Rotation: rotation}, shape)
				for _, other := range eights() {
					for _, d := range []xy{{X: 8}, {X: -8}, {Y: 8}, {Y: -8}} {
						s.add("zone", at{X: origin + d.X, Y: origin + d.Y, Rotation: 270}, other, trigger{})
					}
				}
				s.zone("barely", origin+8-1e-5, origin, box(8, 8), trigger{})
				s.run(2)
				s.expect("1 enter barely hero")
			}
		}
	}
}

func TestRoundingThatGathersDoesNotShiftAnEnter(t *testing.T) {
	for _, origin := range []float64{0, 1000, 3e6} {
		for _, vx := range []float64{6, 10, 20} {
			s := newStage(t)
			s.hero(origin-28, 0, vx, 0)
			s.zone("zone", origin, 0, box(8, 8), trigger{})
			s.zone("beside", origin, 8, box(800, 8), trigger{})
			s.run(400)
			s.expect(fmt.Sprint(20*60/vx+1, " enter zone hero"), fmt.Sprint(36*60/vx, " exit zone hero"))
		}
	}
}

func TestRotationIsClockwiseAndTurnsTheOffset(t *testing.T) {
	s := newStage(t)
	arm := circle(2)
	arm.Offset = xy{X: 50}
	s.add("bar", at{Rotation: 45}, box(100, 4), trigger{})
	s.add("arm", at{Rotation: 90}, arm, trigger{})
	for _, p := range []xy{{X: 30, Y: 30}, {X: 30, Y: -30}, {Y: 50}, {X: 50}} {
		s.add(fmt.Sprint(p), at{X: p.X, Y: p.Y}, box(8, 8))
	}
	s.run(1)
	s.expect("1 enter bar {30 30}", "1 enter arm {0 50}")
}

func TestWhatATriggerSenses(t *testing.T) {
	for _, c := range []struct {
		mask []string
		want string
	}{{nil, "plain other"}, {[]string{}, ""}, {[]string{"b", "a"}, "plain wall shot zone"}, {[]string{"A"}, ""}} {
		s := newStage(t)
		s.zone("sensor", 0, 0, onLayer("a", box(9, 9)), trigger{Mask: c.mask})
		s.add("plain", onLayer("a", circle(1)))
		s.add("other", at{}, circle(1))
		s.add("wall", at{}, onLayer("a", solid(circle(1))))
		s.add("shot", at{}, onLayer("b", circle(1)), Shot{})
		s.zone("zone", 0, 0, onLayer("a", circle(1)), trigger{Mask: []string{}})
		s.run(1)
		if got := strings.ReplaceAll(strings.Join(s.log, " "), "1 enter sensor ", ""); got != c.want {
			t.Errorf("the mask %#v senses %q, want %q", c.mask, got, c.want)
		}
	}
}

func TestOnceSensesTheFirstEntrantOnly(t *testing.T) {
	s := newStage(t)
	s.add("slow", at{X: -60}, speed{X: 3600}, box(8, 8))
	s.add("first", at{X: 30}, speed{X: -1740}, box(8, 8))
	s.add("tied", at{Y: 30}, speed{Y: -1740}, circle(4))
	zone := s.zone("zone", 0, 0, box(8, 8), trigger{Once: true, OnExit: say("out")})
	s.run(3)
	s.expect("1 enter zone first", "2 exit zone first", "2 out first")
	*s.place(s.Find("first")) = at{}
	s.run(1)
	s.expect()
	if got := s.space.Explain(zone, s.Find("first")); got != collision.Spent {
		t.Error(got)
	}
}

func TestMotionIsSwept(t *testing.T) {
	for _, shape := range eights() {
		for _, wire := range []collision.Collider{box(0.01, 100), circle(0.01), polygon(0, -9, 0.01, 0, 0, 9, 0.005, 0)} {
			s := newStage(t)
			s.add("hero", at{X: -4e5}, speed{X: 1e7}, shape)
			s.zone("wire", 0, 0, wire, trigger{})
			s.add("missed", at{X: -4e5, Y: 54}, speed{X: 1e7}, shape)
			s.run(5)
			s.expect("3 enter wire hero", "4 exit wire hero")
		}
	}
}

func TestAMovingTriggerIsSweptAgainstMovingBodies(t *testing.T) {
	s := newStage(t)
	s.add("blade", at{X: -100}, speed{X: 12000}, box(2, 2), trigger{})
	s.add("still", at{X: 50}, box(8, 8))
	s.add("crossing", at{Y: -100}, speed{Y: 12000}, box(8, 8))
	s.add("late", at{X: -50, Y: -100}, speed{Y: 12000}, box(8, 8))
	s.add("ahead", at{X: -80}, speed{X: 12000}, box(8, 8))
	s.run(1)
	s.expect("1 enter blade crossing", "1 enter blade still")
}

func TestAChildIsSweptWithItsParent(t *testing.T) {
	for _, parentShape := range [][]any{{}, {box(8, 8)}} {
		s := newStage(t)
		parent := s.add("parent", append(parentShape, at{}, speed{X: 6000})...)
		s.SetParent(s.add("tail", at{X: -20}, spatial.Offset{X: -20}, box(8, 8), trigger{}), parent)
		s.add("post", at{X: 130}, box(2, 2))
		s.run(3)
		s.expect("2 enter tail post", "3 exit tail post")
	}
}

func TestTheSweepFollowsASlide(t *testing.T) {
	s := newStage(t)
	s.hero(0, 0, 12000, 12000)
	s.wall(100, 59, 1000, 10)
	s.zone("at the bend", 45, 50, box(4, 4), trigger{})
	s.zone("on the chord", 100, 25, box(4, 4), trigger{})
	s.zone("under the floor", 100, 100, box(20, 20), trigger{})
	s.zone("flush in the floor", 100, 59, box(1000, 10), trigger{})
	s.run(1)
	s.expect("1 enter at the bend hero")
}

func TestFirstIsAlongThePathAndThenInTheFile(t *testing.T) {
	s := newStage(t)
	hero := s.hero(0, 0, 6001, 0)
	s.zone("far", 80, 0, box(8, 8), trigger{OnEnter: jumpTo(0, 100)})
	s.zone("near", 40.3, 0, circle(10.2), trigger{OnEnter: jumpTo(0, 200)})
	s.zone("as near", 30.4, 0, box(0.6, 8), trigger{OnEnter: jumpTo(0, 300)})
	s.run(1)
	s.expect("1 enter near hero", "1 enter as near hero", "1 enter far hero")
	s.expectAt(hero, 0, 200)
}

func TestAnExitTakesItsPlaceAlongThePath(t *testing.T) {
	s := newStage(t)
	hero := s.hero(0, 0, 0, 0)
	s.zone("room", 0, 0, box(100, 8), trigger{})
	s.zone("outside", 80, 0, box(8, 8), trigger{})
	s.zone("inside", 30, 0, box(8, 8), trigger{})
	s.run(1)
	s.speed(hero).X = 6000
	s.run(1)
	s.expect("1 enter room hero", "2 enter inside hero", "2 exit room hero", "2 enter outside hero")
}

func TestAJumpTripsNothingOnTheWay(t *testing.T) {
	s := newStage(t)
	hero := s.hero(0, 0, 60, 0)
	s.zone("portal", 0, 0, box(8, 8), trigger{OnEnter: jumpTo(500, 0)})
	s.zone("between", 250, 0, box(20, 20), trigger{})
	s.run(3)
	s.place(hero).X = 100
	s.run(3)
	s.expect("1 enter portal hero", "2 exit portal hero")
	s.expectAt(hero, 103, 0)
}

func TestArrivalWithholdsJumpsUntilTheEntityHasLeft(t *testing.T) {
	s := newStage(t)
	hero := s.hero(0, 0, 0, 0)
	s.zone("a", 0, 0, box(8, 8), trigger{OnEnter: jumpTo(200, 0)})
	b := s.zone("b", 200, 0, box(8, 8), trigger{OnEnter: append(jumpTo(0, 50), Say{"burn"}), OnStay: jumpTo(0, 50)})
	s.run(3)
	s.expect("1 enter a hero", "2 exit a hero", "2 enter b hero", "2 drop Transition hero", "2 burn hero", "3 drop Transition hero")
	if got := s.space.Explain(b, hero); got != collision.Withheld {
		t.Error(got)
	}
	s.speed(hero).X = 600
	s.run(1)
	s.speed(hero).X = -600
	s.run(1)
	s.expectAt(hero, 0, 50)
}

func TestArrivalIsJudgedWhereTheEntityLands(t *testing.T) {
	// Out of the far portal within one tick of arriving in it, and into one that it arrived just short of.
	s := newStage(t)
	hero := s.hero(0, 0, 1200, 0)
	s.zone("a", 0, 0, box(8, 8), trigger{OnEnter: jumpTo(200, 0)})
	s.zone("b", 200, 0, box(8, 8), trigger{OnEnter: jumpTo(0, 0)})
	s.zone("c", 208, 0, box(8, 8), trigger{OnEnter: jumpTo(0, 99)})
	s.run(2)
	s.expectAt(hero, 0, 99)
}

func TestAPortalThatPushesBackWorksEveryTime(t *testing.T) {
	for _, vx := range []float64{60, 6000} {
		s := newStage(t)
		hero := s.hero(-8.5, 0, vx, 0)
		s.zone("fence", 0, 0, box(8, 8), trigger{OnEnter: jumpTo(-8.5, 0)})
		s.run(2)
		s.expect("1 enter fence hero", "2 exit fence hero", "2 enter fence hero")
		s.expectAt(hero, -8.5, 0)
	}
}

func TestOnExitMayBringAnArrivalBack(t *testing.T) {
	s := newStage(t)
	hero := s.hero(0, 0, 300, 0)
	s.zone("arena", 0, 0, box(16, 16), trigger{OnExit: jumpTo(0, 0)})
	s.run(9)
	s.expectAt(hero, 0, 0)
}

func TestEveryEndGivesOneExitAndFiresOnExit(t *testing.T) {
	for name, end := range map[string]func(s *stage, e ecs.Entity){
		"destroyed":         func(s *stage, e ecs.Entity) { s.Destroy(e) },
		"disabled":          func(s *stage, e ecs.Entity) { s.SetEnabled(e, false) },
		"collider removed":  func(s *stage, e ecs.Entity) { ecs.Of[collision.Collider](s.World).Remove(e) },
		"collider disabled": func(s *stage, e ecs.Entity) { ecs.Of[collision.Collider](s.World).SetEnabled(e, false) },
		"offset":            func(s *stage, e ecs.Entity) { s.collider(e).Offset.X = 99 },
		"reshaped":          func(s *stage, e ecs.Entity) { *s.collider(e) = polygon(50, 50, 60, 50, 50, 60) },
		"shrunk":            func(s *stage, e ecs.Entity) { s.collider(e).Width = 1 },
		"made no number":    func(s *stage, e ecs.Entity) { s.place(e).X = math.NaN() },
		"replaced":          func(s *stage, e ecs.Entity) { s.Destroy(e); s.add("far", at{X: 99}, box(1, 1)) },
		"given or denied Trigger": func(s *stage, e ecs.Entity) {
			if triggers := ecs.Of[trigger](s.World); triggers.Get(e) == nil {
				triggers.Add(e, trigger{})
			} else {
				triggers.Remove(e)
			}
		},
	} {
		for _, side := range []string{"hero", "zone"} {
			t.Run(side+" "+name, func(t *testing.T) {
				s := newStage(t)
				hero := s.hero(6, 0, 0, 0)
				s.zone("zone", 0, 0, box(8, 8), trigger{OnExit: say("out")})
				s.run(2)
				end(s, s.Find(side))
				s.run(3)
				s.expect("1 enter zone hero", "3 exit zone hero", "3 out "+s.names[hero])
			})
		}
	}
}

func TestASwapEndsContactsButFiresNothing(t *testing.T) {
	s := newStage(t)
	hero := s.hero(0, 0, 0, 0)
	aura := s.zone("aura", 0, 0, box(8, 8), trigger{OnExit: say("aura's")})
	s.zone("door", 0, 0, box(8, 8), trigger{OnExit: say("door's")})
	s.add("rat", at{}, circle(1))
	s.run(1)
	s.log = nil
	s.SwapScene(ecs.Swap{Keep: func(e ecs.Entity) bool { return e == hero || e == aura }})
	s.run(1)
	s.expect("1 exit door hero", "1 exit aura rat", "1 exit door rat")
	var phases []collision.Phase
	for c := range s.space.Contacts() {
		phases = append(phases, c.Phase)
	}
	if want := []collision.Phase{collision.Stay, collision.Exit, collision.Exit, collision.Exit}; !slices.Equal(phases, want) {
		t.Errorf("the contacts are %v, want %v", phases, want)
	}
	s.SwapScene(ecs.Swap{NewGame: true})
	s.run(2)
	s.expect("2 exit aura hero")
}

func TestAnOverlayKeepsTheLevelsContacts(t *testing.T) {
	s := newStage(t)
	s.hero(0, 0, 0, 0)
	s.zone("lava", 0, 0, box(8, 8), trigger{OnStay: say("burn")})
	coin := s.zone("coin", 0, 0, box(8, 8), trigger{OnExit: say("out")})
	s.run(1)
	s.Destroy(coin)
	s.Freeze(func() {
		s.add("cursor", at{}, circle(1))
		s.zone("button", 0, 0, box(8, 8), trigger{OnExit: say("unloaded")})
	})
	s.run(2)
	if got := slices.Collect(s.space.Contacts()); len(got) != 1 {
		t.Errorf("under the overlay the contacts are %v", got)
	}
	s.Thaw()
	s.run(1)
	s.expect("1 enter lava hero", "1 enter coin hero", "2 enter button cursor",
		"4 exit coin hero", "4 exit button cursor", "4 burn hero", "4 out hero")
}

func TestADoorThatNeedsAKey(t *testing.T) {
	s, keys := newStage(t), 0.0
	condition.SetCounters(s.World, func(name string) float64 { return map[string]float64{"keys": keys}[name] })
	hero := s.hero(0, 0, 0, 0)
	door := s.zone("door", 0, 0, box(8, 8), trigger{
		If: &condition.Condition{Counter: "keys"}, Once: true,
		Else: say("locked"), OnEnter: say("open"), OnStay: say("wait"), OnExit: say("shut"),
	})
	s.run(2)
	if got := s.space.Explain(door, hero); got != collision.ConditionUnmet {
		t.Error(got)
	}
	s.place(hero).X = 50
	s.run(1)
	s.place(hero).X = 0
	s.run(1)
	s.expect("1 enter door hero", "1 locked hero", "3 exit door hero", "4 enter door hero", "4 locked hero")
	keys = 1
	s.run(2)
	keys = 0
	s.run(1)
	s.place(hero).X = 50
	s.run(1)
	s.expect("5 open hero", "6 wait hero", "8 exit door hero", "8 shut hero")
}

func TestExplain(t *testing.T) {
	s := newStage(t)
	hero, wall := s.hero(0, 0, 0, 0), s.wall(0, 8, 8, 8)
	zone, far := s.zone("zone", 0, 0, box(30, 30), trigger{}), s.zone("far", 99, 0, box(8, 8), trigger{})
	s.run(1)
	for want, pair := range map[collision.Verdict][2]ecs.Entity{
		collision.Overlapping: {zone, hero}, collision.NoOverlap: {far, hero}, collision.MaskedOut: {zone, wall},
		collision.NotATrigger: {hero, zone}, collision.NotACollider: {zone, {}},
	} {
		if got := s.space.Explain(pair[0], pair[1]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOutline(t *testing.T) {
	c := box(4, 2)
	c.Offset.X = 10
	got := collision.AppendOutline(nil, &c, at{X: 100, Rotation: 90})
	if want := []xy{{X: 101, Y: 8}, {X: 101, Y: 12}, {X: 99, Y: 12}, {X: 99, Y: 8}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBadValuesFromGoAreReportedOnceByName(t *testing.T) {
	for says, components := range map[string][]any{
		"x NaN":          {at{X: math.NaN()}, box(8, 8), speed{X: 1}},
		"y +Inf":         {at{Y: math.Inf(1)}, solid(box(8, 8))},
		"rotation NaN":   {at{Rotation: math.NaN()}, box(8, 8), trigger{}},
		"Velocity":       {at{X: 500}, box(8, 8), speed{X: math.Inf(-1)}},
		"radius is -1":   {at{}, circle(-1)},
		"0 by 8":         {at{}, box(0, 8)},
		"crosses itself": {at{}, polygon(0, 0, 4, 4, 4, 0, 0, 4)},
		"no points":      {at{}, polygon()},
		`shape is ""`:    {at{}, collision.Collider{}},
	} {
		s := newStage(t)
		s.add("odd", components...)
		s.wall(0, 50, 8, 8)
		s.hero(0, 0, 0, 0)
		s.zone("zone", 0, 0, box(8, 8), trigger{})
		s.run(3)
		s.expect("1 enter zone hero")
		if len(s.faults) != 1 || !strings.Contains(s.faults[0], `"odd"`) || !strings.Contains(s.faults[0], says) {
			t.Errorf("reported %q, want one fault that says %q", s.faults, says)
		}
	}
}

func TestCheckNamesTheField(t *testing.T) {
	for want, value := range map[string]interface {
		Check(func(field, problem string))
	}{
		"width height ": new(box(0, 0)),
		"radius ":       new(circle(0)),
		"points ":       new(polygon(0, 0, 1, 1, 2, 2)),
		"oneWay ":       &collision.Collider{Shape: collision.Circle, Radius: 1, OneWay: true},
		"else ":         &trigger{Else: say("no")},
		"":              new(polygon(0, 0, 1, 0, 1, 1e-12, 0, 1)),
	} {
		got := ""
		value.Check(func(field, _ string) { got += field + " " })
		if got != want {
			t.Errorf("%+v: faults at %q, want %q", value, got, want)
		}
	}
}

// Triggers skips reading the components again if no system has run since Movement.
func TestAChangeBetweenMovementAndTriggersCountsInThatTick(t *testing.T) {
	for name, change := range map[string]func(s *stage, hero, zone ecs.Entity){
		"a wider body":   func(s *stage, hero, _ ecs.Entity) { s.collider(hero).Width = 200 },
		"a wider zone":   func(s *stage, _, zone ecs.Entity) { s.collider(zone).Radius = 60 },
		"a placed body":  func(s *stage, hero, _ ecs.Entity) { s.place(hero).X = 50 },
		"a shifted zone": func(s *stage, _, zone ecs.Entity) { s.collider(zone).Offset.X = -50 },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			hero, zone := s.hero(0, 0, 60, 0), s.zone("zone", 50, 0, circle(4), trigger{})
			s.InsertAfter("collision.Movement", ecs.System{
				Name: "change", When: func() bool { return s.Now() == 3 }, Update: func() { change(s, hero, zone) },
			})
			s.run(4)
			s.expect("3 enter zone hero")
		})
	}
}

func TestAChildThatMovementTurnsIsSensedAsTurned(t *testing.T) {
	s := newStage(t)
	s.RemoveSystem("follow")
	parent := s.add("parent", at{})
	s.SetParent(s.add("arm", at{}, spatial.Offset{}, box(100, 2)), parent)
	s.zone("zone", 0, 40, circle(4), trigger{})
	s.run(2)
	s.place(parent).Rotation = 90
	s.run(2)
	s.expect("3 enter zone arm")
}
