package scenes

// Persistent marks an entity that outlives scene swaps, with its descendants. A scene that declares its name
// again does not make a second one.
type Persistent struct{}

// UI marks the entities that a scene lists under "ui", and their descendants.
type UI struct{}

// LoadScene is the single-fire component that swaps scenes at the start of the next tick. Of several at once,
// the first wins. It works even if its receiver dies.
type LoadScene struct {
	Scene string `json:"scene" ref:"scene" doc:"The id of the scene. With none, the current scene starts again."`
	At    string `json:"at" doc:"The name of the entity in that scene at which the receiver is placed: the receiver itself if it is persistent, or else that scene's entity of its name."`
	Reset bool   `json:"reset" doc:"Discards all that persists, for a new game."`

	// traveller is the receiver's name, which its death would otherwise take along.
	traveller string
}

// OpenOverlay is the single-fire component that opens a scene over the current one, which is frozen meanwhile.
type OpenOverlay struct {
	Scene string `json:"scene" ref:"scene" validate:"required" doc:"The id of the scene. Nothing happens if it is open already."`
}

// CloseOverlay is the single-fire component that closes the top overlay.
type CloseOverlay struct{}
