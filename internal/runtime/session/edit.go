package session

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// EditorView is what the editor looks at, in place of the game's camera.
type EditorView struct {
	Center spatial.Vec
	// Span is the width of the world that the frame shows.
	Span float64
}

// EditorView returns what the editor has asked to see. Its Span is 0 if the game's own camera counts.
func (s *Session) EditorView() EditorView { return s.editorView }

// edit serves the editor. Its calls are no part of the element's API.
func (s *Session) edit(call Call) (any, error) {
	var args struct {
		EditorView
		Scene  string
		Reload bool
		// Places has four numbers for each entity: its index in the survey, and its own x, y and rotation.
		Places []float64
	}
	if err := call.decode(&args); err != nil {
		return nil, err
	}
	w, d := s.game.World, s.game.Scenes.Internals(internal.Token{})
	switch call.Name {
	case "editor.open":
		s.endReplay()
		return awaitLoad(d.Edit(args.Scene, args.Reload)), nil
	case "editor.look":
		s.editorView = args.EditorView
	case "editor.place":
		for p := args.Places; len(p) >= 4 && p[0] >= 0 && int(p[0]) < len(d.Written()); p = p[4:] {
			place(w, d.Written()[int(p[0])].Entity, spatial.Transform{X: p[1], Y: p[2], Rotation: p[3]})
		}
		if s.follow == nil {
			s.follow = spatial.Follow(w, "").Update
		}
		s.follow()
	default:
		return s.survey(), nil
	}
	return nil, nil
}

func place(w *ecs.World, e ecs.Entity, at spatial.Transform) {
	if offset := ecs.Of[spatial.Offset](w).Get(e); offset != nil {
		*offset = spatial.Offset(at)
	} else if own := ecs.Of[spatial.Transform](w).Get(e); own != nil {
		*own = at
	}
}

// survey says where each entity of the scene is written and drawn. web/editor/preview.js reads the numbers.
func (s *Session) survey() Detail {
	w, v := s.game.World, view.Of(s.game.World)
	files, numbers, transforms := []string{}, []float64{}, ecs.Of[spatial.Transform](w)
	for _, e := range s.game.Scenes.Internals(internal.Token{}).Written() {
		var at spatial.Transform
		if own := transforms.Stored(e.Entity); own != nil {
			at = *own
		}
		layout, box, onScreen := v.Layout(e.Entity), v.Extent(internal.Token{}, e.Entity), 0.0
		if layout.OnScreen {
			onScreen = 1
		}
		files = append(files, e.File)
		numbers = append(numbers, float64(e.Order), float64(e.Parent), at.X, at.Y, at.Rotation, onScreen, layout.Origin.X, layout.Origin.Y, box.X, box.Y, box.Width, box.Height)
	}
	width, height := view.ScreenSize(w)
	port := v.Viewport()
	return Detail{"files": files, "numbers": numbers, "screen": []float64{port.Center.X, port.Center.Y, port.Zoom, float64(width), float64(height)}}
}
