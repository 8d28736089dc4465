package flint

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

type state struct {
	Tick     uint64          `json:"tick"`
	Scene    string          `json:"scene"`
	Overlays []string        `json:"overlays,omitempty"`
	Hash     string          `json:"hash"`
	Board    json.RawMessage `json:"board,omitempty"`
	Entities []entityState   `json:"entities"`
	Events   []Event         `json:"events,omitzero"`
}

type entityState struct {
	Name string `json:"name,omitempty"`
	// ID is how references and events call an entity that has no name.
	ID         string          `json:"id,omitempty"`
	Prefab     string          `json:"prefab,omitempty"`
	Disabled   bool            `json:"disabled,omitempty"`
	Components json.RawMessage `json:"components"`
}

// State returns the tick, the scene, the hash, the board, the entities in the
// order they were made and, if they are traced, the events, as JSON.
func (g *Game) State() []byte {
	w := g.World
	s := state{
		Tick: w.Now(), Scene: g.Scenes.Scene(), Overlays: g.Scenes.Overlays(),
		Hash: fmt.Sprintf("%016x", w.Hash()), Entities: []entityState{}, Events: g.Events(),
	}
	if board := w.Board().Read(); len(board) > 0 {
		s.Board = scenes.Encode(w, board)
	}
	everyone := ecs.NewQuery(w, ecs.IncludeFrozen(), ecs.IncludeDisabled()).AppendEntities(nil)
	slices.SortFunc(everyone, func(a, b ecs.Entity) int { return cmp.Compare(w.Order(a), w.Order(b)) })
	for _, e := range everyone {
		who := identify(w, e)
		entity := entityState{Name: who.name, Prefab: who.prefab, Disabled: !w.Enabled(e), Components: scenes.EncodeComponents(w, e)}
		if who.name == "" {
			entity.ID = e.String()
		}
		s.Entities = append(s.Entities, entity)
	}
	text, err := json.Marshal(s)
	if err != nil {
		panic(fmt.Sprintf("flint: a component's MarshalJSON wrote something other than JSON: %v", err))
	}
	return text
}
