// Package ecs is Flint's entity component system. It imports only the standard
// library and works without the rest of Flint.
//
//	type Position struct{ X, Y float64 }
//	type Push struct{ X float64 }
//
//	w := ecs.NewWorld(1)
//	positions := ecs.Of[Position](w)
//	w.AddSystems(ecs.Regular, ecs.SingleFireSystem(w, "push", func(e ecs.Entity, p *Push) {
//		positions.Get(e).X += p.X
//	}))
//	crate, _ := w.Create(Position{})
//	ecs.SingleFireOf[Push](w).Fire(crate, Push{X: 3})
//	w.Tick()
//
// # Tasks
//
//   - Make entities: [World.Create]; many or often, [NewArchetype2] and its kin; from a prefab, [World.Spawn] and [Patch].
//   - Remove, disable or nest them: [World.Destroy], [World.Despawn], [World.SetEnabled], [World.SetParent].
//   - Read, add, remove or disable one component: [Of].
//   - Loop over entities: [NewQuery2] and its kin, narrowed by [All], [One], [Exclude] and [Optional].
//   - Link entities, and ask what points at one: [RegisterRelation].
//   - Visit only what has changed: [ChangeSystem].
//   - Tell every system something once: [SingleFireOf], [RegisterSingleFire], [SingleFireSystem].
//   - Run code each tick: [System], [EntitySystem], [Query2.System], [PassiveSystem], [World.AddSystems].
//   - Change structure at a chosen moment: [World.Commands], [World.CommandsAt], [BarrierSystem].
//   - Use more than one core: [World.Job], [Query2.Jobs].
//   - Share state: [ShareValue], [ShareCollection], [ShareSceneCollection], [ReadConfig].
//   - Talk with the host: [World.Send], [RequestSystem], [World.Post], [World.Observe], [World.Board].
//   - Compare and rewind: [World.Hash], [World.Snapshot], [World.Restore], [World.Rand]; in every tick, [Checkpoint].
//   - Work with types known only at run time: [World.Types], [World.Set], [World.Fire].
//
// # Components
//
// A component is plain data: numbers, strings, [Entity] handles, [Firings], and
// structs, arrays, slices, maps and pointers of those. An empty struct is a tag,
// and a slice type is a per-entity buffer. A field tagged `ecs:"-"` is a cache of
// any type: it is left out of hashes, and is zero in every copy the world makes.
// Saves know types and fields by their Go names, unless they choose others: see [SavedNamer].
//
// # Structural changes
//
// Creating, destroying, adding, removing, enabling and re-parenting are
// structural. They take effect at once, except inside a loop over a query or a
// single-fire type, a hook, or while jobs are pending. There they wait for the
// next barrier or, outside a tick, for the end of the loop. A pointer to a
// component is good until the next structural change takes effect.
//
// A world belongs to one goroutine. Only [World.Send] and [Board.Read] may be
// called from others.
package ecs

//go:generate go run ../internal/tool/genarity
