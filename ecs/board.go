package ecs

import "sync"

// Board holds named values that systems publish for the host to read. It is no
// part of the world's state, so systems publish each tick and decide nothing by it.
type Board struct {
	lock    sync.Mutex
	values  map[string]boardValue
	version uint64
}

type boardValue struct {
	number float64
	text   string
	isText bool
}

// Board returns the world's board.
func (w *World) Board() *Board { return &w.host.board }

// SetNumber publishes a number.
func (b *Board) SetNumber(name string, value float64) { b.set(name, boardValue{number: value}) }

// SetText publishes a text.
func (b *Board) SetText(name, value string) { b.set(name, boardValue{text: value, isText: true}) }

func (b *Board) set(name string, value boardValue) {
	b.lock.Lock()
	defer b.lock.Unlock()
	if b.values == nil {
		b.values = map[string]boardValue{}
	}
	if old, known := b.values[name]; !known || old != value {
		b.values[name] = value
		b.version++
	}
}

// Delete withdraws a value.
func (b *Board) Delete(name string) {
	b.lock.Lock()
	defer b.lock.Unlock()
	delete(b.values, name)
	b.version++
}

// Version is another number whenever the board may have changed.
func (b *Board) Version(private) uint64 {
	b.lock.Lock()
	defer b.lock.Unlock()
	return b.version
}

// Number returns a published number.
func (b *Board) Number(name string) (float64, bool) {
	value, ok := b.get(name)
	return value.number, ok && !value.isText
}

// Text returns a published text.
func (b *Board) Text(name string) (string, bool) {
	value, _ := b.get(name)
	return value.text, value.isText
}

func (b *Board) get(name string) (boardValue, bool) {
	b.lock.Lock()
	defer b.lock.Unlock()
	value, ok := b.values[name]
	return value, ok
}

// Read returns a copy of the board, whose values are float64 or string.
func (b *Board) Read() map[string]any {
	b.lock.Lock()
	defer b.lock.Unlock()
	all := make(map[string]any, len(b.values))
	for name, value := range b.values {
		if value.isText {
			all[name] = value.text
		} else {
			all[name] = value.number
		}
	}
	return all
}
