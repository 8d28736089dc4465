// Package site makes the static site that plays a game:
//
//	index.html          the game's own, or a page that the game fills
//	flint.js            the <flint-game> element, with flint.d.ts
//	flint-inspector.js  the inspector's panel, fetched when it is opened
//	flint-frame.html    never cached; it names everything below flint/
//	flint-build.json    lets a running game notice a newer deploy
//	flint/              the player and the frame's scripts, named by content
//	game.json, …        the game's files, under their own names
package site
