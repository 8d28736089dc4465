package ecs

import (
	"fmt"
	"sync"
)

// Job is a handle to work that was asked for. The zero Job is finished.
type Job struct{ serial uint64 }

type job struct {
	work     func(*Commands)
	after    []int
	commands Commands
	// number is the job's place in its round, and created counts its creates.
	number, created int
	done            sync.WaitGroup
	panicked        any
}

type jobs struct {
	workers int
	// pool keeps jobs for their buffers; the first pending of them are this round's.
	pool    []*job
	pending int
	// finished counts the jobs of earlier rounds.
	finished uint64
	running  bool
	// queries guards the caches of queries that jobs share.
	queries sync.Mutex
}

// SetWorkers bounds how many jobs run at once. The default is GOMAXPROCS,
// which is 1 in wasm; with 1 they run inline. No result depends on it.
func (w *World) SetWorkers(n int) { w.jobs.workers = max(n, 1) }

// Job asks for work to run once the jobs in after have finished. Jobs start at
// [World.WaitJobs], or else when the system that asked for them returns.
//
// Work may read the world, and write components that no job beside it touches.
// Every other change goes through its commands, which join the next barrier's
// in the order that the jobs were asked for. A nil work only joins handles.
func (w *World) Job(work func(*Commands), after ...Job) Job {
	w.mustBeOutsideJobs()
	js := &w.jobs
	if js.pending == 0 {
		w.beginLoop()
	}
	if js.pending == len(js.pool) {
		j := &job{number: js.pending}
		j.commands.world, j.commands.job = w, j
		js.pool = append(js.pool, j)
	}
	j := js.pool[js.pending]
	j.work, j.after, j.created = work, j.after[:0], 0
	for _, earlier := range after {
		if earlier.serial > js.finished && earlier.serial <= js.finished+uint64(js.pending) {
			j.after = append(j.after, int(earlier.serial-js.finished-1))
		}
	}
	js.pending++
	return Job{js.finished + uint64(js.pending)}
}

// WaitJobs runs every job that has been asked for, and returns when all have finished.
func (w *World) WaitJobs() {
	w.mustBeOutsideJobs()
	w.finishJobs()
}

func (w *World) mustBeOutsideJobs() {
	if w.jobs.running {
		panic("ecs: a job changed the world directly; use the *Commands that the job is given")
	}
}

func (w *World) finishJobs() {
	js := &w.jobs
	if js.pending == 0 {
		return
	}
	round := js.pool[:js.pending]
	var queued [maxTypes]int32
	for i, s := range w.stores {
		queued[i] = int32(len(s.queued.receivers))
	}
	for _, r := range w.relations {
		r.prepareForJobs()
	}
	js.running = true
	if js.workers == 1 || len(round) == 1 {
		for _, j := range round {
			j.run()
		}
	} else {
		runTogether(round, js.workers)
	}
	js.running = false
	for i, s := range w.stores {
		if queued[i] != int32(len(s.queued.receivers)) {
			panic(fmt.Sprintf("ecs: a job fired %s directly; use FireLater with the *Commands that the job is given", s.typ.name))
		}
	}

	into := w.deferred()
	w.commitJobHandles(round, into.barrier)
	for _, j := range round {
		into.appendAll(&j.commands.commandList, sameType)
		j.commands.reset(w)
		j.work = nil
	}
	js.finished += uint64(js.pending)
	js.pending = 0
	w.endLoop()
}

func (j *job) run() {
	if j.work != nil {
		j.work(&j.commands)
	}
}

// runTogether passes a job's panic on to the caller's goroutine.
func runTogether(round []*job, workers int) {
	turns := make(chan struct{}, workers)
	for _, j := range round {
		j.done.Go(func() {
			for _, earlier := range j.after {
				round[earlier].done.Wait()
			}
			turns <- struct{}{}
			defer func() {
				j.panicked = recover()
				<-turns
			}()
			j.run()
		})
	}
	for _, j := range round {
		j.done.Wait()
	}
	for _, j := range round {
		if j.panicked != nil {
			panic(j.panicked)
		}
	}
}

// reserve hands out a handle without writing to the world. The jobs of a round
// take turns along the free slots and then along new ones, so no handle depends
// on timing. Each job has an equal share of the room that is left.
func (j *job) reserve(w *World) (Entity, error) {
	position := j.created*w.jobs.pending + j.number
	if position >= MaxEntities-w.count {
		return Entity{}, ErrEntityLimit
	}
	j.created++
	if position < len(w.free) {
		index := w.free[len(w.free)-1-position]
		return Entity{index, w.slots[index].generation}, nil
	}
	return Entity{uint32(len(w.slots) + position - len(w.free)), 1}, nil
}

// commitJobHandles takes the slots that the jobs handed out, and frees again those that they skipped.
func (w *World) commitJobHandles(round []*job, at *barrier) {
	positions := 0
	for _, j := range round {
		if j.created > 0 {
			positions = max(positions, (j.created-1)*len(round)+j.number+1)
		}
	}
	var skipped []uint32
	for position := range positions {
		e := w.newHandle()
		if position/len(round) < round[position%len(round)].created {
			w.slots[e.index].row = at.id + 1
			w.count++
		} else {
			skipped = append(skipped, e.index)
		}
	}
	w.free = append(w.free, skipped...)
}

// jobRows is how many rows one job of a query takes. It is fixed, so that the
// split does not depend on the machine.
const jobRows = 4096
