package ecs

// Checkpoint is a copy of one world's state for rolling back, many times a second. Unlike a [Snapshot] it is filled again
// and again, and neither that nor [World.Rewind] allocates once it is warm. The zero value is empty and ready. Do not copy one.
type Checkpoint struct {
	state Snapshot
	arena *arena
}

// Tick is the number of the last tick before the checkpoint.
func (c *Checkpoint) Tick() uint64 { return c.state.now }

// Checkpoint copies the world's state over what c holds. Call it between ticks.
func (w *World) Checkpoint(c *Checkpoint) {
	if c.state.world != w {
		*c = Checkpoint{arena: &arena{}}
	}
	c.arena.reset()
	w.copyState(&c.state, c.arena, "Checkpoint")
}

// Rewind is [World.Restore] for a checkpoint of this world. It uses again the memory that the last Rewind gave to
// components. So keep no slice, map or pointer from a component past it, unless in another component or on the Messenger;
// copy one that goes into a [Firings].
func (w *World) Rewind(c *Checkpoint) {
	w.schedule.mustBeIdle("Rewind")
	w.mustBeUnlocked("Rewind")
	if c.state.world != w {
		panic("ecs: Rewind was given a Checkpoint that this world has not filled; use Snapshot and Restore between worlds")
	}
	// What was put on the Messenger since is not replaced, and may point into the arena.
	if len(c.state.tables[0].columns) == len(w.tables[messengerTable].columns) {
		w.arena.reset()
	}
	w.restore(&c.state, &w.arena)
}
