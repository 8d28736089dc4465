package main

import (
	"github.com/hajimehoshi/ebiten/v2"
)

// floorSide is the least that drawing so many sprites through Ebitengine costs. It computes nothing, and hands over
// the same ready-made triangles again and again: one for each sprite, in batches that stay in the cache, as Flint does.
type floorSide struct {
	vertices []ebiten.Vertex
	indices  []uint32
	shader   *ebiten.Shader
	options  ebiten.DrawTrianglesShaderOptions
}

func newFloor(c *crowd) (*floorSide, error) {
	const batch = 1000
	f := &floorSide{}
	for _, m := range c.Sprites[:batch] {
		x, y, u := float32(m.X), float32(m.Y), float32(m.Frame*frameSize)
		f.vertices = append(f.vertices, []ebiten.Vertex{
			{DstX: x, DstY: y, SrcX: u}, {DstX: x + frameSize, DstY: y, SrcX: u + frameSize}, {DstX: x, DstY: y + frameSize, SrcX: u, SrcY: frameSize},
		}...)
	}
	for i := range f.vertices {
		f.indices = append(f.indices, uint32(i))
	}
	f.options.Images[1] = ebiten.NewImageFromImage(c.sheet)
	var err error
	f.shader, err = ebiten.NewShader([]byte("//kage:unit pixels\npackage main\nfunc Fragment(_ vec4, at vec2) vec4 { return imageSrc1UnsafeAtFromSrc0Pos(at) }"))
	return f, err
}

func (*floorSide) reset() {}
func (*floorSide) move()  {}

func (f *floorSide) draw(screen *ebiten.Image) {
	for range 3 * sprites / len(f.vertices) {
		screen.DrawTrianglesShader32(f.vertices, f.indices, f.shader, &f.options)
	}
}
