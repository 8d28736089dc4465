package render

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	// batchVertices keeps a batch, and Ebitengine's copy of it, in the processor's
	// cache. Ebitengine joins consecutive batches into one call to the GPU.
	batchVertices = 3072
	// smallSprite is the area, in the target's pixels, up to which a sprite is drawn as one triangle of twice
	// its area, whose corners the shader cuts off. Vertices cost the one thread far more than pixels cost the GPU.
	smallSprite = 64 * 64
)

// Both shaders read the second image: with a first one, Ebitengine would make one more call for each vertex.
// A negative tint paints the picture's silhouette, for a flash.
const crispShader = `//kage:unit pixels
package main

func Fragment(_ vec4, at vec2, tint vec4, across vec4) vec4 {
	if max(across.x, across.y) > 1 {
		return vec4(0)
	}
	c := imageSrc1UnsafeAtFromSrc0Pos(at)
	return c*max(tint, 0) - c.a*min(tint, 0)
}
`

// smoothShader blends four texels, none of them from beyond the frame, so that tiles have no seams.
const smoothShader = `//kage:unit pixels
package main

func Fragment(_ vec4, at vec2, tint vec4, frame vec4) vec4 {
	low := clamp(floor(at-0.5)+0.5, frame.xy, frame.zw)
	high := clamp(floor(at-0.5)+1.5, frame.xy, frame.zw)
	share := fract(at - 0.5)
	top := mix(imageSrc1UnsafeAtFromSrc0Pos(low), imageSrc1UnsafeAtFromSrc0Pos(vec2(high.x, low.y)), share.x)
	bottom := mix(imageSrc1UnsafeAtFromSrc0Pos(vec2(low.x, high.y)), imageSrc1UnsafeAtFromSrc0Pos(high), share.x)
	c := mix(top, bottom, share.y)
	return c*max(tint, 0) - c.a*min(tint, 0)
}
`

// paint is a colour with premultiplied alpha, from 0 to 1.
type paint struct{ r, g, b, a float32 }

func white() paint { return paint{1, 1, 1, 1} }

func paintOf(r, g, b, a uint32) paint {
	return paint{float32(r) / 0xffff, float32(g) / 0xffff, float32(b) / 0xffff, float32(a) / 0xffff}
}

func optionalPaint(c color.Color) paint {
	if c == nil {
		return white()
	}
	return paintOf(c.RGBA())
}

func (p paint) faded(opacity float64) paint {
	f := float32(opacity)
	return paint{p.r * f, p.g * f, p.b * f, p.a * f}
}

func (p paint) times(q paint) paint { return paint{p.r * q.r, p.g * q.g, p.b * q.b, p.a * q.a} }

func (p paint) towards(q paint, t float32) paint {
	return paint{p.r + (q.r-p.r)*t, p.g + (q.g-p.g)*t, p.b + (q.b-p.b)*t, p.a + (q.a-p.a)*t}
}

// box is a rectangle by its edges.
type box struct{ left, top, right, bottom float64 }

func (b box) meets(other box) bool {
	return b.right > other.left && b.left < other.right && b.bottom > other.top && b.top < other.bottom
}

// quad's corners are top left, top right, bottom left and bottom right.
type quad = [4]ebiten.Vertex

// batch gathers the quads and triangles that share a texture.
type batch struct {
	target  *ebiten.Image
	texture *texture
	smooth  bool
	// repeats is set for the one quad of a Backdrop that repeats.
	repeats bool

	// opacity and blend have been applied to the first so many vertices.
	opacity float32
	blend   blend
	settled uint32
	// shader, if set, is used in place of the stock ones, with the images in options.
	shader *ebiten.Shader

	vertexCount, indexCount uint32
	vertices                [batchVertices]ebiten.Vertex
	indices                 [batchVertices / 4 * 6]uint32

	shaders [2]*ebiten.Shader
	options ebiten.DrawTrianglesShaderOptions
	// submit hands over the vertices. Tests replace it, having no GPU.
	submit func(vertices []ebiten.Vertex)
}

func newBatch() *batch {
	b := &batch{opacity: 1}
	b.submit = b.draw
	return b
}

// next returns a quad to fill.
func (b *batch) next(t *texture) *quad {
	if t != b.texture || b.vertexCount+4 > batchVertices {
		b.flush()
		b.texture = t
	}
	first, indices := b.vertexCount, (*[6]uint32)(b.indices[b.indexCount:])
	indices[0], indices[1], indices[2], indices[3], indices[4], indices[5] = first, first+1, first+2, first+1, first+2, first+3
	b.vertexCount, b.indexCount = first+4, b.indexCount+6
	return (*quad)(b.vertices[first:])
}

