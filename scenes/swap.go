package scenes

import (
	"maps"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/spatial"
)

// stage is this package's simulation state, on the Messenger.
type stage struct {
	Overlays []string
	Closing  bool // the top overlay closes at the start of the next tick
	Next     pendingLoad
}

// pendingLoad is a load that the simulation has asked for. It takes effect at the start of the next tick.
type pendingLoad struct {
	Wanted, Overlay, Reset bool
	Scene, At, Traveller   string
	Receiver               ecs.Entity
}

// Requests is the system that takes up [LoadScene], [OpenOverlay] and [CloseOverlay], and begins the fetch. It
// belongs last in the tick, since it turns InitCompleted off.
func Requests(w *ecs.World) ecs.System {
	reg, names := registryOf(w), ecs.Of[ecs.Name](w)
	loads, opens, closes := ecs.SingleFireOf[LoadScene](w), ecs.SingleFireOf[OpenOverlay](w), ecs.SingleFireOf[CloseOverlay](w)
	drop := func(e ecs.Entity, component, reason string) {
		w.Trace(ecs.Note{Kind: ecs.NoteDrop, Entity: e, Component: component, Reason: reason})
	}
	request := func(e ecs.Entity, component string, wanted pendingLoad) {
		switch d := reg.director; {
		case d == nil:
			drop(e, component, "the world has no game files")
		case d.load != nil || reg.stage.Next.Wanted:
			drop(e, component, "another scene was asked for first")
		default:
			wanted.Wanted, wanted.Receiver = true, e
			reg.stage.Next = wanted
		}
	}
	update := func() {
		for e, load := range loads.All() {
			traveller := load.traveller
			if traveller == "" {
				traveller = nameOf(names, e)
			}
			request(e, "LoadScene", pendingLoad{Scene: load.Scene, At: load.At, Reset: load.Reset, Traveller: traveller})
		}
		staying := reg.stage.Overlays
		for e := range closes.All() {
			if len(staying) == 0 {
				drop(e, "CloseOverlay", "no overlay is open")
			} else if reg.stage.Closing {
				drop(e, "CloseOverlay", "another one closes the top overlay in this tick")
			} else {
				reg.stage.Closing = true
			}
		}
		if reg.stage.Closing {
			staying = staying[:len(staying)-1]
		}
		for e, open := range opens.All() {
			if slices.Contains(staying, open.Scene) || open.Scene == "" {
				drop(e, "OpenOverlay", "it names no scene that is not open already")
			} else {
				request(e, "OpenOverlay", pendingLoad{Scene: open.Scene, Overlay: true})
			}
		}
		if reg.director != nil {
			reg.director.current()
		}
	}
	return ecs.System{Name: "scenes.Requests", Update: update, When: func() bool { return loads.Any() || opens.Any() || closes.Any() }}
}

// Swap is the system that carries out what [Requests] took up in the tick before. It belongs first in Basic. If the
// scene has not arrived it blocks, so that no result depends on how long a fetch takes; a host that must not
// block asks [Director.Loading] first.
func Swap(w *ecs.World) ecs.System {
	reg := registryOf(w)
	s := reg.stage
	return ecs.System{Name: "scenes.Swap", When: func() bool { return s.Closing || s.Next.Wanted }, Update: func() {
		if s.Closing {
			w.Thaw()
			s.Overlays, s.Closing, w.Status().Changed = s.Overlays[:len(s.Overlays)-1], false, true
		}
		if d := reg.director; d != nil && s.Next.Wanted {
			l := d.current()
			if <-l.ready; l == d.load {
				d.finish(l)
			}
		}
	}}
}

// finish ends a load whose goroutine is done.
func (d *Director) finish(l *Loading) {
	s, err := l.scene, l.fault
	switch {
	case l.refusal != nil:
		err = l.refusal
	case err != nil:
	case l.resume != nil:
		err = d.resume(l)
	case l.outcome.Overlay:
		err = d.openOverlay(s)
	default:
		err = d.swap(l)
	}
	l.scene, l.game, l.resume, l.plan = nil, nil, nil, nil // whoever keeps l need not keep the files
	if err != nil && d.Scene() != "" {
		d.world.Report(err)
	}
	d.end(l, err)
}

func (s *scene) entityLimitError() error {
	s.reader.Fault(s.root, "with the entities that are there already, "+tooManyEntities)
	return s.reader.problems.faults()
}

func (d *Director) openOverlay(s *scene) (err error) {
	if d.world.Len()+len(s.entities) > ecs.MaxEntities {
		return s.entityLimitError()
	}
	d.addAssets(s.assets)
	d.made.overlays[s.id] = s.sum()
	d.world.Freeze(func() { err = d.makeScene(s, nil) })
	d.types.stage.Overlays, d.world.Status().Changed = append(d.types.stage.Overlays, s.id), true
	return err
}

func (s *scene) instantiation(survivors map[string]ecs.Entity) instantiation {
	return instantiation{layout: &s.layout, reader: s.reader, made: make([]ecs.Entity, len(s.entities)), survivors: survivors}
}

