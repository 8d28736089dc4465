package scenes

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/go-playground/validator/v10"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/spatial"
)

// registry is all that this package keeps in a world. What loads read of it is fixed once it is sealed.
type registry struct {
	steered []reflect.Type // see Steered
	codec.Catalog
	validator                     *validator.Validate
	decoders                      map[string]func(path string, data []byte) (any, error)
	checks                        []func(*Review)
	transform, mirror, persistent *codec.Type
	known                         []*ecs.Type
	sealed                        bool
	placeholders                  placeholders
	runtime                       *expr.Runtime

	// The rest belongs to the world's goroutine.
	stage     *stage
	director  *Director
	onRelease []func(path string)
	printable map[reflect.Type]*codec.Type
	// finishesLater is set if the world has the system Finishing.
	finishesLater bool
	context       expr.Context // of the firing that is being completed
}

// Install registers this package's components and those of package spatial. Calling it again does nothing, and
// every other function here calls it.
func Install(w *ecs.World) {
	if w.TypeOf((*stage)(nil)) != nil {
		return
	}
	reg := &registry{
		validator: newValidator(), stage: ecs.ShareValue(w, stage{}, ecs.KeepAlways),
		decoders: map[string]func(string, []byte) (any, error){}, printable: map[reflect.Type]*codec.Type{},
	}
	reg.runtime = expr.Install(w)
	reg.runtime.Validate, reg.runtime.Linked = reg.validateAll, reg.linked
	system := ecs.PassiveSystem("scenes.Registry", reg)
	system.Destroy = func() { reg.director.close() }
	w.AddSystems(ecs.Basic, system)
	w.OnRestore(func() { reg.director.restored() })

	ecs.ShareValue(w, memory{}, ecs.KeepAcrossScenes)
	ecs.ShareCollection(w, instances{})
	ecs.Of[offBefore](w)
	spatial.Install(w)
	names := ecs.Of[ecs.Name](w)
	ecs.Of[UI](w)
	ecs.RegisterSingleFire(w, ecs.FireRules[LoadScene]{
		OutlivesReceiver: true, WithheldOnArrival: true,
		Prepare: func(load *LoadScene, _, receiver ecs.Entity) {
			load.traveller = cmp.Or(nameOf(names, receiver), load.traveller)
		},
	})
	ecs.RegisterSingleFire(w, ecs.FireRules[OpenOverlay]{OutlivesReceiver: true})
	ecs.RegisterSingleFire(w, ecs.FireRules[CloseOverlay]{OutlivesReceiver: true})

	Register(w, spatial.Transform{}, Doc("The entity's place in the world. A child's is relative to its parent."))
	Register(w, spatial.Velocity{}, Doc("Moves the entity."))
	Register(w, spatial.Mirror{}, Doc("Mirrors the entity's picture, and its descendants' places and pictures."))
	Register(w, spatial.Transition{}, Doc("Moves the receiver at a stroke, tripping nothing on the way. Of two at once, the first wins."))
	Register(w, Persistent{}, Doc("Outlives scene swaps, with its children. A scene that declares the same name again does not make a second one."))
	Register(w, LoadScene{}, Doc("Swaps scenes at the start of the next tick. Of two at once, the first wins."))
	Register(w, OpenOverlay{}, Doc("Opens a scene, such as a pause menu, over the current one, which is frozen meanwhile."))
	Register(w, CloseOverlay{}, Doc("Closes the top overlay, and lets what is beneath it run on."))
}

func nameOf(names *ecs.Component[ecs.Name], e ecs.Entity) string {
	if name := names.Stored(e); name != nil {
		return string(*name)
	}
	return ""
}

func registryOf(w *ecs.World) *registry {
	Install(w)
	return ecs.Passive[*registry](w)
}

func (reg *registry) unsealed(call string) *registry {
	if reg.sealed {
		panic("scenes: " + call + " came after the game's files were read; call it first, as in the game's setup function")
	}
	return reg
}

