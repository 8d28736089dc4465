package logic

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// Tween is the event that changes numbers and colours over time. It ends exactly on its values, even if its receiver dies,
// and replaces an earlier tween of the same target. A tweened Transform is motion.
type Tween struct {
	To      Assignments `json:"to,omitzero" doc:"The targets, and the values at which they end."`
	By      Assignments `json:"by,omitzero" doc:"The targets, and what is added to them."`
	Seconds float64     `json:"seconds" validate:"gte=0" doc:"How long one way takes."`
	Ease    string      `json:"ease,omitzero" validate:"omitempty,oneof=linear inQuad outQuad inOutQuad inCubic outCubic inOutCubic inQuart outQuart inOutQuart inQuint outQuint inOutQuint inSine outSine inOutSine inExpo outExpo inOutExpo inCirc outCirc inOutCirc inBack outBack inOutBack inElastic outElastic inOutElastic inBounce outBounce inOutBounce" doc:"How the pace changes. The default is linear."`
	Repeat  int         `json:"repeat,omitzero" scene:"count" validate:"gte=-1" doc:"How many more times it plays. true, or -1, is for ever."`
	Yoyo    bool        `json:"yoyo,omitzero" doc:"Each time it goes there and back."`
	OnEnd   ecs.Firings `json:"onEnd,omitzero" doc:"Fired on the receiver at the end, unless later tweens have taken all its targets."`

	context condition.Context
}

// Check refuses a tween that has nothing to do, or a field that has no values in between.
func (t *Tween) Check(report func(field, problem string)) {
	if len(t.To)+len(t.By) == 0 {
		report("", `a tween needs "to" or "by"`)
	}
	for key, list := range map[string]Assignments{"to": t.To, "by": t.By} {
		for i := range list {
			if field := expr.TargetShape(&list[i].Target); field != nil && field.Holds()&(Number|Point) == 0 && (key == "by" || !isColor(field)) {
				report(key+"["+list[i].Target.Source+"]", `only numbers can be tweened, and colours with "to"`)
			}
		}
	}
}

func isColor(s *codec.Shape) bool { return s.Type == reflect.TypeFor[view.Color]() }

func installTween(w *ecs.World) {
	ecs.RegisterSingleFire(w, ecs.FireRules[Tween]{Event: true, Prepare: func(t *Tween, source, receiver ecs.Entity) {
		t.context = condition.Capture(w, source, receiver)
	}})
	scenes.RegisterSingleFire(w, Tween{Seconds: 1}, scenes.Doc("Changes numbers and colours over time. It replaces an earlier tween of the same target."))
	kept := ecs.ShareCollection(w, orphans{})
	ecs.Of[Tweening](w).OnRemove(func(e ecs.Entity, running *Tweening) {
		others := slices.DeleteFunc(slices.Clone(running.Runs), func(run TweenRun) bool {
			return !slices.ContainsFunc(run.tracks, func(t track) bool { return t.entity != e })
		})
		if len(others) > 0 && !w.Unloading() {
			*kept = append(*kept, orphan{e, w.OverlayOf(e), Tweening{others}})
		}
	})
}

// TweenStarts is the system that serves [Tween].
func TweenStarts(_ internal.Token, w *ecs.World) ecs.System {
	s := &tweenStarter{Runtime: expr.Of(w), running: ecs.Of[Tweening](w), holders: everyHolder[Tweening](w), orphans: ecs.Shared[orphans](w), newest: map[trackKey]uint64{}}
	system := serve(w, "logic.TweenStarts", s.start)
	starts := system.Update
	system.Update = func() {
		starts()
		s.replaceEarlier()
	}
	return system
}

type tweenStarter struct {
	*expr.Runtime
	running *ecs.Component[Tweening]
	holders *ecs.Query1[Tweening]
	orphans *orphans
	// newest has the serial of this tick's last tween of each target, and touched marks their entities by index.
	newest  map[trackKey]uint64
	touched []bool
	started uint64
}

type trackKey struct {
	entity ecs.Entity
	path   string
}

