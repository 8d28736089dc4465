package scenes

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/spatial"
)

// Patch is components to write over others, as an entity's are over its prefab's.
type Patch = codec.Patch

// PatchOf makes a Patch of JSON such as {"Vars": {"speed": 2}}. A path in it starts from the game's folder.
func PatchOf(json string) Patch { return Patch{Layers: []codec.Fragment{{JSON: json}}} }

// Instance says how an instance differs from its prefab.
type Instance struct {
	Components Patch
	// Parent, if not zero, is what it follows, at its own Transform plus Offset. If that dies first, nothing is made.
	Parent ecs.Entity
	Offset spatial.Vec
	// Index, if not nil, becomes its variable of that name.
	Index *int
	// Vars are given to it, over those that its prefab declares. One of another type than its prefab's is an error.
	Vars []codec.Var
	// VarsFrom says where Vars came from, for an error.
	VarsFrom string
}

// instances are those that wait for the create factory.
type instances map[ecs.Entity]Instance

// Spawn is [ecs.World.Spawn] for an instance that is completed before its prefab's expressions are evaluated.
func Spawn(w *ecs.World, prefab string, instance Instance) (ecs.Entity, error) {
	e, err := w.Spawn(prefab)
	if err == nil {
		(*ecs.Shared[instances](w))[e] = instance
	}
	return e, err
}

// variant is a prefab with a patch written over it, laid out and ready to be made.
type variant struct {
	instantiation
	fault error
	// arguments are the formulas that belong to the firing, in the order of Patch.Values.
	arguments []argument
	// placed has the axes of the Transform that the patch gives, which count for more than the place of a Spawn.
	placed spatial.Axes
	// misfit is set once a variable of the wrong type has been reported.
	misfit bool
}

type argument struct {
	value *value
	index int
}

type variantKey struct{ prefab, patch string }

// maxVariants bounds the cache, since Go code may make up patches as it runs.
const maxVariants = 1000

// definePrefabs teaches the world's create factory the prefabs of a game.
func (m *builder) definePrefabs(game *reader) {
	m.game, m.variants = game, map[variantKey]*variant{}
	for _, name := range game.game.prefabNames {
		var plain *variant
		m.world.DefinePrefab(name, func(e ecs.Entity) error {
			if instance, differs := (*m.instances)[e]; differs {
				delete(*m.instances, e)
				return m.spawn(m.variant(name, &instance.Components), e, &instance)
			}
			if plain == nil {
				plain = m.variant(name, &Patch{})
			}
			return m.spawn(plain, e, nil)
		})
	}
}

func (m *builder) variant(prefabName string, patch *Patch) *variant {
	key := variantKey{prefab: prefabName}
	for _, layer := range patch.Layers {
		key.patch += layer.JSON
		for _, l := range layer.Links {
			key.patch += l.Name
		}
	}
	if v := m.variants[key]; v != nil {
		return v
	}
	if len(m.variants) == maxVariants {
		clear(m.variants)
	}
	v := m.readVariant(m.game.game.prefabs[prefabName], patch)
	m.variants[key] = v
	return v
}

func (m *builder) readVariant(p *prefab, patch *Patch) *variant {
	if p == nil {
		return &variant{fault: errors.New("there is no such prefab")}
	}
	r, patched, merged := newReader(m.game.ctx, nil, m.types, m.game.game), *p, *p.template
	var placed spatial.Axes
	for i := range patch.Layers {
		at, err := m.types.runtime.Parse(&patch.Layers[i])
		if err != nil {
			return &variant{fault: err}
		}
		for key, axis := range map[string]spatial.Axes{"x": spatial.AxisX, "y": spatial.AxisY} {
			if at.Child("Transform").Child(key).Kind() == jsondoc.Number {
				placed |= axis
			}
		}
		r.fragment = &patch.Layers[i]
		merged.values = r.patched(merged.values, at, true)
	}
	patched.template = &merged
	v := &variant{instantiation: instantiation{layout: r.layPrefab(&patched), reader: r}, placed: placed}
	v.made = make([]ecs.Entity, len(v.entities))
	for _, value := range merged.values {
		r.report(value)
		for i := range value.formulas {
			if _, w := writtenOf(&value.formulas[i].Expr); w.use.Spawning {
				v.arguments = append(v.arguments, argument{value, i})
			}
		}
	}
	if r.problems.any() {
		v.fault = r.problems.faults()
	}
	return v
}

