package site

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	_ "image/png" // for the icon's size
	"regexp"
	"slices"
)

const (
	workerFile      = "flint-offline.js"
	webManifestFile = "flint.webmanifest"
	iconFile        = "flint-icon.svg"
	// ownIcon is what a game may put beside game.json.
	ownIcon = "icon.png"
	// stockIcon is a spark on the colour of the page.
	stockIcon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M0 0h16v16H0z" fill="#14161c"/>` +
		`<path d="M8 2l1.5 4.5L14 8l-4.5 1.5L8 14l-1.5-4.5L2 8l4.5-1.5z" fill="#f0a43c"/></svg>`
)

var (
	manifestLink = regexp.MustCompile(`(?i)<link[^>]+rel\s*=\s*["']?manifest`)
	// pageStart matches all that may come before the first element of a page's head.
	pageStart = regexp.MustCompile(`(?is)^\x{feff}?(\s|<!--.*?-->|<!doctype[^>]*>|<html[^>]*>|<head(\s[^>]*)?>)*`)
)

// makeInstallable gives the front page a web app manifest, unless it names one of its own.
func makeInstallable(game Files, title string) {
	page := game[Index]
	if manifestLink.Match(page) {
		return
	}
	icon := map[string]string{"src": iconFile, "sizes": "any", "type": "image/svg+xml"}
	if own, _, err := image.DecodeConfig(bytes.NewReader(game[ownIcon])); err == nil && own.Width == own.Height && own.Width >= 144 {
		icon = map[string]string{"src": ownIcon, "sizes": fmt.Sprintf("%dx%d", own.Width, own.Height), "type": "image/png"}
	} else {
		game[iconFile] = []byte(stockIcon)
	}
	game[webManifestFile] = must(json.Marshal(map[string]any{
		"name": cmp.Or(title, defaultTitle), "start_url": "./", "display": "fullscreen", "background_color": "#14161c", "icons": []any{icon},
	}))
	at := len(pageStart.Find(page))
	game[Index] = slices.Concat(page[:at], []byte(`<link rel="manifest" href="`+webManifestFile+`">`+"\n"), page[at:])
}

// worker returns the service worker that keeps a whole site.
func worker(site Files, version string) []byte {
	kept := site.hashes()
	for name := range kept {
		if name == buildFile || forTheHost(name) {
			delete(kept, name)
		}
	}
	list := must(json.Marshal(map[string]any{"version": version, "files": kept}))
	return slices.Concat([]byte("const FLINT_OFFLINE = "), list, []byte(";\n"), fill("dist/"+workerFile))
}
