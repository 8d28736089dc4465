package render

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// style is what other components, of an entity or of its ancestors, do to its picture.
type style struct {
	frame   uint64 // in which it holds
	shader  *view.Shader
	opacity float32
	mirror  spatial.Mirror
}

// styles are found anew for each frame, from the entities that have such components, so that others cost nothing.
type styles struct {
	// byIndex goes by the entity's index. It is empty in a frame with no style.
	byIndex []style
	// lastMirror, by index too, is each Mirror a tick ago.
	lastMirror []spatial.Mirror

	opacities *ecs.Query1[view.Opacity]
	mirrors   *ecs.Query1[spatial.Mirror]
	shaders   *ecs.Query1[view.Shader]
	opacity   *ecs.Component[view.Opacity]
	offsets   *ecs.Component[spatial.Offset]
	children  *ecs.Component[ecs.Children]
}

func (s *styles) init(w *ecs.World) {
	s.opacities = ecs.NewQuery1[view.Opacity](w, ecs.IncludeFrozen(), ecs.ReadOnly())
	s.mirrors = ecs.NewQuery1[spatial.Mirror](w, ecs.IncludeFrozen(), ecs.ReadOnly())
	s.shaders = ecs.NewQuery1[view.Shader](w, ecs.IncludeFrozen(), ecs.ReadOnly())
	s.opacity, s.offsets, s.children = ecs.Of[view.Opacity](w), ecs.Of[spatial.Offset](w), ecs.Of[ecs.Children](w)
}

func (r *Renderer) styleOf(e ecs.Entity) style {
	if all := r.styles.byIndex; e.Index() < len(all) && all[e.Index()].frame == r.sprites.frame {
		return all[e.Index()]
	}
	return style{opacity: 1}
}

func (r *Renderer) editStyle(e ecs.Entity) *style {
	s := &r.styles
	s.byIndex = extend(s.byIndex, e.Index()+1)
	st := &s.byIndex[e.Index()]
	if st.frame != r.sprites.frame {
		*st = style{frame: r.sprites.frame, opacity: 1}
		if e.Index() < len(r.stills.all) {
			r.stills.all[e.Index()].drop()
		}
	}
	return st
}

func (r *Renderer) gatherStyles() {
	s := &r.styles
	s.byIndex = s.byIndex[:0]
	for c := range s.opacities.Chunks() {
		for i, e := range c.Entities {
			if opacity := share(c.A[i].Value); opacity < 1 {
				r.fadeFamily(e, opacity)
			}
		}
	}
	for c := range s.mirrors.Chunks() {
		for i, e := range c.Entities {
			if own := c.A[i]; own.X || own.Y {
				st := r.editStyle(e)
				if st.mirror.X, st.mirror.Y = own.X, st.mirror.Y != own.Y; own.X != own.Y {
					s.eachFollower(e, func(child ecs.Entity) {
						st := r.editStyle(child)
						st.mirror.Y = !st.mirror.Y
					})
				}
			}
		}
	}
	for c := range s.shaders.Chunks() {
		for i, e := range c.Entities {
			if shader := &c.A[i]; !shader.Off && onSprite(shader) {
				r.editStyle(e).shader = shader
			}
		}
	}
}

// share bounds a value, which Go may have set to anything, to between 0 and 1.
func share(value float64) float32 {
	if value > 0 {
		return float32(min(value, 1))
	}
	return 0
}

func (r *Renderer) fadeFamily(e ecs.Entity, opacity float32) {
	r.editStyle(e).opacity *= opacity
	if children := r.styles.children.Read(e); children != nil {
		for _, child := range *children {
			r.fadeFamily(child, opacity)
		}
	}
}

// eachFollower visits the descendants that keep their place by e.
func (s *styles) eachFollower(e ecs.Entity, visit func(ecs.Entity)) {
	if children := s.children.Read(e); children != nil {
		for _, child := range *children {
			if s.offsets.Read(child) != nil {
				visit(child)
				s.eachFollower(child, visit)
			}
		}
	}
}

// opacityOf is a style's opacity for use between frames.
func (r *Renderer) opacityOf(e ecs.Entity) float64 {
	for opacity := 1.0; ; {
		if own := r.styles.opacity.Read(e); own != nil {
			opacity *= float64(share(own.Value))
		}
		parent := r.list.parents.Read(e)
		if parent == nil {
			return opacity
		}
		e = parent.Entity
	}
}

// cutMirrored has the followers of an entity that has just turned round change sides at once, and not swing across.
func (r *Renderer) cutMirrored() {
	s, m := &r.styles, &r.motion
	for c := range s.mirrors.Chunks() {
		for i, e := range c.Entities {
			s.lastMirror = extend(s.lastMirror, e.Index()+1)
			if s.lastMirror[e.Index()] == c.A[i] {
				continue
			}
			s.lastMirror[e.Index()] = c.A[i]
			back := m.place(e, &spatial.Transform{}, 1)
			s.eachFollower(e, func(child ecs.Entity) {
				if child.Index() < len(m.tracks) {
					t := &m.tracks[child.Index()]
					t.dx, t.dy, t.rotation = float32(-back.X), float32(-back.Y), 0
				}
			})
		}
	}
}
