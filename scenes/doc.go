// Package scenes makes a world from a game's JSON files, and swaps one scene for another.
//
// One line lets files name a Go component, with its defaults and its rules:
//
//	type Heal struct {
//		Amount float64 `json:"amount" validate:"gt=0" doc:"Points to give."`
//	}
//
//	scenes.RegisterSingleFire(w, Heal{Amount: 1})
//
// A scene is fetched and validated whole, with its art, before the old one is touched. What is wrong with it
// comes back as [Faults], all at once, each with its file, line, column and path.
//
// To find a name by its task:
//
//   - let files name a type: [Register], [RegisterSingleFire], [RegisterConfig]
//   - load art: [RegisterAsset], [Asset], [OnRelease]
//   - add rules that span components: [AddCheck], [Each]
//   - say where the files are: [FromDir], [FromFS], [FromURL]
//   - run a game: [Open], [Director], and the systems [Swap] and [Requests]; package flint does this for you
//   - change scenes from inside the game: [LoadScene], [OpenOverlay], [CloseOverlay], [Persistent]
//   - validate a whole game, or list its files: [Check]
//   - print components: [Encode], [EncodeComponents]
//
// # Fields
//
// A file sets a type's exported fields, by their json names in any letter case. An [ecs.Entity] is written as a
// name, [ecs.Firings] as {Component: value or [values]}, a spatial.Vec as [x, y] or {x, y}, and a json.RawMessage
// as anything. A type may read itself with UnmarshalText or UnmarshalJSON. These tags apply:
//
//	validate:"gt=0"       rules of github.com/go-playground/validator; oneof words match in any letter case
//	doc:"…"               the description in the schema and the reference
//	ref:"prefab"          a string that names a prefab; likewise "scene", or a kind of asset such as "image"
//	resets:"a,b"          when an override changes this field, the inherited a and b are dropped
//	limit:"none"          lets a number pass 10,000,000
//	scene:"state"         printed, but not set from a file
//
// Rules between fields go in a method Check(report func(field, problem string)) on the pointer. A struct inside a
// list, map or pointer takes its defaults from a method SetDefaults(), if it has one.
package scenes
