package render

import (
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/flintecs/flint/internal/asset/fonts/typeset"
)

// shaper has the browser lay out the texts that no atlas can.
type shaper struct {
	// browser is nil where there is none.
	browser typeset.Typesetter
	layouts frameCache[layoutKey, *typeset.Layout]
	stamps  frameCache[stampKey, *stamp]
	borders frameCache[borderKey, *stamp]
	// used is set once the browser has drawn anything.
	used bool
}

type layoutKey struct {
	font           *font
	text, language string
	limit          float64
}

func (s *shaper) drop() {
	s.layouts.clear()
	s.stamps.clear()
	s.borders.clear()
}

// wholeScale rounds the scale of pixel art. It rounds up in a game with the browser's text, which stretching would blur.
func (s *shaper) wholeScale(scale float64) float64 {
	const unseen = 0.02
	if s.used {
		return math.Ceil(scale - unseen)
	}
	return math.Floor(scale)
}

func (r *Renderer) failText(err error) {
	r.reportOnce("text", func() error { return fmt.Errorf("render: cannot draw a text: %w", err) })
}

// needsBrowser reports whether a font's atlas lacks a character, or could not order or break the text.
func (f *font) needsBrowser(text []byte) bool {
	if f.texture == nil {
		return true
	}
	for len(text) > 0 {
		char, size := utf8.DecodeRune(text)
		// From Hebrew on, scripts run right to left or have no spaces. Punctuation and symbols lie among them.
		if text = text[size:]; f.face.Own(char) == nil || char >= 0x590 && (char < 0x1e00 || char >= 0x2e80) && char != utf8.RuneError {
			return true
		}
	}
	return false
}

// shape returns nil for a text that an atlas will lay out. limit is in the font's pixels.
func (r *Renderer) shape(limit float64) *typeset.Layout {
	s, w := &r.shaper, &r.textLayout
	if s.browser == nil || !w.font.needsBrowser(w.text) {
		return nil
	}
	w.style = typeset.Style{Family: w.font.family, Language: r.list.menus.Language(), Size: w.font.size}
	if kept := s.layouts.entries[layoutKey{w.font, string(w.text), w.style.Language, limit}]; kept != nil {
		return kept.use(r.sprites.frame)
	}
	request := w.font.request(string(w.text))
	request.Style, request.Limit = w.style, limit
	layout, err := s.browser.LayOut(request)
	if err != nil {
		r.failText(err)
		layout = nil
	}
	s.layouts.add(layoutKey{w.font, request.Text, w.style.Language, limit}, layout, 64*len(w.text), r.sprites.frame)
	return layout
}

// request tells the browser of the characters that it is to leave to the atlas.
func (f *font) request(text string) *typeset.Request {
	request := &typeset.Request{Text: text, Advances: map[string]float64{}, Kerning: map[string]float64{}, Gap: f.face.Gap}
	if f.texture == nil {
		return request
	}
	var last rune
	// The browser may also add a hyphen, or mirror a bracket.
	for _, char := range text + "-()[]{}<>«»" {
		if g := f.face.Own(char); g != nil {
			request.Advances[string(char)] = g.Advance
		}
		if amount := f.face.Kern(last, char); amount != 0 {
			request.Kerning[string(last)+string(char)] = amount
		}
		last = char
	}
	return request
}

func (r *Renderer) drawShaped(area box, unit, align float64, p pen) {
	w := &r.textLayout
	shown, baseline := w.revealed(w.shaped.Count), w.font.face.Baseline
	if w.font.texture == nil {
		baseline = (w.font.face.LineHeight + w.shaped.Ascent - w.shaped.Descent) / 2
	}
	for i := range w.shaped.Lines {
		line := &w.shaped.Lines[i]
		x, y := w.lineStart(area, i, line.Width, unit, align)
		for j := range line.Runs {
			run := &line.Runs[j]
			left, margin := x+run.X*unit, (w.font.face.LineHeight+p.outline)*unit
			switch count := min(run.Count, shown-run.First); {
			case count <= 0 || !r.shows(box{left - margin, y - margin, left + run.Width*unit + margin, y + 2*margin}):
			case run.Atlas:
				w.text = w.text[:0]
				for _, char := range run.Text {
					if count--; count >= 0 {
						w.text = utf8.AppendRune(w.text, char)
					}
				}
				r.drawGlyphs(w.text, left, y, unit, p)
			default:
				r.drawRun(run, count, left, y+baseline*unit, unit, p)
			}
		}
	}
}
