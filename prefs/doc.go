// Package prefs keeps a player's preferences and records between visits, apart from saves.
//
// Files need no Go. They declare a counter as "stored", and write settings.volume or settings.language. In Go, one line
// of a game's setup gives a value that lasts:
//
//	best := prefs.Value(w, "best", Score{})
//	best.Get().Points = 900
//
// These values are state of the simulation, which neither a scene swap, a new game nor the load of a save changes.
// A tick never touches storage: the host calls [Preferences.Flush], which writes what has changed.
//
// In a browser they are in localStorage; elsewhere they are in [Memory], or in a [Storage] of yours, such as [Dir].
package prefs
