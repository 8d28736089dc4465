//go:build !js

package browsertest

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Patience is how long any one thing may take. It is generous, for busy machines.
const Patience = 90 * time.Second

const helpers = `if (parent === window) {
	Object.defineProperty(window, "game", { get: () => document.querySelector("flint-game"), configurable: true });
	window.events = [];
	for (const name of ["ready", "progress", "scene", "message", "board", "error"]) {
		addEventListener("flint-" + name, ({ type, detail }) => events.push({ type, detail }));
	}
}`

// Page is a tab of a Chromium that lasts as long as the test. Its methods fail the test on any error.
type Page struct {
	t   testing.TB
	ctx context.Context

	mu      sync.Mutex
	console []string
	// newest is the script context of the document that was made last.
	newest runtime.ExecutionContextID
}

// Tool returns the path of the first of these programs that is installed. If
// none is, the test is skipped, or in CI fails.
func Tool(t testing.TB, howToGet string, names ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("browser tests do not run with -short")
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("no %s: %s", names[0], howToGet)
	}
	t.Skipf("no %s: %s", names[0], howToGet)
	return ""
}

// NewPage starts Chromium with a blank page of 640 by 360 pixels.
func NewPage(t testing.TB, flags ...chromedp.ExecAllocatorOption) *Page {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	if chosen := os.Getenv("FLINT_CHROMIUM"); chosen != "" {
		names = []string{chosen}
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(Tool(t, "install Debian's chromium, or set FLINT_CHROMIUM", names...)),
		chromedp.StartTimeout(Patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), append(options, flags...)...)
	t.Cleanup(stopAllocator)
	return newTab(t, allocator)
}

// NewTab opens another tab of the same browser, in front. The two share their storage.
func (p *Page) NewTab() *Page {
	p.t.Helper()
	return newTab(p.t, p.ctx)
}

func newTab(t testing.TB, browser context.Context) *Page {
	t.Helper()
	ctx, stop := chromedp.NewContext(browser)
	p := &Page{t: t, ctx: ctx}
	t.Cleanup(func() {
		if t.Failed() {
			for _, line := range p.Console() {
				t.Log("console:", line)
			}
		}
		stop()
	})

	check(t, chromedp.Listen(ctx, func(event any) {
		if made, ok := event.(*runtime.EventExecutionContextCreated); ok {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.newest = made.Context.ID
		}
	}))
	go p.collect(chromedp.Console(ctx))
	p.BeforeScripts(helpers)
	p.Resize(640, 360, 1)
	Call(p, page.BringToFront, cdp.Empty{})
	return p
}

func (p *Page) collect(messages func(func(chromedp.ConsoleMessage, error) bool)) {
	for message, err := range messages {
		if err != nil {
			return
		}
		p.mu.Lock()
		p.console = append(p.console, string(message.Type)+": "+message.Text)
		p.mu.Unlock()
	}
}

// Console returns what has been logged so far, each line as "type: text".
func (p *Page) Console() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return append([]string(nil), p.console...)
}

// Context is for calling chromedp directly.
func (p *Page) Context() context.Context { return p.ctx }

// Call sends any command of the DevTools protocol.
func Call[P, R any](p *Page, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, Patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	check(p.t, err)
	return result
}

// BeforeScripts runs a script at the start of every later document, frames included.
func (p *Page) BeforeScripts(script string) {
	p.t.Helper()
	Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// Resize sets the window's size in CSS pixels, and its pixel ratio.
func (p *Page) Resize(width, height int, ratio float64) {
	p.t.Helper()
	Call(p, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
		Width: int64(width), Height: int64(height), DeviceScaleFactor: ratio,
	})
}

// Open goes to a URL, and waits for its load event.
func (p *Page) Open(url string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, Patience)
	defer cancel()
	check(p.t, chromedp.Do(ctx, chromedp.Navigate(url)))
}

// Do runs a script in the page, and waits for the promise that it ends with, if any.
func (p *Page) Do(script string) {
	p.t.Helper()
	Eval[any](p, script)
}

// Eval is [Page.Do] with the result, decoded from JSON.
func Eval[T any](p *Page, script string) T {
	p.t.Helper()
	return must[T](p, 0, script)
}

// EvalInFrame is [Eval] in the newest frame, which must be on the same host as the page.
func EvalInFrame[T any](p *Page, script string) T {
	p.t.Helper()
	return must[T](p, p.frame(), script)
}

// Wait waits until an expression, or the promise it gives, is truthy.
func (p *Page) Wait(condition string) {
	p.t.Helper()
	p.wait(condition, func() runtime.ExecutionContextID { return 0 })
}

// WaitInFrame is [Page.Wait] in the newest frame.
func (p *Page) WaitInFrame(condition string) {
	p.t.Helper()
	p.wait(condition, p.frame)
}

func (p *Page) wait(condition string, where func() runtime.ExecutionContextID) {
	p.t.Helper()
	var met bool
	var err error
	if !poll(func() bool {
		met, err = evaluate[bool](p, where(), "(async () => Boolean(await ("+condition+")))()")
		return met
	}) {
		errorEvents, _ := evaluate[any](p, 0, `events.filter((e) => e.type === "flint-error").map((e) => e.detail.message)`)
		p.t.Fatalf("never true: %s\nlast error: %v\nflint-error events: %v", condition, err, errorEvents)
	}
}

// Until waits until a condition in Go holds.
func Until(t testing.TB, what string, condition func() bool) {
	t.Helper()
	if !poll(condition) {
		t.Fatalf("never true: %s", what)
	}
}

func poll(condition func() bool) bool {
	for deadline := time.Now().Add(Patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if condition() {
			return true
		}
	}
	return false
}

func (p *Page) frame() runtime.ExecutionContextID {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.newest
}

func must[T any](p *Page, where runtime.ExecutionContextID, script string) T {
	p.t.Helper()
	value, err := evaluate[T](p, where, script)
	if err != nil {
		p.t.Fatalf("%s: %v", script, err)
	}
	return value
}

func evaluate[T any](p *Page, where runtime.ExecutionContextID, script string) (value T, err error) {
	ctx, cancel := context.WithTimeout(p.ctx, Patience)
	defer cancel()
	out, err := chromedp.Call(ctx, runtime.Evaluate, runtime.EvaluateParams{
		Expression: script, ContextID: where, AwaitPromise: new(true), ReturnByValue: new(true),
	})
	switch {
	case err != nil:
		return value, err
	case out.ExceptionDetails != nil && out.ExceptionDetails.Exception != nil:
		return value, errors.New(out.ExceptionDetails.Text + " " + out.ExceptionDetails.Exception.Description)
	case out.ExceptionDetails != nil:
		return value, errors.New(out.ExceptionDetails.Text)
	case len(out.Result.Value) > 0:
		err = json.Unmarshal(out.Result.Value, &value)
	}
	return value, err
}
