// Package gameplay is the stock behaviour that scenes can name: health,
// bullets, spawners, fire, controllers, counters and a little logic.
//
// It uses only the public API of the other packages, and each file holds one
// behaviour, so copy the nearest one to write your own. [Install] registers the
// components; each exported function that returns an [ecs.System] is a line of
// package flint's order.
package gameplay
