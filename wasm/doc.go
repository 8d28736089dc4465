// Package wasm plays a game in a browser, inside the frame of a <flint-game>.
// It joins the page's calls, the devices, the renderer and the sound to a game.
//
// A game's main function calls app.Main, which is [Run] in the browser and the
// flint command elsewhere. wasm/player is the main package of the stock player.
package wasm
