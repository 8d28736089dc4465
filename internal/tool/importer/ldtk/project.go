package ldtk

import (
	"fmt"
	"image"
	"math"
	"path"
	"strings"

	"github.com/flintecs/flint/internal/data/suggest"
)

// project is what the levels of a project have in common.
type project struct {
	levels []*level
	// The definitions are by uid.
	layers, entities, tilesets map[int]node
	// layerOrder lists the layers as the file does, so that results do not vary.
	layerOrder []node
}

// level is what the project's own file says of a level.
type level struct {
	node
	id, iid string
	// world counts from 0. Levels are neighbours only within one world and depth.
	world, depth int
	// area is in the world's pixels.
	area image.Rectangle
}

// project returns nil if the file has faults.
func (r reader) project(file string, d *document) *project {
	if known, ok := d.projects.Load(file); ok {
		return known.(*project)
	}
	before := len(r.Faults)
	root, ok := r.open(file, d)
	if !ok || !r.isProject(root) {
		return nil
	}
	p, defs := &project{}, root.get("defs")
	p.layers, p.entities, p.tilesets = r.definitions(defs, "layers", "layer"), r.definitions(defs, "entities", "entity"), r.definitions(defs, "tilesets", "tileset")
	for def := range r.objects(defs, "layers") {
		p.layerOrder = append(p.layerOrder, def)
	}
	r.readWorld(p, root, 0)
	number := 0
	for world := range r.objects(root, "worlds") {
		number++
		r.readWorld(p, world, number)
	}
	if len(p.levels) == 0 && len(r.Faults) == before {
		r.fault(root, "the project has no levels")
	}
	if len(r.Faults) > before || r.Full() {
		return nil
	}
	d.projects.Store(file, p)
	return p
}

func (r reader) isProject(root node) bool {
	var major, minor int
	version := r.text(root, "jsonVersion")
	_, err := fmt.Sscanf(version, "%d.%d", &major, &minor)
	switch {
	case root.get("layerInstances").Exists():
		owner := path.Base(path.Dir(root.in.file)) + ".ldtk#" + r.text(root, "identifier")
		r.fault(root, "this is one level, and needs its project's definitions; name it as %s", suggest.Quote(owner))
	case err != nil || !root.get("defs").given():
		r.fault(root, `this is no LDtk project: it needs a "jsonVersion" such as "1.5.3", and "defs"`)
	case major == 0 && minor < 9:
		r.fault(root.get("jsonVersion"), "the project is from LDtk %s; save it with LDtk 0.9 or later", version)
	default:
		return true
	}
	return false
}

func (r reader) definitions(defs node, key, term string) map[int]node {
	byUID := map[int]node{}
	for def := range r.objects(defs, key) {
		def = def.named(term, r.name(def, "identifier"))
		byUID[r.uid(def, "uid")] = def
	}
	return byUID
}

func (r reader) uid(in node, key string) int { return r.whole(in, key, 0, math.MaxInt32) }

// definition returns the one whose uid a key has.
func (r reader) definition(in node, key, term string, defs map[int]node) (def node, ok bool) {
	if uid, valid := asWhole(in.Child(key), 0, math.MaxInt32); !valid {
		r.wrong(in, key, "a whole number")
	} else if def, ok = defs[uid]; !ok {
		r.fault(in, "the project defines no %s with the uid %d", term, uid)
	}
	return def, ok
}

// readWorld adds the levels of a world, or those of a project that has no worlds.
func (r reader) readWorld(p *project, world node, number int) {
	taken := map[string]int{}
	for _, l := range p.levels {
		taken[l.id] = l.world
	}
	layout, next := r.text(world, "worldLayout"), image.Point{}
	for n := range r.objects(world, "levels") {
		id := r.name(n, "identifier")
		if other, isTaken := taken[id]; isTaken && other != number {
			id = r.name(world, "identifier") + "_" + id
		}
		n = n.named("level", id)
		if _, isTaken := taken[id]; isTaken {
			r.fault(n, "another level has this identifier")
		} else if strings.ContainsAny(id, `/\#`) {
			r.fault(n, `an identifier cannot have /, \ or #`)
		}
		taken[id] = number
		size := image.Pt(r.whole(n, "pxWid", 1, largest), r.whole(n, "pxHei", 1, largest))
		l := &level{node: n, id: id, iid: r.text(n, "iid"), world: number}
		// The file gives no places in a linear layout, where the editor lines the levels up by their top left corners.
		corner := next
		switch layout {
		case "LinearHorizontal":
			next.X += size.X
		case "LinearVertical":
			next.Y += size.Y
		default:
			corner = image.Pt(r.optional(n, "worldX", math.MinInt32, math.MaxInt32), r.optional(n, "worldY", math.MinInt32, math.MaxInt32))
			l.depth = r.optional(n, "worldDepth", -largest, largest)
		}
		l.area = image.Rectangle{Max: size}.Add(corner)
		p.levels = append(p.levels, l)
	}
}
