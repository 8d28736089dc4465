package ecs

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
)

// MaxRequests is the most requests from the host that wait at once.
const MaxRequests = 1024

// ErrQueueFull is returned by [World.Send] when [MaxRequests] are waiting.
var ErrQueueFull = errors.New("the request queue is full: 1,024 requests are waiting for the game to tick")

// Message is a request from the host or a message to it.
type Message struct {
	Name string
	// Data is JSON, or empty.
	Data []byte
}

// host is all that passes between the host and the systems, which never call each other.
type host struct {
	lock     sync.Mutex
	requests []Message
	// waiting is len(requests), for a look without the lock.
	waiting atomic.Int32
	// served has the names that request systems wait for; "" stands for all others.
	served map[string]int

	posted    []Message
	observers []*observer
	board     Board
}

type observer struct{ hear func(Message) }

// Send queues a request from the host until a [RequestSystem] for its name
// runs. If the world has none, the next tick drops it with a note in the trace.
func (w *World) Send(name string, data []byte) error {
	h := &w.host
	h.lock.Lock()
	defer h.lock.Unlock()
	if len(h.requests) >= MaxRequests {
		return ErrQueueFull
	}
	h.requests = append(h.requests, Message{name, slices.Clone(data)})
	h.waiting.Add(1)
	return nil
}

// RequestSystem serves each of the host's requests of one name, in order. With
// the name "" it serves those that no other system does. It belongs in [HandleInput].
func RequestSystem(w *World, systemName, request string, serve func(Message)) System {
	h := &w.host
	var taken []Message
	mine := func(m Message) bool { return m.Name == request || request == "" && h.served[m.Name] == 0 }
	return System{
		Name: systemName,
		Create: func() {
			if h.served == nil {
				h.served = map[string]int{}
			}
			h.served[request]++
		},
		Destroy: func() { h.served[request]-- },
		Update: func() {
			taken = h.take(taken[:0], mine)
			for _, m := range taken {
				serve(m)
			}
		},
	}
}

// take moves the wanted requests from the queue to list.
func (h *host) take(list []Message, wanted func(Message) bool) []Message {
	h.lock.Lock()
	defer h.lock.Unlock()
	h.requests = slices.DeleteFunc(h.requests, func(m Message) bool {
		if !wanted(m) {
			return false
		}
		list = append(list, m)
		return true
	})
	h.waiting.Store(int32(len(h.requests)))
	return list
}

func (w *World) dropUnservedRequests() {
	h := &w.host
	for _, m := range h.take(nil, func(m Message) bool { return h.served[m.Name]+h.served[""] == 0 }) {
		w.Trace(Note{Kind: NoteDrop, Component: m.Name, Reason: "no system serves this request"})
	}
}

// Post queues a message for the host's observers, who hear it after the tick.
func (w *World) Post(name string, data []byte) {
	w.mustBeOutsideJobs()
	w.host.posted = append(w.host.posted, Message{name, slices.Clone(data)})
}

// Observe calls hear with each posted message, until stop is called.
func (w *World) Observe(hear func(Message)) (stop func()) {
	h, o := &w.host, &observer{hear}
	h.observers = append(h.observers, o)
	return func() {
		o.hear = nil
		// A delivery may be walking the old list.
		h.observers = slices.DeleteFunc(slices.Clone(h.observers), func(other *observer) bool { return other == o })
	}
}

func (w *World) deliverMessages() {
	h := &w.host
	posted := h.posted
	h.posted = nil // An observer may tick the world.
	for _, m := range posted {
		for _, o := range h.observers {
			if o.hear != nil {
				o.hear(m)
			}
		}
	}
	if h.posted == nil {
		h.posted = posted[:0]
	}
}
