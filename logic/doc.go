// Package logic has the general parts from which a scene file makes doors, guards, shops and dialogues.
//
//	logic.Fire(w, door, logic.Tween{By: logic.Assign("self.Transform.y", -32), Seconds: 0.5, Ease: "outQuad"})
//
// To do this, use that:
//
//	give an entity values of its own, or a prefab parameters    Vars
//	change a counter, a field or a variable                     Set
//	keep one equal to an expression                             Bind
//	change one over time                                        Tween
//	do one thing after another                                  Sequence
//	pick at random                                              Choose
//	behave in one of several ways                               States, GoTo
//	make a list of copies                                       Repeat
//	call Go from an expression                                  AddFunction
//
// docs/logic.md describes expressions, and has recipes.
package logic
