// Package kage reads a shader file as far as its syntax and its uniforms. Only Ebitengine can check its types.
package kage

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flintecs/flint/internal/data/charset"
	"github.com/flintecs/flint/internal/data/codec"
)

// MaxSize is the most bytes that a shader file may have.
const MaxSize = 256 << 10

// The uniforms that the renderer fills in.
const (
	Time      = "Time"
	PixelSize = "PixelSize"
)

// Shader is a shader file.
type Shader struct {
	Source   string
	Uniforms []Uniform
}

// Uniform is a variable that a shader is given.
type Uniform struct {
	Name, Type string
	// Var is the name among the entity's Vars that it is read from.
	Var  string
	Line int
}

// Takes returns the kinds of value that the uniform can be given, and their name for a message.
func (u *Uniform) Takes() (kinds codec.Kinds, name string) {
	switch u.Type {
	case "float", "int", "bool":
		return codec.NumberKind | codec.BoolKind, "a number, or true or false"
	case "vec2":
		return codec.PointKind, "a point, as in [0, 0]"
	case "vec3", "vec4":
		return codec.TextKind, `a colour, as in "#ff8000"`
	}
	return 0, ""
}

// BuiltIn reports whether the renderer has a value for the uniform.
func (u *Uniform) BuiltIn() bool { return u.Type == "float" && (u.Name == Time || u.Name == PixelSize) }

// Problem is a fault in a shader. Line is 0 if it has no place.
type Problem struct {
	Line, Column int
	Message      string
}

// Parse reads a shader file.
func Parse(data []byte) (*Shader, []Problem) {
	if len(data) > MaxSize {
		return nil, []Problem{{Message: fmt.Sprintf("a shader may have at most %d KiB", MaxSize>>10)}}
	}
	s, files := &Shader{Source: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(charset.Decode(data))}, token.NewFileSet()
	file, err := parser.ParseFile(files, "", s.Source, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		// Those after the first mostly follow from it.
		return nil, []Problem{s.problem(list[0].Pos.Line, list[0].Pos.Column, list[0].Msg)}
	}
	var problems []Problem
	// Ebitengine rewrites a shader in any other unit, and its lines with it.
	if !slices.ContainsFunc(strings.Split(s.Source, "\n"), func(line string) bool { return strings.Join(strings.Fields(line), " ") == "//kage:unit pixels" }) {
		problems = append(problems, Problem{1, 1, "begin the file with the line //kage:unit pixels"})
	}
	hasFragment := false
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			hasFragment = hasFragment || d.Name.Name == "Fragment"
		case *ast.GenDecl:
			if d.Tok == token.VAR {
				problems = append(problems, s.addUniforms(files, d)...)
			}
		}
	}
	if !hasFragment {
		problems = append(problems, Problem{1, 1, "a shader needs func Fragment(dst vec4, src vec2, color vec4) vec4"})
	}
	return s, problems
}

func (s *Shader) addUniforms(files *token.FileSet, d *ast.GenDecl) (problems []Problem) {
	for _, spec := range d.Specs {
		v := spec.(*ast.ValueSpec)
		for _, name := range v.Names {
			at := files.Position(name.Pos())
			first, size := utf8.DecodeRuneInString(name.Name)
			u := Uniform{Name: name.Name, Var: string(unicode.ToLower(first)) + name.Name[size:], Line: at.Line}
			if typ, ok := v.Type.(*ast.Ident); ok {
				u.Type = typ.Name
			}
			switch kinds, _ := u.Takes(); {
			case !name.IsExported() || len(v.Values) > 0:
				problems = append(problems, s.problem(at.Line, at.Column, "a variable outside a function is a uniform, whose name starts with a capital and whose value is among the entity's Vars"))
			case kinds == 0:
				problems = append(problems, s.problem(at.Line, at.Column, "the uniform "+u.Name+" must be a float, int, bool, vec2, vec3 or vec4"))
			}
			s.Uniforms = append(s.Uniforms, u)
		}
	}
	return problems
}

// Problems finds the places in what Ebitengine's compiler said of the shader.
func (s *Shader) Problems(said string) (problems []Problem) {
	placed := regexp.MustCompile(`^(?:shader: )?(\d+):(\d+): (.*)`)
	for text := range strings.Lines(strings.TrimSpace(said)) {
		p := Problem{Message: strings.TrimSpace(text)}
		if parts := placed.FindStringSubmatch(p.Message); parts != nil {
			line, _ := strconv.Atoi(parts[1])
			column, _ := strconv.Atoi(parts[2])
			p = s.problem(line, column, parts[3])
		}
		problems = append(problems, p)
	}
	return problems
}

// problem takes a column in bytes. What lies past the last line is in the code that Ebitengine appends.
func (s *Shader) problem(line, column int, message string) Problem {
	lines := strings.Split(s.Source, "\n")
	if line < 1 || line > len(lines) {
		return Problem{Message: message}
	}
	text := lines[line-1]
	return Problem{line, utf8.RuneCountInString(text[:max(0, min(column-1, len(text)))]) + 1, message}
}
