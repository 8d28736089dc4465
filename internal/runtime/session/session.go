package session

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/runtime/inspect"
	"github.com/flintecs/flint/scenes"
)

// Platform is what a session drives.
type Platform interface {
	// Emit sends an event or a reply to the page. The detail is encoded as JSON.
	Emit(kind string, detail any)
	// BeforeTick is called before each tick that runs, and AfterTick after it.
	BeforeTick()
	AfterTick()
	// SetSound is called whenever either may have changed.
	SetSound(paused, muted bool)
}

// Detail is the detail of an event.
type Detail = map[string]any

// Call is a call from the page.
type Call struct {
	ID   int
	Name string
	// Args is a JSON object.
	Args []byte
	// Bytes is a file, if the call carries one.
	Bytes []byte
	// Early calls were made before the game was ready. Each waits for the one before to finish.
	Early bool
}

// Session runs one game for one page. It is not safe for concurrent use.
type Session struct {
	game      *flint.Game
	platform  Platform
	clock     Clock
	inspector *inspect.Inspector
	replays   replayState

	editorView EditorView
	follow     func()

	// hidden is set while the game is out of sight and gets no frames.
	paused, muted, hidden bool
	announced             boardState
	progress              [2]int
	pageLanguage          string
	browserLanguages      []string

	queue []Call
	// unfinished are the calls that have begun. At most one of them holds the queue.
	unfinished []begun
}

type begun struct {
	id    int
	job   job
	holds bool
}

// New takes over a game whose first scene is in, and announces that scene.
func New(game *flint.Game, platform Platform, paused, muted bool) *Session {
	s := &Session{game: game, platform: platform, paused: paused, muted: muted}
	s.inspector = inspect.New(game)
	platform.SetSound(paused, muted)
	game.World.Observe(func(m ecs.Message) {
		if s.inspector.Rewinding() {
			return
		}
		var data any
		if json.Valid(m.Data) {
			data = json.RawMessage(m.Data)
		} else if len(m.Data) > 0 {
			data = string(m.Data)
		}
		platform.Emit("message", Detail{"name": m.Name, "data": data})
	})
	game.World.OnError(func(err error) {
		if !s.inspector.Rewinding() {
			platform.Emit("error", Detail{"message": err.Error(), "fatal": false})
		}
	})
	game.Scenes.OnLoad(func(load scenes.Outcome) {
		s.progress = [2]int{}
		if load.Err == nil && !load.Overlay {
			s.announce(load.Request)
		}
	})
	s.announce(scenes.Request{Scene: game.Scenes.Scene()})
	return s
}

func (s *Session) announce(scene scenes.Request) {
	if scene.Data == nil {
		scene.Path = s.game.Scenes.SceneFile(scene.Scene)
	}
	s.platform.Emit("scene", Detail{"scene": scene.Scene, "file": scene.Path})
}

// Frame runs the ticks that are due in a frame drawn at this time. It returns
// how many ran, and how far the picture should lie between the last two.
func (s *Session) Frame(now time.Duration) (ticks int, alpha float64) {
	s.pollLoad()
	if s.paused || s.held() {
		s.clock.Stop()
		return 0, 1
	}
	for due := s.clock.Advance(now); ticks < due; ticks++ {
		if !s.tick() {
			s.clock.Stop()
			break
		}
	}
	s.announceBoard()
	return ticks, s.clock.Alpha()
}

func (s *Session) tick() bool {
	if !s.replayReady() || s.game.Scenes.Loading() {
		return false
	}
	s.platform.BeforeTick()
	ran := s.game.Tick()
	s.platform.AfterTick()
	return ran
}

func (s *Session) pollLoad() {
	if done, total := s.game.Scenes.Progress(); total > 0 && s.progress != [2]int{done, total} {
		s.progress = [2]int{done, total}
		s.platform.Emit("progress", Detail{"phase": "scene", "loaded": done, "total": total})
	}
	s.game.Scenes.Poll()
	s.pollReplay()
}

// Receive queues a call for [Session.Work].
func (s *Session) Receive(call Call) { s.queue = append(s.queue, call) }

// Work serves calls for a short while, and reports whether any remain. It does
// not depend on frames, which a hidden page lacks.
func (s *Session) Work() (more bool) {
	s.pollLoad()
	s.advance()
	for len(s.queue) > 0 {
		next := 0
		if s.held() {
			// A stalled download must not keep the page from pausing, or from asking for another scene.
			next = slices.IndexFunc(s.queue, func(c Call) bool { return !c.Early && lookUp(c.Name).skipsQueue })
			if next < 0 || !s.game.Scenes.Loading() {
				break
			}
		}
		call := s.queue[next]
		s.queue = slices.Delete(s.queue, next, next+1)
		s.begin(call)
	}
	return s.pollReplay() || len(s.unfinished) > 0
}

func (s *Session) held() bool {
	return slices.ContainsFunc(s.unfinished, func(b begun) bool { return b.holds })
}

func (s *Session) begin(call Call) {
	kind := lookUp(call.Name)
	result, err := kind.serve(s, call)
	if work, ok := result.(job); ok && err == nil {
		s.unfinished = append(s.unfinished, begun{call.ID, work, kind.holds || call.Early})
		s.advance()
		return
	}
	s.reply(call.ID, result, err)
}

// advance gives each unfinished call a turn.
func (s *Session) advance() {
	s.unfinished = slices.DeleteFunc(s.unfinished, func(b begun) bool {
		done, err := b.job()
		if done {
			s.reply(b.id, nil, err)
		}
		return done
	})
}

func (s *Session) reply(id int, result any, err error) {
	s.announceBoard() // ahead of the reply to what changed it
	reply := Detail{"id": id}
	if err != nil {
		reply["error"] = err.Error()
	} else if result != nil {
		reply["result"] = result
	}
	s.platform.Emit("reply", reply)
}
