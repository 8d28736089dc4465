package scenes

import (
	"reflect"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/spatial"
)

// builder turns layouts into entities. It keeps its buffers, so that spawning need not allocate.
type builder struct {
	world *ecs.World
	types *registry

	game       *reader
	variants   map[variantKey]*variant
	instances  *instances
	unfinished []unfinished
	byEntity   map[ecs.Entity][]int // places in unfinished

	parts     []any
	name      ecs.Name
	prefab    ecs.PrefabRef
	transform spatial.Transform
	offset    spatial.Offset
}

// instantiation is one use of a layout.
type instantiation struct {
	*layout
	reader *reader
	made   []ecs.Entity
	// survivors are the entities that came through the swap, by name. They are not made again.
	survivors map[string]ecs.Entity
	// patch, for an instance that has one, knows names that its prefab does not.
	patch *Patch
}

// make creates the entities that job.made lacks.
func (m *builder) make(job instantiation) error {
	var skipped []bool
	if len(job.survivors) > 0 {
		skipped = make([]bool, len(job.entities))
	}
	for i := range job.entities {
		p := &job.entities[i]
		if skipped != nil {
			job.made[i] = job.survivors[p.worldName()]
			if skipped[i] = !job.made[i].IsZero() || p.parent != noParent && skipped[p.parent]; skipped[i] {
				continue
			}
		}
		var err error
		if job.made[i].IsZero() {
			job.made[i], err = m.world.Create(m.partsOf(job.layout, int32(i))...)
		} else {
			m.world.Set(job.made[i], m.partsOf(job.layout, int32(i))...)
		}
		if err != nil {
			return err
		}
		if p.parent != noParent {
			m.world.SetParent(job.made[i], job.made[p.parent])
		}
	}
	for i := range job.entities {
		if skipped == nil || !skipped[i] {
			m.complete(job, int32(i))
		}
	}
	return nil
}

// partsOf lists an entity's components. Those that refer to entities hold their defaults for now.
func (m *builder) partsOf(l *layout, i int32) []any {
	p, parts := &l.entities[i], m.parts[:0]
	if m.name = ecs.Name(p.worldName()); m.name != "" {
		parts = append(parts, &m.name)
	}
	if p.prefab != nil {
		m.prefab.Prefab, parts = p.prefab.name, append(parts, &m.prefab)
	}
	if p.ui {
		parts = append(parts, UI{})
	}
	var placed bool
	if p.parent != noParent {
		if _, placed = m.types.placeOf(l, p.parent); placed {
			relative, _ := m.types.transformOf(p.template)
			m.offset, parts = spatial.Offset(relative), append(parts, &m.offset)
		}
	}
	if m.transform, placed = m.types.placeOf(l, i); placed {
		parts = append(parts, &m.transform)
	}
	for _, v := range p.values {
		if len(v.references) > 0 {
			parts = append(parts, v.typ.Defaults.Addr().Interface())
		} else if v.typ != m.types.transform {
			parts = append(parts, v.pointer)
		}
	}
	m.parts = parts
	return parts
}

// complete does what needs the other entities to exist.
func (m *builder) complete(job instantiation, i int32) {
	p := &job.entities[i]
	for _, v := range p.values {
		if len(v.references) > 0 {
			m.world.Set(job.made[i], m.resolved(v.typ.Shape, v.reflected(), job, i))
		}
		if len(v.formulas) > 0 {
			u := unfinished{entity: job.made[i], value: v}
			u.formulas = *m.resolved(codec.FormulasShape(), reflect.ValueOf(v.formulas), job, i).(*[]codec.Formula)
			if p.parent == noParent && !p.ui {
				u.shift = p.scope.offset
			}
			m.unfinished = append(m.unfinished, u)
		}
	}
	if p.disabled {
		m.noteDisabled(job, i)
		m.world.SetEnabled(job.made[i], false)
	}
}

// resolved returns a pointer to a copy of a value in which real entities replace the placeholders.
func (m *builder) resolved(s *codec.Shape, v reflect.Value, job instantiation, from int32) any {
	copied := reflect.New(s.Type)
	copied.Elem().Set(v)
	m.types.Detach(s, copied.Elem(), func(placeholder ecs.Entity) (none ecs.Entity) {
		to := job.reader.reference(placeholder)
		if target, ok := job.find(from, to.name); ok {
			return job.made[target]
		}
		if to.optional && m.types.runtime.Declared(to.name) {
			return none
		}
		if job.survivors != nil {
			return job.survivors[to.name]
		}
		if e, ok := job.patch.Named(to.name); ok {
			return e
		}
		return m.world.Find(to.name)
	})
	return copied.Interface()
}