func (s *tweenStarter) start(e ecs.Entity, t *Tween) {
	w := s.World
	s.started++
	run := TweenRun{Seconds: t.Seconds, repeat: t.Repeat, yoyo: t.Yoyo, serial: w.Now()<<24 | s.started}
	var known bool
	if run.ease, known = easeOf(t.Ease); !known {
		w.Report(errors.New("the Tween on " + w.Describe(e) + " has the unknown ease " + strconv.Quote(t.Ease)))
	}
	for i, list := range [...]Assignments{t.To, t.By} {
		for j := range list {
			if !s.addTracks(&run, &list[j], &t.context, i == 1) {
				s.Drop(e, "Tween")
				return
			}
		}
	}
	if len(t.OnEnd) > 0 {
		run.ending = &ending{t.OnEnd, t.context}
	}
	for _, track := range run.tracks {
		for track.entity.Index() >= len(s.touched) {
			s.touched = append(s.touched, false)
		}
		s.newest[trackKey{track.entity, track.path}], s.touched[track.entity.Index()] = run.serial, true
	}
	if !canRun(w, e) {
		*s.orphans = append(*s.orphans, orphan{e, w.Overlays(), Tweening{[]TweenRun{run}}})
	} else if running := s.running.Get(e); running != nil {
		running.Runs = append(running.Runs, run)
	} else {
		s.running.Add(e, Tweening{[]TweenRun{run}})
	}
}

func (s *tweenStarter) addTracks(run *TweenRun, a *codec.Assignment, c *expr.Context, by bool) bool {
	place, from, ok := s.Resolve(&a.Target, c)
	if !ok {
		return false
	}
	to, ok := s.Operand(a, c, &place, from)
	if !ok {
		return false
	}
	if by {
		to.X, to.Y = to.X+from.X, to.Y+from.Y
	}
	t := track{entity: place.Entity, path: place.Path(), from: from.X, to: to.X, field: place.Field}
	var err error
	switch {
	case from.Kind == Number:
		err = s.Admit(&place, to)
		run.tracks = append(run.tracks, t)
	case from.Kind == Point:
		run.tracks = append(run.tracks, track{entity: t.entity, path: t.path + ".x", from: from.X, to: to.X}, track{entity: t.entity, path: t.path + ".y", from: from.Y, to: to.Y})
	case place.Field != nil && isColor(place.Field.Shape) && !by:
		// Writing it is the way to learn whether it is a colour.
		if err = s.Write(&place, to, false); err == nil {
			written, _ := s.Read(&place)
			t.colors = spanOf(from.Text, written.Text, strings.HasSuffix(t.path, ".flash"))
			run.tracks, err = append(run.tracks, t), s.Write(&place, from, false)
		}
	case place.Field == nil && !by && from.Kind == Text && view.Color(from.Text).Valid() && view.Color(to.Text).Valid():
		t.colors = spanOf(from.Text, to.Text, false)
		run.tracks = append(run.tracks, t)
	default:
		err = errors.New("only numbers and colours can be tweened")
	}
	if err != nil {
		s.Refuse(&a.Target, c.Self, err)
	}
	return err == nil
}

// spanOf returns the way between two colours. An empty colour is white, as a tint is, unless
// emptyIsClear: then it is the other colour with no opacity, so that a flash fades and keeps its hue.
func spanOf(from, to string, emptyIsClear bool) *colorSpan {
	a, b := channels(from), channels(to)
	if emptyIsClear && from == "" {
		a = [...]float64{b[0], b[1], b[2], 0}
	}
	if emptyIsClear && to == "" {
		b = [...]float64{a[0], a[1], a[2], 0}
	}
	return &colorSpan{a, b, from, to}
}

func channels(text string) [4]float64 {
	c := view.Color(text).NRGBA()
	return [...]float64{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}
}

// replaceEarlier takes this tick's targets from the tweens that had them, on whatever receiver.
func (s *tweenStarter) replaceEarlier() {
	eachTweening(s.holders, *s.orphans, func(running *Tweening) {
		for i := range running.Runs {
			run := &running.Runs[i]
			run.tracks = slices.DeleteFunc(run.tracks, func(t track) bool {
				return t.entity.Index() < len(s.touched) && s.touched[t.entity.Index()] && s.newest[trackKey{t.entity, t.path}] > run.serial
			})
		}
	})
	for key := range s.newest {
		s.touched[key.entity.Index()] = false
	}
	clear(s.newest)
	s.started = 0
}
