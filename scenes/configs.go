package scenes

import "reflect"

// Configs reads every listed scene, without its art, and delivers the config sections of a type that they have, as
// pointers. The list is nil if some scene could not be read. A local game's is delivered before Configs returns.
func (d internals) Configs(section reflect.Type) <-chan []any {
	// These files are no part of the run, so they stay out of its digests.
	ctx, source, types, g := d.ctx, d.digests.source, d.types, d.game
	read := func() []any {
		found := []any{}
		for _, id := range g.sceneIDs {
			s := newReader(ctx, source, types, g).layScene(Request{Scene: id})
			if s == nil {
				return nil
			}
			found = append(found, (&Review{scene: s}).config(section))
		}
		return found
	}
	result := make(chan []any, 1)
	deliver := func() {
		var found []any
		_ = guard(func() { found = read() }) // The load of that scene will report it.
		result <- found
	}
	if d.prefetch == nil {
		deliver()
	} else {
		go deliver()
	}
	return result
}
