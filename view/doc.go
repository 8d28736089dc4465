// Package view is what is seen and heard, as components and systems.
//
// All of it runs with no display. Whatever bears on the simulation is decided
// here: the end of an animation, the colliders of tiles, the camera, buttons.
// Packages render and audio only read.
//
// To find a name by its task:
//
//   - draw an entity: [Sprite], or with no art yet [Shape]
//   - animate it: [Animator], [PlayAnimation], [AnimateByVelocity], [AnimationEnded]
//   - draw a level: [Tilemap], [Backdrop]; change it with [SetTile], [View.SetTile] or [BatchesUpdated]
//   - look around: [Camera], [Shake]; map the pointer with [View.Pointer]
//   - show numbers and menus: [Text], [Bar], [Button], placed by [Anchor]
//   - change a value from a menu: [Slider], [Toggle], [TextField]; type in a test with [View.Type]
//   - arrange a menu in rows and columns: package view/layout, with a [Panel] behind it
//   - add sparks and smoke: [Emitter], [Burst]
//   - make a noise: [PlaySound], [SoundLoop], [SetVolume], and music in [SoundConfig]
//   - set the screen's size, its background and fonts: [Config]
package view
