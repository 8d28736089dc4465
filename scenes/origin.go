package scenes

import (
	"maps"
	"slices"
	"strconv"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/jsondoc"
)

// maxOrigins is the size of the largest scene whose files are kept, to tell where its entities were written.
const maxOrigins = 20_000

// origin is where an entity with no name and no prefab was written. It is no part of the world's state.
type origin struct {
	at    jsondoc.Value
	order int // after a rewind the handle may come round again
	text  string
}

// makeScene makes a scene's entities, and notes their origins.
func (d *Director) makeScene(s *scene, survivors map[string]ecs.Entity) error {
	job := s.instantiation(survivors)
	err := d.builder.make(job)
	d.builder.finish()
	d.noteWritten(job)
	d.made.noteFamilies(s, job)
	maps.DeleteFunc(d.origins, func(e ecs.Entity, _ *origin) bool { return !d.world.Alive(e) })
	for i := 0; i < len(job.made) && len(job.made) <= maxOrigins; i++ {
		if p, e := &s.entities[i], job.made[i]; p.worldName() == "" && p.prefab == nil && d.world.Alive(e) {
			d.origins[e] = &origin{at: p.at, order: d.world.Order(e)}
		}
	}
	return err
}

// Origin returns the file and line at which a live entity with no name and no prefab was written, or "".
func (d internals) Origin(e ecs.Entity) string {
	o := d.origins[e]
	if o == nil || o.order != d.world.Order(e) {
		return ""
	}
	if o.text == "" {
		d.locateOrigins(o.at.Doc)
	}
	return o.text
}

// locateOrigins does a whole file at once, since finding even one place reads all that comes before it.
func (d internals) locateOrigins(doc *jsondoc.Doc) {
	var wanted []*origin
	for _, o := range d.origins {
		if o.at.Doc == doc && o.text == "" {
			wanted = append(wanted, o)
		}
	}
	slices.SortFunc(wanted, func(a, b *origin) int { return a.at.Order() - b.at.Order() })
	values := make([]jsondoc.Value, len(wanted))
	for i, o := range wanted {
		values[i] = o.at
	}
	for i, place := range doc.Locate(values) {
		wanted[i].text = doc.Name + ":" + strconv.Itoa(place.Line) + " " + place.Path
	}
}
