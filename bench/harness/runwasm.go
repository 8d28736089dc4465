//go:build !js

package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/profiler"
	"github.com/chromedp/chromedp"

	"github.com/flintecs/flint/internal/tool/wasmbuild"
)

type wasmOptions struct {
	// profile is the prefix of the CPU profiles to write, if any.
	profile string
	plain   bool
}

// runWasm builds the suite for wasm and runs it in Node or Chromium.
func runWasm(suite Suite, settings Bench, options wasmOptions) (*Bench, error) {
	dir, err := os.MkdirTemp("", "flint-bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "suite.wasm")
	compile := exec.Command("go", "build", "-tags", "validator_novalidatefn", "-o", program, "./"+suite.Name)
	compile.Env, compile.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := compile.Run(); err != nil {
		return nil, fmt.Errorf("building for wasm: %w", err)
	}
	if !options.plain {
		if err := optimize(program); err != nil {
			return nil, err
		}
	}
	goRoot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	glue := filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec.js")
	encoded, err := json.Marshal(settings)
	if err != nil {
		return nil, err
	}

	var text string
	if suite.Browser {
		text, err = runInChromium(suite, glue, program, string(encoded), options.profile)
	} else {
		text, err = runInNode(suite, glue, program, string(encoded), options.profile)
	}
	if err != nil {
		return nil, err
	}
	var r report
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		return nil, fmt.Errorf("reading the wasm's report: %w", err)
	}
	if r.Error != "" {
		return nil, errors.New(r.Error)
	}
	return &r.Bench, nil
}

// optimize rewrites a module as 'flint build' does the player. The peers that are written in Go are in it, and gain alike.
func optimize(program string) error {
	module, err := os.ReadFile(program)
	if err == nil {
		module, err = wasmbuild.Optimize(module)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(program, module, 0o644)
}

func runInNode(suite Suite, glue, program, settings, profile string) (string, error) {
	var args []string
	if profile != "" {
		args = []string{"--cpu-prof", "--cpu-prof-interval=200", "--cpu-prof-dir=" + filepath.Dir(profile), "--cpu-prof-name=" + filepath.Base(profile) + ".cpuprofile"}
	}
	args = append(args, "harness/node.cjs", glue, program, settings)
	node := exec.Command("node", append(args, suite.Scripts...)...)
	node.Stderr = os.Stderr
	out, err := node.Output()
	if err != nil {
		return "", fmt.Errorf("node: %w", err)
	}
	return string(out), nil
}

func runInChromium(suite Suite, glue, program, settings, profile string) (string, error) {
	page := `<!doctype html><meta charset="utf-8"><body>`
	for _, script := range append([]string{"wasm_exec.js", "harness/start.js"}, suite.Scripts...) {
		page += `<script src="` + html.EscapeString(script) + `"></script>`
	}
	files, routes := http.FileServer(http.Dir(".")), http.NewServeMux()
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		// Only an isolated page gets a precise clock.
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
		switch r.URL.Path {
		case "/":
			fmt.Fprint(w, page)
		case "/wasm_exec.js":
			http.ServeFile(w, r, glue)
		case "/suite.wasm":
			http.ServeFile(w, r, program)
		default:
			files.ServeHTTP(w, r)
		}
	})
	routes.Handle("/frame/", http.FileServer(http.Dir("../web")))
	server := httptest.NewServer(routes)
	defer server.Close()

	ctx, stop := Chromium()
	defer stop()
	if err := chromedp.Do(ctx, chromedp.Navigate(server.URL)); err != nil {
		return "", fmt.Errorf("starting Chromium (FLINT_CHROMIUM may name it): %w", err)
	}
	if _, err := chromedp.Call(ctx, performance.Enable, performance.EnableParams{}); err != nil {
		return "", err
	}
	routes.HandleFunc("/thread-time", func(w http.ResponseWriter, _ *http.Request) { tellThreadTime(ctx, w) })
	go func() {
		for message, err := range chromedp.Console(ctx) {
			if err != nil {
				return
			}
			fmt.Fprintln(os.Stderr, "chromium:", message.Text)
		}
	}()
	quoted, err := json.Marshal(settings)
	if err != nil {
		return "", err
	}
	script := fmt.Sprintf(`fetch("suite.wasm").then(r => r.arrayBuffer()).then(bytes => benchStart(bytes, %s))`, quoted)
	run := func() (string, error) {
		return chromedp.Run(ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	}
	if profile == "" {
		return run()
	}
	return profilePage(ctx, profile+".cpuprofile", run)
}

func profilePage(ctx context.Context, path string, run func() (string, error)) (string, error) {
	for _, command := range []cdp.Command[cdp.Empty, cdp.Empty]{profiler.Enable, profiler.Start} {
		if _, err := chromedp.Call(ctx, command, cdp.Empty{}); err != nil {
			return "", err
		}
	}
	text, runErr := run()
	result, err := chromedp.Call(ctx, profiler.Stop, cdp.Empty{})
	if err = errors.Join(runErr, err); err != nil {
		return "", err
	}
	encoded, err := json.Marshal(result.Profile)
	return text, errors.Join(err, os.WriteFile(path, encoded, 0o644))
}

// tellThreadTime answers with the seconds of CPU that the page's main thread has used, which a page cannot read itself.
func tellThreadTime(ctx context.Context, w http.ResponseWriter) {
	result, err := chromedp.Call(ctx, performance.GetMetrics, struct{}{})
	for _, metric := range result.Metrics {
		if metric.Name == "ThreadTime" {
			fmt.Fprint(w, metric.Value)
			return
		}
	}
	http.Error(w, fmt.Sprint("Chromium gave no ThreadTime: ", err), http.StatusInternalServerError)
}

// Chromium returns the context of a new browser, which starts at its first use.
func Chromium() (context.Context, func()) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.WindowSize(800, 600),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
	)
	if path := os.Getenv("FLINT_CHROMIUM"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Minute)
	ctx, stopAllocator := chromedp.NewExecAllocator(ctx, options...)
	ctx, stop := chromedp.NewContext(ctx)
	return ctx, func() {
		stop()
		stopAllocator()
		cancel()
	}
}
