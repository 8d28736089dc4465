package view

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

const defaultFPS = 10

// Animator sets the Frame, or the Name, of the entity's Sprite. The tags of the Sprite's sheet are clips too.
type Animator struct {
	Clips  map[string]Clip `json:"clips" validate:"dive" doc:"The animations, by name, besides the tags of the Sprite's sheet. One with no frames adds to the tag of its name."`
	Play   string          `json:"play" doc:"The clip that plays. Changing it starts that clip."`
	Speed  float64         `json:"speed" validate:"gte=0,lte=100" doc:"A factor for every clip's pace. 0 means 1."`
	Paused bool            `json:"paused" doc:"Stay on the present frame."`
	Ended  bool            `json:"ended" scene:"state" doc:"A clip that plays once has run out."`

	playing string
	step    int
	// wait is the number of ticks that the present frame has left.
	wait float64
}

// Clip is one animation.
type Clip struct {
	Frames []int       `json:"frames" validate:"dive,gte=0" doc:"Frames of the Sprite's sheet. Repeat one to show it for longer."`
	FPS    float64     `json:"fps" validate:"gte=0,lte=240" doc:"Frames a second. The default is each frame's own duration in the sheet, or else 10."`
	Once   bool        `json:"once" doc:"Stop on the last frame, and do not loop."`
	Next   string      `json:"next" doc:"The clip to play afterwards. It implies once."`
	Hold   bool        `json:"hold" doc:"Stay on the last frame even with AnimateByVelocity, as after dying. It implies once."`
	OnEnd  ecs.Firings `json:"onEnd" doc:"Fired on the entity when the clip ends, or each time round if it loops."`
	Names  []string    `json:"names,omitzero" since:"1" doc:"Frames of the Sprite's sheet by name, in place of frames."`
}

func (c *Clip) length() int { return cmp.Or(len(c.Names), len(c.Frames)) }

func (c *Clip) loops() bool { return !c.Once && !c.Hold && c.Next == "" }

// PlayAnimation is the single-fire component that switches the receiver's [Animator] to a clip.
type PlayAnimation struct {
	Name    string `json:"name" validate:"required" doc:"The clip."`
	Restart bool   `json:"restart" doc:"Start again even if it is playing already."`
}

// AnimationEnded is the single-fire component that an entity gets when a clip that does not loop has run out.
type AnimationEnded struct {
	Name string `json:"name"`
}

// AnimateByVelocity chooses among an [Animator]'s clips. It leaves alone a clip
// that is none of its own until that has ended, so an attack plays out.
type AnimateByVelocity struct {
	Idle string `json:"idle" doc:"The clip for standing still."`
	Walk string `json:"walk" doc:"The clip for moving, where no other fits."`
	Up   string `json:"up" doc:"The clip for moving mostly upwards, seen from above."`
	Down string `json:"down" doc:"The clip for moving mostly downwards, seen from above."`
	Jump string `json:"jump" doc:"The clip for rising, seen from the side."`
	Fall string `json:"fall" doc:"The clip for falling, seen from the side."`
	Face string `json:"face" validate:"omitempty,oneof=right left none" doc:"The way that the art faces, so that the Sprite is flipped to face the way it moves. none never flips it."`

	// rising says that the entity went up in the last tick, or has hung in the air since.
	rising bool `since:"1"`
}

// Animation returns the system that serves [Animator], [PlayAnimation] and
// [AnimateByVelocity]. It belongs in Regular, after the reactions to collision.
func Animation(w *ecs.World) ecs.System {
	Install(w)
	a := animation{
		w: w, animators: ecs.Of[Animator](w), sprites: ecs.Of[Sprite](w), requests: ecs.SingleFireOf[PlayAnimation](w), ended: ecs.SingleFireOf[AnimationEnded](w),
		steering: spatial.SteeringOf(w), space: collision.SpaceOf(w), colliders: ecs.Of[collision.Collider](w), mirrors: ecs.Of[spatial.Mirror](w),
		playing: ecs.NewQuery2[Animator, Sprite](w, ecs.Optional[Sprite]()),
		moving:  ecs.NewQuery4[AnimateByVelocity, spatial.Velocity, Animator, Sprite](w, ecs.Optional[Animator](), ecs.Optional[Sprite]()),
	}
	return ecs.System{Name: "view.Animation", Update: a.update}
}

type animation struct {
	w         *ecs.World
	steering  *spatial.Steering
	space     *collision.Space
	colliders *ecs.Component[collision.Collider]
	animators *ecs.Component[Animator]
	sprites   *ecs.Component[Sprite]
	mirrors   *ecs.Component[spatial.Mirror]
	requests  *ecs.SingleFire[PlayAnimation]
	ended     *ecs.SingleFire[AnimationEnded]
	playing   *ecs.Query2[Animator, Sprite]
	moving    *ecs.Query4[AnimateByVelocity, spatial.Velocity, Animator, Sprite]
}

