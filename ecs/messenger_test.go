package ecs_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
)

type (
	lives    int
	score    int
	backlog  []int
	settings struct {
		Gravity int
		Layers  []string
	}
	pathMap struct {
		For string
		log *[]string `ecs:"-"`
	}
	pool struct {
		Items []int
		log   *[]string `ecs:"-"`
	}
)

func (p *pathMap) Dispose() { *p.log = append(*p.log, "dispose "+p.For) }
func (p *pool) Clear()      { p.Items = p.Items[:0] }
func (p *pool) Dispose()    { *p.log = append(*p.log, "dispose pool") }

func TestTheMessengerInASwap(t *testing.T) {
	w := newWorld()
	var log []string
	ecs.RegisterConfig(w, settings{Gravity: 10})
	left, points := ecs.ShareValue(w, lives(3)), ecs.ShareValue(w, score(0), ecs.KeepAcrossScenes)
	queue, spare := ecs.ShareCollection(w, make(backlog, 0, 64)), ecs.ShareCollection(w, pool{log: &log})
	paths := ecs.ShareSceneCollection(w, func(scene string) pathMap {
		return pathMap{fmt.Sprint(scene, ecs.Config[settings](w).Gravity), &log}
	})
	equal(t, w.SceneReady(), false)
	w.SwapScene(ecs.Swap{Scene: "moon", Config: []any{settings{Gravity: 2}}})
	*left, *points, *queue, spare.Items = 1, 50, append(*queue, 7), []int{1}
	equal(t, ecs.Shared[lives](w) == left && w.TypeOf(left).Get(w.Messenger()) == any(left), true)

	w.SwapScene(ecs.Swap{Scene: "earth"})
	equal(t, []int{int(*left), int(*points), len(*queue), cap(*queue), len(spare.Items)}, []int{3, 50, 0, 64, 0})
	equal(t, paths.For, "earth10")
	equal(t, *w.Status(), ecs.Status{Scene: "earth", InitCompleted: true, Changed: true})
	w.SwapScene(ecs.Swap{Scene: "again", NewGame: true})
	equal(t, *points, 0)
	w.Close()
	w.Close()
	equal(t, log, []string{"dispose moon2", "dispose earth10", "dispose pool", "dispose again10"})
}

func TestConfigIsReadOnly(t *testing.T) {
	w := newWorld()
	ecs.RegisterConfig(w, settings{Layers: []string{"a"}})
	ecs.Config[settings](w).Layers[0] = "changed"
	w.TypeOf(settings{}).Get(w.Messenger()).(*settings).Layers[0] = "changed"
	equal(t, ecs.Config[settings](w).Layers, []string{"a"})
}

func TestSystemResetIsUpForOneLap(t *testing.T) {
	w := newWorld()
	each(w, ecs.Basic, "swap", func() {
		if w.Now() == 2 {
			w.SwapScene(ecs.Swap{})
		}
	})
	var ticks []uint64
	each(w, ecs.UpdateOnChange, "look", func() { equal(t, ecs.SingleFireOf[ecs.SystemReset](w).Any(), w.Now() == 2) })
	w.AddSystems(ecs.Regular, ecs.SingleFireSystem(w, "hear", func(e ecs.Entity, _ *ecs.SystemReset) {
		equal(t, e, w.Messenger())
		ticks = append(ticks, w.Now())
	}))
	for range 4 {
		w.Tick()
	}
	equal(t, ticks, []uint64{2})
}

func TestASwapLeavesNothingOfTheOldScene(t *testing.T) {
	w := newWorld()
	w.DefinePrefab("p", func(ecs.Entity) error { return nil })
	cart, hero, sword := create(t, w), create(t, w, Tag{}), create(t, w)
	w.SetParent(hero, cart)
	w.SetParent(sword, hero)
	_, err := w.Commands().Create(Label{"queued"})
	check(t, err)
	_, err = w.Spawn("p")
	check(t, err)
	ecs.Of[Position](w).AddLater(w.Commands(), hero, Position{1, 1})
	ecs.SingleFireOf[Hit](w).Fire(hero, Hit{1})
	ecs.SingleFireOf[Ping](w).FireLater(w.Commands(), cart, Ping{1})
	w.Freeze(func() { create(t, w, Tag{}) })
	var kinds []string
	w.SetTracer(func(n ecs.Note) { kinds = append(kinds, string(n.Kind)) })

	w.SwapScene(ecs.Swap{Keep: func(e ecs.Entity) bool { return ecs.Of[Tag](w).Get(e) != nil }, Load: func() { create(t, w) }})
	w.Tick()
	equal(t, []bool{w.Alive(cart), w.Active(hero), w.Active(sword)}, []bool{false, true, true})
	equal(t, []int{w.Len(), w.Overlays()}, []int{3, 0})
	equal(t, ecs.Of[Position](w).Get(hero), &Position{1, 1})
	equal(t, strings.Join(kinds, " "), "unload drop drop unload scene")
}

