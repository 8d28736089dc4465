package render

import (
	"fmt"
	"maps"
	"slices"

	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

func (t *texture) page(n int) *texture {
	if t.pages == nil {
		t.pages = make([]*texture, len(t.sheet.Pages))
	}
	if pixels := t.sheet.Pages[n]; pixels == t.sheet.Picture {
		t.pages[n] = t
	} else if t.pages[n] == nil {
		t.pages[n] = &texture{path: t.path}
		t.pages[n].upload(pixels)
	}
	return t.pages[n]
}

// cutSheet narrows a template to one frame of a sheet. It returns the size of the frame's source picture, and the
// corner of its stored part from the point that lies on the Transform.
func (r *Renderer) cutSheet(st *spriteTemplate, s *view.Sprite, onScreen bool) (whole, corner spatial.Vec) {
	t := st.texture
	f := t.sheet.Find(s.Name, s.Frame)
	if f == nil && s.Name != "" {
		r.reportFrame(t, s.Name)
	}
	// Templates are compared without the frame, to keep that quick, so this one cannot be shared.
	if st.frame = 0; f == nil || f.Stored.Empty() {
		st.last.X = -1 // which no frame passes
		return whole, corner
	}
	stored := boxOf(f.Stored)
	st.texture, st.size = t.page(f.Page), spatial.Vec{X: stored.right - stored.left, Y: stored.bottom - stored.top}
	st.first = spatial.Vec{X: stored.left, Y: stored.top}
	st.last, whole = st.first, spatial.Vec{X: float64(f.Size.X), Y: float64(f.Size.Y)}
	corner = spatial.Vec{X: float64(f.Offset.X), Y: float64(f.Offset.Y)}.Sub(whole.Scale(0.5)).Sub(s.Origin)
	// On the screen, an Anchor or a Layout places the frame by its box.
	if !onScreen {
		corner = corner.Sub(spatial.Vec{X: f.Pivot[0], Y: f.Pivot[1]})
	}
	return whole, corner
}

func (r *Renderer) reportFrame(t *texture, name string) {
	// A Bind could make a new name in every tick.
	const mostReports = 16
	if t.unknown[name] || len(t.unknown) == mostReports {
		return
	} else if t.unknown == nil {
		t.unknown = map[string]bool{}
	}
	t.unknown[name] = true
	r.w.Report(fmt.Errorf("render: %s has no frame %s%s", t.path, suggest.Quote(name), suggest.Hint(name, slices.Collect(maps.Keys(t.sheet.Names)))))
}
