// Package input turns keys, mouse, gamepad and touch into named actions and axes.
//
// Systems never see a device. Before each tick the host gives a [Sample], and
// systems read it by name:
//
//	in := input.Of(w)
//	if in.Pressed("jump") { … }
//	velocity.X = 90 * in.Axis("moveX")
//
// That Input hears every player. [Input.For] gives the one of an entity's
// [Player], and [Input.Player] the one of a number. [Rebind] lets a player
// choose their own keys.
//
// A test plays with [Input.Press], [Input.Tap], [Input.SetAxis] and
// [Input.Click]. [Config] binds actions to controls, and [OnAction] reacts to
// one from a scene file.
package input