func TestTheFactories(t *testing.T) {
	w := newWorld()
	w.DefinePrefab("rat", func(e ecs.Entity) error { w.Set(e, Position{1, 1}, Label{"rat"}); return nil })
	w.DefinePrefab("bad", func(ecs.Entity) error { return errors.New("no cheese") })
	var faults []string
	w.OnError(func(err error) { faults = append(faults, err.Error()) })
	rat, err := w.Spawn("rat", Position{5, 5})
	check(t, err)
	ecs.Of[Velocity](w).Add(rat, Velocity{2, 2})
	bad, err := w.Spawn("bad")
	check(t, err)
	_, err = w.Spawn("ghost")
	equal(t, err.Error(), `no prefab is named "ghost"`)
	w.Tick()
	var has []any
	for _, typ := range w.TypesOn(rat) {
		has = append(has, typ.Get(rat))
	}
	equal(t, has, []any{&ecs.PrefabRef{Prefab: "rat"}, &Label{"rat"}, &Position{5, 5}, &Velocity{2, 2}})
	equal(t, w.Alive(bad), false)
	equal(t, faults, []string{`cannot spawn prefab "bad": no cheese`})
}

func TestHostRequestsWaitForTheirSystem(t *testing.T) {
	w := newWorld()
	var served []string
	open := false
	jump := ecs.RequestSystem(w, "jump", "jump", func(m ecs.Message) { served = append(served, string(m.Data)) })
	jump.When = func() bool { return open }
	w.AddSystems(ecs.HandleInput, jump)
	drops := notes(w, ecs.NoteDrop)
	check(t, w.Send("jump", []byte("1")))
	check(t, w.Send("dance", nil))
	check(t, w.Send("jump", []byte("2")))
	w.Tick()
	equal(t, []int{len(served), len(*drops)}, []int{0, 1})

	w.InsertBefore("jump", ecs.RequestSystem(w, "rest", "", func(m ecs.Message) { served = append(served, m.Name) }))
	check(t, w.Send("dance", nil))
	open = true
	w.Tick()
	equal(t, served, []string{"dance", "1", "2"})
}

func TestAFullRequestQueueLosesNothing(t *testing.T) {
	w := newWorld()
	served := 0
	w.AddSystems(ecs.HandleInput, ecs.RequestSystem(w, "count", "n", func(m ecs.Message) {
		equal(t, string(m.Data), fmt.Sprint(served))
		served++
	}))
	for i := range ecs.MaxRequests {
		check(t, w.Send("n", fmt.Append(nil, i)))
	}
	equal(t, errors.Is(w.Send("n", nil), ecs.ErrQueueFull), true)
	w.Tick()
	equal(t, served, ecs.MaxRequests)
	check(t, w.Send("n", nil))
}

func TestObserversHearAfterTheTick(t *testing.T) {
	w := newWorld()
	var log []string
	each(w, ecs.Basic, "post", func() { w.Post("a", nil); w.Post("b", nil) })
	each(w, ecs.CreateDestroy, "last", func() { log = append(log, "last") })
	var stop func()
	stop = w.Observe(func(m ecs.Message) { log = append(log, "once "+m.Name); stop() })
	w.Observe(func(m ecs.Message) { log = append(log, m.Name) })
	w.Tick()
	equal(t, log, []string{"last", "once a", "a", "b"})
}

func TestTheHostMayReadTheBoardAndSendAtAnyTime(t *testing.T) {
	w := newWorld()
	each(w, ecs.Regular, "publish", func() {
		w.Board().SetNumber("tick", float64(w.Now()))
		w.Board().SetText("mood", "calm")
	})
	done := make(chan error)
	go func() {
		w.Board().Read()
		done <- w.Send("x", nil)
	}()
	w.Tick()
	check(t, <-done)
	equal(t, w.Board().Read(), map[string]any{"tick": 1.0, "mood": "calm"})
	_, isNumber := w.Board().Number("mood")
	w.Board().Delete("mood")
	_, isText := w.Board().Text("mood")
	equal(t, isNumber || isText, false)
}