func (d *Director) swap(l *Loading) (err error) {
	w, s, request := d.world, l.scene, l.outcome.Request
	staying := d.remaining(false, request.Reset)
	if l.reload {
		staying = d.without(staying, s.names)
	}
	if l.plan != nil {
		staying = l.plan.leaving(d, staying)
	}
	survivors := d.byName(staying)
	if len(staying)+s.countNew(survivors) > ecs.MaxEntities {
		return s.entityLimitError()
	}
	if l.plan != nil {
		for _, other := range slices.Concat(l.plan.homes, l.plan.overlays) {
			d.addAssets(other.assets)
		}
	}
	if l.reload {
		d.addAssets(s.refreshed)
		d.adopt(l.game)
	}
	d.addAssets(s.assets)
	stays := make(map[ecs.Entity]bool, len(staying))
	for _, e := range staying {
		stays[e] = true
	}
	receiver, populate := d.types.stage.Next.Receiver, d.populate(l, survivors, stays)
	if l.plan != nil {
		populate = d.remake(l.plan, s, survivors, populate)
	}
	d.made.noteScene(s)
	d.types.stage.Overlays, d.types.stage.Closing, d.types.stage.Next = nil, false, pendingLoad{}
	w.SwapScene(ecs.Swap{
		Scene: s.id, NewGame: request.Reset, Config: s.configValues(),
		Keep: func(e ecs.Entity) bool { return stays[e] },
		Load: func() {
			d.counters = s.counters
			d.types.runtime.ReadConfig()
			if err = populate(); err == nil && request.At != "" {
				d.arrive(receiver, request)
			}
		},
	})
	if l.plan != nil {
		staying = d.remaining(false, false)
		for i := 0; i < len(l.plan.overlays) && err == nil; i++ {
			overlay := l.plan.overlays[i]
			for path := range overlay.assets { // It was read with the old art at hand.
				overlay.assets[path], s.assets[path] = d.assets[path], d.assets[path]
			}
			err = d.openOverlay(overlay)
		}
	}
	d.releaseAssets(s, staying)
	if d.given = (Request{}); request.Data != nil {
		d.given = request
	}
	l.outcome.Request.Scene, d.fade.seconds = s.id, s.fade
	d.fade.skipWait() // the new scene appears from black, whatever the old one did
	if d.prefetch != nil {
		d.prefetch = d.prefetch.next(d, s.linkedScenes())
	}
	return err
}

func (s *scene) configValues() []any {
	values := make([]any, len(s.config))
	for i, v := range s.config {
		values[i] = v.pointer
	}
	return values
}

// countNew counts the entities that a swap would make.
func (s *scene) countNew(survivors map[string]ecs.Entity) (n int) {
	for i := 0; i < len(s.entities); i++ {
		if p := &s.entities[i]; survivors[p.worldName()].IsZero() {
			n++
		} else {
			i += int(p.size.entities) - 1
		}
	}
	return n
}

func (d *Director) arrive(receiver ecs.Entity, request Request) {
	w := d.world
	if !w.Alive(receiver) && request.Traveller != "" {
		receiver = w.Find(request.Traveller)
	}
	drop := func(reason string) {
		w.Trace(ecs.Note{Kind: ecs.NoteDrop, Entity: receiver, Component: "LoadScene.at", Reason: reason})
	}
	transforms := ecs.Of[spatial.Transform](w)
	switch at := transforms.Stored(w.Find(request.At)); {
	case at == nil:
		drop("the new scene has no " + quote(request.At) + " with a Transform")
	case transforms.Read(receiver) == nil:
		drop("the receiver is not in the new scene, or has no Transform")
	default:
		spatial.Place(w, receiver, at.Position())
	}
}

// remaining lists the entities that a load leaves in place, as far as a new scene can name them or they persist.
func (d *Director) remaining(overlay, reset bool) []ecs.Entity {
	switch {
	case overlay:
		return d.named.AppendEntities(nil)
	case reset:
		return nil
	}
	persistent := ecs.Of[Persistent](d.world)
	return d.families(slices.DeleteFunc(d.persistent.AppendEntities(nil), func(e ecs.Entity) bool {
		return d.world.OverlayOf(e) > 0 || persistent.Get(e) == nil
	}))
}

// families returns some entities and their descendants in the level, each once.
func (d *Director) families(list []ecs.Entity) []ecs.Entity {
	children, listed := ecs.Of[ecs.Children](d.world), map[ecs.Entity]bool{}
	for _, e := range list {
		listed[e] = true
	}
	for i := 0; i < len(list); i++ {
		if below := children.Stored(list[i]); below != nil {
			for _, child := range *below {
				if !listed[child] && d.world.OverlayOf(child) == 0 {
					listed[child], list = true, append(list, child)
				}
			}
		}
	}
	return list
}

// without takes out of a list the entities that have one of the names, and their descendants.
func (d *Director) without(list []ecs.Entity, names map[string]int32) []ecs.Entity {
	var named []ecs.Entity
	for name, e := range d.byName(list) {
		if _, ok := names[name]; ok {
			named = append(named, e)
		}
	}
	leaves := map[ecs.Entity]bool{}
	for _, e := range d.families(named) {
		leaves[e] = true
	}
	return slices.DeleteFunc(list, func(e ecs.Entity) bool { return leaves[e] })
}

func (d *Director) byName(list []ecs.Entity) map[string]ecs.Entity {
	names, found := ecs.Of[ecs.Name](d.world), map[string]ecs.Entity{}
	for _, e := range list {
		if name := nameOf(names, e); name != "" {
			found[name] = e
		}
	}
	return found
}

// releaseAssets keeps only the art of the game, of the new scene, and of the entities that came along.
func (d *Director) releaseAssets(s *scene, survivors []ecs.Entity) {
	used := maps.Clone(s.assets)
	maps.Copy(used, d.game.assets)
	keep := func(path string) {
		if a := d.assets[path]; a != nil {
			used[path] = a
		}
	}
	for _, e := range survivors {
		for _, known := range d.world.TypesOn(e) {
			if t := d.types.Of(known.GoType()); t != nil && t.Shape.Traits&codec.HasRef != 0 {
				d.types.eachAsset(t.Shape, (&value{pointer: known.Get(e)}).reflected(), keep)
			}
		}
	}
	d.setAssets(used)
}
