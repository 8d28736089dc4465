package collision

import (
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// maxWrittenTurn is the most degrees by which a system may turn a solid child in a tick, with no glide, and
// have that count as motion. More is a jump, as when a sprite faces about.
const maxWrittenTurn = 45

// follower is a child with a Collider and an Offset.
type follower struct {
	*proxy
	swing vec // from where it ends to where it would end if no ancestor turned and no Offset changed
}

// listFollowers must run before any child's Transform is brought up to date.
func (m *movement) listFollowers() {
	m.following = m.following[:0]
	gliding := len(m.glides.all)+len(m.offsetGlides.all) > 0
	for _, slot := range m.awakeFollowers {
		p := &m.proxies[slot]
		f := follower{proxy: p}
		if p.usable && (gliding || p.solid) {
			f.swing = m.swingOf(p)
		}
		if p.mobile {
			m.changes.Rewrote(p.entity) // Its Velocity has taken it from its place.
		}
		m.following = append(m.following, f)
	}
}

// swingOf also notes how far a solid turns.
func (m *movement) swingOf(p *proxy) vec {
	place, root, ok := m.rootPlace(p.entity)
	if !ok {
		return vec{}
	}
	before, arm := m.placeBeforeGlides(p.entity)
	swing, degrees := vec(before.Position().Sub(place.Position())), place.Rotation-before.Rotation
	if p.solid && p.transform.Rotation != before.Rotation {
		// A system has written a rotation. The child's Transform is still the last tick's, and is where the
		// motion starts if the turn can account for it.
		written := math.Abs(math.Remainder(before.Rotation-p.transform.Rotation, 360))
		fromLast := vec(p.transform.Position()).Sub(vec(place.Position()).Sub(m.stepOf(root)))
		if written <= maxWrittenTurn && length(fromLast.Sub(swing)) <= float64(arm*written*(math.Pi/180))+contactDistance {
			swing, degrees = fromLast, place.Rotation-p.transform.Rotation
		}
	}
	if !inRange(swing) {
		return vec{}
	}
	if p.solid {
		m.setTurn(p, degrees)
	}
	return swing
}

// follow puts a child where spatial.Follow will, and gives it the path of the ancestor that it follows.
func (m *movement) follow(p *proxy, swing vec) {
	place, root, ok := m.rootPlace(p.entity)
	if !ok || !p.usable || !inRange(vec(place.Position())) {
		return
	}
	at, waypoints := vec(place.Position()), []waypoint(nil)
	from := at.Sub(m.stepOf(root)).Add(swing)
	if l := m.find(root); l != nil && l.usable {
		waypoints, p.firstWaypoint = m.waypointsOf(l), int32(len(m.waypoints))
		for _, b := range waypoints {
			m.waypoints = append(m.waypoints, waypoint{b.time, along(at.Sub(l.at.Sub(b.at)), swing, 1-b.time)})
		}
	}
	// The same place by other arithmetic: the path must begin where the last one ended.
	if span(from.Sub(p.from)) <= toleranceFor(span(from)) && from != at {
		from = p.from
	}
	if at != p.at || from != p.from || len(waypoints) > 0 {
		p.markStale()
	}
	*p.transform, p.at, p.from, p.waypoints = place, at, from, int32(len(waypoints))
	if place.Rotation != p.poseKey.rotation {
		m.reshape(p)
	}
}

// stepOf is how far an entity that follows no other has moved in this tick.
func (m *movement) stepOf(root ecs.Entity) (step vec) {
	if p := m.find(root); p != nil && p.usable {
		return p.at.Sub(p.from)
	}
	if v := m.velocities.Read(root); v != nil {
		step = vec(v.Step())
	}
	if g := m.glides.find(root); g != nil {
		step = pick(g.axes, vec(g.to.Position().Sub(g.from.Position())), step)
	}
	if !inRange(step) {
		return vec{}
	}
	return step
}

// rootPlace returns e's place by its chain of Offsets, and the ancestor at the top of that chain.
func (s *Space) rootPlace(e ecs.Entity) (place spatial.Transform, root ecs.Entity, ok bool) {
	transform, offset, parent := s.transforms.Read(e), s.offsets.Read(e), s.parents.Read(e)
	if transform == nil {
		return place, e, false
	}
	if offset == nil || parent == nil {
		return *transform, e, true
	}
	place, root, ok = s.rootPlace(parent.Entity)
	return s.mirrors.Of(parent.Entity).Apply(place, *offset), root, ok
}

// placeBeforeGlides is the place that rootPlace has found, but with the root's rotation and the Offsets as
// they were before they glided. arm is the length of the chain.
func (m *movement) placeBeforeGlides(e ecs.Entity) (place spatial.Transform, arm float64) {
	offset, parent := m.offsets.Read(e), m.parents.Read(e)
	if offset == nil || parent == nil {
		place = *m.transforms.Read(e)
		place.Rotation = m.glides.rewind(e, place).Rotation
		return place, 0
	}
	place, arm = m.placeBeforeGlides(parent.Entity)
	before := m.offsetGlides.rewind(e, spatial.Transform(*offset))
	return m.mirrors.Of(parent.Entity).Apply(place, spatial.Offset(before)), arm + before.Position().Length()
}
