//go:build !js

package apitest

import (
	"bytes"
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/tool/cli"
)

var update = flag.Bool("update", false, "add what is new to api.txt and saved.txt; nothing is ever taken out")

const module = "github.com/flintecs/flint"

func TestTheRecordedAPIStillHolds(t *testing.T) {
	present := slices.Concat(goAPI(t), commandAPI(t), elementAPI(t))
	compare(t, "../../../api.txt", present, "removed or changed, which breaks programs that use it")
}

// compare fails for each line that is only in the record, or only present. With -update it records the latter.
func compare(t *testing.T, record string, present []string, harm string) {
	t.Helper()
	text, err := os.ReadFile(record)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	for _, line := range without(recorded, present) {
		t.Errorf("%s: %s", harm, line)
	}
	added := without(present, recorded)
	if *update {
		all := slices.Compact(slices.Sorted(slices.Values(append(recorded, added...))))
		if err := os.WriteFile(record, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if len(added) > 0 {
		t.Errorf("new, and a lasting promise; if that is meant, run go test ./internal/testkit/apitest -update:\n%s", strings.Join(added, "\n"))
	}
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

// compiled builds the packages for wasm, where all of them exist. It returns their types, and the paths of the public ones.
func compiled(t *testing.T) (packages types.Importer, public []string) {
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Name}} {{.Export}}", module+"/...", "testing")
	list.Env, list.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		name, file, _ := strings.Cut(rest, " ")
		exports[path] = file
		if strings.HasPrefix(path, module) && name != "main" && file != "" && !strings.Contains(path, "/internal") && !strings.Contains(path, "/examples") {
			public = append(public, path)
		}
	}
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }), public
}

func goAPI(t *testing.T) (lines []string) {
	packages, public := compiled(t)
	for _, path := range public {
		pkg, err := packages.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				lines = append(lines, describe(pkg.Name()+"."+name, object)...)
			}
		}
	}
	return slices.DeleteFunc(lines, func(line string) bool {
		return strings.Contains(line, "internal.Token") || strings.Contains(line, "ecs.private")
	})
}

func typeName(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }

func describe(name string, object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, typeName(object.Type()), object.Val())}
	case *types.Func:
		return []string{name + " " + signature(object.Signature())}
	case *types.TypeName:
		return describeType(name, object.Type())
	}
	return []string{name + " var " + typeName(object.Type())}
}

func describeType(name string, t types.Type) []string {
	lines := []string{name + " type " + typeName(t.Underlying())}
	if s, ok := t.Underlying().(*types.Struct); ok {
		if s.NumFields() > 0 && typeName(s.Field(0).Type()) == "ecs.private" {
			return nil
		}
		lines[0] = name + " type struct"
		for i := range s.NumFields() {
			if field := s.Field(i); field.Exported() {
				key, _, _ := strings.Cut(reflect.StructTag(s.Tag(i)).Get("json"), ",")
				lines = append(lines, strings.TrimSuffix(fmt.Sprintf("%s.%s field %s json:%s", name, field.Name(), typeName(field.Type()), key), " json:"))
			}
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, name+"."+method.Obj().Name()+" "+signature(method.Type().(*types.Signature)))
		}
	}
	return lines
}

// signature leaves out the names of parameters, which no caller depends on.
func signature(s *types.Signature) string {
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var list []*types.Var
		for v := range tuple.Variables() {
			list = append(list, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(list...)
	}
	text := typeName(types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic()))
	for parameter := range s.TypeParams().TypeParams() {
		text += fmt.Sprintf(" [%s %s]", parameter, typeName(parameter.Constraint()))
	}
	return text
}

var (
	commandLine = regexp.MustCompile(`(?m)^  ([a-z]+) {2,}[A-Z]`)
	flagLine    = regexp.MustCompile(`(?m)^ +((?:-\w, )?--[\w-]+)`)
)

func commandAPI(t *testing.T) (lines []string) {
	help := func(args ...string) string {
		var out bytes.Buffer
		if status := cli.Run(t.Context(), cli.Env{}, append(args, "--help"), &out, &out); status != 0 {
			t.Fatalf("flint %v --help: %s", args, &out)
		}
		return out.String()
	}
	for _, command := range commandLine.FindAllStringSubmatch(help(), -1) {
		for _, option := range flagLine.FindAllStringSubmatch(help(command[1]), -1) {
			lines = append(lines, "command: flint "+command[1]+" "+option[1])
		}
	}
	return lines
}

var comments = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`)

func elementAPI(t *testing.T) (lines []string) {
	text, err := os.ReadFile("../../../web/flint.d.ts")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(comments.ReplaceAllString(string(text), "")) {
		if line = strings.TrimSpace(line); len(line) > 2 {
			lines = append(lines, "element: "+line)
			if getter := functionGetter.FindStringSubmatch(line); getter != nil {
				lines = append(lines, "element: "+getter[1]+getter[2]+": "+getter[3])
			}
		}
	}
	return lines
}

// A getter that gives a function is called as a method is.
var functionGetter = regexp.MustCompile(`^get (\w+)\(\): (\(.*\)) => (.*)$`)
