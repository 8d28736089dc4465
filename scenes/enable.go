package scenes

import "github.com/flintecs/flint/ecs"

// offBefore is on a disabled entity. It lists the descendants that were disabled already.
type offBefore []ecs.Entity

// SetEnabledKeeping is [ecs.World.SetEnabled], except that enabling e leaves off the descendants that were off
// when this function disabled it, or that their file disables.
func SetEnabledKeeping(w *ecs.World, e ecs.Entity, on bool) {
	lists := ecs.Of[offBefore](w)
	if on == w.Enabled(e) {
		return
	}
	if !on {
		lists.Add(e, appendDisabled(w, nil, e))
	}
	var keep offBefore
	if list := lists.Get(e); on && list != nil {
		keep = *list
		lists.Remove(e)
	}
	w.SetEnabled(e, on)
	for _, descendant := range keep {
		w.SetEnabled(descendant, false)
	}
}

func appendDisabled(w *ecs.World, list offBefore, e ecs.Entity) offBefore {
	if children := ecs.Of[ecs.Children](w).Get(e); children != nil {
		for _, child := range *children {
			if w.Enabled(child) {
				list = appendDisabled(w, list, child)
			} else {
				list = append(list, child)
			}
		}
	}
	return list
}

// noteDisabled tells a planned entity's disabled ancestors that its file disables it too.
func (m *builder) noteDisabled(job instantiation, i int32) {
	lists := ecs.Of[offBefore](m.world)
	for above := job.entities[i].parent; above != noParent; above = job.entities[above].parent {
		if e := job.made[above]; job.entities[above].disabled && lists.Get(e) != nil {
			*lists.Get(e) = append(*lists.Get(e), job.made[i])
		} else if job.entities[above].disabled {
			lists.Add(e, offBefore{job.made[i]})
		}
	}
}