func (s *animation) update() {
	for e, request := range s.requests.All() {
		s.serve(e, request)
	}
	for e, r := range s.moving.All() {
		s.face(e, r.A, r.D)
		if r.C != nil {
			r.A.pickClip(s.motionOf(e, r.A, *r.B), r.C)
		}
	}
	for e, r := range s.playing.All() {
		a := r.A
		if a.Play != a.playing {
			s.start(e, a, r.B)
		} else if !a.Paused && !a.Ended {
			if a.wait -= cmp.Or(a.Speed, 1); a.wait <= 0 {
				s.advance(e, a, r.B)
			}
		}
	}
}

func (s *animation) serve(e ecs.Entity, request *PlayAnimation) {
	a := s.animators.Get(e)
	if a == nil || !s.hasClip(a, request.Name, s.sprites.Read(e)) {
		if s.w.Tracing() {
			s.w.Trace(ecs.Note{Kind: ecs.NoteDrop, Entity: e, Component: "PlayAnimation", Reason: "the entity has no clip " + suggest.Quote(request.Name)})
		}
		return
	}
	if a.Play = request.Name; request.Restart || a.Ended {
		a.playing, a.Ended = "", false
	}
}

func (s *animation) start(e ecs.Entity, a *Animator, sprite *Sprite) {
	clip, from := s.clipOf(a, a.Play, sprite)
	a.playing, a.step, a.wait, a.Ended = a.Play, 0, 0, clip.length() == 0
	if !a.Ended {
		a.show(&clip, sprite, from)
	} else if a.Play != "" {
		s.w.Report(fmt.Errorf("%s: Animator: %s", s.w.Describe(e), a.withTags(from).unknownClip(a.Play)))
	}
}

func (s *animation) advance(e ecs.Entity, a *Animator, sprite *Sprite) {
	clip, from := s.clipOf(a, a.playing, sprite)
	if from != nil && clip.length() == 0 {
		s.start(e, a, sprite) // which reports that the Sprite's new sheet lacks the tag
		return
	}
	// However fast Go code makes a clip, it goes round at most once a tick.
	for range clip.length() {
		if a.step++; a.step >= clip.length() {
			for _, value := range clip.OnEnd {
				s.w.Fire(e, e, value)
			}
			if a.step = 0; !clip.loops() {
				s.ended.Fire(e, AnimationEnded{a.playing})
				if a.Ended = true; clip.Next != "" {
					a.Play = clip.Next
					s.start(e, a, sprite)
				}
				return
			}
		}
		if a.show(&clip, sprite, from); a.wait > 0 {
			return
		}
	}
	a.wait = 0
}

func (a *Animator) show(clip *Clip, sprite *Sprite, from *sheet.Sheet) {
	if sprite != nil && len(clip.Names) > 0 {
		sprite.Frame, sprite.Name = 0, clip.Names[a.step]
	} else if sprite != nil {
		sprite.Frame, sprite.Name = clip.Frames[a.step], ""
	}
	ticks := ecs.TicksPerSecond / cmp.Or(clip.FPS, defaultFPS)
	if from != nil && clip.FPS == 0 {
		if f := from.Find(sprite.Name, sprite.Frame); f != nil && f.Milliseconds > 0 {
			ticks = float64(f.Milliseconds) * ecs.TicksPerSecond / 1000
		}
	}
	a.wait += ticks
}

// clipOf returns a clip with its frames. It looks up the Sprite's sheet only if the clip leaves something to that.
func (s *animation) clipOf(a *Animator, name string, sprite *Sprite) (clip Clip, from *sheet.Sheet) {
	if clip = a.Clips[name]; sprite != nil && (clip.FPS == 0 || clip.length() == 0) {
		from = sheetOf(s.w, sprite)
	}
	return clip.orTag(from, name), from
}

func (s *animation) hasClip(a *Animator, name string, sprite *Sprite) bool {
	clip, _ := s.clipOf(a, name, sprite)
	return clip.length() > 0
}

func (a *Animator) unknownClip(name string) string {
	return "unknown animation " + suggest.Quote(name) + suggest.Hint(name, slices.Collect(maps.Keys(a.Clips)))
}

func (by *AnimateByVelocity) clips() [6]string {
	return [...]string{by.Idle, by.Walk, by.Up, by.Down, by.Jump, by.Fall}
}

// still is the speed that counts as none, in pixels a second.
const still = 1

func (s *animation) face(e ecs.Entity, by *AnimateByVelocity, sprite *Sprite) {
	x := s.steering.Intent(e).X
	if moves := math.Abs(x) > still; !moves || by.Face == "none" {
		return
	}
	flipped := (x < 0) != (by.Face == "left")
	if mirror := s.mirrors.Read(e); mirror == nil && sprite != nil {
		sprite.FlipX = flipped
	} else if mirror != nil && mirror.X != flipped {
		s.mirrors.Get(e).X = flipped
	}
}

