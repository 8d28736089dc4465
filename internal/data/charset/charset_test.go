package charset_test

import (
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/data/charset"
)

func TestDecode(t *testing.T) {
	long := strings.Repeat("é🙂\xff", 200)
	for data, want := range map[string]string{
		"":                            "",
		"0":                           "0",
		"{\xe9":                       "{\xe9",
		long:                          long,
		"\ufeff\ufeff" + long:         long,
		"\xff\xfe{\x00=\xd8B\xde":     "{🙂",
		"\xfe\xff\x00{\x00\xe9":       "{é",
		"{\x00\xe9\x00":               "{é",
		"\x00{\x00\xe9":               "{é",
		"\xff\xfe{\x00=\xd8}\x00\x00": "{\ufffd}\ufffd",
	} {
		if got := charset.Decode([]byte(data)); got != want {
			t.Errorf("%q gave %q, want %q", data, got, want)
		}
	}
}