// counting has the indices of a batch of nothing but triangles.
var counting = func() (indices [batchVertices]uint32) {
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices
}()

// addTriangles counts triangles whose vertices have been filled.
func (b *batch) addTriangles(n int) {
	added := uint32(copy(b.indices[b.indexCount:], counting[b.vertexCount:][:3*n]))
	b.vertexCount, b.indexCount = b.vertexCount+added, b.indexCount+added
}

func (b *batch) flush() {
	if b.vertexCount > 0 {
		b.settle()
		b.submit(b.vertices[:b.vertexCount])
		b.vertexCount, b.indexCount, b.settled = 0, 0, 0
	}
}

func (b *batch) setShader(shader *ebiten.Shader) {
	if shader != b.shader {
		b.flush()
		b.shader = shader
	}
}

func mustCompile(source string) *ebiten.Shader {
	shader, err := ebiten.NewShader([]byte(source))
	if err != nil {
		panic("render: " + err.Error())
	}
	return shader
}

func (b *batch) draw(vertices []ebiten.Vertex) {
	if b.repeats {
		b.drawRepeating(vertices)
		return
	}
	if b.shader != nil {
		b.target.DrawTrianglesShader32(vertices, b.indices[:b.indexCount], b.shader, &b.options)
		return
	}
	which := 0
	if b.smooth && !b.texture.crisp || b.texture.smooth {
		which = 1
		markFrames(vertices)
	}
	if b.shaders[which] == nil {
		b.shaders[which] = mustCompile([...]string{crispShader, smoothShader}[which])
	}
	b.options.Images[1] = b.texture.image
	b.target.DrawTrianglesShader32(vertices, b.indices[:b.indexCount], b.shaders[which], &b.options)
}

// markFrames tells each vertex the centres of its frame's outermost texels. A smooth batch has only quads.
func markFrames(vertices []ebiten.Vertex) {
	for ; len(vertices) > 0; vertices = vertices[4:] {
		first, last := &vertices[0], &vertices[3]
		left, top := min(first.SrcX, last.SrcX)+0.5, min(first.SrcY, last.SrcY)+0.5
		right, bottom := max(first.SrcX, last.SrcX)-0.5, max(first.SrcY, last.SrcY)-0.5
		for i := range 4 {
			v := &vertices[i]
			v.Custom0, v.Custom1, v.Custom2, v.Custom3 = left, top, right, bottom
		}
	}
}

// snap moves an edge to a border between pixels. Neighbours then share their
// edge exactly, and no pixel's centre reads a texel of the next frame.
func snap(edge float64) float32 { return float32(math.Floor(edge + 0.5)) }

func put(v *ebiten.Vertex, x, y, u, w float32, p paint) {
	v.DstX, v.DstY, v.SrcX, v.SrcY, v.Custom0, v.Custom1 = x, y, u, w, 0, 0
	v.ColorR, v.ColorG, v.ColorB, v.ColorA = p.r, p.g, p.b, p.a
}

// upright adds a quad that is not turned. to is in the target's pixels.
func (b *batch) upright(t *texture, to, from box, p paint) {
	x0, y0, x1, y1 := snap(to.left), snap(to.top), snap(to.right), snap(to.bottom)
	u0, v0, u1, v1 := float32(from.left), float32(from.top), float32(from.right), float32(from.bottom)
	q := b.next(t)
	put(&q[0], x0, y0, u0, v0, p)
	put(&q[1], x1, y0, u1, v0, p)
	put(&q[2], x0, y1, u0, v1, p)
	put(&q[3], x1, y1, u1, v1, p)
}

// turned adds a quad that lies about a point, turned by the angle of a sine and a cosine.
func (b *batch) turned(t *texture, x, y, sin, cos float64, about, from box, p paint) {
	q := b.next(t)
	u0, v0, u1, v1 := float32(from.left), float32(from.top), float32(from.right), float32(from.bottom)
	leftX, leftY, rightX, rightY := x+about.left*cos, y+about.left*sin, x+about.right*cos, y+about.right*sin
	topX, topY, bottomX, bottomY := -about.top*sin, about.top*cos, -about.bottom*sin, about.bottom*cos
	put(&q[0], float32(leftX+topX), float32(leftY+topY), u0, v0, p)
	put(&q[1], float32(rightX+topX), float32(rightY+topY), u1, v0, p)
	put(&q[2], float32(leftX+bottomX), float32(leftY+bottomY), u0, v1, p)
	put(&q[3], float32(rightX+bottomX), float32(rightY+bottomY), u1, v1, p)
}
