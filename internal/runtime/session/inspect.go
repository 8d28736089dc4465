package session

import (
	"github.com/flintecs/flint/internal/runtime/inspect"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Inspector returns the game's inspector, which is closed until the page asks it something.
func (s *Session) Inspector() *inspect.Inspector { return s.inspector }

// inspect serves the panel. Its calls are no part of the element's API.
func (s *Session) inspect(call Call) (any, error) {
	var args struct {
		inspect.Query
		Tick              uint64
		Component, Fields string
		Click, Box        spatial.Vec
	}
	if err := call.decode(&args); err != nil {
		return nil, err
	}
	switch call.Name {
	case "inspector.close":
		s.inspector.Close()
		return nil, nil
	case "inspector.edit":
		return nil, s.inspector.Edit(args.Selected, args.Component, []byte(args.Fields))
	case "inspector.reach":
		return s.inspector.Reach(), nil
	case "inspector.pick":
		return s.inspector.Pick(args.Click, args.Box), nil
	case "inspector.seek":
		before := s.game.Scenes.Scene()
		err := s.inspector.Seek(args.Tick)
		if now := s.game.Scenes.Scene(); now != before {
			s.announce(scenes.Request{Scene: now})
		}
		return nil, err
	}
	view := s.inspector.View(args.Query)
	view.Paused = s.paused
	return view, nil
}
