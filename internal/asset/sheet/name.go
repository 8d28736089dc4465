package sheet

import (
	"encoding/hex"
	"path"
	"strings"
)

// mark is in the name of each converted file. Built sites hold such names, so it cannot change.
const mark = ".sheet"

// FileOf returns the file to fetch for an image. For "hero.aseprite" or "ui.json#button" that is the converted sheet,
// so scenes, saves and Go code keep the maker's name for it, and a web host sees only a PNG.
func FileOf(image string) string {
	file, part := image, ""
	if i := strings.LastIndexByte(image, '#'); i > 0 && isSource(image[:i]) {
		file, part = image[:i], "-"+hex.EncodeToString([]byte(image[i+1:]))
	}
	if !isSource(file) {
		return image
	}
	return file + mark + part + ".png"
}

// FileOfFont is [FileOf] for a font. A BMFont file and its pages become one PNG.
func FileOfFont(font string) string {
	if extension := strings.ToLower(path.Ext(font)); extension == ".fnt" || extension == ".xml" {
		return font + mark + ".png"
	}
	return font
}

// SourceOf is the reverse of [FileOf] and [FileOfFont]. It is false for a name that is no converted sheet's.
func SourceOf(name string) (file, part string, ok bool) {
	i := strings.LastIndex(name, mark)
	if i <= 0 {
		return "", "", false
	}
	digits, hasPart := strings.CutPrefix(strings.TrimSuffix(name[i+len(mark):], ".png"), "-")
	decoded, _ := hex.DecodeString(digits) // a bad digit fails the comparison below
	image := name[:i]
	if hasPart {
		image += "#" + string(decoded)
	}
	return name[:i], string(decoded), FileOf(image) == name || FileOfFont(image) == name
}

func isSource(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return extension == ".aseprite" || extension == ".ase" || extension == ".json"
}
