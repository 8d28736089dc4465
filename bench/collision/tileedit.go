package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/flintecs/flint/bench/harness"
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/view"
)

// mason opens a cell of a wall in one tick, closes it in the next, and moves on to another.
type mason struct {
	game    *horde
	view    *view.View
	tilemap ecs.Entity
	cells   []cell
	edits   int
}

func newMason(game *horde) *mason {
	m := &mason{game: game, view: view.Of(game.world), tilemap: game.world.Find("map")}
	// The border stays shut.
	last := len(game.arena.Rows) - 1
	for row := 1; row < last; row++ {
		for column := 1; column < last; column++ {
			if c := (cell{column, row}); game.arena.solid(c) {
				m.cells = append(m.cells, c)
			}
		}
	}
	rand.New(rand.NewPCG(5, 6)).Shuffle(len(m.cells), func(i, j int) { m.cells[i], m.cells[j] = m.cells[j], m.cells[i] })
	return m
}

// next is the edit that is due.
func (m *mason) next() (cell, view.Tile) {
	return m.cells[m.edits/2%len(m.cells)], view.Tile(m.edits % 2 * wallTile)
}

func (m *mason) edit() {
	c, tile := m.next()
	m.edits++
	if !m.view.SetTile(m.tilemap, c.column, c.row, tile) {
		m.game.world.Report(fmt.Errorf("SetTile refused tile %d at %v", tile, c))
	}
}

// verify runs a round untimed, to show that each edit reaches the colliders in its own tick.
func (m *mason) verify() error {
	space := collision.SpaceOf(m.game.world)
	for range ticksPerRound {
		c, tile := m.next()
		m.game.tick()
		if solid := len(space.OverlapPoint(nil, c.centre(), collision.Filter{SolidsOnly: true})) > 0; solid != (tile == wallTile) {
			return fmt.Errorf("cell %v was set to tile %d, but its being solid is %v", c, tile, solid)
		}
	}
	return nil
}

func compareTileEdits(b *harness.Bench) error {
	a := newArena(2_000, 1)
	edited, err := newHorde(a)
	if err != nil {
		return err
	}
	quiet, err := newHorde(a)
	if err != nil {
		return err
	}
	m := newMason(edited)
	edited.beforeTick = m.edit
	if err := m.verify(); err != nil {
		return err
	}
	// The two games stay of one age.
	for range ticksPerRound {
		quiet.tick()
	}
	if err := b.Compare("tile-edit", ticksPerRound, edited.side("flint"), quiet.side("quiet")); err != nil {
		return err
	}
	if err := cmp.Or(edited.verify("the edited horde"), quiet.verify("the quiet horde")); err != nil {
		return err
	}
	b.Notef("with an edit in each, %s; with none, %s", edited.pace(), quiet.pace())
	// The games make different numbers of bullets, whose garbage would blur the difference.
	with, without := edited.garbage(false), quiet.garbage(false)
	b.Notef("an edit allocates %.0f bytes, in %.1f allocations", with.bytes-without.bytes, with.times-without.times)
	return nil
}
