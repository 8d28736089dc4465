package starter

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"strings"
)

// gameSource returns the files of Flint that a game can build with: the public packages, and the
// internal ones that those import on any platform. Tests and their data are left out.
func gameSource(module fs.FS) (map[string][]byte, error) {
	files, imports := map[string][]byte{}, map[string][]string{}
	err := fs.WalkDir(module, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "testdata":
			return fs.SkipDir
		case entry.IsDir() || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		if files[name], err = fs.ReadFile(module, name); err != nil || path.Ext(name) != ".go" {
			return err
		}
		own, err := ownImports(name, files[name])
		imports[path.Dir(name)] = append(imports[path.Dir(name)], own...)
		return err
	})

	needed := map[string]bool{}
	var need func(dir string)
	need = func(dir string) {
		if !needed[dir] {
			needed[dir] = true
			for _, imported := range imports[dir] {
				need(imported)
			}
		}
	}
	for dir := range imports {
		if !strings.Contains("/"+dir+"/", "/internal/") {
			need(dir)
		}
	}
	for name := range files {
		// A file that is not Go goes with the nearest package above it, which may embed it.
		dir := path.Dir(name)
		for _, isPackage := imports[dir]; !isPackage && dir != "."; _, isPackage = imports[dir] {
			dir = path.Dir(dir)
		}
		if !needed[dir] {
			delete(files, name)
		}
	}
	return files, err
}

// ownImports returns the folders of the packages of Flint that a Go file imports.
func ownImports(name string, source []byte) (dirs []string, err error) {
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	for _, spec := range file.Imports {
		if dir, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`)+"/", flintModule+"/"); ours {
			dirs = append(dirs, path.Clean(dir))
		}
	}
	return dirs, nil
}
