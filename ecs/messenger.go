package ecs

import (
	"fmt"
	"reflect"
	"unsafe"
)

// Status is the Messenger's account of the scene.
type Status struct {
	// Scene is the id of the scene that was loaded last.
	Scene string `json:"scene"`
	// InitCompleted is off until the first scene is in, and while another loads.
	InitCompleted bool `json:"initCompleted"`
	// Changed asks for the UpdateOnChange group. Factories and scene swaps raise it, and any system may.
	Changed bool `json:"changed"`
}

// SystemReset is fired on the Messenger by each scene swap. It belongs to [AfterBasic].
type SystemReset struct{}

// Messenger is the entity that holds what systems share. A single-fire
// component fired on it is a flag that is up for one tick.
func (w *World) Messenger() Entity { return w.messenger }

// Status returns the Messenger's [Status].
func (w *World) Status() *Status { return w.status }

// SceneReady reports [Status.InitCompleted]. It suits [System.When].
func (w *World) SceneReady() bool { return w.status.InitCompleted }

// Keep opts a Messenger registration out of the reset in a scene swap.
type Keep uint8

// The ways to opt out.
const (
	// KeepAcrossScenes resets only for a new game, as suits a score or an inventory.
	KeepAcrossScenes Keep = iota + 1
	// KeepAlways never resets.
	KeepAlways
)

type sharing struct {
	keep Keep
	// initial is a value's default, clear empties a general collection, and build makes a scene collection.
	initial  unsafe.Pointer
	clear    func()
	build    func()
	disposed bool
}

// ShareValue puts a T on the Messenger, which a scene swap returns to initial.
// The pointer is good for the life of the world.
func ShareValue[T any](w *World, initial T, keep ...Keep) *T {
	return (*T)(w.share(opsOf[T]{}, KindShared, keep).setInitial(&initial))
}

// ShareCollection puts a T on the Messenger, which a scene swap empties without
// freeing its memory. T is a slice, a map, or has a method Clear(). Its method
// Dispose(), if it has one, runs when the world is closed.
func ShareCollection[T any](w *World, collection T, keep ...Keep) *T {
	t := w.share(opsOf[T]{}, KindShared, keep)
	*(*T)(t.sharedCell()) = collection
	t.shared.clear = clearer(t)
	return (*T)(t.sharedCell())
}

// ShareSceneCollection puts a T on the Messenger, which is zero until the first
// scene is in. Each swap calls its method Dispose(), if it has one, and builds
// it anew, when the new scene's entities and config are in place.
func ShareSceneCollection[T any](w *World, build func(scene string) T, keep ...Keep) *T {
	t := w.share(opsOf[T]{}, KindShared, keep)
	value := (*T)(t.sharedCell())
	t.shared.build, t.shared.disposed = func() { *value = build(w.status.Scene) }, true
	return value
}

// Shared returns the T that was put on the Messenger.
func Shared[T any](w *World) *T {
	return (*T)(w.sharedType(reflect.TypeFor[T](), KindShared, "Shared", "ShareValue").sharedCell())
}

// RegisterConfig puts a read-only T on the Messenger. Each scene swap sets it
// from [Swap.Config], or else back to defaults.
func RegisterConfig[T any](w *World, defaults T) {
	w.share(opsOf[T]{}, KindConfig, nil).setInitial(&defaults)
}

// ReadConfig returns the current T, which the caller must not change. It copies nothing. The pointer is good
// for the life of the world, and follows scene swaps and restores.
func ReadConfig[T any](w *World) *T {
	return (*T)(w.sharedType(reflect.TypeFor[T](), KindConfig, "ReadConfig", "RegisterConfig").sharedCell())
}

// Config returns a deep copy of the current T, for a caller that changes it. Otherwise prefer [ReadConfig].
func Config[T any](w *World) T {
	t := w.sharedType(reflect.TypeFor[T](), KindConfig, "Config", "RegisterConfig")
	if t.layout.aliased {
		return *(*T)(t.cloneValues(t.sharedCell(), 1).data)
	}
	return *(*T)(t.sharedCell())
}

// ConfigVersion stays the same for as long as every config does, also across a restore. It is for caches, and is no part of the state.
func (w *World) ConfigVersion(private) uint64 { return w.configs }

func (w *World) configsChanged() {
	w.lastConfigs++
	w.configs = w.lastConfigs
}

func (w *World) sharedType(goType reflect.Type, kind Kind, call, remedy string) *Type {
	t := w.byGoType[goType]
	if t == nil || t.layout.typ != goType {
		panic(fmt.Sprintf("ecs: %s: %s is not on the Messenger; call ecs.%s first", call, goType, remedy))
	}
	t.mustBe(kind, call)
	return t
}

// share gives the Messenger's one row a new column, whose memory never moves.
func (w *World) share(o ops, kind Kind, keep []Keep) *Type {
	if t := w.byGoType[o.goType()]; t != nil {
		panic(fmt.Sprintf("ecs: %s is already %s; register it once, and use %s[%[1]s](w) elsewhere", t.name, t.kind, t.kind.accessor()))
	}
	t := w.register(o, kind)
	t.shared = &sharing{}
	for _, k := range keep {
		t.shared.keep = max(t.shared.keep, k)
	}
	c := newColumn(t)
	c.data = o.alloc(1)
	messenger := w.tables[messengerTable]
	messenger.publish(&c)
	messenger.columns = append(messenger.columns, c)
	messenger.sortColumns()
	w.configsChanged()
	return t
}

func (t *Type) sharedCell() unsafe.Pointer { return t.stored[messengerTable] }

func (t *Type) sharedPointer() any { return reflect.NewAt(t.layout.typ, t.sharedCell()).Interface() }

func (t *Type) setInitial(value any) unsafe.Pointer {
	t.shared.initial = t.ops.alloc(1)
	t.store(t.shared.initial, value)
	t.ops.unbox(t.sharedCell(), value)
	return t.sharedCell()
}

func clearer(t *Type) func() {
	if c, ok := t.sharedPointer().(interface{ Clear() }); ok {
		return c.Clear
	}
	value := t.layout.valueAt(t.sharedCell())
	switch t.layout.kind {
	case reflect.Map:
		return func() { value.Clear() }
	case reflect.Slice:
		return func() {
			value.Clear()
			value.SetLen(0)
		}
	}
	panic(fmt.Sprintf("ecs: ShareCollection cannot empty a %s; give it a method Clear(), or use ShareValue", t.name))
}

// dispose lets a collection go, once.
func (t *Type) dispose() {
	if t.shared == nil || t.shared.initial != nil || t.shared.disposed {
		return
	}
	t.shared.disposed = true
	if d, ok := t.sharedPointer().(interface{ Dispose() }); ok {
		d.Dispose()
	}
}

// resetMessenger resets all but builds nothing; scene collections are left disposed.
func (w *World) resetMessenger(newGame bool, config []any) {
	w.configsChanged()
	for _, t := range w.types {
		switch s := t.shared; {
		case s == nil || s.keep == KeepAlways || s.keep == KeepAcrossScenes && !newGame:
		case s.initial != nil:
			t.copyDeeply(t.sharedCell(), s.initial, 1)
		case s.clear != nil:
			s.clear()
		default:
			t.dispose()
		}
	}
	for _, value := range config {
		t := w.typeOfValue(value, KindConfig, "SwapScene")
		t.store(t.sharedCell(), value)
	}
}

func (w *World) buildSceneCollections() {
	for _, t := range w.types {
		if s := t.shared; s != nil && s.build != nil && s.disposed {
			s.disposed = false
			s.build()
		}
	}
}
