package ecs_test

import (
	"testing"

	"github.com/flintecs/flint/ecs"
)

func TestMisusePanicsWithTheNameAndTheRemedy(t *testing.T) {
	type unknown struct{}
	type callback struct{ Inner struct{ Then func() } }
	type node struct{ Next *node }
	inJob := func(w *ecs.World, work func()) {
		w.SetWorkers(2)
		w.Job(func(*ecs.Commands) { work() })
		w.Job(nil)
		w.WaitJobs()
	}
	inLoop := func(w *ecs.World, work func()) {
		for range ecs.NewQuery1[Position](w).All() {
			work()
		}
	}
	for name, c := range map[string]struct {
		do    func(*ecs.World, ecs.Entity)
		words []string
	}{
		"lasting access to a single-fire type": {func(w *ecs.World, _ ecs.Entity) { ecs.Of[Hit](w) }, []string{"Hit", "ecs.SingleFireOf[Hit]"}},
		"firing a lasting type":                {func(w *ecs.World, e ecs.Entity) { w.Fire(e, e, Position{}) }, []string{"Fire", "Position", "ecs.Of[Position]"}},
		"creating with a single-fire type":     {func(w *ecs.World, _ ecs.Entity) { create(t, w, Hit{}) }, []string{"Create", "Hit", "SingleFireOf"}},
		"an unknown type":                      {func(w *ecs.World, _ ecs.Entity) { create(t, w, unknown{}) }, []string{"Create", "ecs.Of[ecs_test.unknown]"}},
		"an unnamed type":                      {func(w *ecs.World, _ ecs.Entity) { ecs.Of[*Position](w) }, []string{"Position", "named type"}},
		"a function in a component":            {func(w *ecs.World, _ ecs.Entity) { ecs.Of[callback](w) }, []string{"callback.Inner.Then", `ecs:"-"`}},
		"a linked component":                   {func(w *ecs.World, _ ecs.Entity) { ecs.Of[node](w) }, []string{"node.Next", "ecs.Entity"}},
		"rules twice":                          {func(w *ecs.World, _ ecs.Entity) { ecs.RegisterSingleFire(w, ecs.FireRules[Hit]{}) }, []string{"Hit", "once"}},
		"an event that merges": {func(w *ecs.World, _ ecs.Entity) {
			ecs.RegisterSingleFire(w, ecs.FireRules[unknown]{Event: true, Merge: func(*unknown, unknown) {}})
		}, []string{"unknown", "drop Event or Merge"}},
		"a barrier that never runs": {func(w *ecs.World, _ ecs.Entity) {
			ecs.RegisterSingleFire(w, ecs.FireRules[unknown]{Barrier: "late"})
			w.Tick()
		}, []string{"unknown", `ecs.BarrierSystem("late")`}},
		"a type twice in an archetype": {func(w *ecs.World, _ ecs.Entity) { ecs.NewArchetype2[Tag, Tag](w) }, []string{"Tag", "once"}},
		"a query that cannot match":    {func(w *ecs.World, _ ecs.Entity) { ecs.NewQuery1[Tag](w, ecs.Exclude[Tag]()) }, []string{"Tag", "drop one"}},
		"a stray Optional":             {func(w *ecs.World, _ ecs.Entity) { ecs.NewQuery(w, ecs.Optional[Tag]()) }, []string{"Optional[Tag]", "add it"}},
		"a query for shared state":     {func(w *ecs.World, _ ecs.Entity) { ecs.NewQuery1[ecs.Status](w) }, []string{"Status", "ecs.Shared[Status]"}},
		"unshared state":               {func(w *ecs.World, _ ecs.Entity) { ecs.Shared[unknown](w) }, []string{"unknown", "ShareValue"}},
		"sharing twice":                {func(w *ecs.World, _ ecs.Entity) { ecs.ShareValue(w, ecs.Status{}) }, []string{"Status", "once"}},
		"a collection with no Clear":   {func(w *ecs.World, _ ecs.Entity) { ecs.ShareCollection(w, unknown{}) }, []string{"unknown", "Clear()"}},
		"adding to the Messenger":      {func(w *ecs.World, _ ecs.Entity) { ecs.Of[Tag](w).Add(w.Messenger(), Tag{}) }, []string{"Tag", "ShareValue"}},
		"destroying the Messenger":     {func(w *ecs.World, _ ecs.Entity) { w.Destroy(w.Messenger()) }, []string{"destroy the Messenger"}},
		"its own ancestor":             {func(w *ecs.World, e ecs.Entity) { w.SetParent(e, e) }, []string{"SetParent", `"hero"`}},
		"a missing passive system":     {func(w *ecs.World, _ ecs.Entity) { ecs.Passive[*unknown](w) }, []string{"unknown", "PassiveSystem"}},
		"a missing system":             {func(w *ecs.World, _ ecs.Entity) { w.RemoveSystem("nope") }, []string{"nope", "ecs.CreateFactory"}},
		"a removed barrier":            {func(w *ecs.World, _ ecs.Entity) { w.RemoveSystem(string(ecs.EndOfTick)) }, []string{"EndOfTick", "leave it"}},
		"a system's name twice": {func(w *ecs.World, _ ecs.Entity) {
			w.AddSystems(ecs.Regular, ecs.System{Name: "twin"}, ecs.System{Name: "twin"})
		}, []string{"twin", "ReplaceSystem"}},
		"notices with nothing to watch": {func(w *ecs.World, _ ecs.Entity) {
			w.AddSystems(ecs.Regular, ecs.System{Name: "deaf", Started: func(ecs.Entity) {}})
		}, []string{"deaf", "set Watch"}},
		"a tick within a tick":    {func(w *ecs.World, _ ecs.Entity) { each(w, ecs.Regular, "again", w.Tick); w.Tick() }, []string{"Tick", "between ticks"}},
		"a swap within a loop":    {func(w *ecs.World, _ ecs.Entity) { inLoop(w, func() { w.SwapScene(ecs.Swap{}) }) }, []string{"SwapScene", "after the loop"}},
		"destroying within a job": {func(w *ecs.World, e ecs.Entity) { inJob(w, func() { w.Destroy(e) }) }, []string{"job", "*Commands"}},
		"firing within a job":     {func(w *ecs.World, e ecs.Entity) { inJob(w, func() { w.Fire(e, e, Hit{}) }) }, []string{"Hit", "FireLater"}},
		"drawing within a job":    {func(w *ecs.World, _ ecs.Entity) { inJob(w, func() { w.Rand() }) }, []string{"Rand", "NewRand"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld()
			e := create(t, w, ecs.Name("hero"), Position{})
			panics(t, func() { c.do(w, e) }, c.words...)
		})
	}
}