// motionOf is the velocity, but for the top of a jump, which counts as falling.
func (s *animation) motionOf(e ecs.Entity, by *AnimateByVelocity, v spatial.Velocity) spatial.Velocity {
	rose := by.rising
	if by.rising = v.Y < -still; !rose || math.Abs(v.Y) > still || s.steering.Axes(e)&spatial.AxisY != 0 {
		return v
	}
	collider := s.colliders.Read(e)
	walks := collider != nil && collider.Walks
	if (walks || by.Jump != "") && !s.space.Footing(e).Ground {
		v.Y, by.rising = 2*still, walks
	}
	return v
}

func (by *AnimateByVelocity) pickClip(velocity spatial.Velocity, a *Animator) {
	x, y := math.Abs(velocity.X), math.Abs(velocity.Y)
	if own := by.clips(); a.Play != "" && !slices.Contains(own[:], a.Play) && (!a.Ended || a.Play != a.playing || a.Clips[a.Play].Hold) {
		return
	}
	var clip string
	switch {
	case velocity.Y < -still && by.Jump != "":
		clip = by.Jump
	case velocity.Y > still && (by.Fall != "" || by.Jump != ""):
		clip = cmp.Or(by.Fall, by.Jump)
	case y > x && velocity.Y < -still:
		clip = cmp.Or(by.Up, by.Walk)
	case y > x && velocity.Y > still:
		clip = cmp.Or(by.Down, by.Walk)
	case x > still:
		clip = by.Walk
	}
	a.Play = cmp.Or(clip, by.Idle, a.Play)
}

func checkAnimations(r *scenes.Review) {
	checkName := func(at scenes.Site, a *Animator, field, name string) {
		if _, ok := a.Clips[name]; !ok && name != "" {
			at.Fault(field, a.unknownClip(name))
		}
	}
	// Instances of a prefab share their values, which are checked once.
	checked, all, anyUnread := map[[2]any]bool{}, &Animator{Clips: map[string]Clip{}}, false
	for at, a := range scenes.Each[Animator](r) {
		sprite := scenes.Sibling[Sprite](at)
		if checked[[2]any{a, sprite}] {
			continue
		}
		checked[[2]any{a, sprite}] = true
		if unread(r, sprite) {
			anyUnread = true
			continue
		}
		tagged := a.withTags(sheetUnder(r, sprite))
		maps.Copy(all.Clips, tagged.Clips)
		checkName(at, tagged, "play", a.Play)
		for _, name := range slices.Sorted(maps.Keys(a.Clips)) {
			checkName(at, tagged, "clips."+name+".next", a.Clips[name].Next)
			checkFrames(r, at, name, a.Clips[name], sprite)
		}
	}
	for at, by := range scenes.Each[AnimateByVelocity](r) {
		sprite := scenes.Sibling[Sprite](at)
		if unread(r, sprite) {
			continue
		}
		tagged := &Animator{}
		if a := scenes.Sibling[Animator](at); a != nil {
			tagged = a.withTags(sheetUnder(r, sprite))
		}
		for i, name := range by.clips() {
			checkName(at, tagged, [...]string{"idle", "walk", "up", "down", "jump", "fall"}[i], name)
		}
	}
	// The receiver is not known until it is fired, so any Animator of the scene will do.
	for at, request := range scenes.Each[PlayAnimation](r) {
		if _, ok := all.Clips[request.Name]; !ok && !anyUnread {
			at.Fault("name", all.unknownClip(request.Name)+" (if it is for a persistent entity, declare that in this scene too)")
		}
	}
}

func checkFrames(r *scenes.Review, at scenes.Site, name string, clip Clip, sprite *Sprite) {
	field, from := "clips."+name, sheetUnder(r, sprite)
	switch tagged := clip.orTag(from, name); {
	case len(clip.Frames) > 0 && len(clip.Names) > 0:
		at.Fault(field+".names", `give "frames" or "names", not both`)
	case tagged.length() == 0 && from != nil:
		at.Fault(field+".frames", "it has no frames, and "+sprite.Image+" has no tag "+suggest.Quote(name)+suggest.Hint(name, slices.Collect(maps.Keys(from.Clips))))
	case tagged.length() == 0:
		at.Fault(field+".frames", "a clip needs at least 1 frame")
	}
	if sprite == nil {
		return
	}
	asset := r.Asset(sprite.Image)
	if _, ok := imageSize(asset); !ok {
		return
	}
	for i, frame := range clip.Frames {
		if frames := sprite.frames(asset); frame >= frames && frames > 0 {
			at.Fault(fmt.Sprintf("%s.frames[%d]", field, i), unknownFrame(frame, frames, sprite.Image))
		}
	}
	for i, name := range clip.Names {
		checkFrameName(at, fmt.Sprintf("%s.names[%d]", field, i), name, sprite, from)
	}
}
