package scenes

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
)

// Fault is one thing wrong with a game's files.
type Fault struct {
	// File is relative to the game's folder.
	File string `json:"file"`
	// Line and Column count from 1, and columns count characters. Both are 0 for a file that could not be fetched.
	Line   int `json:"line"`
	Column int `json:"column"`
	// Path leads to the value, as in entities[1].components.Collider.radius.
	Path    string `json:"path"`
	Message string `json:"message"`
}

// Error returns "file:line:column: path: message", without the parts that are not known.
func (f Fault) Error() string {
	text := f.File
	if f.Line > 0 {
		text += ":" + strconv.Itoa(f.Line) + ":" + strconv.Itoa(f.Column)
	}
	if f.Path != "" {
		text += ": " + f.Path
	}
	return strings.TrimPrefix(text+": "+f.Message, ": ")
}

// Faults is the error of a failed load: all that is wrong, by file and place.
type Faults []Fault

// Error returns one fault a line.
func (fs Faults) Error() string {
	lines := make([]string, len(fs))
	for i, f := range fs {
		lines[i] = f.Error()
	}
	return strings.Join(lines, "\n")
}

// sorted orders faults by place, with those that have no line last in their file, and drops repeats.
func (fs Faults) sorted() Faults {
	slices.SortFunc(fs, func(a, b Fault) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(uint(a.Line-1), uint(b.Line-1)), a.Column-b.Column,
			cmp.Compare(a.Path, b.Path), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(fs)
}

// maxFaults ends the reading of a file that is plainly something else.
const maxFaults = 1000

// problem is a fault whose line is not worked out yet.
type problem struct {
	at      jsondoc.Value
	missing string // the rest of the path, when the file does not give the field at fault
	message string
	// inside, unless 0, is one more than the offset of the fault within the string, or within its key.
	inside int
	inKey  bool
}

// problems gathers faults, each once.
type problems struct {
	list   []problem
	seen   map[problem]bool
	places map[jsondoc.Value]bool
	placed Faults
	// reported counts repeats too.
	reported int
}

func (ps *problems) add(p problem) {
	ps.reported++
	if ps.seen[p] || ps.full() {
		return
	}
	if ps.seen == nil {
		ps.seen, ps.places = map[problem]bool{}, map[jsondoc.Value]bool{}
	}
	ps.list, ps.seen[p] = append(ps.list, p), true
	if p.missing == "" {
		ps.places[p.at] = true
	}
}

func (ps *problems) full() bool { return len(ps.list)+len(ps.placed) >= maxFaults }
func (ps *problems) any() bool  { return len(ps.list)+len(ps.placed) > 0 }

func (ps *problems) faults() Faults {
	faults := slices.Clone(ps.placed)
	byDoc := map[*jsondoc.Doc][]problem{}
	for _, p := range ps.list {
		byDoc[p.at.Doc] = append(byDoc[p.at.Doc], p)
	}
	for doc, list := range byDoc {
		slices.SortFunc(list, func(a, b problem) int { return a.at.Order() - b.at.Order() })
		values := make([]jsondoc.Value, len(list))
		for i, p := range list {
			values[i] = p.at
		}
		for i, place := range doc.Locate(values) {
			if list[i].inside > 0 {
				place = values[i].Inside(place, list[i].inKey, list[i].inside-1)
			}
			path := strings.TrimPrefix(place.Path+list[i].missing, ".")
			faults = append(faults, Fault{doc.Name, place.Line, place.Column, path, list[i].message})
		}
	}
	if faults = faults.sorted(); ps.full() {
		faults = append(faults, Fault{File: faults[len(faults)-1].File, Message: "stopped after 1,000 faults"})
	}
	return faults
}
