// Package polygon checks a polygon and splits it into convex pieces.
//
// It sweeps a horizontal line down the polygon. Unlike ear clipping, that needs no special case for
// repeated or collinear points, or for an outline that touches itself without crossing.
package polygon

import (
	"errors"
	"fmt"
	"math"
)

// MaxPoints bounds the time that Split can take, which is quadratic at worst.
const MaxPoints = 16384

// Point is x and y, with y pointing down.
type Point = [2]float64

// Facing says which side of a piece a Side is on.
type Facing uint8

// Top and Bottom sides are horizontal. Left and Right sides lie on an edge of the polygon.
const (
	Top Facing = iota
	Right
	Bottom
	Left
)

// Side runs from its Start to the Start of the piece's next side.
type Side struct {
	Start  Point
	Facing Facing
	// Edge is the polygon's edge from point Edge to the next, if Facing is Left or Right. A side can be
	// too short to have a trustworthy direction of its own.
	Edge int
}

// Piece is a convex part of a polygon, clockwise on screen.
type Piece []Side

var (
	errNoArea  = errors.New("the polygon has no area")
	errCrosses = errors.New("the polygon crosses itself")
)

// Split returns convex pieces that cover the polygon and share no area. A convex polygon is one piece.
func Split(points []Point) ([]Piece, error) {
	if len(points) < 3 {
		return nil, fmt.Errorf("a polygon needs at least 3 points, and this has %d", len(points))
	}
	if len(points) > MaxPoints {
		return nil, fmt.Errorf("a polygon may have at most %d points, and this has %d", MaxPoints, len(points))
	}
	for i, p := range points {
		if !(math.Abs(p[0]) <= 1e15 && math.Abs(p[1]) <= 1e15) {
			return nil, fmt.Errorf("point %d is (%v, %v), which is not a place", i, p[0], p[1])
		}
	}
	pieces, err := sweepDown(points)
	if err != nil {
		return nil, err
	}
	if len(pieces) == 0 || !hasArea(points) {
		return nil, errNoArea
	}
	return pieces, nil
}

// hasArea is false also where the only area comes from rounding decimals that lie on one line.
func hasArea(points []Point) bool {
	var twiceArea, noise float64
	origin := points[0]
	for i, a := range points {
		b := points[(i+1)%len(points)]
		twiceArea += float64((a[0]-origin[0])*(b[1]-origin[1])) - float64((a[1]-origin[1])*(b[0]-origin[0]))
		noise += float64(math.Abs(b[0]-a[0])*max(math.Abs(a[1]), math.Abs(b[1]))) +
			float64(math.Abs(b[1]-a[1])*max(math.Abs(a[0]), math.Abs(b[0])))
	}
	return math.Abs(twiceArea) > 1e-15*noise
}
