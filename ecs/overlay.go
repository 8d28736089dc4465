package ecs

// Freeze opens an overlay, whose entities load makes. Every entity that exists
// is frozen: it matches no query without [IncludeFrozen], and its firings wait.
// Overlays nest.
func (w *World) Freeze(load func()) {
	w.mustBeUnlocked("Freeze")
	w.setDepth(w.depth + 1)
	w.frozenAt = w.now
	if load != nil {
		w.loading = true
		load()
		w.loading = false
	}
}

// Thaw closes the top overlay, if one is open. Its entities go, with
// those that were queued for it, and those beneath run on.
func (w *World) Thaw() {
	w.mustBeUnlocked("Thaw")
	if w.depth == 0 {
		return
	}
	w.loading = true
	for _, b := range w.schedule.barriers {
		for _, c := range b.commands.list {
			if c.op == opCreate && c.number >= w.depth {
				w.cancel(c.entity)
			}
		}
	}
	for _, request := range w.factory.Create {
		if request.Overlay >= w.depth {
			w.cancel(request.Entity)
		}
	}
	w.destroyAll(w.entitiesFrom(w.depth))
	w.loading = false
	w.setDepth(w.depth - 1)
}

// Overlays is the number of open overlays.
func (w *World) Overlays() int { return w.depth }

// OverlayOf numbers the overlay that e belongs to, from 1. It is 0 for the level itself.
func (w *World) OverlayOf(e Entity) int {
	if !w.Alive(e) {
		return 0
	}
	return w.tableOf(e).depth
}

func (w *World) setDepth(depth int) {
	w.depth, w.newDepth, w.frozenAt = depth, depth, 0
	w.epoch++
	for _, t := range w.tables[firstOrdinaryTable:] {
		t.frozen = t.depth < depth
	}
	for _, s := range w.stores {
		s.followOverlay()
	}
}

// InOverlay runs f, and gives the entities that it creates or spawns to an
// overlay that is open, or with 0 to the level. Otherwise they join the top one.
// A [SingleFireSystem] does this with each receiver's overlay.
func (w *World) InOverlay(overlay int, f func()) {
	w.mustBeOutsideJobs()
	below := w.depth - w.newDepth
	w.newDepth = min(max(overlay, 0), w.depth)
	f()
	w.newDepth = max(w.depth-below, 0)
}

// overlayOfReceiver is the overlay that a visible firing on e acts for.
func (w *World) overlayOfReceiver(e Entity) int {
	switch {
	case w.Alive(e) && w.slots[e.index].table >= firstOrdinaryTable:
		return w.tableOf(e).depth
	case w.frozenAt == w.now:
		return w.depth - 1 // It was fired before the top overlay opened.
	}
	return w.depth
}

// moveToOverlay gives root and its descendants to an overlay.
func (w *World) moveToOverlay(root Entity, overlay int) {
	for _, e := range w.appendFamily(nil, root) {
		if key := w.tableOf(e).tableKey; key.depth != overlay {
			key.depth = overlay
			w.move(e, w.tableFor(key))
		}
	}
	for _, s := range w.stores {
		s.followOverlay()
	}
}
