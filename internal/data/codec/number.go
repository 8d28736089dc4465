package codec

import (
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/spatial"
)

// TooBig is the message for a number beyond spatial.MaxMagnitude.
const TooBig = "is beyond the limit of 10,000,000 (10000000) either side of 0"

// Number reads a number, in quotes or not, that is within the limit.
func (d Decoder) Number(from jsondoc.Value) (float64, bool) {
	_, f, ok := d.float(from, false)
	return f, ok
}

func (d Decoder) float(from jsondoc.Value, unlimited bool) (text string, f float64, ok bool) {
	text = from.Raw()
	if from.Kind() == jsondoc.String {
		text = strings.TrimPrefix(strings.TrimSpace(from.Text()), "+")
	}
	if from.Kind() != jsondoc.Number && !jsondoc.IsNumber(text) {
		return "", 0, d.wrongType(from, "a number")
	}
	f, err := strconv.ParseFloat(text, 64)
	switch {
	case !unlimited && math.Abs(f) > spatial.MaxMagnitude:
		d.Host.Fault(from, shorten(text)+" "+TooBig)
	case err != nil:
		d.Host.Fault(from, shorten(text)+" is too large for a number")
	default:
		return text, f, true
	}
	return "", 0, false
}

func (d Decoder) number(s *Shape, v reflect.Value, from jsondoc.Value) {
	if s.Counts && from.Kind() == jsondoc.Bool {
		if v.SetInt(0); from.Raw() == "true" {
			v.SetInt(-1)
		}
		return
	}
	text, f, ok := d.float(from, s.Unlimited)
	if !ok {
		return
	}
	if s.Kind == Float {
		if v.OverflowFloat(f) {
			d.Host.Fault(from, shorten(text)+" is too large for a 32-bit number")
			return
		}
		v.SetFloat(f)
		return
	}
	if f != math.Trunc(f) {
		d.Host.Fault(from, "expected a whole number, found "+shorten(text))
		return
	}
	if strings.ContainsAny(text, ".eE") || f == 0 {
		text = strconv.FormatFloat(f+0, 'f', 0, 64) // plain digits are read as they are, to keep all 64 bits
	}
	bits := s.Type.Bits()
	if s.Kind == Int {
		if n, err := strconv.ParseInt(text, 10, bits); err == nil {
			v.SetInt(n)
			return
		}
		least := int64(-1) << (bits - 1)
		d.Host.Fault(from, "must be from "+strconv.FormatInt(least, 10)+" to "+strconv.FormatInt(^least, 10))
		return
	}
	if n, err := strconv.ParseUint(text, 10, bits); err == nil {
		v.SetUint(n)
		return
	}
	d.Host.Fault(from, "must be from 0 to "+strconv.FormatUint(uint64(math.MaxUint64)>>(64-bits), 10))
}

func shorten(number string) string {
	if len(number) > 32 {
		return number[:32] + "…"
	}
	return number
}
