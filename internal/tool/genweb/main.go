// Command genweb bundles the modules of web/ into web/dist. Run it with 'go generate ./web'.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// bundles lists each file of web/dist with its entry point. A site's frame gets all of dist/frame.
var bundles = []struct {
	out, entry string
	format     api.Format
}{
	{"flint.js", "element/main.js", api.FormatIIFE},
	{"flint-inspector.js", "inspector/main.js", api.FormatIIFE},
	{"flint-editor.js", "editor/main.js", api.FormatESModule},
	{"module.js", "element/module.js", api.FormatESModule},
	{"flint-offline.js", "worker/main.js", api.FormatIIFE},
	{"frame/main.js", "frame/main.js", api.FormatESModule},
	{"frame/live.js", "frame/live.js", api.FormatESModule},
	{"frame/decoder-worker.js", "frame/decoder-worker.js", api.FormatESModule},
}

func main() {
	files, err := bundle(".")
	if err != nil {
		log.Fatal(err)
	}
	for name, data := range files {
		path := filepath.Join("dist", name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
			log.Fatal(err)
		}
	}
}

// bundle returns the files of dist, given the folder web.
func bundle(web string) (map[string][]byte, error) {
	web, err := filepath.Abs(web)
	if err != nil {
		return nil, err
	}
	licence, err := os.ReadFile(filepath.Join(web, "..", "LICENSE"))
	if err != nil {
		return nil, err
	}
	// These two are for the npm package.
	files := map[string][]byte{"LICENSE": licence, "server.js": []byte("// A server has no custom elements to define.\nexport {};\n")}
	for _, b := range bundles {
		// What every visitor waits for is minified. The rest gives readable stack traces.
		minify := b.out == "flint.js" || b.out == "frame/main.js" || b.out == "frame/decoder-worker.js"
		result := api.Build(api.BuildOptions{
			AbsWorkingDir:     web,
			EntryPoints:       []string{b.entry},
			Bundle:            true,
			Format:            b.format,
			Target:            api.ES2022,
			MinifyWhitespace:  minify,
			MinifyIdentifiers: minify,
			MinifySyntax:      minify,
			Loader:            map[string]api.Loader{".css": api.LoaderText},
			External:          []string{"./live.js"},
			TsconfigRaw:       `{"compilerOptions": {"alwaysStrict": true}}`,
			Banner:            map[string]string{"js": "// Code generated from Flint's web/" + b.entry + ". DO NOT EDIT."},
		})
		if problems := append(result.Errors, result.Warnings...); len(problems) > 0 {
			return nil, errors.New(strings.Join(api.FormatMessages(problems, api.FormatMessagesOptions{}), ""))
		}
		files[b.out] = result.OutputFiles[0].Contents
	}
	return files, nil
}
