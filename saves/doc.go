// Package saves keeps whole games in named slots, and brings them back exactly:
// a loaded game goes on as if it had never stopped.
//
// Files need no Go. They fire [SaveGame], [LoadGame] and [DeleteSave], and ask
// after a slot with "if": {"saved": "auto"}. A host does the same between ticks:
//
//	err := game.Saves.Save("auto")
//	load, err := game.Saves.Load("auto")
//	err = game.Scenes.Wait(ctx) // and then load.Err()
//
// [Slots.Encode] and [Slots.Open] do without storage. In a browser the slots
// are in localStorage; elsewhere they are in [Memory], or in a [Storage] of yours, such as [Dir].
package saves
