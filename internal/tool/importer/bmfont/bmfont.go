// Package bmfont reads AngelCode's BMFont files, as text, XML or binary, and joins their pages into one picture.
package bmfont

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"path"
	"strconv"
	"strings"
	"unicode"

	"github.com/flintecs/flint/internal/asset/fonts/bitmapfont"
	"github.com/flintecs/flint/internal/data/charset"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/sheets"
	"github.com/flintecs/flint/scenes"
)

// Importer converts a font's description and its pages.
type Importer struct{ importer.OfSheets }

// Extensions implements [importer.Importer].
func (Importer) Extensions() []string { return []string{".fnt"} }

// Detect takes any XML that is named as a font, so that Convert can say what it lacks.
func (Importer) Detect(name string, _ []byte) bool { return strings.EqualFold(path.Ext(name), ".xml") }

// Convert implements [importer.Importer].
func (Importer) Convert(ctx context.Context, job *importer.Job) (*importer.Result, error) {
	r := &reader{ctx: ctx, job: job, records: map[string][]record{}, pages: map[int]*page{}}
	if bytes.HasPrefix(job.Data, []byte("BMF")) {
		r.parseBinary(job.Data)
	} else if text := charset.Decode(job.Data); strings.HasPrefix(strings.TrimSpace(text), "<") {
		r.parseXML(text)
	} else {
		r.parseText(text)
	}
	for _, step := range []func(){r.readHeader, r.readPages, r.readChars, r.readPairs} {
		if r.err == nil {
			step()
		}
	}
	if r.err != nil {
		return nil, r.err
	}
	png, corners, err := sheets.OnePage(r.pictures)
	if err != nil {
		r.fail(record{}, tooLarge)
		return nil, r.err
	}
	for i, corner := range corners {
		r.metrics.Chars[i].X, r.metrics.Chars[i].Y = corner.X, corner.Y
	}
	return &importer.Result{Data: bitmapfont.Encode(&r.metrics, png), Extension: ".png", Warnings: r.warnings}, nil
}

const tooLarge = "the characters do not fit one picture of 4096 by 4096 pixels; export fewer, or use the TTF file"

// record is a line of the text form, an element of the XML, or an entry of the binary form, which has no line.
type record struct {
	tag    string
	line   int
	values map[string]string
}

// reader keeps its first fault.
type reader struct {
	ctx      context.Context
	job      *importer.Job
	err      error
	warnings scenes.Faults

	records map[string][]record
	pages   map[int]*page
	// packed is set if each colour channel of a page holds other characters.
	packed  bool
	metrics bitmapfont.Metrics
	// pictures has one for each of the metrics' Chars.
	pictures []*image.NRGBA
}

func (r *reader) add(rec record) { r.records[rec.tag] = append(r.records[rec.tag], rec) }

// first returns an empty record if there is none.
func (r *reader) first(tag string) record {
	if all := r.records[tag]; len(all) > 0 {
		return all[0]
	}
	return record{}
}

func (r *reader) faultAt(at record, message string) scenes.Fault {
	return scenes.Fault{File: r.job.File, Line: at.line, Column: min(at.line, 1), Message: message}
}

func (r *reader) fail(at record, message string) {
	if r.err == nil {
		r.err = scenes.Faults{r.faultAt(at, message)}
	}
}

func (r *reader) warn(at record, message string) {
	r.warnings = append(r.warnings, r.faultAt(at, message))
}

// number rounds, since some exporters write fractions.
func (r *reader) number(at record, name string, low, high int) int {
	text, given := at.values[strings.ToLower(name)]
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	switch {
	case !given:
		r.fail(at, fmt.Sprintf("this %s has no %s", at.tag, name))
	case err != nil || !(n >= float64(low) && n <= float64(high)):
		r.fail(at, fmt.Sprintf("the %s of this %s must be a number from %d to %d, not %s", name, at.tag, low, high, suggest.Quote(text)))
	default:
		return int(math.Round(n))
	}
	return low
}

// optional gives 0 for what is left out.
func (r *reader) optional(at record, name string, low, high int) int {
	if at.values[name] == "" {
		return 0
	}
	return r.number(at, name, low, high)
}

const most = bitmapfont.MaxMetric

func (r *reader) readHeader() {
	info, common := r.first("info"), r.first("common")
	if common.tag == "" {
		r.fail(common, `this is not a BMFont file as text, XML or binary: it has no "common"`)
	} else if field := r.first("distancefield"); field.tag != "" {
		r.fail(field, "a distance field cannot be drawn; use the TTF file that it was made from")
	}
	m := &r.metrics
	m.LineHeight, m.Baseline = r.number(common, "lineHeight", 1, most), r.number(common, "base", -most, most)
	// A size below 0 is that of the characters, and not of their cell.
	size := r.optional(info, "size", -most, most)
	m.Size, r.packed = cmp.Or(max(size, -size), m.LineHeight), common.values["packed"] == "1"
	if set := info.values["charset"]; info.values["unicode"] == "0" && set != "" && set != "0" && !strings.EqualFold(set, "ANSI") {
		r.warn(info, "characters beyond ASCII are taken as Unicode, and not as the charset "+suggest.Quote(set)+"; export the font as Unicode")
	}
}

// character maps -1, which is the mark for what the font lacks.
func (r *reader) character(at record, name string) int {
	if id := r.number(at, name, -1, unicode.MaxRune); id >= 0 {
		return id
	}
	return unicode.ReplacementChar
}

func (r *reader) readChars() {
	chars, area := r.records["char"], 0
	if len(chars) == 0 {
		r.fail(record{}, "the font has no characters")
	}
	for _, at := range chars {
		c := bitmapfont.Char{
			ID: r.character(at, "id"), X: r.number(at, "x", 0, most), Y: r.number(at, "y", 0, most),
			Width: r.number(at, "width", 0, most), Height: r.number(at, "height", 0, most),
			OffsetX: r.number(at, "xoffset", -most, most), OffsetY: r.number(at, "yoffset", -most, most), Advance: r.number(at, "xadvance", -most, most),
		}
		if area += c.Width * c.Height; area > most*most {
			r.fail(at, tooLarge)
		}
		if r.err != nil {
			return
		}
		picture := r.cut(at, image.Rect(c.X, c.Y, c.X+c.Width, c.Y+c.Height))
		c.Width, c.Height = picture.Rect.Dx(), picture.Rect.Dy()
		r.metrics.Chars, r.pictures = append(r.metrics.Chars, c), append(r.pictures, picture)
	}
	r.checkCount("chars", len(chars))
}

func (r *reader) readPairs() {
	for _, at := range r.records["kerning"] {
		r.metrics.Pairs = append(r.metrics.Pairs, bitmapfont.Pair{
			First: r.character(at, "first"), Second: r.character(at, "second"), Amount: r.number(at, "amount", -most, most),
		})
	}
	r.checkCount("kernings", len(r.metrics.Pairs))
}

// checkCount only warns, since people edit these files by hand.
func (r *reader) checkCount(tag string, found int) {
	at := r.first(tag)
	if count, _ := strconv.Atoi(at.values["count"]); count > found {
		r.warn(at, fmt.Sprintf("this counts %d %s, and the file has %d; it may be cut short", count, tag, found))
	}
}
