package render

import (
	"fmt"

	"github.com/flintecs/flint/view"
	"github.com/hajimehoshi/ebiten/v2"
)

// blend is a way to mix what is drawn with what lies beneath.
type blend uint8

const (
	normal blend = iota
	// add is normal with no alpha, so that the two share a batch.
	add
	multiply
	screenBlend
	erase
	// lighten is add for a shader, which may not heed the alpha that it is given.
	lighten
	// stencil replaces the alpha alone, and lightenStencil adds where that is 1.
	stencil
	lightenStencil
	// darken multiplies whatever the alpha.
	darken
)

func (b blend) factors() ebiten.Blend {
	keepAlpha := func(source, destination ebiten.BlendFactor) ebiten.Blend {
		return ebiten.Blend{
			BlendFactorSourceRGB: source, BlendFactorDestinationRGB: destination,
			BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
		}
	}
	switch b {
	case multiply:
		return keepAlpha(ebiten.BlendFactorDestinationColor, ebiten.BlendFactorOneMinusSourceAlpha)
	case screenBlend:
		return keepAlpha(ebiten.BlendFactorOne, ebiten.BlendFactorOneMinusSourceColor)
	case erase:
		return ebiten.BlendDestinationOut
	case lighten:
		return keepAlpha(ebiten.BlendFactorOne, ebiten.BlendFactorOne)
	case stencil:
		return ebiten.Blend{
			BlendFactorSourceRGB: ebiten.BlendFactorZero, BlendFactorDestinationRGB: ebiten.BlendFactorOne,
			BlendFactorSourceAlpha: ebiten.BlendFactorOne, BlendFactorDestinationAlpha: ebiten.BlendFactorZero,
		}
	case lightenStencil:
		return keepAlpha(ebiten.BlendFactorDestinationAlpha, ebiten.BlendFactorOne)
	case darken:
		return keepAlpha(ebiten.BlendFactorDestinationColor, ebiten.BlendFactorZero)
	default:
		return ebiten.Blend{}
	}
}

func (r *Renderer) blendOf(name view.Blend) blend {
	switch name {
	case "", "normal":
		return normal
	case "add":
		return add
	case "multiply":
		return multiply
	case "screen":
		return screenBlend
	case "erase":
		return erase
	}
	r.reportOnce(string(name), func() error {
		return fmt.Errorf("render: %q is no blend; use normal, add, multiply, screen or erase", name)
	})
	return normal
}

// startBlend sets the blend for what is drawn next of the item with a key.
func (r *Renderer) startBlend(mode blend, key uint64) {
	if mode == erase {
		r.passes.noteEraser(key)
	}
	r.batch.setBlend(mode)
}

// setBlend holds for all that is added from now on.
func (b *batch) setBlend(mode blend) {
	if mode == b.blend {
		return
	}
	if b.settle(); max(mode, b.blend) > add {
		b.flush()
		b.options.Blend = mode.factors()
	}
	b.blend = mode
}

// setOpacity holds for all that is added from now on.
func (b *batch) setOpacity(opacity float32) {
	b.settle()
	b.opacity = opacity
}

// settle applies the opacity and the blend to the vertices that have not had them.
func (b *batch) settle() {
	if color, alpha := b.opacity, b.opacity; color != 1 || b.blend == add {
		if b.blend == add {
			alpha = 0
		}
		for i := b.settled; i < b.vertexCount; i++ {
			v := &b.vertices[i]
			v.ColorR, v.ColorG, v.ColorB, v.ColorA = v.ColorR*color, v.ColorG*color, v.ColorB*color, v.ColorA*alpha
		}
	}
	b.settled = b.vertexCount
}

// flashed covers a plain colour with a flash.
func (p paint) flashed(flash paint) paint {
	rest := 1 - flash.a
	return paint{p.r*rest + flash.r*p.a, p.g*rest + flash.g*p.a, p.b*rest + flash.b*p.a, p.a}
}

// silhouette paints a picture's outline in p's colour: the shaders take a negative tint so.
func (p paint) silhouette() paint { return paint{-p.r, -p.g, -p.b, p.a} }
