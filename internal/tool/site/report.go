package site

import (
	"bytes"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
)

// Report says what a maker might not expect of the files that were gathered.
type Report struct {
	// LeftOut are in the game's folder, and not in the site. Unused are in the site, though nothing names them.
	LeftOut, Unused []string
}

// Lines puts the report in words.
func (r Report) Lines() (lines []string) {
	const most = 10
	for _, group := range []struct {
		what  string
		names []string
	}{{"left out, as of no use to a page", r.LeftOut}, {"published, though no scene or page names them", r.Unused}} {
		if n := len(group.names); n > most {
			lines = append(lines, fmt.Sprintf("%s: %s and %d more", group.what, strings.Join(group.names[:most], ", "), n-most))
		} else if n > 0 {
			lines = append(lines, group.what+": "+strings.Join(group.names, ", "))
		}
	}
	return lines
}

func hasExtension(name string, extensions string) bool {
	return slices.Contains(strings.Fields(extensions), strings.ToLower(path.Ext(name)))
}

// isSource reports whether a file is plainly there to build the game with, so that nobody misses it in the site.
func isSource(name string) bool {
	return hasExtension(name, ".go .mod .sum .work") || strings.HasSuffix(name, ".schema.json") || strings.HasPrefix(path.Base(name), "package")
}

// forTheHost reports whether a file is read by a static host, which may well not serve it.
func forTheHost(name string) bool {
	return slices.Contains([]string{"CNAME", "_headers", "_redirects", ".nojekyll", ".htaccess"}, name)
}

// namedByAPage reports whether any page, script or style sheet among the files mentions one.
func (f Files) namedByAPage(name string) bool {
	base := path.Base(name)
	for other, data := range f {
		if other != name && hasExtension(other, ".html .htm .css .js .mjs .webmanifest .svg .xml") &&
			(bytes.Contains(data, []byte(base)) || bytes.Contains(data, []byte(url.PathEscape(base)))) {
			return true
		}
	}
	return false
}

// usedByItself reports whether a file needs nothing to name it.
func usedByItself(name string) bool {
	return hasExtension(name, ".html .htm .txt .ico .xml") || forTheHost(name) || name == ownIcon || strings.HasPrefix(name, ".well-known/")
}
