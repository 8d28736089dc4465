package scenes

import "github.com/flintecs/flint/ecs"

// entry says where an entity of the scene stands in the files.
type entry struct {
	Entity ecs.Entity
	File   string
	// Order counts the values and keys before it in the file.
	Order int
	// Parent is an index in the same list, or -1.
	Parent int
}

// Edit loads a scene afresh and with no fade, and keeps a list for Written. With reload it reads all files again,
// and otherwise only the scene's.
func (d internals) Edit(scene string, reload bool) *Loading {
	d.abandon()
	d.written = []entry{}
	l := d.begin(&Loading{outcome: Outcome{Request: Request{Scene: scene, Reset: true}, ByHost: true, Reloaded: reload}, reload: reload})
	d.fade.skipWait()
	return l
}

// Written lists the entities of the last scene that was made since the first Edit.
func (d internals) Written() []entry { return d.written }

func (d *Director) noteWritten(job instantiation) {
	if d.written != nil {
		d.written = d.written[:0]
		for i := range job.entities {
			p := &job.entities[i]
			d.written = append(d.written, entry{job.made[i], p.at.Doc.Name, p.at.Order(), int(p.parent)})
		}
	}
}
