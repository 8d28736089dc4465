// Package spatial places and moves entities. Units are pixels, seconds and
// degrees; y points down, and positive rotation is clockwise on screen.
//
// Its arithmetic gives the same bits on every platform, which that of package
// math does not promise. Systems that must replay exactly use [SinCos], [Atan2]
// and the methods of [Vec].
package spatial
