//go:build !js

// Command start measures the time from opening a page to its first drawing, in a new browser each time.
package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/flintecs/flint/bench/harness"
)

// tellFirstDrawing runs in every frame. Flint draws only after its first tick.
const tellFirstDrawing = `{
	let told = false;
	for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
		for (const name of ["clear", "drawArrays", "drawElements"]) {
			const real = prototype[name];
			prototype[name] = function (...args) {
				if (!told) top.navigator.sendBeacon("/drawn?ms=" + (performance.timeOrigin + performance.now() - top.performance.timeOrigin));
				told = true;
				return real.apply(this, args);
			};
		}
	}
}`

// line is a connection that all of a page's requests share.
type line struct {
	bytesPerSecond float64
	latency        time.Duration

	lock sync.Mutex
	free time.Time
}

type slowWriter struct {
	http.ResponseWriter
	line *line
}

func (w slowWriter) Write(data []byte) (int, error) {
	l := w.line
	l.lock.Lock()
	// A short oversleep is made up for, so that the rate is the true one.
	if earliest := time.Now().Add(-10 * time.Millisecond); l.free.Before(earliest) {
		l.free = earliest
	}
	l.free = l.free.Add(time.Duration(float64(len(data)) / l.bytesPerSecond * float64(time.Second)))
	sent := l.free
	l.lock.Unlock()
	time.Sleep(time.Until(sent))
	return w.ResponseWriter.Write(data)
}

func visit(s site, l *line) (time.Duration, error) {
	drawn, files := make(chan float64, 4), http.FileServer(http.Dir(s.dir))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/drawn" {
			ms, _ := strconv.ParseFloat(r.FormValue("ms"), 64)
			drawn <- ms
			return
		}
		if s.encoded && !strings.HasSuffix(r.URL.Path, "/") {
			w.Header().Set("Content-Encoding", "gzip")
		}
		time.Sleep(l.latency)
		files.ServeHTTP(slowWriter{w, l}, r)
	}))
	defer server.Close()
	ctx, stop := harness.Chromium()
	defer stop()
	err := chromedp.Do(ctx, chromedp.Navigate("about:blank"))
	if err == nil {
		_, err = chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: tellFirstDrawing})
	}
	if err == nil {
		time.Sleep(time.Second) // The browser's own start is not the page's.
		err = chromedp.Do(ctx, chromedp.Navigate(server.URL))
	}
	if err != nil {
		return 0, err
	}
	select {
	case ms := <-drawn:
		return time.Duration(ms * float64(time.Millisecond)), nil
	case <-time.After(time.Minute):
		return 0, fmt.Errorf("%s drew nothing", s.name)
	}
}

func run(b *harness.Bench) error {
	dir, err := os.MkdirTemp("", "flint-start")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	sites, err := buildSites(b, dir)
	for _, w := range []struct {
		name string
		line *line
	}{{"start-10mbit", &line{bytesPerSecond: 10e6 / 8, latency: 20 * time.Millisecond}}, {"start-unlimited", &line{bytesPerSecond: 1e15}}} {
		if err != nil || !b.Wants(w.name) {
			continue
		}
		var sides []harness.Side
		for _, s := range sites {
			sides = append(sides, harness.Side{Name: s.name, Measure: func() (took time.Duration) {
				if err == nil {
					took, err = visit(s, w.line)
				}
				return took
			}})
		}
		if failed := b.Compare(w.name, 1, sides[0], sides[1:]...); failed != nil {
			return failed
		}
	}
	for i := range b.Results {
		b.Results[i].Target = "wasm"
	}
	return err
}

func main() { harness.Main(harness.Suite{Name: "start", Run: run, Host: true, Rounds: 5}) }
