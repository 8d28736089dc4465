// Package audio plays the sounds and music of package view through Ebitengine.
// It only reads the world, so a run is the same with it and without it.
//
// The stock player drives it. A host of your own calls [New] before the first
// click or key, which is what a browser waits for, and [Player.AfterTick] after every tick.
package audio
