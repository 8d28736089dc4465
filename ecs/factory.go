package ecs

import (
	"errors"
	"fmt"
	"slices"
)

var errPrefabForgotten = errors.New("it is no longer defined")

// factoryQueue is the create and destroy requests on the Messenger.
type factoryQueue struct {
	Create  []createRequest
	Destroy []Entity
}

type createRequest struct {
	Entity    Entity
	Prefab    string
	Overrides Firings `holds:"lasting"`
	Overlay   int     `since:"1"`
}

// DefinePrefab tells the create factory how to make a prefab: build gives the
// new entity its components and children. A nil build forgets the prefab.
func (w *World) DefinePrefab(name string, build func(Entity) error) { w.prefabs[name] = build }

// Spawn asks the create factory for an instance of a prefab, with some lasting
// components added or replaced, or with a [Patch] only some of their fields. The handle is [World.Pending] until the factory runs.
func (w *World) Spawn(prefab string, overrides ...any) (Entity, error) {
	w.mustBeOutsideJobs()
	if w.prefabs[prefab] == nil {
		return Entity{}, fmt.Errorf("no prefab is named %q", prefab)
	}
	request := createRequest{Prefab: prefab, Overlay: w.newDepth}
	for _, value := range overrides {
		if patch, ok := value.(FieldPatch); ok {
			value = patch.keep(w)
		} else {
			value = w.typeOfValue(value, KindLasting, "Spawn").copyOf(value)
		}
		request.Overrides = append(request.Overrides, value)
	}
	var err error
	if request.Entity, err = w.reserve(w.barrierNamed(EndOfTick)); err == nil {
		w.factory.Create = append(w.factory.Create, request)
	}
	return request.Entity, err
}

// Despawn asks the destroy factory to destroy e. Unlike [World.Destroy], it
// leaves e whole for the rest of the tick, and raises [Status.Changed].
func (w *World) Despawn(e Entity) {
	w.mustBeOutsideJobs()
	w.factory.Destroy = append(w.factory.Destroy, e)
}

// Despawned reports whether e waits for the destroy factory. It searches the queue.
func (w *World) Despawned(_ private, e Entity) bool { return slices.Contains(w.factory.Destroy, e) }

// CreateFactory is the system that serves [World.Spawn]. Every world has it.
func CreateFactory(w *World) System {
	return System{Name: "ecs.CreateFactory", stock: true, Update: func() {
		served := len(w.factory.Create)
		for i := range served {
			w.InOverlay(w.factory.Create[i].Overlay, func() { w.serveCreate(w.factory.Create[i]) })
		}
		w.factory.Create = slices.Delete(w.factory.Create, 0, served)
	}}
}

func (w *World) serveCreate(request createRequest) {
	e := request.Entity
	if !w.Pending(e) {
		return
	}
	w.status.Changed = true
	w.place(e, w.tableFor(tableKey{depth: w.newDepth}))
	w.Set(e, PrefabRef{request.Prefab})
	err := errPrefabForgotten
	if build := w.prefabs[request.Prefab]; build != nil {
		w.serving = request.Overrides
		err = build(e)
		w.serving = nil
	}
	for i := 0; i < len(request.Overrides) && err == nil && w.Alive(e); i++ {
		if patch, ok := request.Overrides[i].(FieldPatch); ok {
			err = patch.apply(w, e)
		} else {
			w.Set(e, request.Overrides[i])
		}
	}
	if err != nil {
		w.Destroy(e)
		w.Report(fmt.Errorf("cannot spawn prefab %q: %w", request.Prefab, err))
	}
}

// DestroyFactory is the system that serves [World.Despawn]. Every world has it.
func DestroyFactory(w *World) System {
	return System{Name: "ecs.DestroyFactory", stock: true, Update: func() {
		w.inBatch(len(w.factory.Destroy), func() {
			// Removal hooks may add to the list.
			for i := 0; i < len(w.factory.Destroy); i++ {
				e := w.factory.Destroy[i]
				w.status.Changed = w.status.Changed || w.Alive(e)
				w.Destroy(e)
			}
		})
		w.factory.Destroy = w.factory.Destroy[:0]
	}}
}
