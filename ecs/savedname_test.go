package ecs_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
)

// Three versions of one type: as released, renamed in Go, and saved under new names.
type (
	purse struct {
		coins int
		Gems  []struct{ Cut string }
	}
	wallet struct {
		money  int `save:"coins"`
		Stones []struct {
			Shape string `save:"Cut"`
		} `save:"Gems"`
	}
	account struct {
		Balance int `save:"balance, money,coins"`
		Gems    []struct{ Cut string }
	}
)

func (wallet) SavedName() string   { return "ecs_test.purse" }
func (*account) SavedName() string { return "bank.Account,ecs_test.purse" }

// By Go name, quiver sorts between purse and wallet.
type quiver struct{}

// holding makes a world with a value in a table and in a queued command.
func holding[T any](value T) (*ecs.World, ecs.Entity) {
	w := ecs.NewWorld(1)
	ecs.Of[quiver](w)
	values := ecs.Of[T](w)
	e, _ := w.Create(value, quiver{}, ecs.Name("hero"))
	values.AddLater(w.Commands(), e, value)
	return w, e
}

func TestARenameThatKeepsItsSavedNamesChangesNothing(t *testing.T) {
	old, _ := holding(purse{7, []struct{ Cut string }{{"oval"}}})
	renamed := wallet{money: 7}
	renamed.Stones = slices.Grow(renamed.Stones, 1)[:1]
	renamed.Stones[0].Shape = "oval"
	w, _ := holding(renamed)
	if !bytes.Equal(old.EncodeSnapshot(old.Snapshot()), w.EncodeSnapshot(w.Snapshot())) || old.Hash() != w.Hash() {
		t.Error("the bytes or the hash differ")
	}
	if then, now := fmt.Sprint(old.TypeOf(purse{}).Form()), fmt.Sprint(w.TypeOf(wallet{}).Form()); then != now {
		t.Errorf("the form was %s, and is %s", then, now)
	}
	if !slices.Equal(ecs.SavedNames(old), ecs.SavedNames(w)) {
		t.Error("the saved names differ")
	}
}

func TestAliasesAreReadAndNotWritten(t *testing.T) {
	old, hero := holding(purse{coins: 7})
	w, _ := holding(account{})
	carry(t, old, w, ecs.Decoding{Dropped: func(what string) { t.Errorf("%s is dropped", what) }})
	if got := ecs.Of[account](w).Get(hero).Balance; got != 7 {
		t.Errorf("the balance is %d", got)
	}
	if saved := w.EncodeSnapshot(w.Snapshot()); bytes.Contains(saved, []byte("purse")) || bytes.Contains(saved, []byte("coins")) {
		t.Error("an alias was written")
	}
	for _, line := range ecs.SavedNames(old) {
		if !slices.Contains(ecs.SavedNames(w), line) {
			t.Errorf("%q is no longer listed", line)
		}
	}
}

func TestWhatASaveLosesIsNamed(t *testing.T) {
	var old *ecs.World
	{
		type gone struct{}
		type bag struct {
			Kept, renamed, Big int //nolint:unused // only its saved name matters
			Title              string
			Pair               [2]int
		}
		old, _ = holding(bag{Big: 300})
		ecs.ShareValue(old, gone{})
	}
	type bag struct {
		Kept, other, Title float64 //nolint:unused // only its saved name matters
		Big                int8
		Pair               [1]int
	}
	w, _ := holding(bag{})
	var got []string
	carry(t, old, w, ecs.Decoding{Dropped: func(what string) { got = append(got, what) }})
	want := []string{
		"ecs_test.gone", "ecs_test.bag.renamed", "a value in ecs_test.bag that is no int8",
		"a value in ecs_test.bag that is no float64", "a value in ecs_test.bag that is no [1]int",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnEmbeddedTypeKeepsItsSavedNameToItself(t *testing.T) {
	type byValue struct{ wallet }
	type byPointer struct{ *wallet }
	w := ecs.NewWorld(1)
	ecs.Of[wallet](w)
	for want, typ := range map[string]*ecs.Type{"ecs_test.byValue": ecs.Of[byValue](w).Type(), "ecs_test.byPointer": ecs.Of[byPointer](w).Type()} {
		if name, _ := typ.Form(); name != want {
			t.Errorf("%s is saved as %s", want, name)
		}
	}
}

func TestSavedNamesThatClashOrAreMalformedPanic(t *testing.T) {
	type twice struct {
		A int
		B int `save:"C,A"`
	}
	type spaced struct {
		A int `save:"two words"`
	}
	type skipped struct {
		A int `save:"-"`
	}
	for want, register := range map[string]func(*ecs.World){
		`ecs_test.purse and ecs_test.wallet are both saved as "ecs_test.purse"`:  func(w *ecs.World) { ecs.Of[purse](w); ecs.Of[wallet](w) },
		`ecs_test.account and ecs_test.purse are both saved as "ecs_test.purse"`: func(w *ecs.World) { ecs.Of[account](w); ecs.Of[purse](w) },
		`twice.B: it is saved as "A", and so is A`:                               func(w *ecs.World) { ecs.Of[twice](w) },
		`spaced.A: "two words" is no list of saved names`:                        func(w *ecs.World) { ecs.Of[spaced](w) },
		"`ecs:\"-\"` to leave a field out":                                       func(w *ecs.World) { ecs.Of[skipped](w) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %s, want %s", got, want)
				}
			}()
			register(ecs.NewWorld(1))
		}()
	}
}