// evaluate gives a patch that is being fired the results of its plain fields' expressions.
func (m *builder) evaluate(prefab string, patch *Patch, c *expr.Context) bool {
	patch.Values = nil
	for _, a := range m.variant(prefab, patch).arguments {
		formula := a.value.formulas[a.index]
		formula.Expr.Names = patch.Layers[0].Names
		for _, layer := range patch.Layers[1:] {
			formula.Expr.Names = slices.Concat(formula.Expr.Names, layer.Names)
		}
		_, want := m.types.runtime.FormulaField(a.value.typ.Name, a.value.typ.Shape, reflect.ValueOf(a.value.pointer).UnsafePointer(), &formula)
		result, ok := m.types.runtime.Eval(&formula.Expr, c, want, false)
		if !ok {
			return false
		}
		patch.Values = append(patch.Values, result)
	}
	return true
}

func (m *builder) spawn(v *variant, e ecs.Entity, instance *Instance) error {
	if v.fault != nil {
		return v.fault
	}
	if instance != nil && !instance.Parent.IsZero() && !m.world.Alive(instance.Parent) {
		m.world.Destroy(e)
		return nil
	}
	clear(v.made)
	job, first := v.instantiation, len(m.unfinished)
	if job.made[0] = e; instance != nil {
		job.patch = &instance.Components
	}
	if err := m.make(job); err != nil {
		return err
	}
	if instance != nil {
		m.customize(v, instance, m.unfinished[first:])
	}
	if v.placed != 0 && instance.Parent.IsZero() {
		m.unfinished = append(m.unfinished, unfinished{entity: e, value: v.entities[0].find(m.types.transform), fixed: v.placed})
	}
	for i := first; i < len(m.unfinished); i++ {
		u := &m.unfinished[i]
		if u.spawned = true; u.entity == e && !m.skipPatched(u) && (instance == nil || u.value.typ == m.types.transform) {
			u.made = m.copyOf(u.value.typ, m.world.TypeOf(u.value.pointer).Get(u.entity))
		}
	}
	if !m.types.finishesLater {
		m.finish()
	}
	return nil
}

// skipPatched leaves out the formulas of the fields that an [ecs.Patch] will write, and is false if there is no patch.
func (m *builder) skipPatched(u *unfinished) bool {
	known := m.world.TypeOf(u.value.pointer)
	patched, _ := m.world.Patched(internal.Private, known, 0)
	if patched {
		u.formulas = slices.DeleteFunc(slices.Clone(u.formulas), func(f codec.Formula) bool {
			_, written := m.world.Patched(internal.Private, known, u.value.typ.Shape.OffsetOf(f.Path))
			return written
		})
	}
	return patched
}

func (m *builder) copyOf(t *codec.Type, pointer any) any {
	copied := reflect.New(t.Shape.Type)
	copied.Elem().Set(reflect.ValueOf(pointer).Elem())
	m.types.Detach(t.Shape, copied.Elem(), nil)
	return copied.Interface()
}

func (m *builder) giveVars(v *variant, given []codec.Var, from string) {
	if len(given) == 0 {
		return
	}
	declared := variables(m.types.varsOf(v.entities[0].values))
	for _, g := range given {
		if own := codec.FindVar(declared, g.Name); own == nil || own.Kind == g.Value.Kind {
			m.types.runtime.SetVar(v.made[0], g.Name, g.Value)
		} else if !v.misfit {
			v.misfit = true
			m.world.Report(fmt.Errorf("%s: the prefab %q declares %q as %s, and cannot be given %s", from, v.entities[0].prefab.name, g.Name, own.Kind, g.Value.Kind))
		}
	}
}

func (m *builder) customize(v *variant, instance *Instance, waiting []unfinished) {
	w, e := m.world, v.made[0]
	for i, a := range v.arguments[:min(len(v.arguments), len(instance.Components.Values))] {
		u := &waiting[slices.IndexFunc(waiting, func(u unfinished) bool { return u.value == a.value })]
		if u.given == nil {
			u.given = make([]codec.Value, len(u.formulas))
		}
		u.given[a.index] = instance.Components.Values[i]
	}
	m.giveVars(v, instance.Vars, cmp.Or(instance.VarsFrom, "Instance.Vars"))
	if instance.Index != nil {
		m.types.runtime.SetVar(e, "index", expr.Number(float64(*instance.Index)))
	}
	if instance.Parent.IsZero() {
		return
	}
	w.SetParent(e, instance.Parent)
	own, placed := m.types.transformOf(v.entities[0].template)
	own.X, own.Y = own.X+instance.Offset.X, own.Y+instance.Offset.Y
	if ecs.Of[spatial.Transform](w).Read(instance.Parent) != nil {
		w.Set(e, own, spatial.Offset(own))
		m.carry(e)
	} else if placed || instance.Offset != (spatial.Vec{}) {
		w.Set(e, own)
	}
	for i := range waiting {
		if waiting[i].entity == e {
			waiting[i].shift = instance.Offset
		}
	}
	if ecs.Of[UI](w).Get(instance.Parent) != nil {
		for _, member := range v.made {
			w.Set(member, UI{})
		}
	}
	if !w.Enabled(instance.Parent) {
		w.SetEnabled(e, false)
	}
}
