// Package browsertest plays games in real Chromium, for tests:
//
//	page := browsertest.Play(t, "testdata/game", browsertest.Options{Attributes: "paused"})
//	page.KeyDown("ArrowRight")
//	page.Step(10)
//	x := page.State().Number("hero", "Transform", "x")
//	picture := page.Screenshot()
//
// In the page's scripts, `game` is the first <flint-game>, and `events` lists
// the {type, detail} of every flint-… event so far.
//
// FLINT_CHROMIUM names the browser, if it is not on the PATH. Without one, or
// with -short, a test is skipped; if CI is set, the lack of one fails it.
// FLINT_SCREENSHOTS names a folder for the pictures of [Page.Save].
//
// A file that imports this package needs the constraint "//go:build !js".
package browsertest