// sealedRegistry ends the time for registering, so that other goroutines may read what was registered.
func sealedRegistry(w *ecs.World) *registry {
	reg := registryOf(w)
	if !reg.sealed {
		reg.mirror = reg.Of(reflect.TypeFor[spatial.Mirror]())
		reg.transform, reg.persistent = reg.Of(reflect.TypeFor[spatial.Transform]()), reg.Of(reflect.TypeFor[Persistent]())
		reg.known, reg.sealed = w.Types(), true
	}
	return reg
}

// Option adds to a registration.
type Option struct{ doc string }

// Doc describes a type, for editors and the component reference.
func Doc(description string) Option { return Option{doc: description} }

// Register lets files name T, by its Go name, and gives the value that they start from. T becomes a lasting
// component unless the world already knows it as a single-fire one. It hides an earlier type of the same name.
// It panics if T has a bad tag, or a field that JSON cannot give.
func Register[T any](w *ecs.World, defaults T, options ...Option) {
	Install(w)
	if t := w.TypeOf(&defaults); t == nil || t.Kind() == ecs.KindLasting {
		ecs.Of[T](w)
	}
	register(w, "", &defaults, options)
}

// RegisterRelation is [ecs.RegisterRelation] for a relation that files can name too, as in "OwnedBy": {"target": "hero"}.
func RegisterRelation[T any](w *ecs.World, policy ecs.OnTargetDestroyed, options ...Option) *ecs.Relation[T] {
	relation := ecs.RegisterRelation[T](w, policy)
	Register(w, *new(T), options...)
	return relation
}

// Default returns a T as a file's empty {} gives it, for Go code to start from. It panics if T is not registered.
func Default[T any](w *ecs.World) T {
	reg := registryOf(w)
	t := reg.Of(reflect.TypeFor[T]())
	if t == nil {
		panic(fmt.Sprintf("scenes: Default: %s has no defaults; call scenes.Register first", reflect.TypeFor[T]()))
	}
	value := t.Defaults.Interface().(T)
	reg.Detach(t.Shape, reflect.ValueOf(&value).Elem(), nil)
	return value
}

// RegisterSingleFire is Register for a single-fire component. For rules other than the default ones, call
// [ecs.RegisterSingleFire] too.
func RegisterSingleFire[T any](w *ecs.World, defaults T, options ...Option) {
	ecs.SingleFireOf[T](w)
	register(w, "", &defaults, options)
}

// RegisterConfig makes T a section of "config", which game.json gives and a scene overrides. Read it with [ecs.Config].
func RegisterConfig[T any](w *ecs.World, section string, defaults T, options ...Option) {
	if w.TypeOf(&defaults) == nil {
		ecs.RegisterConfig(w, defaults)
	}
	register(w, section, &defaults, options)
}

func register(w *ecs.World, section string, defaults any, options []Option) {
	known := w.TypeOf(defaults)
	reg := registryOf(w).unsealed("The registration of " + known.Name())
	t := &codec.Type{Name: known.Name(), Defaults: reflect.ValueOf(defaults).Elem()}
	var err error
	if t.Shape, err = codec.ShapeOf(known.GoType()); err == nil {
		err = reg.probe(t.Shape, map[*codec.Shape]bool{})
	}
	switch kind := known.Kind(); {
	case err != nil:
	case (kind == ecs.KindConfig) != (section != ""), kind == ecs.KindShared:
		err = fmt.Errorf("it is %s; use Register for components, and RegisterConfig with a section's name for config", kind)
	case kind == ecs.KindConfig:
		t.Name, t.Role = section, codec.Config
	case kind == ecs.KindSingleFire:
		t.Role = codec.SingleFire
	}
	reg.Walk(t.Shape, t.Defaults, codec.HasEntity, func(s *codec.Shape, part reflect.Value, _ []codec.Step, _ *codec.Type) {
		if s.Kind == codec.Entity && !part.IsZero() {
			err = errors.New("its defaults refer to an entity; leave that field zero, for files to fill")
		}
	})
	if err != nil {
		panic(fmt.Sprintf("scenes: cannot register %s: %v", known.Name(), err))
	}
	if earlier := reg.Of(t.Shape.Type); earlier != nil {
		t.Doc = earlier.Doc
	}
	for _, option := range options {
		t.Doc = option.doc
	}
	if reg.Add(t); t.Role == codec.Lasting {
		reg.runtime.AddComponent(known, t.Shape)
	}
}
